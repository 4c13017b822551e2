/**
 * A uniform grid over 2D boxes, for a run of many small searches. It takes only a few edits, but it is laid out afresh
 * for about what a tree's refit costs, and a search reads a few runs of memory. It finds in no particular order.
 *
 * A box is filed under the cell of its min. Cells are numbered row by row and the numbers wrap round, so the grid has no
 * bounds: far cells share a number with near ones, and a search tests every box that it comes across.
 */
import { doubles, withRoom, type Doubles } from './room';
import type { Numbers } from './vector';

/** What a search returns if a tree would do it sooner. */
export const DECLINED = -1;
const MOST_TESTED = 256;

/** A box that spans more cells than this is a giant, which every search tests. With too many the grid is of no use. */
const GIANT_SPAN = 3;
const MOST_GIANTS = 16;

/** Each layout resizes the cells of the next, unless it had about this many boxes to each cell in use. */
const FEWEST_TO_A_CELL = 1.8;
const MOST_TO_A_CELL = 4;
const RESIZE = 1.4;
const SMALLEST_CELL = 1e-6;
const LARGEST_CELL = 1e15;

/** Rounding may understate the length of a side by this factor. */
const ROUNDING = 1 + 1e-12;

/** One place in this many cells is left empty, and a box that comes late may move this many others to reach one. */
const CELLS_TO_A_SPARE = 32;
const MOST_MOVED = 256;
const EMPTY = -1;

export class Grid {
  #nextSide = 4.5;
  #cellsPerUnit = 0.5;
  /** The longest side of any box but the giants. */
  #longest = 0.5;
  /** A power of 2. One more cell, after these, holds the giants. */
  #cells = 0;
  #rowLength = 0;
  #cellOf = new Int32Array(0);
  /** By cell, its first place. By place, an item and its box. */
  #starts = new Int32Array(0);
  #items = new Int32Array(0);
  #boxes = doubles(0);

