/** A binary heap of whole numbers, least key first. An item may be in it more than once. */
export class Heap {
  size = 0;
  readonly #items: number[] = [];
  readonly #keys: number[] = [];

  get least(): number {
    return this.#keys[0]!;
  }

  clear(): void {
    this.size = 0;
  }

  push(item: number, key: number): void {
    const items = this.#items;
    const keys = this.#keys;
    let at = this.size++;
    for (let parent; at > 0 && keys[(parent = (at - 1) >> 1)]! > key; at = parent) {
      items[at] = items[parent]!;
      keys[at] = keys[parent]!;
    }
    items[at] = item;
    keys[at] = key;
  }

  pop(): number {
    const items = this.#items;
    const keys = this.#keys;
    const top = items[0]!;
    const size = --this.size;
    const key = keys[size]!;
    let at = 0;
    for (let child = 1; child < size; at = child, child = 2 * at + 1) {
      if (child + 1 < size && keys[child + 1]! < keys[child]!) child++;
      if (keys[child]! >= key) break;
      items[at] = items[child]!;
      keys[at] = keys[child]!;
    }
    items[at] = items[size]!;
    keys[at] = key;
    return top;
  }

  /** Gives every item a new key, and drops those that get none. */
  reorder(keyOf: (item: number) => number | undefined): void {
    const { size } = this;
    this.size = 0;
    for (let at = 0; at < size; at++) {
      const item = this.#items[at]!;
      const key = keyOf(item);
      if (key !== undefined) this.push(item, key);
    }
  }
}
