import { readVec, type Numbers, type Vec } from '../../geometry/vector';
import { SharedArray } from './shared-array';

/** A page holds the vectors of 2⁷ slots: few enough that a lone mover costs little, enough to copy at full speed. */
export const PAGE_BITS = 7;
export const PAGE_SLOTS = 1 << PAGE_BITS;

/**
 * By dimensions. Pages are plain arrays, which V8 stores as doubles and allocates many times faster than typed ones.
 * These start as fractions so that they are stored that way from the first.
 */
const blankPages: number[][] = [];

/** One vector for each slot, in pages that forks share until one of them writes. */
export class Column {
  constructor(
    readonly dimensions: number,
    readonly pages = new SharedArray<number[]>(),
  ) {}

  get(slot: number): Vec {
    return readVec(this.pages.get(slot >> PAGE_BITS)!, (slot % PAGE_SLOTS) * this.dimensions, this.dimensions);
  }

  set(slot: number, vector: Numbers): void {
    const { pages, dimensions } = this;
    const index = slot >> PAGE_BITS;
    const at = (slot % PAGE_SLOTS) * dimensions;
    let page = pages.get(index);
    for (let axis = 0; axis < dimensions; axis++) {
      if (page?.[at + axis] === vector[axis]) continue;
      if (!pages.getIfOwn(index)) pages.set(index, (page = page?.slice() ?? this.blankPage()));
      page![at + axis] = vector[axis]!;
    }
  }

  /** All zeros. It costs less than a copy of an old page, which has left the processor's cache. */
  blankPage(): number[] {
    const { dimensions } = this;
    return (blankPages[dimensions] ??= Array.from({ length: PAGE_SLOTS * dimensions }, () => 0.5).fill(0)).slice();
  }

  fork(): Column {
    return new Column(this.dimensions, this.pages.fork());
  }
}
