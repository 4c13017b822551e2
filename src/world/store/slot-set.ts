import { withCapacity } from '../../geometry/buffers';

/** A set of slots that is quick to change and to walk. */
export class SlotSet {
  size = 0;
  /** One bit for each slot. */
  #bits = new Int32Array(0);
  readonly #slots: number[] = [];
  #isListed = true;
  #sorted: number[] = [];
  /** Once the order by id has been asked for: the slots that have joined or left since it was last right. */
  #unsorted: Set<number> | undefined;

  has(slot: number): boolean {
    return slot >> 5 < this.#bits.length && (this.#bits[slot >> 5]! & (1 << slot)) !== 0;
  }

  toggle(slot: number, member: boolean): void {
    if (member === this.has(slot)) return;
    this.#bits = withCapacity(this.#bits, (slot >> 5) + 1);
    this.#bits[slot >> 5]! ^= 1 << slot;
    this.size += member ? 1 : -1;
    this.#isListed = false;
    this.#unsorted?.add(slot);
  }

  /** In ascending order, in which memory is read fastest. Slots depend on history, so it must never reach an outcome. */
  get slots(): readonly number[] {
    const slots = this.#slots;
    if (this.#isListed) return slots;
    let count = 0;
    for (let word = 0; count < this.size; word++) {
      for (let bits = this.#bits[word]!; bits !== 0; bits &= bits - 1) {
        slots[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
      }
    }
    slots.length = count;
    this.#isListed = true;
    return slots;
  }

  /** The members sorted by id. After a few changes this costs one pass, not a full sort. */
  inOrder(ids: readonly string[]): readonly number[] {
    const unsorted = this.#unsorted ?? new Set(this.slots);
    if (unsorted.size > 0) {
      const kept = this.#sorted.filter((slot) => !unsorted.has(slot));
      const joined = [...unsorted].filter((slot) => this.has(slot));
      this.#sorted = kept.concat(joined).sort((a, b) => (ids[a]! < ids[b]! ? -1 : 1));
      unsorted.clear();
    }
    this.#unsorted = unsorted;
    return this.#sorted;
  }
}
