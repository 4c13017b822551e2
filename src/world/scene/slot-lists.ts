import { withRoom } from '../../geometry/room';
import { prefetchRows } from './prefetch';

const TOO_LONG = -1;

/**
 * A flat copy of one list of slots from each record, such as whom it senses. Reading a record means waiting on memory
 * several times over, so the loops that visit everybody ask here first. It knows nothing of a long list.
 */
export class SlotLists {
  #rows = new Int32Array(0);

  /** @param width - Of a row: the length, then the slots. A line of the processor's cache holds 16. */
  constructor(private readonly width: number) {}

  /** @param stride - How far apart the slots are in `list`. */
  set(owner: number, list: readonly number[], stride = 1): void {
    const { width } = this;
    const at = owner * width;
    if (at >= this.#rows.length && list.length === 0) return;
    const rows = (this.#rows = withRoom(this.#rows, at + width));
    const length = (rows[at] = list.length < width * stride ? list.length / stride : TOO_LONG);
    for (let i = 0; i < length; i++) rows[at + 1 + i] = list[i * stride]!;
  }

  /** The length of an owner's list, or −1 if it is too long to know. */
  lengthOf(owner: number): number {
    const at = owner * this.width;
    return at < this.#rows.length ? this.#rows[at]! : 0;
  }

  /** Whether an owner's list is known to hold a slot. */
  holds(owner: number, slot: number): boolean {
    const first = owner * this.width;
    for (let at = first + this.lengthOf(owner); at > first; at--) if (this.#rows[at] === slot) return true;
    return false;
  }

  /** How many slots of an owner's list have a mark of 1, the others having 0. */
  countMarked(owner: number, marks: Int32Array): number {
    const rows = this.#rows;
    const first = owner * this.width;
    let count = 0;
    for (let at = first + this.lengthOf(owner); at > first; at--) count += marks[rows[at]!]!;
    return count;
  }

  /** The owners whose lists hold a marked slot, and those whose lists are too long to tell. */
  mayHoldMarked(marks: Int32Array): number[] {
    const rows = this.#rows;
    const { width } = this;
    const owners: number[] = [];
    for (let owner = 0; owner * width < rows.length; owner++) {
      const length = rows[owner * width]!;
      if (length !== 0 && (length === TOO_LONG || this.countMarked(owner, marks) > 0)) owners.push(owner);
    }
    return owners;
  }

  prefetch(owners: readonly number[]): void {
    prefetchRows(this.#rows, owners, this.width);
  }
}
