/**
 * Everything that decides the future of a world. A tick writes to one live state; each snapshot holds a fork of it
 * that is never written again, and that shares whatever did not change.
 */
import type { Space } from '../../geometry/space';
import type { Vec } from '../../geometry/vector';
import type { BodyTraits, Shapes } from '../model/body';
import { Column } from '../store/column';
import { compareText } from '../store/order';
import { SharedArray } from '../store/shared-array';
import { SharedMap } from '../store/shared-map';
import type { Stack } from '../store/stack';
import type { PerEntity, StatePart, Store } from './parts';
import type { EntityRecord } from './record';

/** What is fixed for the life of a world. */
export interface Constants extends Shapes {
  readonly space: Space;
  readonly tickRate: number;
  readonly gravity: Vec | undefined;
  /** Every feature's parts of the state. */
  readonly worldParts: readonly StatePart[];
  readonly entityParts: readonly PerEntity<unknown>[];
}

/** How far the tick has got. The numbers are part of the hash of a state in mid-tick. */
export const Phase = { commands: 1, moved: 2, tested: 4, thought: 5, done: 6 } as const;

/** The small fields, which a fork simply copies. */
interface Header {
  tick: number;
  phase: number;
  seed: number;
  /** The last number used for a generated id. */
  lastId: number;
  /** Slots below this have been used; `free` holds those that are empty again. */
  slotCount: number;
  free: Stack<number>;
  /** How many slots still hold the record of an entity that has despawned. */
  unlisted: number;
}

/** It counts across worlds and timelines, because a snapshot of one can be restored into another. */
let births = 0;

export class State {
  readonly head: Header;
  readonly slots: SharedMap<number>;
  readonly records: SharedArray<EntityRecord>;
  readonly position: Column;
  readonly velocity: Column;
  readonly facing: Column;
  /** By the index of its part. */
  readonly stores: readonly Store[];
  /** Counts the writes to the parts that are by entity. */
  entityWrites: number;
  /** Where each id was last found in any fork. Checking that first gains 8% on the scene of 10,000 in 2D. */
  readonly #lastFound: Map<string, number>;

  /**
   * An empty state at tick 0, or a fork of `source`.
   *
   * @param earlier - An earlier fork of `source`. Where nothing has changed, the new one shares its containers, so
   *   neither may ever be written.
   */
  constructor(
    readonly constants: Constants,
    source?: State,
    earlier?: State,
  ) {
    const { dimensions } = constants.space;
    this.head = source
      ? { ...source.head }
      : { tick: 0, phase: Phase.done, seed: 0, lastId: 0, slotCount: 0, free: undefined, unlisted: 0 };
    this.#lastFound = source ? source.#lastFound : new Map();
    this.entityWrites = source?.entityWrites ?? 0;
    this.slots = source ? forkOf(source.slots, earlier?.slots) : new SharedMap();
    this.records = source ? forkOf(source.records, earlier?.records) : new SharedArray();
    this.position = source ? forkOf(source.position, earlier?.position) : new Column(dimensions);
    this.velocity = source ? forkOf(source.velocity, earlier?.velocity) : new Column(dimensions);
    this.facing = source ? forkOf(source.facing, earlier?.facing) : new Column(dimensions);
    const stores = (this.stores = source?.stores.map((store, i) => forkOf(store, earlier?.stores[i])) ?? []);
    if (!source)
      for (const part of [...constants.worldParts, ...constants.entityParts]) stores[part.index] = part.create();
  }

  /** See the constructor. With no `earlier`, the fork can be written. */
  fork(earlier?: State): State {
    return new State(this.constants, this, earlier);
  }

  /** Whether nothing has been written since `fork` was made from this state. */
  sameAs(fork: State): boolean {
    const { head, stores } = this;
    // Whatever changes another field of the header also writes a record.
    if (head.tick !== fork.head.tick || head.phase !== fork.head.phase || head.lastId !== fork.head.lastId)
      return false;
    for (const { index } of this.constants.worldParts) if (!stores[index]!.sameAs(fork.stores[index]!)) return false;
    return this.hasEntitiesOf(fork);
  }

  /** As {@link sameAs}, for what a query cache is made from. */
  hasEntitiesOf(fork: State): boolean {
    return (
      this.entityWrites === fork.entityWrites &&
      this.slots.sameAs(fork.slots) &&
      this.records.sameAs(fork.records) &&
      this.position.sameAs(fork.position) &&
      this.velocity.sameAs(fork.velocity) &&
      this.facing.sameAs(fork.facing)
    );
  }

  /** The last tick whose clips and bodies have advanced. */
  get movedTick(): number {
    return this.head.phase >= Phase.moved ? this.head.tick : this.head.tick - 1;
  }

  /** The last tick whose hitboxes have been tested. */
  get testedTick(): number {
    return this.head.phase >= Phase.tested ? this.head.tick : this.head.tick - 1;
  }

  /** The record in a slot that is known to be in use. */
  at(slot: number): EntityRecord {
    return this.records.get(slot)!;
  }

  slotOf(id: string): number | undefined {
    const guess = this.#lastFound.get(id);
    if (guess !== undefined && this.head.unlisted === 0 && this.records.get(guess)?.id === id) return guess;
    const slot = this.slots.get(id);
    // The ids of those who have gone must not pile up.
    if (this.#lastFound.size > 4 * this.head.slotCount) this.#lastFound.clear();
    if (slot !== undefined) this.#lastFound.set(id, slot);
    return slot;
  }

  find(id: string): EntityRecord | undefined {
    const slot = this.slotOf(id);
    return slot === undefined ? undefined : this.at(slot);
  }

  /** Adds a living entity under an id that is free, and returns its slot. */
  add(id: string, traits: BodyTraits): number {
    const { head } = this;
    const slot = head.free ? head.free.top : head.slotCount++;
    head.free = head.free?.rest;
    this.slots.set(id, slot);
    this.records.set(slot, { id, slot, birth: ++births, traits, alive: true });
    return slot;
  }

  /** Replaces an entity's record. `traits` may hold any feature's. */
  change(slot: number, changes: { readonly traits?: object; readonly alive?: boolean }): void {
    const { id, birth, traits, alive } = this.at(slot);
    this.records.set(slot, {
      id,
      slot,
      birth,
      traits: (changes.traits as BodyTraits) ?? traits,
      alive: changes.alive ?? alive,
    });
  }

  /** Takes an id out of use. Its record stays in its slot, for others to unlink from, until {@link vacate}. */
  unlist(id: string): void {
    this.slots.set(id, undefined);
    this.head.unlisted++;
  }

  /** Empties the slot of an entity that has been unlisted. */
  vacate(slot: number): void {
    this.records.set(slot, undefined);
    for (const part of this.constants.entityParts) part.set(this, slot, undefined);
    this.head.unlisted--;
    this.head.free = { top: slot, rest: this.head.free };
  }

  /** `slots`, or a copy of them, sorted by id. */
  inIdOrder(slots: readonly number[]): readonly number[] {
    return slots.length < 2 ? slots : [...slots].sort((a, b) => compareText(this.at(a).id, this.at(b).id));
  }
}

function forkOf<S extends Store>(store: S, earlier: S | undefined): S {
  return earlier && store.sameAs(earlier) ? earlier : (store.fork() as S);
}
