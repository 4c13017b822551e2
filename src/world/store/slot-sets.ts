import { withCapacity } from '../../geometry/buffers';

/** A set of slots for each slot, in no particular order. Each has a row in one flat array: its size, then its slots. */
export class SlotSets {
  #rows = new Int32Array(0);
  /** By owner, the slots that its row has no room for. */
  readonly #rest = new Map<number, Set<number>>();

  /** @param width - Of a row. A line of the processor's cache holds 16. */
  constructor(private readonly width: number) {}

  /** A number above every owner whose set is not empty. */
  get capacity(): number {
    return this.#rows.length / this.width;
  }

  sizeOf(owner: number): number {
    const at = owner * this.width;
    return at < this.#rows.length ? this.#rows[at]! : 0;
  }

  has(owner: number, slot: number): boolean {
    const size = this.sizeOf(owner);
    const first = owner * this.width;
    for (let at = first + Math.min(size, this.width - 1); at > first; at--) if (this.#rows[at] === slot) return true;
    return size >= this.width && this.#rest.get(owner)!.has(slot);
  }

  slotsOf(owner: number): number[] {
    const size = this.sizeOf(owner);
    const slots = new Array<number>(Math.min(size, this.width - 1));
    for (let i = 0, at = owner * this.width + 1; i < slots.length; i++) slots[i] = this.#rows[at + i]!;
    return size < this.width ? slots : [...slots, ...this.#rest.get(owner)!];
  }

  /** How many of an owner's slots have a mark of 1, the others having 0. */
  countMarked(owner: number, marks: Int32Array): number {
    const rows = this.#rows;
    const size = this.sizeOf(owner);
    const first = owner * this.width;
    let count = 0;
    for (let at = first + Math.min(size, this.width - 1); at > first; at--) count += marks[rows[at]!]!;
    if (size >= this.width) for (const slot of this.#rest.get(owner)!) count += marks[slot]!;
    return count;
  }

  /** The slot must not be in the set. */
  add(owner: number, slot: number): void {
    const { width } = this;
    const first = owner * width;
    if (first >= this.#rows.length) this.#rows = withCapacity(this.#rows, first + width);
    const size = ++this.#rows[first]!;
    if (size < width) this.#rows[first + size] = slot;
    else if (size === width) this.#rest.set(owner, new Set([slot]));
    else this.#rest.get(owner)!.add(slot);
  }

  /** The slot must be in the set. */
  delete(owner: number, slot: number): void {
    const rows = this.#rows;
    const first = owner * this.width;
    const size = rows[first]!--;
    const rest = size < this.width ? undefined : this.#rest.get(owner)!;
    if (size === this.width) this.#rest.delete(owner);
    if (rest?.delete(slot)) return;
    let at = first + 1;
    while (rows[at] !== slot) at++;
    if (rest) rest.delete((rows[at] = rest.values().next().value!));
    else rows[at] = rows[first + size]!;
  }
}
