import { scratch } from '../../geometry/arithmetic';
import { doubles, withCapacity, type Doubles } from '../../geometry/buffers';
import { confine } from './half-spaces';
import type { Motion } from './physics';
import { SlotRecords } from './slot-records';
import type { Solids } from './solids';

/**
 * Where each mover goes in this tick, as far as is known. A path runs from `start` through its bends to `end`.
 * It heads for `wish` until another mover first pushes it, and from then on for wherever the pushes send it.
 */
export class Paths {
  start = doubles(0);
  end = doubles(0);
  wish = doubles(0);
  /** The fraction of the tick at which a body is first pushed, or Infinity. */
  pushedAt = doubles(0);
  /** Whether it goes no further than that. */
  isHalted = new Uint8Array(0);
  /** Whether it may go far enough for the bends in its path, and the order of its contacts, to matter. */
  isFast = new Uint8Array(0);
  /** For how many ticks in a row, up to 2, it has begun and wished to end where it last wished to be. */
  stillFor = new Uint8Array(0);
  /** Whether it began the tick deep inside another mover. */
  isCrushed = new Uint8Array(0);
  /** The last pass of this tick's pushes that moved it. */
  movedIn = new Int32Array(0);
  /** A fraction, then a position. */
  readonly bends: SlotRecords;
  /** The static surfaces at the end of a path, as planes for {@link confine}. They take up part of any push. */
  readonly walls: SlotRecords;
  /** For a body with walls: where it would end without them. */
  aim = doubles(0);
  /** How far statics earlier on the path have moved its aim. */
  detour = doubles(0);

  readonly #solids: Solids;
  readonly #dimensions: number;
  readonly #point = scratch();

