/** `a === b` for objects and strings, but only their addresses are read if those agree. V8's `===` may wait for memory. */
export const same: (a: unknown, b: unknown) => boolean = Object.is;
