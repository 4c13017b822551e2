/**
 * A uniform grid over 2D or 3D boxes, for many small searches. It takes only a few edits, but it is laid out afresh
 * for about what a tree's refit costs, and a search reads a few runs of memory. It finds in no particular order.
 *
 * A box is filed under the cell of its min. Cells are numbered row by row, layer by layer, and wrap round, so the grid
 * has no bounds: far cells share a number with near ones, and a search tests every box that it comes across.
 */
import { doubles, withCapacity, type Doubles } from '../buffers';
import type { Numbers } from '../vector';

/** What a search returns if a tree would do it sooner. */
export const DECLINED = -1;
const MOST_TESTED = 256;
const MOST_ROWS = 16;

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
  /** In 3D, the least and greatest y and z of the mins, so that the air above a flat world is not searched. */
  readonly #least = doubles(3);
  readonly #greatest = doubles(3);
  /** A power of 2. One more cell, after these, holds the giants. */
  #cells = 0;
  /** In 2D one layer holds every cell. */
  #rowLength = 0;
  #layerLength = 0;
  #cellOf = new Int32Array(0);
  /** By cell, its first place. By place, an item and its box. */
  #starts = new Int32Array(0);
  #items = new Int32Array(0);
  #boxes = doubles(0);

  constructor(private readonly dimensions: number) {}

  /** Files some items, whose boxes are laid out as a `Bvh` has them. Returns whether it can now be searched. */
  layOut(items: readonly number[], boxes: Doubles): boolean {
    const cells = (this.#cells = 2 << (31 - Math.clz32(items.length | 1)));
    let side = 1;
    while ((side + 1) * (side + 1) * (this.dimensions > 2 ? side + 1 : 1) <= cells) side++;
    this.#rowLength = side | 1;
    this.#layerLength = this.dimensions > 2 ? (side | 1) * (side | 1) : cells;
    const starts = (this.#starts = withCapacity(this.#starts, cells + 2).fill(0, 0, cells + 2));
    const places = items.length + Math.ceil(cells / CELLS_TO_A_SPARE) + 1;
    this.#items = withCapacity(this.#items, places);
    this.#boxes = withCapacity(this.#boxes, 2 * this.dimensions * places);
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
    const stride = 2 * this.dimensions;
    const side = this.#longestSide(boxes, stride * item);
    if (!(side * this.#cellsPerUnit <= GIANT_SPAN)) return false;
    this.#longest = Math.max(this.#longest, side * ROUNDING);
    const cell = this.#admit(boxes, stride * item);
    const place = starts[cell]!;
    const moved = this.#items.subarray(place, Math.min(place + MOST_MOVED, starts[this.#cells]!)).indexOf(EMPTY);
    if (moved < 0) return false;
    this.#items.copyWithin(place + 1, place, place + moved)[place] = item;
    const filed = this.#boxes;
    for (let at = stride * (place + moved) - 1; at >= stride * place; at--) filed[at + stride] = filed[at]!;
    for (let i = 0; i < stride; i++) filed[stride * place + i] = boxes[stride * item + i]!;
    for (let next = cell + 1; starts[next]! <= place + moved; next++) starts[next]!++;
    (this.#cellOf = withCapacity(this.#cellOf, item + 1))[item] = cell;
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
    const perUnit = this.#cellsPerUnit;
    const least = this.#least;
    const greatest = this.#greatest;
    const is2D = this.dimensions === 2;
    const left = Math.floor((min[0]! - this.#longest) * perUnit);
    const bottom = Math.floor(Math.max(min[1]! - this.#longest, least[1]!) * perUnit);
    const front = is2D ? 0 : Math.floor(Math.max(min[2]! - this.#longest, least[2]!) * perUnit);
    const width = Math.floor(max[0]! * perUnit) - left + 1;
    const height = Math.max(0, Math.floor(Math.min(max[1]!, greatest[1]!) * perUnit) - bottom + 1);
    const depth = is2D ? 1 : Math.max(0, Math.floor(Math.min(max[2]!, greatest[2]!) * perUnit) - front + 1);
    if (!is2D && height * depth > MOST_ROWS) return DECLINED;
    // Any larger, and it would come to some cell twice.
    if (!(width <= rowLength && height * rowLength <= this.#layerLength && depth * this.#layerLength <= cells))
      return DECLINED;
    let count = this.#test(starts[cells]!, starts[cells + 1]!, min, max, found, 0);
    let tested = 0;
    for (let layer = 0; layer < depth; layer++) {
      for (let rows = height | 0, first = this.#cellAt(left, bottom, (front | 0) + layer); rows > 0; rows--) {
        const end = first + (width | 0);
        const to = starts[Math.min(end, cells)]!;
        const wrapped = end > cells ? starts[end - cells]! : 0;
        tested += to - starts[first]! + wrapped;
        if (tested > MOST_TESTED) return DECLINED;
        count = this.#test(starts[first]!, to, min, max, found, count);
        if (wrapped > 0) count = this.#test(0, wrapped, min, max, found, count);
        first = (first + rowLength) & (cells - 1);
      }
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
    const { dimensions } = this;
    const minZ = dimensions > 2 ? min[2]! : 0;
    const maxZ = dimensions > 2 ? max[2]! : 0;
    for (let place = from, low = 2 * dimensions * from; place < to; place++) {
      const high = (low + dimensions) | 0;
      let hit =
        Number(boxes[low]! <= maxX) &
        Number(boxes[(low + 1) | 0]! <= maxY) &
        Number(boxes[high]! >= minX) &
        Number(boxes[(high + 1) | 0]! >= minY);
      if (dimensions > 2) hit &= Number(boxes[(low + 2) | 0]! <= maxZ) & Number(boxes[(high + 2) | 0]! >= minZ);
      found[count] = items[place]!;
      count = (count + hit) | 0;
      low = (high + dimensions) | 0;
    }
    return count;
  }

  #cellAt(column: number, row: number, layer: number): number {
    return (Math.imul(layer, this.#layerLength) + Math.imul(row, this.#rowLength) + (column | 0)) & (this.#cells - 1);
  }

  /** Takes note of where a box is, and returns its cell. */
  #admit(boxes: Doubles, at: number): number {
    const perUnit = this.#cellsPerUnit;
    let layer = 0;
    if (this.dimensions > 2) {
      layer = Math.floor(boxes[at + 2]! * perUnit);
      for (let axis = 1; axis < 3; axis++) {
        if (boxes[at + axis]! < this.#least[axis]!) this.#least[axis] = boxes[at + axis]!;
        if (boxes[at + axis]! > this.#greatest[axis]!) this.#greatest[axis] = boxes[at + axis]!;
      }
    }
    return this.#cellAt(Math.floor(boxes[at]! * perUnit), Math.floor(boxes[at + 1]! * perUnit), layer);
  }

  #longestSide(boxes: Doubles, at: number): number {
    const high = at + this.dimensions;
    const side = Math.max(boxes[high]! - boxes[at]!, boxes[high + 1]! - boxes[at + 1]!);
    return this.dimensions > 2 ? Math.max(side, boxes[high + 2]! - boxes[at + 2]!) : side;
  }

  /** No search that is answered reaches a box that begins at Infinity. */
  #empty(place: number): void {
    this.#items[place] = EMPTY;
    this.#boxes[2 * this.dimensions * place] = Infinity;
  }

  #resize(factor: number): void {
    this.#nextSide = Math.min(Math.max(this.#nextSide * factor, SMALLEST_CELL), LARGEST_CELL);
  }

  /** Finds each item's cell, and leaves in `#starts` how many each cell has. */
  #count(items: readonly number[], boxes: Doubles): void {
    const starts = this.#starts;
    const stride = 2 * this.dimensions;
    const cellOf = (this.#cellOf = withCapacity(this.#cellOf, Math.ceil(boxes.length / stride)));
    this.#cellsPerUnit = 1 / this.#nextSide;
    const giant = GIANT_SPAN * this.#nextSide;
    let longest = 0;
    this.#least[1] = this.#least[2] = this.dimensions > 2 ? Infinity : -Infinity;
    this.#greatest[1] = this.#greatest[2] = -this.#least[1];
    for (let i = 0; i < items.length; i++) {
      const at = stride * items[i]!;
      const side = this.#longestSide(boxes, at);
      let cell = this.#cells;
      if (side <= giant) {
        if (side > longest) longest = side;
        cell = this.#admit(boxes, at);
      }
      starts[(cellOf[items[i]!] = cell)]!++;
    }
    this.#longest = longest * ROUNDING;
  }

  /** Fills each cell from its end, which turns `#starts` from ends into starts. */
  #file(items: readonly number[], boxes: Doubles): void {
    const cellOf = this.#cellOf;
    const starts = this.#starts;
    const stride = 2 * this.dimensions;
    const filedItems = this.#items;
    const filed = this.#boxes;
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      const place = --starts[cellOf[item]!]!;
      filedItems[place] = item;
      for (let to = stride * place, from = stride * item, end = to + stride; to < end; to += 2, from += 2) {
        filed[to] = boxes[from]!;
        filed[to + 1] = boxes[from + 1]!;
      }
    }
  }
}
