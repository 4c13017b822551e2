import { withRoom } from '../../geometry/room';
import { prefetchRows } from './prefetch';

/**
 * A flat copy of one list of slots from each record, such as whom it senses. Reading a record means waiting on memory
 * several times over, so the loops that visit everybody ask here.
 */
export class SlotLists {
  #rows = new Int32Array(0);
  /** By owner, the lists that are too long for a row. */
  readonly #long = new Map<number, readonly number[]>();

  /** @param width - Of a row: the length, then the slots. A line of the processor's cache holds 16. */
  constructor(private readonly width: number) {}

  /** @param stride - How far apart the slots are in `list`. */
  set(owner: number, list: readonly number[], stride = 1): void {
    const { width } = this;
    const at = owner * width;
    if (at >= this.#rows.length && list.length === 0) return;
    const rows = (this.#rows = withRoom(this.#rows, at + width));
    if (rows[at]! >= width) this.#long.delete(owner);
    const length = (rows[at] = list.length / stride);
    if (length < width) for (let i = 0; i < length; i++) rows[at + 1 + i] = list[i * stride]!;
    else this.#long.set(owner, stride === 1 ? list : list.filter((_, i) => i % stride === 0));
  }

  lengthOf(owner: number): number {
    const at = owner * this.width;
    return at < this.#rows.length ? this.#rows[at]! : 0;
  }

  holds(owner: number, slot: number): boolean {
    const length = this.lengthOf(owner);
    if (length >= this.width) return this.#long.get(owner)!.includes(slot);
    const first = owner * this.width;
    for (let at = first + length; at > first; at--) if (this.#rows[at] === slot) return true;
    return false;
  }

  /** How many slots of an owner's list have a mark of 1, the others having 0. */
  countMarked(owner: number, marks: Int32Array): number {
    const rows = this.#rows;
    const length = this.lengthOf(owner);
    const first = owner * this.width;
    let count = 0;
    if (length < this.width) for (let at = first + length; at > first; at--) count += marks[rows[at]!]!;
    else for (const slot of this.#long.get(owner)!) count += marks[slot]!;
    return count;
  }

  /** The owners whose lists hold a marked slot. */
  holdersOfMarked(marks: Int32Array): number[] {
    const rows = this.#rows;
    const { width } = this;
    const owners: number[] = [];
    for (let owner = 0; owner * width < rows.length; owner++) {
      if (rows[owner * width] !== 0 && this.countMarked(owner, marks) > 0) owners.push(owner);
    }
    return owners;
  }

  prefetch(owners: readonly number[]): void {
    prefetchRows(this.#rows, owners, this.width);
  }
}
