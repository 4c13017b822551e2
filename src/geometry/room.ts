/** Typed arrays that grow. */
type Numeric = Float64Array | Int32Array | Uint8Array;

/** A copy of `array` that is `length` long. */
export function grown<T extends Numeric>(array: T, length: number): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

/** `array` if it has room for `length` numbers, and otherwise a copy with room to spare. */
export function withRoom<T extends Numeric>(array: T, length: number): T {
  return length <= array.length ? array : grown(array, Math.max(length, array.length * 2));
}
