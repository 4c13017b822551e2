/**
 * Finds the pairs of movers that are near each other.
 *
 * A mover's *range* is the box around its path in this tick, with some leeway for pushes. Two movers are near when
 * their ranges touch, which depends on this tick alone. The rest is a cache: a roomier *fat* box around each range,
 * and the list of pairs whose fat boxes touch, which changes only when a range leaves its fat box.
 */
import { scratch, TOUCH } from '../../geometry/arithmetic';
import { doubles, withCapacity, type Doubles } from '../../geometry/buffers';
import { PLANE } from '../../geometry/shapes';
import { Bvh } from '../../geometry/spatial/bvh';
import type { Paths } from './paths';
import type { Solids } from './solids';

/** In thicknesses of the body. */
const LEEWAY = 0.2;
const FAT = 0.4;
/** A fat box reaches ahead by this many ticks of movement, and by no more than `MAX_LEAD` thicknesses. */
const LEAD_TICKS = 24;
const MAX_LEAD = 2;
/** Two ranks make one sortable number. */
const RANKS = 0x4000000;

function overlap(a: Doubles, atA: number, b: Doubles, atB: number, dimensions: number): number {
  let all =
    Number(a[atA]! <= b[atB + dimensions]!) &
    Number(b[atB]! <= a[atA + dimensions]!) &
    Number(a[atA + 1]! <= b[atB + dimensions + 1]!) &
    Number(b[atB + 1]! <= a[atA + dimensions + 1]!);
  for (let i = 2; i < dimensions; i++) {
    all &= Number(a[atA + i]! <= b[atB + dimensions + i]!) & Number(b[atB + i]! <= a[atA + dimensions + i]!);
  }
  return all;
}

export class BroadPhase {
  /** What {@link findPairs} found: two slots for each pair, in order of their ids. */
  pairs = new Int32Array(0);
  /** By slot: a min, then a max. */
  ranges = doubles(0);
  /** One of the statics that {@link staticsNear} last counted. */
  nearStatic = 0;

  readonly #solids: Solids;
  readonly #paths: Paths;
  readonly #dimensions: number;
  readonly #fat: Bvh;
  /** The same boxes, of only those that are not in the crowd, while there is one. Its members search just these. */
  #apartFromCrowd: Bvh | undefined;
  /** Which ranges have grown since the last search, and what they were then. */
  #hasGrown = new Uint8Array(0);
  #oldRanges = doubles(0);
  readonly #grown: number[] = [];
  /** Whose fat box has changed, or gone, since the cached pairs were brought up to date. */
  #isStale = new Uint8Array(0);
  readonly #stale: number[] = [];
  /** 0 if no static that it meets is in its fat box. */
  #mayMeetStatics = new Uint8Array(0);
  /** 0 only for a mover that is in no cached pair. */
  #isPaired = new Uint8Array(0);
  #cached = new Int32Array(0);
  #cachedLength = 0;
  #keys = new Float64Array(0);
  readonly #min = scratch();
  readonly #max = scratch();

  constructor(solids: Solids, paths: Paths) {
    this.#solids = solids;
    this.#paths = paths;
    this.#dimensions = solids.space.dimensions;
    this.#fat = new Bvh(this.#dimensions);
  }

