/**
 * The spatial index: a bounding volume hierarchy over small whole numbers, in 2, 3 or 4 dimensions.
 *
 * It is a cache. Which items a search finds depends only on their boxes, but their order depends on the tree's shape,
 * so sort them before they can affect an outcome. Builds and refits wait for the next search.
 */
import { Builder } from './bvh-build';
import { Tree, WIDTH, withRoom } from './bvh-tree';
import type { Numbers } from './vector';

/** An insertion this deep rebuilds the lopsided branch that it landed in. */
const MAX_DEPTH = 24;
/** Distances to boxes are understated by this factor, so that rounding never hides a graze or a tie. */
const UNDERSTATE = 1 - 1e-12;

/** Returns the new greatest distance: items at exactly that distance are still visited, and a negative one stops. */
type Visit = (item: number) => number;

export class Bvh {
  /** How many items it holds. */
  size = 0;
  /** An item's min is at `item * 2 * dimensions` and its max right after. All finite. Replaced when it grows. */
  boxes = new Float64Array(0);
  /** What the last {@link query} found. Read it after the call, since it is replaced when it grows. */
  found = new Int32Array(0);

  readonly #dimensions: number;
  readonly #tree: Tree;
  readonly #builder: Builder;
  #present = new Uint8Array(0);
  /** How many more edits the tree takes before a rebuild is the better buy. Below 0, it is out of date. */
  #editsLeft = -1;
  #needsRefit = false;
  #queue = new Int32Array(0);
  /** Distance and link of the entries still to visit. A search made from a visit works above `#stackTop`. */
  #stack = new Float64Array(64);
  #stackTop = 0;

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
    this.#tree = new Tree(dimensions);
    this.#builder = new Builder(this.#tree);
  }

  /** Adds an item, or moves it after a jump. */
  set(item: number, min: Numbers, max: Numbers): void {
    const dimensions = this.#dimensions;
    if (item >= this.#present.length) this.#grow(item + 1);
    this.remove(item);
    this.#present[item] = 1;
    this.size++;
    for (let axis = 0; axis < dimensions; axis++) {
      this.boxes[item * 2 * dimensions + axis] = min[axis]!;
      this.boxes[item * 2 * dimensions + dimensions + axis] = max[axis]!;
    }
    if (this.#edit()) this.#rebalance(this.#tree.insert(item, this.boxes));
  }

  /** Removes an item, if it is there. */
  remove(item: number): void {
    if (item >= this.#present.length || !this.#present[item]) return;
    this.#present[item] = 0;
    this.size--;
    if (this.#edit()) this.#tree.remove(item);
  }

  /** Call this after overwriting the {@link boxes} of items that are present. */
  refit(): void {
    this.#needsRefit = true;
  }

  /** Puts the items whose boxes touch this one in {@link found}, and returns how many they are. */
  query(min: Numbers, max: Numbers): number {
    this.#update();
    const { bounds, links, counts } = this.#tree;
    const { found } = this;
    const queue = this.#queue;
    const dimensions = this.#dimensions;
    const minX = min[0]!;
    const minY = min[1]!;
    const maxX = max[0]!;
    const maxY = max[1]!;
    let count = 0;
    queue[0] = 0;
    // Breadth first and without branches, so that the processor fetches several nodes at once.
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head]!;
      for (let entry = node * WIDTH, end = entry + counts[node]!; entry < end; entry++) {
        const low = entry * 2 * dimensions;
        const high = low + dimensions;
        let hit =
          Number(bounds[low]! <= maxX) &
          Number(bounds[low + 1]! <= maxY) &
          Number(bounds[high]! >= minX) &
          Number(bounds[high + 1]! >= minY);
        for (let axis = 2; axis < dimensions; axis++) {
          hit &= Number(bounds[low + axis]! <= max[axis]!) & Number(bounds[high + axis]! >= min[axis]!);
        }
        const link = links[entry]!;
        const isItem = link >> 31;
        queue[tail] = link;
        found[count] = ~link;
        tail += hit & ~isItem;
        count += hit & isItem;
      }
    }
    return count;
  }

  /**
   * Visits the items whose boxes a ray meets, nearer branches first, and perhaps some that it misses by a hair.
   * A visit may search any tree, but not edit this one.
   *
   * @param maxDistance - In lengths of `direction`.
   * @param extent - Half the size of a box to cast in place of a point.
   */
  cast(origin: Numbers, direction: Numbers, maxDistance: number, visit: Visit, extent?: Numbers): void {
    const base = this.#beginSearch();
    const dimensions = this.#dimensions;
    for (let axis = 0, at = base; axis < dimensions; axis++, at += 3) {
      const inverse = 1 / direction[axis]!;
      const half = extent ? extent[axis]! : 0;
      // The margin also keeps a ray that runs along a face strictly inside it.
      const margin = half + 1e-9 + (Math.abs(origin[axis]!) + half) * 1e-14;
      this.#stack[at] = inverse;
      this.#stack[at + 1] = origin[axis]! + (inverse < 0 ? -margin : margin);
      this.#stack[at + 2] = origin[axis]! - (inverse < 0 ? -margin : margin);
    }
    this.#search(base, true, maxDistance, visit);
  }

  /** Visits the items whose boxes are within `maxDistance` of a point, as {@link cast} does. */
  nearest(point: Numbers, maxDistance: number, visit: Visit): void {
    const base = this.#beginSearch();
    for (let axis = 0; axis < this.#dimensions; axis++) this.#stack[base + axis] = point[axis]!;
    this.#search(base, false, maxDistance, visit);
  }

  /** Returns where on the stack a search keeps its ray or point, safe from the searches that its visits make. */
  #beginSearch(): number {
    this.#update();
    if (this.#stackTop + 16 > this.#stack.length) this.#stack = withRoom(this.#stack, this.#stackTop + 16);
    return this.#stackTop;
  }

  #search(base: number, isRay: boolean, maxDistance: number, visit: Visit): void {
    const { bounds, links, counts } = this.#tree;
    const dimensions = this.#dimensions;
    const bottom = base + 3 * dimensions;
    let limit = Math.min(maxDistance, Number.MAX_VALUE);
    let stack = this.#stack;
    let top = bottom + 2;
    stack[bottom] = stack[bottom + 1] = 0;
    try {
      while (top > bottom) {
        top -= 2;
        if (stack[top]! > limit) continue;
        const link = stack[top + 1]! | 0;
        if (link < 0) {
          this.#stackTop = top;
          limit = Math.min(visit(~link), Number.MAX_VALUE);
          stack = this.#stack;
          continue;
        }
        if (top + 2 * WIDTH > stack.length) stack = this.#stack = withRoom(stack, top + 2 * WIDTH);
        const siblings = top;
        for (let entry = link * WIDTH, end = entry + counts[link]!; entry < end; entry++) {
          const box = entry * 2 * dimensions;
          let near = 0;
          let far = limit;
          if (isRay) {
            for (let axis = 0, at = base; axis < dimensions; axis++, at += 3) {
              const inverse = stack[at]!;
              const flip = dimensions & -Number(inverse < 0);
              const enter = (bounds[box + axis + flip]! - stack[at + 1]!) * inverse;
              const leave = (bounds[box + axis + dimensions - flip]! - stack[at + 2]!) * inverse;
              if (enter > near) near = enter;
              if (leave < far) far = leave;
            }
          } else {
            for (let axis = 0; axis < dimensions; axis++) {
              const place = stack[base + axis]!;
              const gap = Math.max(0, bounds[box + axis]! - place, place - bounds[box + dimensions + axis]!);
              near += gap * gap;
            }
            near = Math.sqrt(near);
          }
          near *= UNDERSTATE;
          if (near > far) continue;
          let at = top;
          for (; at > siblings && stack[at - 2]! < near; at -= 2) {
            stack[at] = stack[at - 2]!;
            stack[at + 1] = stack[at - 1]!;
          }
          stack[at] = near;
          stack[at + 1] = links[entry]!;
          top += 2;
        }
      }
    } finally {
      this.#stackTop = base;
    }
  }

  #grow(items: number): void {
    const room = (this.#present = withRoom(this.#present, items)).length;
    this.boxes = withRoom(this.boxes, room * 2 * this.#dimensions);
    this.#tree.entries = withRoom(this.#tree.entries, room);
    this.#builder.items = withRoom(this.#builder.items, room);
    // A query writes one place past its last result.
    this.found = withRoom(this.found, room + 1);
  }

  /** Counts an edit, and tells whether the tree is worth editing. */
  #edit(): boolean {
    return this.#editsLeft >= 0 && --this.#editsLeft >= 0;
  }

  #update(): void {
    const tree = this.#tree;
    // Rebuild once the nodes have grown by half on average. Each is compared with itself, so no giant hides the rest.
    if (this.#needsRefit && this.#editsLeft >= 0 && tree.refit(0, this.boxes) > tree.nodeCount / 2)
      this.#editsLeft = -1;
    this.#needsRefit = false;
    if (this.#editsLeft < 0) this.#rebuild();
    if (this.#queue.length <= tree.nodeCount) this.#queue = withRoom(this.#queue, tree.nodeCount + 1);
  }

  #rebuild(): void {
    const { items } = this.#builder;
    for (let item = 0, count = 0; count < this.size; item++) if (this.#present[item]) items[count++] = item;
    this.#tree.nodeCount = 0;
    this.#builder.build(this.#tree.addNode(), this.size, this.boxes);
    this.#editsLeft = 2 * this.size + 8;
  }

  /** If a node is too deep, rebuilds the lowest branch above it that has too few items for its height. */
  #rebalance(node: number): void {
    const tree = this.#tree;
    let depth = 0;
    for (let above = node; above > 0; above = tree.parentOf(above)) depth++;
    if (depth <= MAX_DEPTH) return;
    let count = Infinity;
    for (let enough = 1; node > 0 && count >= enough; enough *= 2) {
      node = tree.parentOf(node);
      count = tree.collect(node, this.#builder.items, 0);
    }
    this.#builder.build(node, count, this.boxes);
    tree.refitAbove(node);
    // The branch's old nodes are reclaimed only by a full rebuild.
    if (tree.nodeCount > 4 * this.size) this.#editsLeft = -1;
  }
}
