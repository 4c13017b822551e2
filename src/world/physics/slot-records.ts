import { doubles, withCapacity } from '../../geometry/buffers';

/** A short list of records for each slot, each a run of `stride` numbers in one array that is reused every tick. */
export class SlotRecords {
  readonly stride: number;
  /** Replaced when it grows. */
  data = doubles(0);
  /** By slot: where its records begin and end in `data`. */
  from = new Int32Array(0);
  to = new Int32Array(0);
  #used = 0;
  readonly #owners: number[] = [];

  constructor(stride: number) {
    this.stride = stride;
  }

  /** Whether nothing has been added since the last reset. */
  get isEmpty(): boolean {
    return this.#used === 0;
  }

  /** Empties every list. */
  reset(slots: number): void {
    this.from = withCapacity(this.from, slots);
    this.to = withCapacity(this.to, slots);
    while (this.#owners.length > 0) this.clear(this.#owners.pop()!);
    this.#used = 0;
  }

  clear(slot: number): void {
    this.from[slot] = this.to[slot] = 0;
  }

  has(slot: number): boolean {
    return !this.isEmpty && this.to[slot]! > this.from[slot]!;
  }

  /** Adds a record to a slot's list, and returns where to write it. */
  add(slot: number): number {
    const from = this.from[slot]!;
    const length = this.to[slot]! - from;
    const capacity = this.#used + length + this.stride;
    if (capacity > this.data.length) this.data = withCapacity(this.data, capacity);
    if (length === 0) this.#owners.push(slot);
    // Only the last list in the array has room to grow.
    if (from + length !== this.#used) {
      this.from[slot] = this.#used;
      for (let i = 0; i < length; i++) this.data[this.#used++] = this.data[from + i]!;
    }
    this.to[slot] = this.#used += this.stride;
    return this.#used - this.stride;
  }
}
