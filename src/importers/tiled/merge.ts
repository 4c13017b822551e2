import type { Budget } from '../input/budget';
import type { Bounds } from './bounds';

/** Edges this close, in pixels, are one edge. */
const SEAM = 1e-6;

const meets = (a: number, b: number): boolean => Math.abs(a - b) <= SEAM;

/** Joins the rectangles that follow each other along an axis and have the same extent across it. */
function join(rectangles: Bounds[], along: 0 | 1): Bounds[] {
  const across = 1 - along;
  const order = (a: Bounds, b: Bounds, side: number): number => (meets(a[side]!, b[side]!) ? 0 : a[side]! - b[side]!);
  const lane = (a: Bounds, b: Bounds): number => order(a, b, across) || order(a, b, across + 2);
  const joined: Bounds[] = [];
  for (const next of rectangles.sort((a, b) => lane(a, b) || order(a, b, along))) {
    const last = joined.at(-1);
    if (last && lane(last, next) === 0 && next[along] <= last[along + 2]! + SEAM) {
      last[along + 2] = Math.max(last[along + 2]!, next[along + 2]!);
    } else joined.push(next);
  }
  return joined;
}

/** Merges rectangles into fewer that cover exactly the same ground: first into rows, then rows into blocks. */
export class Merger {
  readonly #rectangles: Bounds[] = [];

  constructor(private readonly budget: Budget) {}

  add(left: number, top: number, right: number, bottom: number): void {
    // Cells mostly arrive in rows, so joining each to the last keeps a large layer from being held a cell at a time.
    const last = this.#rectangles.at(-1);
    if (last && last[2] === left && last[1] === top && last[3] === bottom) last[2] = right;
    else {
      this.budget.spend(1);
      this.#rectangles.push([left, top, right, bottom]);
    }
  }

  /** In reading order. */
  merged(stacks: boolean): Bounds[] {
    const rows = join(this.#rectangles, 0);
    return (stacks ? join(rows, 1) : rows).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  }
}
