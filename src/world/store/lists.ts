import { SharedArray } from './shared-array';

/** The shared empty list. It is not frozen, because frozen arrays would slow the loops that also see plain ones. */
export const NONE: readonly never[] = [];

/** A copy of a list that is to be kept, without the spare room that `push` and `filter` leave in it. */
export function trimmed<T>(list: readonly T[]): readonly T[] {
  return list.length === 0 ? NONE : list.slice();
}

/** One immutable list for each slot, empty until it is set. Forks share them. */
export class Lists<T> {
  constructor(private readonly bySlot = new SharedArray<readonly T[]>()) {}

  get(slot: number): readonly T[] {
    return this.bySlot.get(slot) ?? NONE;
  }

  set(slot: number, list: readonly T[]): void {
    if (list.length > 0) this.bySlot.set(slot, list);
    else if (this.bySlot.get(slot)) this.bySlot.set(slot, undefined);
  }

  fork(): Lists<T> {
    return new Lists(this.bySlot.fork());
  }

  sameAs(other: Lists<T>): boolean {
    return this.bySlot.sameAs(other.bySlot);
  }

  /** See {@link SharedArray.changesSince}. */
  changesSince(previous: Lists<T>, visit: (slot: number, list?: readonly T[]) => void): void {
    this.bySlot.changesSince(previous.bySlot, visit);
  }
}
