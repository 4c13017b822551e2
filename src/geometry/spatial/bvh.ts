/**
 * The spatial index: a bounding volume hierarchy over small whole numbers, in 2, 3 or 4 dimensions.
 *
 * It is a cache. Which items a search finds depends only on their boxes, but their order depends on the tree's shape,
 * so sort them before they can affect an outcome. Builds and refits wait for the next search.
 */
import { doubles, withCapacity } from '../buffers';
import type { Numbers } from '../vector';
import { Builder } from './bvh-build';
import { Caster, UNDERSTATE, type Visit } from './bvh-cast';
import { Tree, WIDTH } from './bvh-tree';

/** An insertion this deep rebuilds the lopsided branch that it landed in. */
const MAX_DEPTH = 24;

export class Bvh {
  /** How many items it holds. */
  size = 0;
  /** An item's min is at `item * 2 * dimensions` and its max right after. All finite. Replaced when it grows. */
  boxes = doubles(0);
  /** What the last {@link query} found. Read it after the call, since it is replaced when it grows. */
  found = new Int32Array(0);

  readonly #dimensions: number;
  readonly #tree: Tree;
  readonly #builder: Builder;
  #present = new Uint8Array(0);
  /** How many more edits the tree takes before a rebuild is the better buy. Below 0, it is out of date. */
  #editsLeft = -1;
  #needsRefit = false;
  #nudges = 0;
  #queue = new Int32Array(0);
  /** One for each cast in progress, since a visit may cast again. */
  readonly #casters: Caster[] = [];
  #castDepth = 0;

  constructor(dimensions: number) {
    this.#dimensions = dimensions;
    this.#tree = new Tree(dimensions);
    this.#builder = new Builder(this.#tree);
  }

