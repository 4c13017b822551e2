/**
 * Finds the bodies that begin a tick in a huge pile, where to pair each with all the others would stall it. For that
 * tick they count as a crowd, which spreads them out. A pile of up to about 100 is left to the exact solver.
 */
import { withCapacity, type Doubles } from '../../geometry/buffers';
import { EMPTY } from '../store/lists';
import { levelAxes } from './crowd';
import type { Motion } from './physics';
import type { Solids } from './solids';

/** A cell is about as wide as its bodies. More of them than this in one must overlap a great deal. */
const ROOM = 3;
/** The sum, over the cells, of their bodies times those that they have no room for. */
const HUGE_PILE = 10_000;
/** A cell of this many bursts apart at once, to this many widths between neighbours. */
const BURSTS = 64;
const SPACING = 1.05;

export class Piles {
  #counts = new Int32Array(0);
  #buckets = new Int32Array(0);
  /** The last thickness, and what follows from it. Bodies are mostly of a few sizes. */
  #thickness = 0.5;
  #perUnit = 1.5;

  constructor(private readonly solids: Solids) {}

  /** Cells to a unit: a power of 2, so that bodies of much the same size share them. */
  #scaleFor(thickness: number): number {
    if (thickness !== this.#thickness || this.#perUnit === 1.5) {
      let perUnit = 1;
      while (perUnit * thickness >= 1) perUnit /= 2;
      while (perUnit * thickness < 0.5 && perUnit < 1e100) perUnit *= 2;
      [this.#thickness, this.#perUnit] = [thickness, perUnit];
    }
    return this.#perUnit;
  }

  /**
   * Returns them cell by cell.
   * @param slots - They must include every mover that overlaps another.
   */
  find(slots: readonly number[], start: Doubles): readonly number[][] {
    if (slots.length * slots.length < HUGE_PILE) return EMPTY;
    const { thickness, space } = this.solids;
    const { dimensions } = space;
    const shift = Math.clz32(slots.length) - 2;
    const counts = (this.#counts = withCapacity(this.#counts, 1 << (32 - shift)).fill(0, 0, 1 << (32 - shift)));
    const buckets = (this.#buckets = withCapacity(this.#buckets, slots.length));
    // Cells that share a bucket can only add to its count, so this first look misses no pile.
    let excess = 0;
    for (let nth = 0; nth < slots.length; nth++) {
      const slot = slots[nth]!;
      const perUnit = this.#scaleFor(thickness[slot]!);
      let hash = 0;
      for (let at = slot * dimensions; at < (slot + 1) * dimensions; at++) {
        hash = Math.imul(hash ^ (hash >>> 15) ^ Math.floor(start[at]! * perUnit), 0x9e3779b1);
      }
      const count = ++counts[(buckets[nth] = hash >>> shift)]!;
      if (count > ROOM) excess += 2 * count;
    }
    if (excess < HUGE_PILE) return EMPTY;

    const cells = new Map<string, number[]>();
    slots.forEach((slot, nth) => {
      if (counts[buckets[nth]!]! <= ROOM || !this.solids.canPile(slot)) return;
      const perUnit = this.#scaleFor(thickness[slot]!);
      let cell = `${perUnit} ${this.solids.kindOf(slot)}`;
      for (let at = slot * dimensions; at < (slot + 1) * dimensions; at++)
        cell += ` ${Math.floor(start[at]! * perUnit)}`;
      if (!cells.has(cell)) cells.set(cell, []);
      cells.get(cell)!.push(slot);
    });
    const full = [...cells.values()].filter(({ length }) => length > ROOM);
    return full.reduce((sum, { length }) => sum + length * (length - ROOM), 0) < HUGE_PILE ? EMPTY : full;
  }

  /** Sends the bodies of a cell that has very many to the places of a lattice, level under gravity. */
  burst(pile: number[], { end, gravity }: Motion): void {
    if (pile.length < BURSTS) return;
    const { ranks, extents, space } = this.solids;
    const { dimensions } = space;
    pile.sort((a, b) => ranks[a]! - ranks[b]!);
    const axes = levelAxes(dimensions, gravity);
    let side = 1;
    while (axes.reduce((places) => places * side, 1) < pile.length) side++;
    axes.reduce((stride, axis) => {
      const widthOf = (slot: number): number =>
        extents[(2 * slot + 1) * dimensions + axis]! - extents[2 * slot * dimensions + axis]!;
      const spacing = SPACING * pile.reduce((widest, slot) => Math.max(widest, widthOf(slot)), 0);
      const used = Math.min(side, Math.ceil(pile.length / stride));
      pile.forEach(
        (slot, nth) =>
          (end[slot * dimensions + axis]! += ((Math.floor(nth / stride) % side) - (used - 1) / 2) * spacing),
      );
      return stride * side;
    }, 1);
  }
}
