import { doubles, type Doubles } from '../../geometry/buffers';
import { readVec, type Numbers, type Vec } from '../../geometry/vector';
import { SharedArray } from './shared-array';

/** A page holds the vectors of 2⁷ slots: few enough that a lone mover costs little, enough to copy at full speed. */
export const PAGE_BITS = 7;
export const PAGE_SLOTS = 1 << PAGE_BITS;

/** One vector for each slot, in pages that forks share until one of them writes. */
export class Column {
  constructor(
    readonly dimensions: number,
    readonly pages = new SharedArray<Doubles>(),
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
      // Even a blank page is a slice, so that all are of one class.
      if (!pages.getIfOwn(index)) pages.set(index, (page = (page ?? doubles(PAGE_SLOTS * dimensions)).slice()));
      page![at + axis] = vector[axis]!;
    }
  }

  /** Whether neither has been written since one was forked from the other. */
  sameAs(other: Column): boolean {
    return this.pages.sameAs(other.pages);
  }

  fork(): Column {
    return new Column(this.dimensions, this.pages.fork());
  }
}
