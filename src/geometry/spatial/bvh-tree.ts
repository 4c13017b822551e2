/**
 * The storage of a {@link Bvh}, and the edits that keep its boxes true.
 *
 * A node is a run of up to `WIDTH` entries, side by side in memory, and node 0 is the root. An entry is a box and a
 * link: a child node's number, or the complement (`~item`) of an item. A box is its min, then its max.
 */

import { doubles, withCapacity, type Doubles } from '../buffers';

/** Entries in a node. */
export const WIDTH = 4;

/** One node counts for no more growth than this, so that a lone runaway cannot force a rebuild every tick. */
const MAX_GROWTH = 32;

export class Tree {
  readonly dimensions: number;
  nodeCount = 0;
  /** By entry. */
  bounds = doubles(0);
  links = new Int32Array(0);
  /** By node: how many entries it has, the entry that links to it, and its girth when it was made. */
  counts = new Uint8Array(0);
  parents = new Int32Array(0);
  firstGirths = doubles(0);
  /** By item: the entry that links to it. */
  entries = new Int32Array(0);
  #growth = 0;

  constructor(dimensions: number) {
    this.dimensions = dimensions;
  }

  addNode(): number {
    const node = this.nodeCount++;
    if (node === this.counts.length) {
      const capacity = node * 2 + 4;
      this.bounds = withCapacity(this.bounds, capacity * WIDTH * 2 * this.dimensions);
      this.links = withCapacity(this.links, capacity * WIDTH);
      this.counts = withCapacity(this.counts, capacity);
      this.parents = withCapacity(this.parents, capacity);
      this.firstGirths = withCapacity(this.firstGirths, capacity);
    }
    this.counts[node] = 0;
    this.firstGirths[node] = -1;
    return node;
  }

  /** Adds an entry to a node that has room, and returns it. Its box is still to be written. */
  append(node: number, link: number): number {
    const entry = node * WIDTH + this.counts[node]!++;
    this.#link(entry, link);
    return entry;
  }

  parentOf(node: number): number {
    return (this.parents[node]! / WIDTH) | 0;
  }

  /** Adds an item where it fits best, and returns the node that took it. */
  insert(item: number, boxes: Doubles): number {
    const stride = 2 * this.dimensions;
    const at = item * stride;
    const girth = this.#girth(boxes, at);
    let node = 0;
    while (this.counts[node]! > 0) {
      const entry = this.#closestEntry(node, boxes, at);
      const link = this.links[entry]!;
      // A giant stays high in the tree, where it swells few boxes.
      if (link >= 0 && girth <= 2 * this.#girth(this.bounds, entry * stride)) {
        node = link;
        continue;
      }
      if (this.counts[node] === WIDTH) {
        node = this.addNode();
        this.#move(entry, this.append(node, link));
        this.#link(entry, node);
      }
      break;
    }
    this.append(node, ~item);
    this.copyBox(item, boxes);
    this.refitAbove(node);
    return node;
  }

  remove(item: number): void {
    let entry = this.entries[item]!;
    let node = (entry / WIDTH) | 0;
    while (--this.counts[node]! === 0 && node > 0) {
      entry = this.parents[node]!;
      node = this.parentOf(node);
    }
    const last = node * WIDTH + this.counts[node]!;
    if (last !== entry) this.#move(last, entry);
    this.refitAbove(node);
  }

  copyBox(item: number, boxes: Doubles): void {
    const { bounds } = this;
    const stride = 2 * this.dimensions;
    const to = this.entries[item]! * stride;
    for (let i = 0; i < stride; i += 2) {
      bounds[to + i] = boxes[item * stride + i]!;
      bounds[to + i + 1] = boxes[item * stride + i + 1]!;
    }
  }

  /** Fits the nodes below one to their items. Returns the sum of their growth, where 1 is twice a node's first girth. */
  refitBelow(node: number): number {
    this.#growth = 0;
    this.#refit(node);
    return this.#growth;
  }

