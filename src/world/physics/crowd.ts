/**
 * Keeps the members of a crowd roughly apart, by changing where each wants to go. The exact solver then takes them
 * there, and never pairs two of them.
 *
 * - Two boxes meet as boxes. Any other two meet as the ellipsoids within their bounds.
 * - One that heads into a neighbour gives up part of its move, and all of it once they overlap by {@link GIVE}. So no
 *   pressure builds up, and the middle of a large crowd is no tighter than that of a small one.
 * - What overlap is left is pushed apart, in a few passes.
 * - Under gravity they push each other only level, so nobody stands on anybody, and falls are left alone.
 */
import { doubles, withCapacity, type Doubles } from '../../geometry/buffers';
import { BOX } from '../../geometry/shapes';
import { CrowdPairs, HALF, HALF_HEIGHT, HEIGHT, MEMBER, WIDEST } from './crowd-pairs';
import type { Motion } from './physics';
import type { Solids } from './solids';

/** As a share of two members' width. */
const GIVE = 0.1;
const PASSES = 2;
/** The lightness of a body that cannot be pushed. It is not 0, so that two such give way to each other equally. */
const UNPUSHABLE = 1e-100;
/** No member is pushed further in a tick than this many thicknesses. Past 1, it would count as a fast body. */
const FURTHEST = 0.8;

// Beside each member's numbers, in an array of the same layout: its move on four axes, and then these.
const PER_MOVE = 4;
const YIELDED = 5;
const LIGHTNESS = 6;
const IS_BOX = 7;
const SLOT = 8;

/** From one member to another, as last measured. */
const between = /* @__PURE__ */ doubles(4);

/** The world's axes, without the one that gravity is most along. */
export function levelAxes(dimensions: number, gravity: readonly number[] = []): number[] {
  const pulls = gravity.map(Math.abs);
  return [0, 1, 2, 3].filter((axis) => axis < dimensions && axis !== pulls.indexOf(Math.max(...pulls)));
}

export class Crowd {
  readonly #pairs = new CrowdPairs();
  #members = doubles(0);
  #moves = doubles(0);
  /** The world's axes along which members are pushed, and the one that gravity is along, or −1. */
  #axes: number[] = [];
  #vertical = -1;
  /** What {@link Solids.crowd} was when the sizes were last copied. */
  #described: readonly number[] | undefined;

  constructor(private readonly solids: Solids) {}

