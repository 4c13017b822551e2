/** Ways to divide a list. */

export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(item);
  }
  return groups;
}

/** Cuts a list before each item for which `isNext` holds. */
export function cut<T>(items: readonly T[], isNext: (item: T, previous: T) => boolean): T[][] {
  const parts: T[][] = [];
  items.forEach((item, i) => (i === 0 || isNext(item, items[i - 1]!) ? parts.push([item]) : parts.at(-1)!.push(item)));
  return parts;
}

/** How many items pass a test, in a list that has all of those first. */
export function countWhile<T>(items: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