  /** Writes the items below a node into `out` from `count` on, and returns the new count. */
  collect(node: number, out: Int32Array, count: number): number {
    for (let entry = node * WIDTH, end = entry + this.counts[node]!; entry < end; entry++) {
      const link = this.links[entry]!;
      if (link < 0) out[count++] = ~link;
      else count = this.collect(link, out, count);
    }
    return count;
  }

  #refit(node: number): void {
    const { links } = this;
    for (let entry = node * WIDTH, end = entry + this.counts[node]!; entry < end; entry++) {
      if (links[entry]! >= 0) this.#refit(links[entry]!);
    }
    if (node > 0) this.#enclose(node);
  }

  /** Makes the box of a node, which its parent holds, that of its entries. Returns whether that changed it. */
  #enclose(node: number): boolean {
    const { bounds, dimensions } = this;
    const stride = 2 * dimensions;
    const first = node * WIDTH * stride;
    const end = first + this.counts[node]! * stride;
    const to = this.parents[node]! * stride;
    let girth = 0;
    let changes = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      let low = first + axis;
      let high = low + dimensions;
      // Which entry is outermost is a coin toss, so it is chosen by arithmetic and not by a branch.
      for (let at = low + stride; at < end; at += stride) {
        low += (at - low) & -Number(bounds[at]! < bounds[low]!);
        high += (at + dimensions - high) & -Number(bounds[at + dimensions]! > bounds[high]!);
      }
      changes |= Number(bounds[to + axis] !== bounds[low]) | Number(bounds[to + dimensions + axis] !== bounds[high]);
      girth += (bounds[to + dimensions + axis] = bounds[high]!) - (bounds[to + axis] = bounds[low]!);
    }
    const firstGirth = this.firstGirths[node]!;
    if (firstGirth < 0) this.firstGirths[node] = girth;
    else this.#growth += Math.min((girth - firstGirth) / (firstGirth + 1e-300), MAX_GROWTH);
    return changes === 1;
  }

  /** Brings the boxes of a node and its ancestors up to date with its entries. */
  refitAbove(node: number): void {
    while (node > 0 && this.#enclose(node)) node = this.parentOf(node);
  }

  /** Gives an item its new box where it is in the tree. */
  nudge(item: number, boxes: Doubles): void {
    this.copyBox(item, boxes);
    this.refitAbove((this.entries[item]! / WIDTH) | 0);
  }

  /** The entry that a box would swell least. Size counts a little, or a giant would draw everything to itself. */
  #closestEntry(node: number, boxes: Doubles, at: number): number {
    const { bounds, dimensions } = this;
    let best = node * WIDTH;
    let least = Infinity;
    for (let entry = best, end = entry + this.counts[node]!; entry < end; entry++) {
      const from = entry * 2 * dimensions;
      let cost = this.#girth(bounds, from) / 16;
      for (let min = 0, max = dimensions; min < dimensions; min++, max++) {
        cost += Math.max(0, bounds[from + min]! - boxes[at + min]!, boxes[at + max]! - bounds[from + max]!);
      }
      if (cost < least) {
        least = cost;
        best = entry;
      }
    }
    return best;
  }

  /** The sum of a box's sides. */
  #girth(boxes: Doubles, at: number): number {
    let girth = 0;
    for (let i = at; i < at + this.dimensions; i++) girth += boxes[i + this.dimensions]! - boxes[i]!;
    return girth;
  }

  #move(from: number, to: number): void {
    const stride = 2 * this.dimensions;
    for (let i = 0; i < stride; i++) this.bounds[to * stride + i] = this.bounds[from * stride + i]!;
    this.#link(to, this.links[from]!);
  }

  #link(entry: number, link: number): void {
    this.links[entry] = link;
    if (link < 0) this.entries[~link] = entry;
    else this.parents[link] = entry;
  }
}
