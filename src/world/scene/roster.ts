/** A set of slots that is quick to change and to walk. Its order is arbitrary, and must never reach an outcome. */
export class Roster {
  readonly slots: number[] = [];
  /** For each slot, its place in `slots` plus 1, or 0. */
  readonly #places: number[] = [];
  #sorted: number[] = [];
  /** The slots that have joined, left or been renamed since `#sorted` was last right. */
  readonly #unsorted = new Set<number>();
  #wantsOrder = false;

  has(slot: number): boolean {
    return slot < this.#places.length && this.#places[slot] !== 0;
  }

  toggle(slot: number, member: boolean): void {
    if (member === this.has(slot)) return;
    const places = this.#places;
    if (member) {
      while (places.length <= slot) places.push(0);
      places[slot] = this.slots.push(slot);
    } else {
      const last = this.slots.pop()!;
      if (last !== slot) this.slots[(places[last] = places[slot]!) - 1] = last;
      places[slot] = 0;
    }
    if (this.#wantsOrder) this.#unsorted.add(slot);
  }

  /** The members sorted by id. After a few changes this costs one pass, not a full sort. */
  inOrder(ids: readonly string[]): readonly number[] {
    if (this.#wantsOrder && this.#unsorted.size === 0) return this.#sorted;
    const kept = this.#sorted.filter((slot) => !this.#unsorted.has(slot));
    const joined = this.#wantsOrder ? [...this.#unsorted].filter((slot) => this.has(slot)) : this.slots;
    this.#wantsOrder = true;
    this.#unsorted.clear();
    return (this.#sorted = kept.concat(joined).sort((a, b) => (ids[a]! < ids[b]! ? -1 : 1)));
  }
}
