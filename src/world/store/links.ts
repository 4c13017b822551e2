import { withCapacity } from '../../geometry/buffers';
import { SlotSets } from './slot-sets';

/**
 * A flat copy of one list of slots from each entity, such as whom it senses, that can also be read backwards. The
 * state's own lists are several pointers away, so the loops that visit every entity read this copy.
 */
export class Links {
  /** By owner, its list. */
  readonly lists: SlotSets;
  /** By slot, the owners whose lists hold it. It is kept only once it has been asked for. */
  #holders: SlotSets | undefined;
  /** All 0 between calls. */
  #isWanted = new Uint8Array(0);

  /** @param width - See {@link SlotSets}. */
  constructor(private readonly width: number) {
    this.lists = new SlotSets(width);
  }

  /** Makes room for the slots below this number. */
  grow(capacity: number): void {
    this.#isWanted = withCapacity(this.#isWanted, capacity);
  }

  /** @param stride - How far apart the slots are in `list`, which may repeat them. */
  set(owner: number, list: readonly number[], stride = 1): void {
    const { lists } = this;
    if (list.length === 0 && lists.sizeOf(owner) === 0) return;
    const isWanted = this.#isWanted;
    for (let i = 0; i < list.length; i += stride) isWanted[list[i]!] = 1;
    for (const slot of lists.slotsOf(owner)) {
      if (isWanted[slot] === 0) {
        lists.delete(owner, slot);
        this.#holders?.delete(slot, owner);
      }
      isWanted[slot] = 0;
    }
    for (let i = 0; i < list.length; i += stride) {
      const slot = list[i]!;
      if (isWanted[slot] === 0) continue;
      isWanted[slot] = 0;
      lists.add(owner, slot);
      this.#holders?.add(slot, owner);
    }
  }

  /** The owners whose lists hold a slot, in no particular order. */
  holdersOf(slot: number): number[] {
    if (!this.#holders) {
      this.#holders = new SlotSets(this.width);
      for (let owner = 0; owner < this.lists.capacity; owner++) {
        for (const held of this.lists.slotsOf(owner)) this.#holders.add(held, owner);
      }
    }
    return this.#holders.slotsOf(slot);
  }
}
