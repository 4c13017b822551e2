/** A linked list, newest first, which old snapshots share with new ones. */
export type Stack<T> = { readonly top: T; readonly rest: Stack<T> } | undefined;

/** The items, oldest first. */
export function itemsOf<T>(stack: Stack<T>): T[] {
  const items: T[] = [];
  for (; stack; stack = stack.rest) items.push(stack.top);
  return items.reverse();
}

/** A stack of some items, given oldest first. */
export function stackOf<T>(items: readonly T[]): Stack<T> {
  return items.reduce<Stack<T>>((rest, top) => ({ top, rest }), undefined);
}
