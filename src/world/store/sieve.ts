import type { Numbers } from '../../geometry/vector';

/** 128 × 128 cells in 2D, and 32 × 32 × 32 in the first three axes of more. */
const BITS = { flat: 7, deep: 5 };

/** Further out than this many cells, a cell's number would not fit 32 bits. */
const FURTHEST = 1e9;

/**
 * Tells at a glance that a box touches none of some others. It marks the cells that they cover in a grid that wraps
 * round, so it may say that a box could touch when it does not, but never the reverse.
 */
export class Sieve {
  readonly #cells: Uint8Array;
  readonly #bits: number;
  readonly #isFlat: boolean;
  readonly #perUnit: number;
  #isFull = false;

  /** @param side - Of a cell. About twice that of the boxes that will be asked about is best. */
  constructor(dimensions: number, side: number) {
    this.#isFlat = dimensions === 2;
    this.#bits = this.#isFlat ? BITS.flat : BITS.deep;
    this.#cells = new Uint8Array(1 << (this.#bits * (this.#isFlat ? 2 : 3)));
    this.#perUnit = 1 / side;
  }

  add(min: Numbers, max: Numbers): void {
    this.#isFull ||= this.#visit(min, max, true);
  }

  mayTouch(min: Numbers, max: Numbers): boolean {
    return this.#isFull || this.#visit(min, max, false);
  }

  /** Marks a box's cells, or looks for a marked one. Returns true on finding one, or if the box is too far out. */
  #visit(min: Numbers, max: Numbers, marks: boolean): boolean {
    const cells = this.#cells;
    const bits = this.#bits;
    const perUnit = this.#perUnit;
    const last = (1 << bits) - 1;
    const left = Math.floor(min[0]! * perUnit);
    const bottom = Math.floor(min[1]! * perUnit);
    const front = this.#isFlat ? 0 : Math.floor(min[2]! * perUnit);
    if (!(Math.abs(left) + Math.abs(bottom) + Math.abs(front) < FURTHEST)) return true;
    const right = Math.min(Math.floor(max[0]! * perUnit), left + last) | 0;
    const top = Math.min(Math.floor(max[1]! * perUnit), bottom + last) | 0;
    const back = this.#isFlat ? 0 : Math.min(Math.floor(max[2]! * perUnit), front + last) | 0;
    for (let z = front | 0; z <= back; z++) {
      for (let y = bottom | 0; y <= top; y++) {
        const row = (((z & last) << bits) | (y & last)) << bits;
        for (let x = left | 0; x <= right; x++) {
          if (marks) cells[row | (x & last)] = 1;
          else if (cells[row | (x & last)] === 1) return true;
        }
      }
    }
    return false;
  }
}
