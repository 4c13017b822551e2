/**
 * The parts of the state that features declare. A part is a key: it holds nothing, and reads and writes its own store
 * in whichever state it is given. Values must be immutable, since snapshots share them.
 */
import { EMPTY } from '../store/lists';
import { SharedArray } from '../store/shared-array';
import { SharedMap } from '../store/shared-map';

/** A container that forks in constant time. */
export interface Store {
  fork(): Store;
  /** Whether neither has been written since one was forked from the other. */
  sameAs(fork: this): boolean;
}

interface Stores {
  readonly stores: readonly Store[];
  entityWrites: number;
}

let partCount = 0;

/** A part with a store of any kind. */
export class StatePart<S extends Store = Store> {
  readonly index = partCount++;

  constructor(readonly create: () => S) {}

  of({ stores }: Stores): S {
    return stores[this.index] as S;
  }
}

/** Whether two values show as the same in `snapshot.get`. */
type LooksAlike<T> = { test(a: T | undefined, b: T | undefined): boolean }['test'];

/** One value for each entity, or none. It goes when the entity despawns. */
export class PerEntity<T> extends StatePart<SharedArray<T>> {
  /** @param looksAlike - For a part that shows on an entity. `changedSince` reports those for which it is false. */
  constructor(readonly looksAlike?: LooksAlike<T>) {
    super(() => new SharedArray());
  }

  get(state: Stores, slot: number): T | undefined {
    return (state.stores[this.index] as SharedArray<T>).get(slot);
  }

  set(state: Stores, slot: number, value: T | undefined): void {
    const store = state.stores[this.index] as SharedArray<T>;
    if (value === undefined && store.get(slot) === undefined) return;
    store.set(slot, value);
    state.entityWrites++;
  }
}

/** One list for each entity, empty until it is set. */
export class ListPerEntity<T> extends PerEntity<readonly T[]> {
  override get(state: Stores, slot: number): readonly T[] {
    return (state.stores[this.index] as SharedArray<readonly T[]>).get(slot) ?? EMPTY;
  }

  override set(state: Stores, slot: number, list: readonly T[] | undefined): void {
    super.set(state, slot, list?.length ? list : undefined);
  }
}

class Cell<T> implements Store {
  constructor(public value: T) {}

  fork(): Cell<T> {
    return new Cell(this.value);
  }

  sameAs(fork: Cell<T>): boolean {
    return this.value === fork.value;
  }
}

/** One value for the whole world. */
export class WorldValue<T> extends StatePart<Cell<T>> {
  constructor(initial: T) {
    super(() => new Cell(initial));
  }

  get(state: Stores): T {
    return this.of(state).value;
  }

  set(state: Stores, value: T): void {
    this.of(state).value = value;
  }
}

/** Values by a key of text. */
export class ByKey<T> extends StatePart<SharedMap<T>> {
  constructor() {
    super(() => new SharedMap());
  }
}