  staticAdded(slot: number): void {
    if (this.#fat.size === 0) return;
    const count = this.#query(this.#fat, this.#solids.statics.boxes, slot);
    for (const near of this.#fat.found.subarray(0, count)) {
      this.#mayMeetStatics[near] = 1;
      if (this.#solids.isMover(near)) this.#solids.awake.toggle(near, true);
    }
  }

  /** Starts a tick with each range around a straight path, given the slots whose movers came, went or changed. */
  begin(changed: readonly number[]): void {
    this.#growBuffers();
    for (const slot of changed) {
      this.#fat.remove(slot);
      this.#apartFromCrowd?.remove(slot);
      this.#markStale(slot);
      if (!this.#solids.isMover(slot)) continue;
      this.#setRange(slot);
      this.#fatten(slot);
      this.#fat.set(slot, this.#min, this.#max);
      if (!this.#solids.inCrowd[slot]) this.#apartFromCrowd?.set(slot, this.#min, this.#max);
    }
    if (this.#solids.crowd.length === 0) this.#apartFromCrowd = undefined;
    else this.#apartFromCrowd ??= this.#indexOthers();
    const movers = this.#solids.awake.slots;
    const { stillFor } = this.#paths;
    for (let nth = 0; nth < movers.length; nth++) {
      const slot = movers[nth]!;
      if (stillFor[slot]! < 2) this.fit(slot);
    }
  }

  /** Puts a mover's range around a straight path. */
  fit(slot: number): void {
    if (!this.#setRange(slot)) this.#refresh(slot);
  }

  /** Grows a mover's range, if need be, to hold it at the position at `source[at]`. */
  cover(slot: number, source: Doubles, at: number): void {
    const { extents } = this.#solids;
    const dimensions = this.#dimensions;
    const ranges = this.ranges;
    const box = slot * 2 * dimensions;
    let isInside = 1;
    for (let i = 0, min = box, max = box + dimensions; i < dimensions; i++, min++, max++) {
      const place = source[at + i]!;
      isInside &=
        Number(place + extents[min]! > ranges[min]! + TOUCH) & Number(place + extents[max]! < ranges[max]! - TOUCH);
    }
    if (!isInside) this.#grow(slot, source, at);
  }

  #grow(slot: number, source: Doubles, at: number): void {
    const { extents, thickness } = this.#solids;
    const dimensions = this.#dimensions;
    const ranges = this.ranges;
    const box = slot * 2 * dimensions;
    const leeway = thickness[slot]! * LEEWAY;
    if (!this.#hasGrown[slot]) {
      this.#hasGrown[slot] = 1;
      this.#grown.push(slot);
      this.#paths.stillFor[slot] = 0;
      for (let i = box; i < box + 2 * dimensions; i++) this.#oldRanges[i] = ranges[i]!;
    }
    let fits = true;
    for (let i = 0, min = box, max = box + dimensions; i < dimensions; i++, min++, max++) {
      ranges[min] = Math.min(ranges[min]!, source[at + i]! + extents[min]! - 2 * leeway);
      ranges[max] = Math.max(ranges[max]!, source[at + i]! + extents[max]! + 2 * leeway);
      fits &&= ranges[min]! >= this.#fat.boxes[min]! && ranges[max]! <= this.#fat.boxes[max]!;
    }
    if (!fits) this.#refresh(slot);
  }

  /** How many of the statics that a mover meets are in its range. */
  staticsNear(slot: number): number {
    return this.#mayMeetStatics[slot] ? this.#countMet(slot, this.#query(this.#solids.statics, this.ranges, slot)) : 0;
  }

  /** The movers, other than characters, whose ranges touch a box. In order of id. */
  moversNear(min: Doubles, max: Doubles): number[] {
    const { ranks, isCharacter } = this.#solids;
    const dimensions = this.#dimensions;
    const near: number[] = [];
    for (let found = this.#fat.query(min, max); found-- > 0;) {
      const slot = this.#fat.found[found]!;
      let touches = !isCharacter[slot];
      for (let i = 0, at = slot * 2 * dimensions; i < dimensions && touches; i++, at++) {
        touches = this.ranges[at]! <= max[i]! && this.ranges[at + dimensions]! >= min[i]!;
      }
      if (touches) near.push(slot);
    }
    return near.sort((a, b) => ranks[a]! - ranks[b]!);
  }

  /** Lists the near pairs in {@link pairs}, and returns how many: all of them, or those since the last call. */
  findPairs(onlyNew: boolean): number {
    if (onlyNew && this.#grown.length === 0) return 0;
    if (this.#stale.length > 0) this.#updateCache();
    const dimensions = this.#dimensions;
    const stride = 2 * dimensions;
    const cached = this.#cached;
    const ranges = this.ranges;
    const hasGrown = this.#hasGrown;
    const pairs = (this.pairs = withCapacity(this.pairs, this.#cachedLength));
    let length = 0;
    for (let at = 0, end = this.#cachedLength; at < end; at += 2) {
      const a = cached[at]!;
      const b = cached[at + 1]!;
      if (onlyNew) {
        if (!(hasGrown[a]! | hasGrown[b]!)) continue;
        const old = this.#oldRanges;
        if (overlap(hasGrown[a] ? old : ranges, a * stride, hasGrown[b] ? old : ranges, b * stride, dimensions))
          continue;
      }
      pairs[length] = a;
      pairs[length + 1] = b;
      length += 2 * overlap(ranges, a * stride, ranges, b * stride, dimensions);
    }
    while (this.#grown.length > 0) hasGrown[this.#grown.pop()!] = 0;
    return length / 2;
  }

  /** Whether every near pair is of two bodies that are asleep. */
  areOnlySleepersPaired(): boolean {
    if (this.#stale.length > 0) this.#updateCache();
    for (const slot of this.#solids.awake.slots) if (this.#isPaired[slot]! | this.#hasGrown[slot]!) return false;
    return true;
  }

  #indexOthers(): Bvh {
    const others = new Bvh(this.#dimensions);
    for (const slot of this.#solids.movers.slots) {
      this.#readBox(this.#fat.boxes, slot);
      if (!this.#solids.inCrowd[slot]) others.set(slot, this.#min, this.#max);
    }
    return others;
  }

  #growBuffers(): void {
    const { capacity } = this.#solids;
    // One read past the end would make V8 box every number in the loop that read it, from then on.
    this.#fat.reserve(capacity);
    this.ranges = withCapacity(this.ranges, capacity * 2 * this.#dimensions);
    this.#oldRanges = withCapacity(this.#oldRanges, capacity * 2 * this.#dimensions);
    this.#hasGrown = withCapacity(this.#hasGrown, capacity);
    this.#isPaired = withCapacity(this.#isPaired, capacity);
    this.#isStale = withCapacity(this.#isStale, capacity);
    this.#mayMeetStatics = withCapacity(this.#mayMeetStatics, capacity);
  }

  /** Returns whether the fat box still suits it: not too small, nor left far too large by a burst of speed. */
  #setRange(slot: number): boolean {
    const { start, end } = this.#paths;
    const { extents, thickness } = this.#solids;
    const dimensions = this.#dimensions;
    const ranges = this.ranges;
    const fat = this.#fat.boxes;
    const leeway = thickness[slot]! * LEEWAY + 2 * TOUCH;
    let fits = 1;
    let spare = 0;
    for (let i = 0, at = slot * dimensions, min = 2 * at; i < dimensions; i++, at++, min++) {
      const max = min + dimensions;
      const middle = (start[at]! + end[at]!) / 2;
      const half = Math.abs(end[at]! - start[at]!) / 2 + leeway;
      const low = (ranges[min] = middle + extents[min]! - half);
      const high = (ranges[max] = middle + extents[max]! + half);
      fits &= Number(low >= fat[min]!) & Number(high <= fat[max]!);
      spare += low - fat[min]! + (fat[max]! - high);
    }
    return fits === 1 && spare < 32 * thickness[slot]!;
  }

  /** Works out a new fat box, and leaves it in `#min` and `#max`. */
  #fatten(slot: number): void {
    const { start, end } = this.#paths;
    const dimensions = this.#dimensions;
    const thickness = this.#solids.thickness[slot]!;
    // Unequal margins keep a crowd that set off together from needing new boxes on the same tick.
    const margin = thickness * FAT * (0.5 + (slot % 16) / 16);
    for (let i = 0, at = slot * dimensions; i < dimensions; i++, at++) {
      const lead = (end[at]! - start[at]!) * LEAD_TICKS;
      const length = Math.min(Math.abs(lead), thickness * MAX_LEAD);
      this.#min[i] = this.ranges[slot * 2 * dimensions + i]! - margin - (lead < 0 ? length : 0);
      this.#max[i] = this.ranges[(slot * 2 + 1) * dimensions + i]! + margin + (lead > 0 ? length : 0);
    }
    this.#mayMeetStatics[slot] = Number(this.#countMet(slot, this.#solids.statics.query(this.#min, this.#max)) > 0);
  }

  #refresh(slot: number): void {
    this.#fatten(slot);
    this.#fat.nudge(slot, this.#min, this.#max);
    if (!this.#solids.inCrowd[slot]) this.#apartFromCrowd?.nudge(slot, this.#min, this.#max);
    this.#markStale(slot);
  }

  #markStale(slot: number): void {
    if (!this.#isStale[slot]) this.#stale.push(slot);
    this.#isStale[slot] = 1;
  }

  /** How many of the statics that were just found, between `#min` and `#max`, a mover meets. */
  #countMet(slot: number, found: number): number {
    let count = 0;
    for (let i = 0; i < found; i++) {
      const other = this.#solids.statics.found[i]!;
      if (!this.#solids.agree(slot, other) || this.#isClearOfPlane(other)) continue;
      this.nearStatic = other;
      count++;
    }
    return count;
  }

  /** The box of a sloping plane holds everything, so it takes a closer look. */
  #isClearOfPlane(slot: number): boolean {
    const { colliders, positions } = this.#solids;
    const { form, axis, length } = colliders[slot]!;
    if (form !== PLANE) return false;
    let height = 0;
    for (let i = 0; i < this.#dimensions; i++) {
      height += axis[i]! * ((axis[i]! > 0 ? this.#min : this.#max)[i]! - positions[slot * this.#dimensions + i]!);
    }
    return height > length + TOUCH;
  }

  #readBox(boxes: Doubles, slot: number): void {
    const dimensions = this.#dimensions;
    for (let i = 0; i < dimensions; i++) {
      this.#min[i] = boxes[slot * 2 * dimensions + i]!;
      this.#max[i] = boxes[(slot * 2 + 1) * dimensions + i]!;
    }
  }

  #query(index: Bvh, boxes: Doubles, slot: number): number {
    this.#readBox(boxes, slot);
    return index.query(this.#min, this.#max);
  }

  /** Replaces the cached pairs of the stale movers, keeping the order. */
  #updateCache(): void {
    const { ranked, ranks } = this.#solids;
    const isStale = this.#isStale;
    const count = this.#findFreshKeys();
    const keys = this.#keys;
    const old = this.#cached;
    const oldLength = this.#cachedLength;
    const merged = withCapacity(this.pairs, oldLength + 2 * count);
    let length = 0;
    let at = 0;
    for (let next = 0; next <= count; next++) {
      const first = next < count ? Math.floor(keys[next]! / RANKS) | 0 : RANKS;
      const second = next < count ? (keys[next]! - first * RANKS) | 0 : 0;
      for (; at < oldLength; at += 2) {
        const a = old[at]!;
        const b = old[at + 1]!;
        if (isStale[a]! | isStale[b]!) continue;
        const rank = ranks[a]!;
        if (rank >= first && (rank > first || ranks[b]! > second)) break;
        merged[length++] = a;
        merged[length++] = b;
      }
      if (next === count) break;
      merged[length++] = ranked[first]!;
      merged[length++] = ranked[second]!;
    }
    for (const slot of this.#stale) this.#isPaired[slot] = 0;
    for (let next = 0; next < count; next++) {
      const first = Math.floor(keys[next]! / RANKS);
      this.#isPaired[ranked[first]!] = this.#isPaired[ranked[keys[next]! - first * RANKS]!] = 1;
    }
    this.#cached = merged;
    this.#cachedLength = length;
    this.pairs = old;
    while (this.#stale.length > 0) isStale[this.#stale.pop()!] = 0;
  }

  /** Fills `#keys` with the sorted pairs that have a stale mover, and returns how many they are. */
  #findFreshKeys(): number {
    const solids = this.#solids;
    const { ranks } = solids;
    let count = 0;
    for (const slot of this.#stale) {
      if (!solids.isMover(slot)) continue;
      const index = solids.inCrowd[slot] ? this.#apartFromCrowd! : this.#fat;
      const found = this.#query(index, this.#fat.boxes, slot);
      if (count + found > this.#keys.length) this.#keys = withCapacity(this.#keys, count + found);
      const rank = ranks[slot]!;
      for (let i = 0; i < found; i++) {
        const other = index.found[i]!;
        const otherRank = ranks[other]!;
        // A pair of stale movers is found from both sides.
        if ((this.#isStale[other] && otherRank <= rank) || !solids.agree(slot, other)) continue;
        this.#keys[count++] = Math.min(rank, otherRank) * RANKS + Math.max(rank, otherRank);
      }
    }
    this.#keys.subarray(0, count).sort();
    return count;
  }
}