  constructor(solids: Solids) {
    this.#solids = solids;
    this.#dimensions = solids.space.dimensions;
    this.bends = new SlotRecords(this.#dimensions + 1);
    this.walls = new SlotRecords(this.#dimensions + 1);
  }

  begin({ start, end }: Motion): void {
    const { capacity, thickness } = this.#solids;
    const movers = this.#solids.awake.slots;
    const dimensions = this.#dimensions;
    this.start = start;
    this.end = end;
    this.aim = withCapacity(this.aim, capacity * dimensions);
    this.bends.reset(capacity);
    this.walls.reset(capacity);
    const wish = (this.wish = withCapacity(this.wish, capacity * dimensions));
    const detour = (this.detour = withCapacity(this.detour, capacity * dimensions));
    const pushedAt = (this.pushedAt = withCapacity(this.pushedAt, capacity));
    const isFast = (this.isFast = withCapacity(this.isFast, capacity));
    const stillFor = (this.stillFor = withCapacity(this.stillFor, capacity));
    const isHalted = (this.isHalted = withCapacity(this.isHalted, capacity));
    const isCrushed = (this.isCrushed = withCapacity(this.isCrushed, capacity));
    const movedIn = (this.movedIn = withCapacity(this.movedIn, capacity));
    for (let nth = 0; nth < movers.length; nth++) {
      const slot = movers[nth]!;
      // The first two axes are written out, since so short a loop costs more than its work.
      const at = slot * dimensions;
      const x = end[at]! - start[at]!;
      const y = end[at + 1]! - start[at + 1]!;
      let squared = x * x + y * y;
      let isStill =
        Number(x === 0) & Number(y === 0) & Number(wish[at] === end[at]) & Number(wish[at + 1] === end[at + 1]);
      wish[at] = end[at]!;
      wish[at + 1] = end[at + 1]!;
      detour[at] = detour[at + 1] = 0;
      for (let i = at + 2; i < at + dimensions; i++) {
        isStill &= Number(start[i] === end[i]) & Number(wish[i] === end[i]);
        const travel = (wish[i] = end[i]!) - start[i]!;
        squared += travel * travel;
        detour[i] = 0;
      }
      pushedAt[slot] = Infinity;
      isHalted[slot] = isCrushed[slot] = movedIn[slot] = 0;
      isFast[slot] = Number(squared > thickness[slot]! * thickness[slot]!);
      stillFor[slot] = (1 + Number(stillFor[slot]! > 0)) & -isStill;
    }
  }

  /** Has a body that nothing has pushed want only a share of its move. It must then be slid again. */
  shorten(slot: number, share: number): void {
    const { start, end, wish } = this;
    let squared = 0;
    for (let at = slot * this.#dimensions; at < (slot + 1) * this.#dimensions; at++) {
      const travel = (wish[at]! - start[at]!) * share;
      end[at] = wish[at] = start[at]! + travel;
      squared += travel * travel;
    }
    this.isFast[slot] = Number(Math.sqrt(squared) > this.#solids.thickness[slot]!);
  }

  /** Adds a corner, in place of any that are not earlier. */
  bend(slot: number, fraction: number, position: Doubles): void {
    const { bends } = this;
    while (bends.has(slot) && bends.data[bends.to[slot]! - bends.stride]! >= fraction) bends.to[slot]! -= bends.stride;
    const at = bends.add(slot);
    bends.data[at] = fraction;
    for (let i = 0; i < this.#dimensions; i++) bends.data[at + 1 + i] = position[i]!;
  }

  /** The fraction of a path's first corner after this one, or 1. */
  nextBend(slot: number, fraction: number): number {
    const { data, from, to, stride } = this.bends;
    for (let at = from[slot]!; at < to[slot]!; at += stride) if (data[at]! > fraction) return data[at]!;
    return 1;
  }

  positionAt(slot: number, fraction: number, out: Doubles): void {
    const { data, from, to, stride } = this.bends;
    const dimensions = this.#dimensions;
    let next = from[slot]!;
    while (next < to[slot]! && data[next]! <= fraction) next += stride;
    const isFirst = next === from[slot];
    const isLast = next === to[slot];
    const since = isFirst ? 0 : data[next - stride]!;
    const share = (fraction - since) / ((isLast ? 1 : data[next]!) - since);
    for (let i = 0; i < dimensions; i++) {
      const behind = isFirst ? this.start[slot * dimensions + i]! : data[next - dimensions + i]!;
      const ahead = isLast ? this.end[slot * dimensions + i]! : data[next + 1 + i]!;
      out[i] = fraction === 1 ? ahead : behind + (ahead - behind) * share;
    }
  }

  /** Fixes a path up to a fraction, since pushes are about to change the rest. */
  pushFrom(slot: number, fraction: number): void {
    if (fraction >= this.pushedAt[slot]!) return;
    this.pushedAt[slot] = fraction;
    if (fraction === 0 && !this.bends.has(slot)) return;
    this.positionAt(slot, fraction, this.#point);
    this.bend(slot, fraction, this.#point);
  }

  /** Moves a path's end along the direction at `direction[at]`, as far as its walls allow. */
  push(slot: number, direction: Doubles, at: number, distance: number): void {
    const { end, walls } = this;
    const dimensions = this.#dimensions;
    const first = slot * dimensions;
    if (!walls.has(slot)) {
      for (let i = 0; i < dimensions; i++) end[first + i]! += direction[at + i]! * distance;
      return;
    }
    const point = this.#point;
    for (let i = 0; i < dimensions; i++) point[i] = this.aim[first + i]! += direction[at + i]! * distance;
    confine(point, walls.data, walls.from[slot]!, walls.to[slot]!, dimensions);
    for (let i = 0; i < dimensions; i++) end[first + i] = point[i]!;
  }

  /** Whether a body would go through the wall at `walls.data[at]` if it could. */
  pressesOn(slot: number, at: number): boolean {
    const dimensions = this.#dimensions;
    let height = 0;
    for (let i = 0; i < dimensions; i++) height += this.walls.data[at + i]! * this.aim[slot * dimensions + i]!;
    return height > this.walls.data[at + dimensions]!;
  }

  /** Stops a body pressing on its walls if `sign × direction[at]` leads away from one, so that a push takes full effect. */
  letGo(slot: number, direction: Doubles, at: number, sign: number): void {
    const { data, from, to, stride } = this.walls;
    const dimensions = this.#dimensions;
    for (let wall = from[slot]!; wall < to[slot]!; wall += stride) {
      let along = 0;
      for (let i = 0; i < dimensions; i++) along += data[wall + i]! * direction[at + i]!;
      if (along * sign > -0.5) continue;
      for (let i = slot * dimensions, last = i + dimensions; i < last; i++) this.aim[i] = this.end[i]!;
    }
  }

  report(motion: Motion): void {
    const { data, from, to, stride } = this.bends;
    if (this.bends.isEmpty) return;
    for (const slot of this.#solids.awake.slots) {
      for (let at = from[slot]!; at < to[slot]!; at += stride) {
        for (let i = 0; i < this.#dimensions; i++) this.#point[i] = data[at + 1 + i]!;
        motion.bend(slot, data[at]!, this.#point);
      }
    }
  }
}
