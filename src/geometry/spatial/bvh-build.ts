/**
 * Builds a tree from the top down, by halving a cell along its longest side.
 *
 * An item's size is one more axis of the cell, beside those of its centre, so giants part from the rest before they
 * can swell any small node. A cell is measured only when halving it parts nothing, which is how an outlier costs one
 * extra pass and no more.
 */
import { doubles, withCapacity, type Doubles } from '../buffers';
import { WIDTH, type Tree } from './bvh-tree';

/** Past this many cuts a range is cut by count, which bounds the depth whatever the spread of the items. */
const MAX_CUTS = 48;

export class Builder {
  /** The items to build from. Building reorders them. */
  items = new Int32Array(0);
  readonly #tree: Tree;
  readonly #axes: number;
  /** By item: twice its centre, then twice its mean side. */
  #keys = doubles(0);
  /** One cell, min then max, for each number of cuts. */
  readonly #cells: Doubles;

  constructor(tree: Tree) {
    this.#tree = tree;
    this.#axes = tree.dimensions + 1;
    this.#cells = doubles((MAX_CUTS + 1) * 2 * this.#axes);
  }

  /** Replaces what is below a node with the first `count` of {@link items}. */
  build(node: number, count: number, boxes: Doubles): void {
    const { dimensions } = this.#tree;
    const axes = this.#axes;
    const keys = (this.#keys = withCapacity(this.#keys, this.items.length * axes));
    for (let i = 0; i < count; i++) {
      const item = this.items[i]!;
      let size = 0;
      for (let axis = 0; axis < dimensions; axis++) {
        const min = boxes[item * 2 * dimensions + axis]!;
        const max = boxes[item * 2 * dimensions + dimensions + axis]!;
        keys[item * axes + axis] = min + max;
        size += max - min;
      }
      keys[item * axes + dimensions] = (2 * size) / dimensions;
    }
    this.#tree.counts[node] = 0;
    this.#measure(0, count, 0);
    this.#fill(node, WIDTH, 0, count, 0);
    for (let i = 0; i < count; i++) this.#tree.copyBox(this.items[i]!, boxes);
    this.#tree.refitBelow(node);
  }

  /** Adds a range of items to a node, as at most `room` entries. */
  #fill(node: number, room: number, from: number, to: number, cuts: number): void {
    const tree = this.#tree;
    if (to - from <= room) {
      for (let i = from; i < to; i++) tree.append(node, ~this.items[i]!);
    } else if (room === 1 || to - from <= WIDTH) {
      const child = tree.addNode();
      tree.append(node, child);
      this.#fill(child, WIDTH, from, to, cuts);
    } else {
      let axis = -1;
      let middle = from;
      for (let tries = 0; tries < 2 && cuts < MAX_CUTS && axis < 0; tries++) {
        if (tries > 0) this.#measure(from, to, cuts);
        axis = this.#longestAxis(cuts);
        middle = this.#partition(from, to, cuts, axis);
        if (middle === from || middle === to) axis = -1;
      }
      if (axis < 0) middle = (from + to) >> 1;
      const full = tree.counts[node]! + room;
      this.#fill(node, room >> 1, from, middle, this.#halve(cuts, axis, this.#axes));
      this.#fill(node, full - tree.counts[node]!, middle, to, this.#halve(cuts, axis, 0));
    }
  }

  /** Makes the next cell by moving one side of this one to its middle. With no axis, cutting by place is over. */
  #halve(cuts: number, axis: number, side: number): number {
    if (axis < 0) return MAX_CUTS;
    const cells = this.#cells;
    const stride = 2 * this.#axes;
    const at = cuts * stride;
    for (let i = at; i < at + stride; i++) cells[i + stride] = cells[i]!;
    cells[at + stride + side + axis] = (cells[at + axis]! + cells[at + this.#axes + axis]!) / 2;
    return cuts + 1;
  }

  #longestAxis(cuts: number): number {
    const cells = this.#cells;
    const axes = this.#axes;
    let best = 0;
    let longest = 0;
    for (let axis = 0, at = cuts * 2 * axes; axis < axes; axis++, at++) {
      const length = cells[at + axes]! - cells[at]!;
      if (length > longest) {
        longest = length;
        best = axis;
      }
    }
    return best;
  }

  /** Moves the items in the cell's lower half to the front, with no branch to mispredict, and returns their end. */
  #partition(from: number, to: number, cuts: number, axis: number): number {
    const { items } = this;
    const keys = this.#keys;
    const axes = this.#axes;
    const at = cuts * 2 * axes + axis;
    const pivot = (this.#cells[at]! + this.#cells[at + axes]!) / 2;
    let middle = from;
    for (let i = from; i < to; i++) {
      const item = items[i]!;
      items[i] = items[middle]!;
      items[middle] = item;
      middle += Number(keys[item * axes + axis]! < pivot);
    }
    return middle;
  }

  #measure(from: number, to: number, cuts: number): void {
    const axes = this.#axes;
    for (let axis = 0; axis < axes; axis++) {
      let min = Infinity;
      let max = -Infinity;
      for (let i = from; i < to; i++) {
        const key = this.#keys[this.items[i]! * axes + axis]!;
        if (key < min) min = key;
        if (key > max) max = key;
      }
      this.#cells[cuts * 2 * axes + axis] = min;
      this.#cells[cuts * 2 * axes + axes + axis] = max;
    }
  }
}
