import { isPlainObject } from '../check';

/** Numbers this close are equal, so that a spec can say 0.3 for 0.1 + 0.2. */
const TOLERANCE = 1e-9;

/**
 * Whether `actual` has everything that `expected` has. Arrays, sets and maps must be of one length and in one order.
 * A function is a test of the value, and so is a runner's matcher such as `expect.any(Number)`.
 */
export function matches(actual: unknown, expected: unknown): boolean {
  if (typeof expected === 'function') return Boolean(expected(actual));
  if (typeof expected === 'number' && typeof actual === 'number')
    return actual === expected || Math.abs(actual - expected) <= TOLERANCE;
  if (typeof expected !== 'object' || expected === null) return actual === expected;
  if ('asymmetricMatch' in expected && typeof expected.asymmetricMatch === 'function')
    return Boolean(expected.asymmetricMatch(actual));
  if (typeof actual !== 'object' || actual === null) return false;
  if (Array.isArray(expected) && !(Array.isArray(actual) && actual.length === expected.length)) return false;
  if (expected instanceof Error) return actual instanceof Error && actual.message === expected.message;
  // These, like dates and patterns, keep their contents in no field, so they would match any object.
  if (expected instanceof Set) return actual instanceof Set && matches([...actual], [...expected]);
  if (expected instanceof Map) return actual instanceof Map && matches([...actual], [...expected]);
  if (!isPlainObject(expected) && !Array.isArray(expected) && Object.keys(expected).length === 0) {
    return actual.constructor === expected.constructor && String(actual.valueOf()) === String(expected.valueOf());
  }
  return Object.entries(expected).every(([field, value]) => matches((actual as Record<string, unknown>)[field], value));
}
