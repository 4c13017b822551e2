import { grown } from '../../geometry/room';

/** A row fills one cache line: the length, then the slots. */
const ROW = 16;
const TOO_LONG = -1;

/**
 * A flat copy of one list of slots from each record, such as whom it senses. Reading a record means waiting on memory
 * several times over, so the loops that visit everybody ask here first. It knows nothing of a long list.
 */
export class SlotLists {
  #rows = new Int32Array(0);

  /** @param stride - How far apart the slots are in `list`. */
  set(owner: number, list: readonly number[], stride = 1): void {
    const at = owner * ROW;
    if (at >= this.#rows.length) {
      if (list.length === 0) return;
      this.#rows = grown(this.#rows, 2 * (at + ROW));
    }
    const rows = this.#rows;
    const length = (rows[at] = list.length < ROW * stride ? list.length / stride : TOO_LONG);
    for (let i = 0; i < length; i++) rows[at + 1 + i] = list[i * stride]!;
  }

  /** The length of an owner's list, or −1 if it is too long to know. */
  lengthOf(owner: number): number {
    return owner * ROW < this.#rows.length ? this.#rows[owner * ROW]! : 0;
  }

  /** Whether an owner's list is known to hold a slot. */
  holds(owner: number, slot: number): boolean {
    for (let at = owner * ROW + this.lengthOf(owner); at > owner * ROW; at--) if (this.#rows[at] === slot) return true;
    return false;
  }

  /** How many slots of an owner's list have a mark of 1, the others having 0. */
  countMarked(owner: number, marks: Int32Array): number {
    const rows = this.#rows;
    let count = 0;
    for (let at = owner * ROW + this.lengthOf(owner); at > owner * ROW; at--) count += marks[rows[at]!]!;
    return count;
  }

  /** The owners whose lists hold a marked slot, and those whose lists are too long to tell. */
  mayHoldMarked(marks: Int32Array): number[] {
    const rows = this.#rows;
    const owners: number[] = [];
    for (let owner = 0; owner * ROW < rows.length; owner++) {
      const length = rows[owner * ROW]!;
      if (length !== 0 && (length === TOO_LONG || this.countMarked(owner, marks) > 0)) owners.push(owner);
    }
    return owners;
  }
}
