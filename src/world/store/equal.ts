function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Whether two values have the same contents. It looks inside plain objects, lists, typed arrays, maps and sets. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (a === b || Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => isEqual(item, b[i]));
  if (isPlain(a) && isPlain(b)) {
    let count = 0;
    for (const key in a) {
      if (!isEqual(a[key as keyof object], b[key as keyof object]) || !(key in b)) return false;
      count++;
    }
    return count === Object.keys(b).length;
  }
  const isList = a instanceof Map || a instanceof Set || (ArrayBuffer.isView(a) && Symbol.iterator in a);
  return (
    isList && a.constructor === b.constructor && isEqual([...(a as Iterable<unknown>)], [...(b as Iterable<unknown>)])
  );
}
