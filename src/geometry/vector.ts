import { finite, MAX_MAGNITUDE, mustBe, parseAt, type Parser } from '../check';

/** How many axes a world has. */
export type Dimensions = 2 | 3 | 4;

interface Tuples {
  2: readonly [x: number, y: number];
  3: readonly [x: number, y: number, z: number];
  4: readonly [x: number, y: number, z: number, w: number];
}

/** A point or a direction: a plain tuple of `D` numbers. */
// The second branch is never taken. It is there so that TypeScript can infer `D` from the length of a tuple.
export type Vec<D extends Dimensions = Dimensions> = D extends Dimensions ? Tuples[D] : { readonly length: D };

/** Any run of numbers that the internals read: a tuple, a scratch array or a column. */
export type Numbers = ArrayLike<number>;

/**
 * Copies one vector out of `source`, as a fresh tuple with no −0. Do not freeze the result, but a copy of it: once one
 * has been frozen, V8 boxes the numbers of every tuple that is made here.
 */
export function readVec(source: Numbers, at: number, dimensions: number): Vec {
  const x = source[at]! + 0;
  const y = source[at + 1]! + 0;
  if (dimensions === 2) return [x, y];
  return dimensions === 3 ? [x, y, source[at + 2]! + 0] : [x, y, source[at + 2]! + 0, source[at + 3]! + 0];
}

export function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}

const listed = (...parts: number[]): number[] => parts;

/** V8 boxes an array's numbers to freeze it, which takes three times as long as handing it them boxed, as arguments. */
export function frozenVec(parts: readonly number[]): Vec {
  return Object.freeze(listed(...parts)) as Vec;
}

/** A vector of the reading's length. Typed arrays, such as gl-matrix's own, are welcome. */
export const vector: Parser<Vec> = (value, reading) => {
  const numbers = value as Numbers;
  const length = Array.isArray(value) || ArrayBuffer.isView(value) ? numbers.length : 0;
  if (reading.dimensions === 0 && length >= 2 && length <= 4) reading.dimensions = length;
  if (length === 0 || length !== reading.dimensions) {
    throw mustBe(value, `an array of ${reading.dimensions || '2, 3 or 4'} numbers, one for each dimension`);
  }
  const copy = length === 2 ? [0, 0] : length === 3 ? [0, 0, 0] : [0, 0, 0, 0];
  for (let i = 0; i < length; i++) {
    const part = numbers[i];
    copy[i] = isCoordinate(part) ? part + 0 : parseAt(i, finite, part, reading);
  }
  return frozenVec(copy);
};

/** A vector that points somewhere. It keeps its length: normalising twice could change the last bit. */
export const direction: Parser<Vec> = (value, reading) => {
  const parsed = vector(value, reading);
  if (!parsed.some((part) => part * part > 1e-300)) throw mustBe(value, 'a direction, which cannot be all zeros');
  return parsed;
};