  /** Adds an item, or moves it after a jump. */
  set(item: number, min: Numbers, max: Numbers): void {
    this.reserve(item + 1);
    this.remove(item);
    this.#present[item] = 1;
    this.size++;
    this.#writeBox(item, min, max);
    if (this.#edit()) this.#rebalance(this.#tree.insert(item, this.boxes));
  }

  /** Moves an item that is present a little way. To move most of them, see {@link refit}. */
  nudge(item: number, min: Numbers, max: Numbers): void {
    this.#writeBox(item, min, max);
    // Only a full refit can tell when the tree has worn out, so there must be one now and then.
    if (++this.#nudges > this.size) this.#needsRefit = true;
    if (!this.#needsRefit && this.#editsLeft >= 0) this.#tree.nudge(item, this.boxes);
  }

  /** Removes an item, if it is there. */
  remove(item: number): void {
    if (item >= this.#present.length || !this.#present[item]) return;
    this.#present[item] = 0;
    this.size--;
    if (this.#edit()) this.#tree.remove(item);
  }

  /** A number that is mostly close to those of the items near this one. It means nothing for one that is absent. */
  placeOf(item: number): number {
    return item < this.#tree.entries.length ? this.#tree.entries[item]! : 0;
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
    const stride = 2 * dimensions;
    const minX = min[0]!;
    const minY = min[1]!;
    const maxX = max[0]!;
    const maxY = max[1]!;
    const minZ = dimensions > 2 ? min[2]! : 0;
    const maxZ = dimensions > 2 ? max[2]! : 0;
    let count = 0;
    queue[0] = 0;
    // Breadth first and without branches, so that the processor fetches several nodes at once.
    for (let head = 0, tail = 1; head < tail; head++) {
      const node = queue[head]!;
      let entry = node * WIDTH;
      for (let low = entry * stride, end = entry + counts[node]!; entry < end; entry++, low = (low + stride) | 0) {
        const high = (low + dimensions) | 0;
        let hit =
          Number(bounds[low]! <= maxX) &
          Number(bounds[low + 1]! <= maxY) &
          Number(bounds[high]! >= minX) &
          Number(bounds[high + 1]! >= minY);
        if (dimensions > 2) {
          hit &= Number(bounds[low + 2]! <= maxZ) & Number(bounds[high + 2]! >= minZ);
          if (dimensions > 3) hit &= Number(bounds[low + 3]! <= max[3]!) & Number(bounds[high + 3]! >= min[3]!);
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
    this.#update();
    const caster = (this.#casters[this.#castDepth] ??= new Caster());
    caster.aim(this.#dimensions, origin, direction, extent);
    this.#castDepth++;
    try {
      caster.walk(this.#tree, maxDistance, visit);
    } finally {
      this.#castDepth--;
    }
  }

  /** Visits the items whose boxes are within `maxDistance` of a point, as {@link cast} does. */
  nearest(point: Numbers, maxDistance: number, visit: Visit): void {
    this.#update();
    this.#nearestBelow(0, Array.from(point), maxDistance, visit);
  }

  /** Returns the new greatest distance. */
  #nearestBelow(node: number, point: Numbers, limit: number, visit: Visit): number {
    const { bounds, links, counts } = this.#tree;
    const dimensions = this.#dimensions;
    for (let left = (1 << counts[node]!) - 1; left > 0;) {
      let best = 0;
      let least = Infinity;
      for (let i = 0; i < WIDTH; i++) {
        if (!(left & (1 << i))) continue;
        let squared = 0;
        for (let axis = 0, min = (node * WIDTH + i) * 2 * dimensions; axis < dimensions; axis++, min++) {
          const gap = Math.max(0, bounds[min]! - point[axis]!, point[axis]! - bounds[min + dimensions]!);
          squared += gap * gap;
        }
        if (squared > least) continue;
        least = squared;
        best = i;
      }
      if (Math.sqrt(least) * UNDERSTATE > limit) break;
      left ^= 1 << best;
      const link = links[node * WIDTH + best]!;
      limit = link < 0 ? visit(~link) : this.#nearestBelow(link, point, limit, visit);
    }
    return limit;
  }

  /** Makes room for the items below this number. */
  reserve(items: number): void {
    if (items <= this.#present.length) return;
    const capacity = (this.#present = withCapacity(this.#present, items)).length;
    this.boxes = withCapacity(this.boxes, capacity * 2 * this.#dimensions);
    this.#tree.entries = withCapacity(this.#tree.entries, capacity);
    this.#builder.items = withCapacity(this.#builder.items, capacity);
    // A query writes one place past its last result.
    this.found = withCapacity(this.found, capacity + 1);
  }

  #writeBox(item: number, min: Numbers, max: Numbers): void {
    const dimensions = this.#dimensions;
    for (let axis = 0; axis < dimensions; axis++) {
      this.boxes[item * 2 * dimensions + axis] = min[axis]!;
      this.boxes[item * 2 * dimensions + dimensions + axis] = max[axis]!;
    }
  }

  /** Counts an edit, and tells whether the tree is worth editing. */
  #edit(): boolean {
    return this.#editsLeft >= 0 && --this.#editsLeft >= 0;
  }

  #update(): void {
    const tree = this.#tree;
    if (this.#needsRefit && this.#editsLeft >= 0) this.#refit();
    this.#needsRefit = false;
    if (this.#editsLeft < 0) this.#rebuild();
    if (this.#queue.length <= tree.nodeCount) this.#queue = withCapacity(this.#queue, tree.nodeCount + 1);
  }

  #refit(): void {
    const tree = this.#tree;
    const present = this.#present;
    this.#nudges = 0;
    // In a loop of its own, the processor can wait for many of these scattered writes at once.
    for (let item = 0, left = this.size; left > 0; left -= present[item++]!) {
      if (present[item]) tree.copyBox(item, this.boxes);
    }
    // Rebuild once the nodes have grown by half on average. Each is compared with itself, so no giant hides the rest.
    if (tree.refitBelow(0) > tree.nodeCount / 2) this.#editsLeft = -1;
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
    if (node > 0) tree.refitAbove(tree.parentOf(node));
    // The branch's old nodes are reclaimed only by a full rebuild.
    if (tree.nodeCount > 4 * this.size) this.#editsLeft = -1;
  }
}
