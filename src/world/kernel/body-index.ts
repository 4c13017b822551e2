import { scratch, TOUCH } from '../../geometry/arithmetic';
import { doubles, type Doubles } from '../../geometry/buffers';
import { Bvh } from '../../geometry/spatial/bvh';
import { DECLINED, Grid } from '../../geometry/spatial/grid';
import type { Numbers } from '../../geometry/vector';
import type { FlatColumn } from '../store/flat-column';
import type { Sieve } from '../store/sieve';
import { SlotSet } from '../store/slot-set';
import type { Trails } from './trails';

const box = doubles(8);
const low = scratch();
const high = scratch();

/** Beyond this share of its bodies jumping at once, as in a restore, one refit beats moving each. */
const MANY_JUMPS = 1 / 8;

/** A refit costs each mover about as much as finding this many bodies in vain. */
const REFIT_COST = 1.5;

/** Below 4D, an index is worth a grid if it has this many bodies, and a search is coming for this share of them. */
const GRID_BODIES = 16;
const GRID_SEARCHES = 1 / 32;

const CACHED_BODIES = 16_000;
/** A place in the index and a slot make one sortable number. */
const SLOTS = 0x4000000;

/** Room for the tolerance of a touch, and for rounding this far from the origin. */
function slackAt(distance: number): number {
  return 4 * TOUCH + distance * 1e-14;
}

/** Where each slot's shape and hurtboxes reach, relative to its position: the minimum, then the maximum. */
export interface Extents {
  readonly extents: Doubles;
}

/** A spatial index of some of the bodies, over their whole paths. It catches up only when it is asked for. */
export class BodyIndex {
  readonly members = new SlotSet();
  /** The members that are not static. */
  readonly #movers = new SlotSet();
  readonly #jumped = new SlotSet();
  readonly #inTree = new SlotSet();
  readonly #tree: Bvh;
  /** While `#hasGrid`, it holds the same boxes as the tree, and is asked first. */
  readonly #grid: Grid;
  #hasGrid = false;
  /** Whether the last layout failed. The next then waits until a refit is due anyway, since it would force one. */
  #wasRefused = false;
  /** No body has got further than this, along any axis, from its box in the tree. */
  #drift = 0;
  /** Roughly how many bodies have been found only because of that. */
  #foundInVain = 0;

  constructor(
    private readonly position: FlatColumn,
    private readonly trails: Trails,
    private readonly sizes: Extents,
  ) {
    this.#tree = new Bvh(position.dimensions);
    this.#grid = new Grid(position.dimensions);
  }

  /** Adds a body, or takes note that its size or its place has changed at a stroke. */
  place(slot: number, moves: boolean): void {
    this.members.toggle(slot, true);
    this.#movers.toggle(slot, moves);
    this.#jumped.toggle(slot, true);
  }