  spread(motion: Motion): void {
    const { crowd } = this.solids;
    if (crowd.length < 2) return;
    if (crowd !== this.#described) this.#describe(crowd, motion);
    this.#place(crowd, motion);
    this.#pairs.find(this.#members, crowd.length, this.#axes.length);
    if (!this.solids.doesCrowdMingle) this.#dropMasked();
    this.#giveWay();
    for (let pass = 0; pass < PASSES; pass++) this.#pushApart();
    this.#report(crowd, motion);
  }

  #describe(crowd: readonly number[], { gravity }: Motion): void {
    const { colliders, weights, space } = this.solids;
    const axes = (this.#axes = levelAxes(space.dimensions, gravity));
    const vertical = (this.#vertical = space.up.findIndex((_, axis) => !axes.includes(axis)));
    const members = (this.#members = withCapacity(this.#members, crowd.length * MEMBER));
    const moves = (this.#moves = withCapacity(this.#moves, crowd.length * MEMBER));
    this.#described = crowd;
    for (let i = 0, at = 0; i < crowd.length; i++, at += MEMBER) {
      const slot = crowd[i]!;
      const { min, max, form } = colliders[slot]!;
      members[at + WIDEST] = 0;
      for (let k = 0; k < 4; k++) {
        const half = k < axes.length ? (max[axes[k]!]! - min[axes[k]!]!) / 2 : 0;
        members[at + HALF + k] = half || 1;
        members[at + WIDEST] = Math.max(members[at + WIDEST]!, half);
      }
      members[at + HALF_HEIGHT] = vertical < 0 ? 1 : (max[vertical]! - min[vertical]!) / 2;
      moves[at + LIGHTNESS] = Math.max(1 / weights[slot]!, UNPUSHABLE);
      moves[at + IS_BOX] = Number(form === BOX);
      moves[at + SLOT] = slot;
    }
  }

  /** Puts each member's middle where it wants to end. */
  #place(crowd: readonly number[], { start, end }: Motion): void {
    const { extents, space } = this.solids;
    const { dimensions } = space;
    const [members, moves, axes, vertical] = [this.#members, this.#moves, this.#axes, this.#vertical];
    for (let i = 0, at = 0; i < crowd.length; i++, at += MEMBER) {
      const first = crowd[i]! * dimensions;
      let squared = 0;
      for (let k = 0; k < axes.length; k++) {
        const from = first + axes[k]!;
        const move = (moves[at + k] = end[from]! - start[from]!);
        members[at + k] = end[from]! + extents[first + from]! + members[at + HALF + k]!;
        squared += move * move;
      }
      moves[at + PER_MOVE] = squared > 0 ? 1 / Math.sqrt(squared) : 0;
      moves[at + YIELDED] = 0;
      if (vertical < 0) continue;
      members[at + HEIGHT] = start[first + vertical]! + extents[2 * first + vertical]! + members[at + HALF_HEIGHT]!;
    }
  }

  #dropMasked(): void {
    const { pairs, length } = this.#pairs;
    let kept = 0;
    for (let i = 0; i < length; i += 2) {
      if (!this.solids.mingle(this.#moves[pairs[i]! + SLOT]! | 0, this.#moves[pairs[i + 1]! + SLOT]! | 0)) continue;
      pairs[kept++] = pairs[i]!;
      pairs[kept++] = pairs[i + 1]!;
    }
    this.#pairs.length = kept;
  }

  /** Sets {@link between}, and returns the square of its length as a share of that at which the two would touch. */
  #measure(members: Doubles, a: number, b: number): number {
    const x = (between[0] = members[b]! - members[a]!) / (members[a + HALF]! + members[b + HALF]!);
    const y = (between[1] = members[b + 1]! - members[a + 1]!) / (members[a + HALF + 1]! + members[b + HALF + 1]!);
    let sum = x * x + y * y;
    let most = (sum + Math.abs(x * x - y * y)) / 2;
    for (let k = 2; k < this.#axes.length; k++) {
      const part = (between[k] = members[b + k]! - members[a + k]!) / (members[a + HALF + k]! + members[b + HALF + k]!);
      sum += part * part;
      most = Math.max(most, part * part);
    }
    return sum + (most - sum) * this.#moves[a + IS_BOX]! * this.#moves[b + IS_BOX]!;
  }

  #giveWay(): void {
    const { pairs, length } = this.#pairs;
    const [members, moves, axes] = [this.#members, this.#moves, this.#axes.length];
    for (let i = 0; i < length; i += 2) {
      const a = pairs[i]!;
      const b = pairs[i + 1]!;
      const squared = this.#measure(members, a, b);
      if (squared >= 1 || squared === 0) continue;
      let apart = between[0]! * between[0]! + between[1]! * between[1]!;
      let aheadOfA = between[0]! * moves[a]! + between[1]! * moves[a + 1]!;
      let aheadOfB = between[0]! * moves[b]! + between[1]! * moves[b + 1]!;
      for (let k = 2; k < axes; k++) {
        apart += between[k]! * between[k]!;
        aheadOfA += between[k]! * moves[a + k]!;
        aheadOfB += between[k]! * moves[b + k]!;
      }
      // The heavier gives way less, and each as far as it heads straight for the other.
      const lightness = moves[a + LIGHTNESS]! + moves[b + LIGHTNESS]!;
      const pressure = (2 * (1 - Math.sqrt(squared))) / (GIVE * Math.sqrt(apart) * lightness);
      const byA = pressure * aheadOfA * moves[a + PER_MOVE]! * moves[a + LIGHTNESS]!;
      const byB = -pressure * aheadOfB * moves[b + PER_MOVE]! * moves[b + LIGHTNESS]!;
      if (byA > moves[a + YIELDED]!) moves[a + YIELDED] = byA;
      if (byB > moves[b + YIELDED]!) moves[b + YIELDED] = byB;
    }
    for (let at = 0, end = this.#described!.length * MEMBER; at < end; at += MEMBER) {
      const yielded = Math.min(1, moves[at + YIELDED]!);
      // From here on, a member has the length that it gave up, and in place of its move where it wanted to be.
      moves[at + YIELDED] = yielded > 0 ? yielded / moves[at + PER_MOVE]! : 0;
      for (let k = at; k < at + axes; k++) {
        const lost = moves[k]! * yielded;
        moves[k] = members[k]!;
        members[k]! -= lost;
      }
    }
  }

  #pushApart(): void {
    const { pairs, length } = this.#pairs;
    const [members, moves, axes] = [this.#members, this.#moves, this.#axes.length];
    for (let i = 0; i < length; i += 2) {
      const a = pairs[i]!;
      const b = pairs[i + 1]!;
      const squared = this.#measure(members, a, b);
      if (squared >= 1 || moves[a + LIGHTNESS]! + moves[b + LIGHTNESS]! <= 2 * UNPUSHABLE) continue;
      const overlap = squared > 1e-12 ? 1 / Math.sqrt(squared) - 1 : this.#scatter(a, b);
      const each = overlap / (moves[a + LIGHTNESS]! + moves[b + LIGHTNESS]!);
      const byA = each * moves[a + LIGHTNESS]!;
      const byB = each * moves[b + LIGHTNESS]!;
      members[a]! -= between[0]! * byA;
      members[b]! += between[0]! * byB;
      members[a + 1]! -= between[1]! * byA;
      members[b + 1]! += between[1]! * byB;
      for (let k = 2; k < axes; k++) {
        members[a + k]! -= between[k]! * byA;
        members[b + k]! += between[k]! * byB;
      }
    }
  }

  /** Two on one spot have no way apart, so this makes one up that differs from pair to pair. */
  #scatter(a: number, b: number): number {
    for (let k = 0, bits = a; k < this.#axes.length; k++) {
      bits = Math.imul(bits ^ (bits >>> 15) ^ (b + k), 0x9e3779b1);
      between[k] = (bits / 0x80000000) * (this.#members[a + HALF + k]! + this.#members[b + HALF + k]!);
    }
    return 1;
  }

  #report(crowd: readonly number[], { end }: Motion): void {
    const { thickness, space } = this.solids;
    const [members, moves, axes] = [this.#members, this.#moves, this.#axes];
    for (let i = 0, at = 0; i < crowd.length; i++, at += MEMBER) {
      let squared = 0;
      for (let k = at; k < at + axes.length; k++) squared += (members[k]! -= moves[k]!) * members[k]!;
      const furthest = FURTHEST * thickness[crowd[i]!]! + moves[at + YIELDED]!;
      const share = squared > furthest * furthest ? furthest / Math.sqrt(squared) : 1;
      for (let k = 0; k < axes.length; k++) end[crowd[i]! * space.dimensions + axes[k]!]! += members[at + k]! * share;
    }
  }
}
