/**
 * Everything that decides the future of a world. A tick writes to one live state; each snapshot holds a fork of it
 * that is never written again, and that shares whatever did not change.
 */
import type { Json } from '../check';
import type { Space } from '../geometry/space';
import type { Vec } from '../geometry/vector';
import type { Command } from './commands/types';
import { compareText } from './order';
import { copyRecord, type EntityRecord, type Hitbox, type MutableRecord, type Sighting, type Strike } from './record';
import { Column } from './store/column';
import { hashText } from './store/hash';
import { Lists, NONE } from './store/lists';
import { SharedArray } from './store/shared-array';
import { SharedMap } from './store/shared-map';
import type { Stack } from './store/stack';

/** What is fixed for the life of a world. */
export interface Constants {
  readonly space: Space;
  readonly tickRate: number;
  readonly gravity: Vec | undefined;
}

/** How far the tick has got. Each step begins by setting this. */
export const Phase = { commands: 1, moved: 2, tested: 4, thought: 5, done: 6 } as const;

/** A command that waits for its tick. */
export interface Timer {
  readonly due: number;
  /** Orders the timers of one tick. */
  readonly serial: number;
  readonly command: Command;
  readonly owner: string | undefined;
}

export interface Relations {
  /** Sorted pairs of allied factions, each sorted. */
  readonly alliances: readonly (readonly [string, string])[];
  readonly friendlyFire: boolean;
}

/** The small fields, which a fork simply copies. */
interface Header {
  tick: number;
  phase: number;
  seed: number;
  /** The last number used for a generated id, and for a timer. */
  lastId: number;
  lastTimer: number;
  /** The last turn given to an entity with a periodic sensor. */
  lastTurn: number;
  relations: Relations;
  /** The ids, with repeats, whose threat tables the next `think$` should look at. */
  review: Stack<string>;
  /** Slots below this have been used; `free` holds those that are empty again. */
  slotCount: number;
  free: Stack<number>;
  /** Whether any slot still holds the record of an entity that has despawned. */
  hasLeavers: boolean;
  /** The positions on the last few ticks, as sensors saw them: first those of `seenTick`. Never written, only replaced. */
  seenAt: readonly Column[];
  seenTick: number;
}

export interface Table {
  readonly perEntity: boolean;
  readonly rows: SharedMap<Json>;
}

/** By the hash of an id, the slot where it was last found in any state. A guess to check costs less than a search. */
const hints = /* @__PURE__ */ new Int32Array(1 << 16);

export class State {
  readonly head: Header;
  readonly slots: SharedMap<number>;
  readonly records: SharedArray<EntityRecord>;
  readonly position: Column;
  readonly velocity: Column;
  readonly facing: Column;

  // These change far more often than a record, and are kept beside it so that a change need not copy it.
  /** Sorted by sensor. */
  readonly sightings: Lists<Sighting>;
  /** The rows of its threat table: see `threat-table.ts`. */
  readonly threats: Lists<number>;
  /** Oldest first. */
  readonly hitboxes: Lists<Hitbox>;
  readonly strikes: Lists<Strike>;
  /** The solids it touches, of the pairs in which it is `a`. */
  readonly touching: Lists<number>;
  /** The triggers it is in. */
  readonly inside: Lists<number>;

  readonly timers: SharedMap<Timer>;
  /** The keys of the timers set for each tick, including some since cancelled. */
  readonly agenda: SharedMap<Stack<string>>;
  /** Shared with forks until the first write, after which `#ownTables` names the tables that are this state's own. */
  #tables: ReadonlyMap<string, Table>;
  #ownTables: Set<string> | undefined;

  /** An empty state at tick 0, or a fork of `source`. */
  constructor(
    readonly constants: Constants,
    source?: State,
  ) {
    const { dimensions } = constants.space;
    this.head = source
      ? { ...source.head }
      : {
          tick: 0,
          phase: Phase.done,
          seed: 0,
          lastId: 0,
          lastTimer: 0,
          lastTurn: 0,
          relations: { alliances: [], friendlyFire: false },
          review: undefined,
          slotCount: 0,
          free: undefined,
          hasLeavers: false,
          seenAt: [],
          seenTick: 0,
        };
    this.slots = source?.slots.fork() ?? new SharedMap();
    this.records = source?.records.fork() ?? new SharedArray();
    this.position = source?.position.fork() ?? new Column(dimensions);
    this.velocity = source?.velocity.fork() ?? new Column(dimensions);
    this.facing = source?.facing.fork() ?? new Column(dimensions);
    this.sightings = source?.sightings.fork() ?? new Lists();
    this.threats = source?.threats.fork() ?? new Lists();
    this.hitboxes = source?.hitboxes.fork() ?? new Lists();
    this.strikes = source?.strikes.fork() ?? new Lists();
    this.touching = source?.touching.fork() ?? new Lists();
    this.inside = source?.inside.fork() ?? new Lists();
    this.timers = source?.timers.fork() ?? new SharedMap();
    this.agenda = source?.agenda.fork() ?? new SharedMap();
    this.#tables = source ? source.#tables : new Map();
    if (source) source.#ownTables = undefined;
  }

