/**
 * Finds the members of a crowd that are near each other, in time that grows only with their number.
 *
 * They are filed in a grid whose cells are as wide as the widest of them, numbered row by row and wrapping round. The
 * pairs and their order follow from the members alone. In a pile each meets only some of its neighbours.
 */
import { doubles, withCapacity } from '../../geometry/buffers';

/** A member's numbers: its middle and half its size on four axes, then the same along gravity, then the rest. */
export const HALF = 4;
export const HEIGHT = 8;
export const HALF_HEIGHT = 9;
export const WIDEST = 10;
export const MEMBER = 11;

/** Members whose gap is within this share of their size are near, since a push may bring them together. */
const NEAR = 1.1;
/** One that is this many times the mean size would make the cells too large for the rest. */
const LARGE = 2;
/** A member is tested against no more than this many of one row of cells. */
const MOST_TESTED = 12;

export class CrowdPairs {
  /** Two members for each pair, each given by where its numbers begin. */
  pairs = new Int32Array(0);
  length = 0;

  #members = doubles(0);
  /** How many axes members are pushed along. */
  #axes = 2;
  /** The grid: by cell its first place, by place its member, and by member in the list its cell. */
  #starts = new Int32Array(0);
  #filed = new Int32Array(0);
  #cellOf = new Int32Array(0);
  #cells = 0;
  #row = 0;
  #layer = 0;
  #perUnit = 0.5;
  #listed = new Int32Array(0);

  find(members: number[], count: number, axes: number): void {
    this.#members = members;
    this.#axes = axes;
    this.length = 0;
    const listed = (this.#listed = withCapacity(this.#listed, count));
    for (let i = 0; i < count; i++) listed[i] = i * MEMBER;
    // The small are paired with each other and with the large. Then the large have a grid of their own, and so on.
    while (count > 1) {
      let sum = 0;
      for (let i = 0; i < count; i++) sum += members[listed[i]! + WIDEST]!;
      const limit = (LARGE * sum) / count;
      const small = this.#file(count, limit);
      this.#pairFiled(small);
      let large = 0;
      for (let i = 0; i < count && small < count; i++) {
        if (members[listed[i]! + WIDEST]! > limit) this.#pairLarge((listed[large++] = listed[i]!), small);
      }
      count = large;
    }
  }

  #cellAt(x: number, y: number, z: number): number {
    return (Math.imul(z, this.#layer) + Math.imul(y, this.#row) + (x | 0)) & (this.#cells - 1);
  }

  /** Files the listed members that are no wider than a limit, and returns how many they are. */
  #file(count: number, limit: number): number {
    const members = this.#members;
    const listed = this.#listed;
    const cells = (this.#cells = 4 << (31 - Math.clz32(count | 32)));
    let side = 3;
    while (side * side * (this.#axes > 2 ? side : 1) < cells / 2) side += 2;
    this.#row = side;
    this.#layer = this.#axes > 2 ? side * side : 0;
    let widest = 0;
    for (let i = 0; i < count; i++) {
      const half = members[listed[i]! + WIDEST]!;
      if (half > widest && half <= limit) widest = half;
    }
    const perUnit = (this.#perUnit = 1 / (2 * NEAR * widest));
    const starts = (this.#starts = withCapacity(this.#starts, cells + 1).fill(0, 0, cells + 1));
    const cellOf = (this.#cellOf = withCapacity(this.#cellOf, count));
    const filed = (this.#filed = withCapacity(this.#filed, count));
    for (let i = 0; i < count; i++) {
      const at = listed[i]!;
      const cell = this.#cellAt(
        Math.floor(members[at]! * perUnit),
        Math.floor(members[at + 1]! * perUnit),
        Math.floor(members[at + 2]! * perUnit),
      );
      if ((cellOf[i] = members[at + WIDEST]! > limit ? -1 : cell) >= 0) starts[cell]!++;
    }
    for (let cell = 1; cell <= cells; cell++) starts[cell]! += starts[cell - 1]!;
    const small = starts[cells]!;
    for (let i = count - 1; i >= 0; i--) if (cellOf[i]! >= 0) filed[--starts[cellOf[i]!]!] = listed[i]!;
    return small;
  }

  /** The first place of a cell. Past the last cell, places go on from `count`. */
  #placeOf(cell: number, count: number): number {
    return cell < this.#cells ? this.#starts[cell]! : this.#starts[cell - this.#cells]! + count;
  }

  /** Each looks only at the cells after its own, so that a pair is found once. */
  #pairFiled(count: number): void {
    const starts = this.#starts;
    const filed = this.#filed;
    const [row, layer] = [this.#row, this.#layer];
    const rows = this.#axes > 2 ? [row, layer - row, layer, layer + row] : this.#axes > 1 ? [row] : [];
    for (let cell = 0, place = 0; place < count; cell++) {
      for (const end = starts[cell + 1]!; place < end; place++) {
        const member = filed[place]!;
        const last = Math.min(this.#placeOf(cell + 2, count), place + 1 + MOST_TESTED);
        this.#pairRun(member, place + 1, last, count);
        for (let i = 0; i < rows.length; i++) {
          let from = this.#placeOf(cell + rows[i]! - 1, count);
          const spare = this.#placeOf(cell + rows[i]! + 2, count) - from - MOST_TESTED;
          const to = from + spare + MOST_TESTED;
          // Of too many, each member takes a different stretch.
          if (spare > 0) from += place % (spare + 1);
          this.#pairRun(member, from, Math.min(to, from + MOST_TESTED), count);
        }
      }
    }
  }

  #pairLarge(member: number, count: number): void {
    const members = this.#members;
    const reach = members[member + WIDEST]! * NEAR * this.#perUnit + 0.5;
    const [x, y, z] = [0, 1, 2].map((axis) => Math.floor(members[member + axis]! * this.#perUnit - reach));
    const side = Math.ceil(2 * reach) + 1;
    // Any wider, and it would come to some cell twice.
    if (side > this.#row) return this.#pairRun(member, 0, count, count);
    for (let layer = 0; layer < (this.#axes > 2 ? side : 1); layer++) {
      for (let row = 0; row < side; row++) {
        const first = this.#cellAt(x!, y! + row, z! + layer);
        this.#pairRun(member, this.#placeOf(first, count), this.#placeOf(first + side, count), count);
      }
    }
  }

  #pairRun(a: number, from: number, to: number, count: number): void {
    const members = this.#members;
    const filed = this.#filed;
    let { length } = this;
    if (length + 2 * (to - from) > this.pairs.length) this.pairs = withCapacity(this.pairs, length + 2 * (to - from));
    const { pairs } = this;
    for (let place = from; place < to; place++) {
      const b = filed[place < count ? place : place - count]!;
      let isNear =
        Number(Math.abs(members[b]! - members[a]!) < NEAR * (members[a + HALF]! + members[b + HALF]!)) &
        Number(Math.abs(members[b + 1]! - members[a + 1]!) < NEAR * (members[a + HALF + 1]! + members[b + HALF + 1]!)) &
        Number(
          Math.abs(members[b + HEIGHT]! - members[a + HEIGHT]!) < members[a + HALF_HEIGHT]! + members[b + HALF_HEIGHT]!,
        );
      for (let i = 2; i < this.#axes; i++) {
        isNear &= Number(
          Math.abs(members[b + i]! - members[a + i]!) < NEAR * (members[a + HALF + i]! + members[b + HALF + i]!),
        );
      }
      pairs[length] = a;
      pairs[length + 1] = b;
      length += 2 * isNear;
    }
    this.length = length;
  }
}
