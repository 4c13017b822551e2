/** The shared empty list. It is not frozen, because frozen arrays would slow the loops that also see plain ones. */
export const EMPTY: readonly never[] = [];

/** A copy of a list that is to be kept, without the spare capacity that `push` and `filter` leave in it. */
export function trimmed<T>(list: readonly T[]): readonly T[] {
  return list.length === 0 ? EMPTY : list.slice();
}