  fork(): State {
    return new State(this.constants, this);
  }

  /** Whether nothing has been written since `fork` was made from this state. */
  sameAs(fork: State): boolean {
    const [now, then] = [this.head, fork.head];
    // Whatever changes another field of the header also writes one of these.
    return (
      now.tick === then.tick &&
      now.phase === then.phase &&
      now.lastId === then.lastId &&
      now.relations === then.relations &&
      now.review === then.review &&
      now.seenAt === then.seenAt &&
      this.#tables === fork.#tables &&
      this.timers.sameAs(fork.timers) &&
      this.strikes.sameAs(fork.strikes) &&
      this.hasEntitiesOf(fork)
    );
  }

  /** As {@link sameAs}, for what a scene is made from. */
  hasEntitiesOf(fork: State): boolean {
    return (
      this.slots.sameAs(fork.slots) &&
      this.records.sameAs(fork.records) &&
      this.position.pages.sameAs(fork.position.pages) &&
      this.velocity.pages.sameAs(fork.velocity.pages) &&
      this.facing.pages.sameAs(fork.facing.pages) &&
      this.sightings.sameAs(fork.sightings) &&
      this.threats.sameAs(fork.threats) &&
      this.hitboxes.sameAs(fork.hitboxes) &&
      this.touching.sameAs(fork.touching) &&
      this.inside.sameAs(fork.inside)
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
    if (this.head.hasLeavers) return this.slots.get(id);
    const place = hashText(id) & (hints.length - 1);
    if (this.records.get(hints[place]!)?.id === id) return hints[place];
    const slot = this.slots.get(id);
    if (slot !== undefined) hints[place] = slot;
    return slot;
  }

  find(id: string): EntityRecord | undefined {
    const slot = this.slotOf(id);
    return slot === undefined ? undefined : this.at(slot);
  }

  /** The record in a slot, to be changed in place before the next fork. */
  edit(slot: number): MutableRecord {
    let record = this.records.getIfOwn(slot);
    if (!record) this.records.set(slot, (record = copyRecord(this.at(slot))));
    return record;
  }

  /** Puts a record in an empty slot, and returns the slot. */
  add(record: EntityRecord): number {
    const { head } = this;
    const slot = head.free ? head.free.top : head.slotCount++;
    head.free = head.free?.rest;
    this.slots.set(record.id, slot);
    this.records.set(slot, record);
    return slot;
  }

  /** Takes an id out of use. Its record stays in its slot, for the others to let go of, until {@link vacate}. */
  unlist(id: string): void {
    this.slots.set(id, undefined);
    this.head.hasLeavers = true;
  }

  /** Empties the slots of all the entities that have been unlisted. */
  vacate(slots: readonly number[]): void {
    const { head } = this;
    const all = [this.sightings, this.threats, this.hitboxes, this.strikes, this.touching, this.inside];
    for (const slot of slots) {
      this.records.set(slot, undefined);
      for (const lists of all) lists.set(slot, NONE);
      head.free = { top: slot, rest: head.free };
    }
    head.hasLeavers = false;
  }

  /** `slots`, or a copy of them, sorted by id. */
  inIdOrder(slots: readonly number[]): readonly number[] {
    return slots.length < 2 ? slots : [...slots].sort((a, b) => compareText(this.at(a).id, this.at(b).id));
  }

  get tables(): ReadonlyMap<string, Table> {
    return this.#tables;
  }

  /** Writes a row, or with `undefined` deletes it. A row for an entity that does not exist is not kept. */
  setRow(table: string, perEntity: boolean, key: string, value: Json | undefined): void {
    const current = this.#tables.get(table);
    if (value === undefined ? current?.rows.get(key) === undefined : perEntity && this.slotOf(key) === undefined) {
      return;
    }
    if (!this.#ownTables) {
      this.#ownTables = new Set();
      this.#tables = new Map(this.#tables);
    }
    if (!this.#ownTables.has(table)) {
      this.#ownTables.add(table);
      (this.#tables as Map<string, Table>).set(table, { perEntity, rows: current?.rows.fork() ?? new SharedMap() });
    }
    this.#tables.get(table)!.rows.set(key, value);
  }
}

/** The table that holds every `defineState` value, by name. No other table can have an empty name. */
export const STATE_TABLE = '';