  /** Files some items, whose boxes are laid out as a `Bvh` has them. Returns whether it can now be searched. */
  layOut(items: readonly number[], boxes: Doubles): boolean {
    const cells = (this.#cells = 2 << (31 - Math.clz32(items.length | 1)));
    this.#rowLength = Math.floor(Math.sqrt(cells)) | 1;
    const starts = (this.#starts = withRoom(this.#starts, cells + 2).fill(0, 0, cells + 2));
    const places = items.length + Math.ceil(cells / CELLS_TO_A_SPARE) + 1;
    this.#items = withRoom(this.#items, places);
    this.#boxes = withRoom(this.#boxes, 4 * places);
    this.#count(items, boxes);
    const giants = starts[cells]!;
    let inUse = -Number(giants > 0);
    for (let cell = 0, end = 0; cell < cells + 2; cell++) {
      inUse += Number(starts[cell]! > 0);
      if (cell % CELLS_TO_A_SPARE === 0) this.#empty(end++);
      starts[cell] = end += starts[cell]!;
    }
    const filed = items.length - giants;
    if (giants > filed || filed < FEWEST_TO_A_CELL * inUse) this.#resize(RESIZE);
    else if (filed > MOST_TO_A_CELL * inUse) this.#resize(1 / RESIZE);
    if (giants > MOST_GIANTS) return false;
    this.#file(items, boxes);
    return true;
  }

  /** Files an item afresh, or for the first time. Returns whether it could, and so can still be searched. */
  set(item: number, boxes: Doubles): boolean {
    this.remove(item);
    const starts = this.#starts;
    const box = boxes.slice(4 * item, 4 * item + 4);
    const side = Math.max(box[2]! - box[0]!, box[3]! - box[1]!);
    if (!(side * this.#cellsPerUnit <= GIANT_SPAN)) return false;
    this.#longest = Math.max(this.#longest, side * ROUNDING);
    const cell = this.#cellAt(Math.floor(box[0]! * this.#cellsPerUnit), Math.floor(box[1]! * this.#cellsPerUnit));
    const place = starts[cell]!;
    const moved = this.#items.subarray(place, Math.min(place + MOST_MOVED, starts[this.#cells]!)).indexOf(EMPTY);
    if (moved < 0) return false;
    this.#items.copyWithin(place + 1, place, place + moved)[place] = item;
    const filed = this.#boxes;
    for (let at = 4 * (place + moved) - 1; at >= 4 * place; at--) filed[at + 4] = filed[at]!;
    for (let i = 0; i < 4; i++) filed[4 * place + i] = box[i]!;
    for (let next = cell + 1; starts[next]! <= place + moved; next++) starts[next]!++;
    (this.#cellOf = withRoom(this.#cellOf, item + 1))[item] = cell;
    return true;
  }

  remove(item: number): void {
    const cell = this.placeOf(item);
    for (let place = this.#starts[cell]!; cell <= this.#cells && place < this.#starts[cell + 1]!; place++) {
      if (this.#items[place] === item) this.#empty(place);
    }
  }

  /** Puts in `found` the items whose boxes touch this one, and returns how many they are, or {@link DECLINED}. */
  query(min: Numbers, max: Numbers, found: Int32Array): number {
    const starts = this.#starts;
    const cells = this.#cells;
    const rowLength = this.#rowLength;
    const left = Math.floor((min[0]! - this.#longest) * this.#cellsPerUnit);
    const bottom = Math.floor((min[1]! - this.#longest) * this.#cellsPerUnit);
    const width = Math.floor(max[0]! * this.#cellsPerUnit) - left + 1;
    const height = Math.floor(max[1]! * this.#cellsPerUnit) - bottom + 1;
    // Any larger, and it would come to some cell twice.
    if (!(width <= rowLength && height * rowLength <= cells)) return DECLINED;
    let count = this.#test(starts[cells]!, starts[cells + 1]!, min, max, found, 0);
    let tested = 0;
    for (let rows = height | 0, first = this.#cellAt(left, bottom); rows > 0; rows--) {
      const end = first + (width | 0);
      const to = starts[Math.min(end, cells)]!;
      const wrapped = end > cells ? starts[end - cells]! : 0;
      tested += to - starts[first]! + wrapped;
      if (tested > MOST_TESTED) return DECLINED;
      count = this.#test(starts[first]!, to, min, max, found, count);
      if (wrapped > 0) count = this.#test(0, wrapped, min, max, found, count);
      first = (first + rowLength) & (cells - 1);
    }
    return count;
  }

  /** A number that is mostly close to those of the items near this one. It means nothing for one that is absent. */
  placeOf(item: number): number {
    return item < this.#cellOf.length ? this.#cellOf[item]! : 0;
  }

  /** Adds to `found` those in a run of places that touch a box, and returns the new count. */
  #test(from: number, to: number, min: Numbers, max: Numbers, found: Int32Array, count: number): number {
    const boxes = this.#boxes;
    const items = this.#items;
    const minX = min[0]!;
    const minY = min[1]!;
    const maxX = max[0]!;
    const maxY = max[1]!;
    for (let place = from, at = 4 * from; place < to; place++, at = (at + 4) | 0) {
      found[count] = items[place]!;
      count +=
        Number(boxes[at]! <= maxX) &
        Number(boxes[at + 1]! <= maxY) &
        Number(boxes[at + 2]! >= minX) &
        Number(boxes[at + 3]! >= minY);
    }
    return count;
  }

  #cellAt(column: number, row: number): number {
    return (Math.imul(row, this.#rowLength) + (column | 0)) & (this.#cells - 1);
  }

  /** No search touches a box that begins at NaN. */
  #empty(place: number): void {
    this.#items[place] = EMPTY;
    this.#boxes[4 * place] = NaN;
  }

  #resize(factor: number): void {
    this.#nextSide = Math.min(Math.max(this.#nextSide * factor, SMALLEST_CELL), LARGEST_CELL);
  }

  /** Finds each item's cell, and leaves in `#starts` how many each cell has. */
  #count(items: readonly number[], boxes: Doubles): void {
    const starts = this.#starts;
    const cellOf = (this.#cellOf = withRoom(this.#cellOf, boxes.length / 4));
    const perUnit = (this.#cellsPerUnit = 1 / this.#nextSide);
    const giant = GIANT_SPAN * this.#nextSide;
    let longest = 0;
    for (let i = 0; i < items.length; i++) {
      const at = 4 * items[i]!;
      const width = boxes[at + 2]! - boxes[at]!;
      const height = boxes[at + 3]! - boxes[at + 1]!;
      let cell = this.#cells;
      if (width <= giant && height <= giant) {
        if (width > longest) longest = width;
        if (height > longest) longest = height;
        cell = this.#cellAt(Math.floor(boxes[at]! * perUnit), Math.floor(boxes[at + 1]! * perUnit));
      }
      starts[(cellOf[items[i]!] = cell)]!++;
    }
    this.#longest = longest * ROUNDING;
  }

  /** Fills each cell from its end, which turns `#starts` from ends into starts. */
  #file(items: readonly number[], boxes: Doubles): void {
    const cellOf = this.#cellOf;
    const starts = this.#starts;
    const filedItems = this.#items;
    const filed = this.#boxes;
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      const place = --starts[cellOf[item]!]!;
      filedItems[place] = item;
      filed[4 * place] = boxes[4 * item]!;
      filed[4 * place + 1] = boxes[4 * item + 1]!;
      filed[4 * place + 2] = boxes[4 * item + 2]!;
      filed[4 * place + 3] = boxes[4 * item + 3]!;
    }
  }
}
