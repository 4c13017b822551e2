/** `a === b` for objects, without reading either. V8 compiles `===` to read one, which may mean waiting for memory. */
export const same: (a: unknown, b: unknown) => boolean = Object.is;
