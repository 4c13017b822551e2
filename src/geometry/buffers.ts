/** Runs of numbers for hot loops, and how they grow. */

/**
 * A plain array that V8 stores as doubles. It reads these faster than a `Float64Array`, and copies them many times
 * faster. Make one with {@link doubles}, and write only numbers to it, within its length, or it turns slow for good.
 * In JavaScriptCore, NaN does that too.
 */
export type Doubles = number[];

type Numeric = Doubles | Float64Array | Int32Array | Uint8Array;

/** All zeros. */
export function doubles(length: number): Doubles {
  // The fraction settles how the array is stored, and the slice drops the spare capacity that `push` leaves.
  let zeros = [0.5];
  while (zeros.length <= Math.min(length, 64)) zeros.push(0);
  // Doubling a long one copies it in bulk, which is several times as quick.
  while (zeros.length <= length) zeros = zeros.concat(zeros.slice(1, length + 2 - zeros.length));
  // Where one line reads two arrays of a class, V8 stores both in the slower one's way. A field makes a class apart.
  return Object.assign(zeros.slice(1), { isDoubles: true });
}

/** A copy of `array` that is `length` long. */
export function grown<T extends Numeric>(array: T, length: number): T {
  const longer = Array.isArray(array) ? doubles(length) : new (array.constructor as new (length: number) => T)(length);
  for (let i = 0; i < array.length; i++) longer[i] = array[i]!;
  return longer as T;
}

/** `array` if it has room for `length` numbers, and otherwise a copy with room to spare. */
export function withCapacity<T extends Numeric>(array: T, length: number): T {
  return length <= array.length ? array : grown(array, Math.max(length, array.length * 2));
}