  remove(slot: number): void {
    if (!this.members.has(slot)) return;
    for (const set of [this.members, this.#movers, this.#jumped, this.#inTree]) set.toggle(slot, false);
    this.#tree.remove(slot);
    if (this.#hasGrid) this.#grid.remove(slot);
  }

  /** Takes note that the bodies have moved, none by more than `travel` along any axis. */
  drift(travel: number): void {
    if (this.#movers.size > 0) this.#drift += travel;
  }

  /** Writes the box that holds a body along its path, with room for the tolerance of a touch. */
  boxOf(slot: number, boxes: Doubles, at: number): void {
    const { values, dimensions } = this.position;
    const { extents } = this.sizes;
    for (let axis = 0; axis < dimensions; axis++) {
      const centre = values[slot * dimensions + axis]!;
      const slack = slackAt(Math.abs(centre));
      boxes[at + axis] = centre + extents[slot * 2 * dimensions + axis]! - slack;
      boxes[at + dimensions + axis] = centre + extents[(slot * 2 + 1) * dimensions + axis]! + slack;
    }
    this.trails.cover(slot, boxes, at);
  }

  /** Puts a body's box in a sieve. */
  sift(slot: number, sieve: Sieve): void {
    const { dimensions } = this.position;
    this.boxOf(slot, box, 0);
    for (let axis = 0; axis < dimensions; axis++) high[axis] = box[dimensions + axis]!;
    sieve.add(box, high);
  }

  get tree(): Bvh {
    if (this.#jumped.size > 0) this.#placeJumped();
    if (this.#drift > 0) this.#refit();
    return this.#tree;
  }

  /** Whether a body that {@link near} has just found for this box does touch it, with the box along its path. */
  touches(slot: number, min: Numbers, max: Numbers): boolean {
    if (this.#drift === 0) return true;
    const { dimensions } = this.position;
    this.boxOf(slot, box, 0);
    let touches = 1;
    for (let axis = 0; axis < dimensions; axis++) {
      touches &= Number(box[axis]! <= max[axis]!) & Number(box[dimensions + axis]! >= min[axis]!);
    }
    return touches === 1;
  }

  /**
   * Puts in {@link found} the bodies whose boxes touch this one, and some that are merely near. Returns how many.
   * It widens the box by how far bodies have drifted, which spares the tree a refit until that has cost as much.
   */
  near(min: Numbers, max: Numbers): number {
    if (this.members.size === 0) return 0;
    if (this.#jumped.size > 0) this.#placeJumped();
    if (this.#drift === Infinity || this.#foundInVain > REFIT_COST * this.#movers.size) {
      if (this.#hasGrid || this.#wasRefused) this.#layOutGrid();
      else this.#refit();
    }
    const drift = this.#drift;
    if (drift === 0) return this.#search(min, max);
    let wanted = 1;
    for (let axis = 0; axis < this.position.dimensions; axis++) {
      low[axis] = min[axis]! - drift;
      high[axis] = max[axis]! + drift;
      wanted *= 1 - (2 * drift) / (max[axis]! - min[axis]! + 2 * drift);
    }
    const count = this.#search(low, high);
    this.#foundInVain += (count + 1) * (1 - wanted);
    return count;
  }

  /** Gets ready for a run of this many searches. */
  expect(searches: number): void {
    const { size } = this.members;
    if (this.#jumped.size > 0 && searches > 0) this.#placeJumped();
    const suitsGrid = this.position.dimensions < 4 && size >= GRID_BODIES && searches >= size * GRID_SEARCHES;
    if (suitsGrid && !this.#hasGrid && !this.#wasRefused) this.#layOutGrid();
  }

  /** Reorders slots so that neighbours come together, once the index is too large for the processor's cache. */
  byNearness(slots: number[]): number[] {
    if (this.members.size < CACHED_BODIES) return slots;
    const keys = new Float64Array(slots.length);
    const placeOf = (slot: number): number => (this.#hasGrid ? this.#grid.placeOf(slot) : this.#tree.placeOf(slot));
    slots.forEach((slot, i) => (keys[i] = placeOf(slot) * SLOTS + slot));
    keys.sort().forEach((key, i) => (slots[i] = (key % SLOTS) | 0));
    return slots;
  }

  get found(): Int32Array {
    return this.#tree.found;
  }

  #search(min: Numbers, max: Numbers): number {
    const count = this.#hasGrid ? this.#grid.query(min, max, this.#tree.found) : DECLINED;
    return count === DECLINED ? this.#tree.query(min, max) : count;
  }

  #layOutGrid(): void {
    if (this.#drift > 0) this.#refit();
    this.#hasGrid = this.#grid.layOut(this.members.slots, this.#tree.boxes);
    this.#wasRefused = !this.#hasGrid;
  }

  #placeJumped(): void {
    const { dimensions } = this.position;
    const jumped = this.#jumped.slots;
    const areMany = jumped.length > this.members.size * MANY_JUMPS;
    if (areMany) this.#hasGrid = false;
    for (const slot of jumped) {
      this.#jumped.toggle(slot, false);
      if (areMany && this.#movers.has(slot) && this.#inTree.has(slot)) {
        this.#drift = Infinity;
        continue;
      }
      this.boxOf(slot, box, 0);
      for (let axis = 0; axis < dimensions; axis++) high[axis] = box[dimensions + axis]!;
      this.#tree.set(slot, box, high);
      this.#inTree.toggle(slot, true);
      this.#hasGrid &&= this.#grid.set(slot, this.#tree.boxes);
    }
  }

  #refit(): void {
    const { values, dimensions } = this.position;
    const { start, moved, bends } = this.trails;
    const { extents } = this.sizes;
    const { boxes } = this.#tree;
    const movers = this.#movers.slots;
    // This is `boxOf` for a straight path, which is nearly everybody's, without a call for each body.
    for (let i = 0; i < movers.length; i++) {
      const slot = movers[i]!;
      const from = moved[slot] === 1 ? start : values;
      for (let at = slot * dimensions, to = 2 * at, end = at + dimensions; at < end; at++, to++) {
        const middle = (values[at]! + from[at]!) / 2;
        const half = Math.abs(values[at]! - from[at]!) / 2;
        const reach = half + slackAt(Math.abs(middle) + half);
        boxes[to] = middle + extents[to]! - reach;
        boxes[to + dimensions] = middle + extents[to + dimensions]! + reach;
      }
    }
    for (const slot of bends.keys()) if (this.#movers.has(slot)) this.boxOf(slot, boxes, slot * 2 * dimensions);
    this.#tree.refit();
    this.#hasGrid = false;
    this.#drift = this.#foundInVain = 0;
  }
}
