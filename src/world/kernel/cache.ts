/**
 * A state laid out for hot loops: flat arrays by slot, spatial indexes, and each feature's lists of who needs its work.
 *
 * It is only a cache. `follow` turns it into that of any state at the cost of what differs, which is how old snapshots
 * answer queries without keeping an index each, and why a restore is immediate.
 */
import { doubles, grown } from '../../geometry/buffers';
import type { Pose } from '../../geometry/pose';
import { colliderOf, type Collider } from '../../geometry/shapes';
import { bodyCollider } from '../../geometry/shapes/body';
import type { Space } from '../../geometry/space';
import { meshOf, type BodyTraits } from '../model/body';
import { isOneWay } from '../model/character';
import { PAGE_SLOTS } from '../store/column';
import { FlatColumn } from '../store/flat-column';
import { Layers, type Mask } from '../store/layers';
import { Links } from '../store/links';
import { EMPTY } from '../store/lists';
import { compareText } from '../store/order';
import { SlotSet } from '../store/slot-set';
import { BodyIndex } from './body-index';
import type { PerEntity } from './parts';
import type { EntityRecord } from './record';
import { State, type Constants } from './state';
import { Trails } from './trails';

/** A body's shape, turned by its rotation. */
export function colliderOfBody(traits: BodyTraits, constants: Constants): Collider {
  return bodyCollider(traits.shape, traits.rotation, meshOf(traits, constants), constants.space);
}

let cacheCount = 0;

/** A feature's share of a query cache. `create` has the cache tell it of changes, with `watch` and its like. */
export class CachePart<T = unknown> {
  readonly index = cacheCount++;

  constructor(readonly create: (cache: QueryCache) => T) {}

  of(cache: QueryCache): T {
    return cache.parts[this.index] as T;
  }
}

/** `record` is undefined for a slot that has been emptied, and `previous` for an entity that is new. */
type RecordWatcher = (slot: number, record: EntityRecord | undefined, previous: EntityRecord | undefined) => void;

export class QueryCache {
  readonly space: Space;
  readonly dimensions: number;
  readonly position: FlatColumn;
  readonly velocity: FlatColumn;
  readonly facing: FlatColumn;
  readonly trails: Trails;
  readonly layers = new Layers();
  /** The state that it last followed. */
  state: State;

  /** These are by slot. */
  readonly records: (EntityRecord | undefined)[] = [];
  readonly ids: string[] = [];
  /** With each body's rotation built in. */
  readonly colliders: Collider[] = [];
  readonly masks: Mask[] = [];
  /** Each record's `birth`, and 0 for an empty slot. */
  births = doubles(0);
  layer = new Int32Array(0);
  alive = new Uint8Array(0);
  /** 1 for the living entities that are neither static nor triggers: those that triggers and sensors see. */
  visible = new Uint8Array(0);
  /** 1 for a body that stops no sight and no shot: a point, or a `oneWay` ledge. */
  isSheer = new Uint8Array(0);
  /** The radius of a sphere or a point, and −1 for other shapes. */
  radius = doubles(0);
  extents = doubles(0);
  /** Scratch space for a system, which leaves it all 0. */
  marks = new Int32Array(0);
  #reach = doubles(0);

  /** Every entity is in exactly one of these three. */
  readonly statics: BodyIndex;
  readonly actors: BodyIndex;
  readonly triggers: BodyIndex;

  readonly everyone = new SlotSet();
  /** Those that are not static. */
  readonly movers = new SlotSet();
  /**
   * The movers that a move must look at. Any other has no velocity, and is where its trail starts. A change to a body
   * puts it here, and the move takes it out again.
   */
  readonly stirring = new SlotSet();

  readonly parts: unknown[] = [];
  readonly #recordWatchers: RecordWatcher[] = [];
  readonly #partWatchers: {
    readonly part: PerEntity<unknown>;
    readonly visit: (slot: number, value: never) => void;
  }[] = [];
  readonly #growers: ((capacity: number) => void)[] = [];
  readonly #displaced: number[] = [];

  constructor(constants: Constants, parts: readonly CachePart[]) {
    const { space } = constants;
    this.state = new State(constants);
    this.space = space;
    this.dimensions = space.dimensions;
    this.position = new FlatColumn(space.dimensions);
    this.velocity = new FlatColumn(space.dimensions);
    this.facing = new FlatColumn(space.dimensions);
    this.trails = new Trails(this.position);
    this.statics = new BodyIndex(this.position, this.trails, this);
    this.actors = new BodyIndex(this.position, this.trails, this);
    this.triggers = new BodyIndex(this.position, this.trails, this);
    for (const part of parts) this.parts[part.index] = part.create(this);
  }

  /** Calls back for each entity that comes, goes, dies, revives or gets new traits, and each static that is teleported. */
  watchRecords(visit: RecordWatcher): void {
    this.#recordWatchers.push(visit);
  }

  /** Calls back for each slot whose value changes, perhaps more than once. The records are up to date by then. */
  watch<T>(part: PerEntity<T>, visit: (slot: number, value: T | undefined) => void): void {
    this.#partWatchers.push({ part: part as PerEntity<unknown>, visit });
  }

  /** Calls back before there are more slots, with a number above them all. */
  onGrow(grow: (capacity: number) => void): void {
    this.#growers.push(grow);
  }

  /** The entities whose records pass a test, kept up to date. */
  entitiesThat(test: (record: EntityRecord) => boolean): SlotSet {
    const members = new SlotSet();
    this.watchRecords((slot, record) => members.toggle(slot, !!record && test(record)));
    return members;
  }

  /** The entities that have a value in a part, kept up to date. */
  entitiesWith<T>(part: PerEntity<T>): SlotSet {
    const members = new SlotSet();
    this.watch(part, (slot, value) => members.toggle(slot, value !== undefined));
    return members;
  }

  /** A two-way index of a part whose values name other entities. In the list that `slotsOf` gives, slots are `stride` apart. */
  link<T>(part: PerEntity<T>, width: number, slotsOf: (value: T) => readonly number[], stride = 1): Links {
    const links = new Links(width);
    this.onGrow((capacity) => links.grow(capacity));
    this.watch(part, (slot, value) => links.set(slot, value === undefined ? EMPTY : slotsOf(value), stride));
    return links;
  }

  /** Becomes the cache of a state that will not be written again. */
  follow(state: State): this {
    const before = this.state;
    if (state === before) return this;
    this.state = state;
    if (state.head.slotCount > this.layer.length) this.#grow(state.head.slotCount);
    this.position.follow(state.position, this.#noteDisplaced);
    this.velocity.follow(state.velocity, this.stir);
    this.facing.follow(state.facing);
    state.records.changesSince(before.records, this.#update);
    for (const { part, visit } of this.#partWatchers) part.of(state).changesSince(part.of(before), visit as never);
    while (this.#displaced.length > 0) {
      const record = this.records[this.#displaced.pop()!];
      if (!record) continue;
      this.stir(record.slot);
      this.#indexOf(record.traits).place(record.slot, record.traits.body !== 'static');
      if (record.traits.body === 'static') for (const visit of this.#recordWatchers) visit(record.slot, record, record);
    }
    return this;
  }

  /** Adds a body to {@link stirring}, if it is a mover. */
  readonly stir = (slot: number): void => this.stirring.toggle(slot, this.movers.has(slot));

  /** The indexes that hold the solids and the points, and if asked the triggers. */
  indexes(withTriggers: boolean | undefined): BodyIndex[] {
    return withTriggers ? [this.statics, this.actors, this.triggers] : [this.statics, this.actors];
  }

  /** Has the indexes find an entity this far from its position, even where its own shape is smaller. */
  setReach(slot: number, reach: number): void {
    if (reach === this.#reach[slot]) return;
    this.#reach[slot] = reach;
    if (this.records[slot]) this.#measure(slot);
  }

  /** Puts a pose where a body is. It is unturned, since a rotation is part of the collider. */
  poseOf(slot: number, pose: Pose): Pose {
    return pose.unturn().moveTo(this.position.values, slot * this.dimensions, this.dimensions);
  }

  /** Sorts slots by id, in place. */
  sort(slots: number[]): number[] {
    const { ids } = this;
    return slots.length < 2 ? slots : slots.sort((a, b) => compareText(ids[a]!, ids[b]!));
  }

  #grow(slotCount: number): void {
    const capacity = Math.ceil(Math.max(slotCount, this.layer.length * 1.5) / PAGE_SLOTS) * PAGE_SLOTS;
    for (const part of [this.position, this.velocity, this.facing, this.trails]) part.grow(capacity);
    for (const grow of this.#growers) grow(capacity);
    this.layer = grown(this.layer, capacity);
    this.births = grown(this.births, capacity);
    this.alive = grown(this.alive, capacity);
    this.visible = grown(this.visible, capacity);
    this.isSheer = grown(this.isSheer, capacity);
    this.marks = grown(this.marks, capacity);
    this.radius = grown(this.radius, capacity);
    this.#reach = grown(this.#reach, capacity);
    this.extents = grown(this.extents, capacity * 2 * this.dimensions);
    const point = colliderOf(undefined, this.space);
    while (this.records.length < capacity) {
      this.records.push(undefined);
      this.ids.push('');
      this.colliders.push(point);
      this.masks.push(undefined);
    }
  }

  #indexOf({ trigger, body }: BodyTraits): BodyIndex {
    return trigger ? this.triggers : body === 'static' ? this.statics : this.actors;
  }

  readonly #noteDisplaced = (slot: number): void => void this.#displaced.push(slot);

  readonly #update = (slot: number, record: EntityRecord | undefined): void => {
    let previous = this.records[slot];
    if (record === previous) return;
    if (previous && previous.birth !== record?.birth) {
      this.#vacate(slot, previous);
      previous = undefined;
    }
    this.records[slot] = record;
    if (!record || (record.traits === previous?.traits && record.alive === previous.alive)) return;
    this.#describe(slot, record, previous);
    for (const visit of this.#recordWatchers) visit(slot, record, previous);
  };

  #vacate(slot: number, previous: EntityRecord): void {
    this.records[slot] = undefined;
    this.everyone.toggle(slot, false);
    this.movers.toggle(slot, false);
    this.stir(slot);
    this.ids[slot] = '';
    this.#indexOf(previous.traits).remove(slot);
    this.visible[slot] = this.alive[slot] = this.births[slot] = 0;
    for (const visit of this.#recordWatchers) visit(slot, undefined, previous);
  }

  #describe(slot: number, record: EntityRecord, previous: EntityRecord | undefined): void {
    const { traits } = record;
    const collider = colliderOfBody(traits, this.state.constants);
    const index = this.#indexOf(traits);
    if (previous && this.#indexOf(previous.traits) !== index) this.#indexOf(previous.traits).remove(slot);
    this.ids[slot] = record.id;
    this.births[slot] = record.birth;
    this.colliders[slot] = collider;
    this.radius[slot] = collider.isBall ? collider.radius : -1;
    this.isSheer[slot] = Number(this.radius[slot] === 0 || isOneWay(traits));
    this.layer[slot] = this.layers.numberOf(traits.layer);
    this.masks[slot] = this.layers.maskOf(traits.mask);
    this.alive[slot] = record.alive ? 1 : 0;
    this.visible[slot] = index === this.actors && record.alive ? 1 : 0;
    this.everyone.toggle(slot, true);
    this.movers.toggle(slot, traits.body !== 'static');
    this.stir(slot);
    this.#measure(slot);
  }

  #measure(slot: number): void {
    const { dimensions, extents } = this;
    const { min, max } = this.colliders[slot]!;
    const { traits } = this.records[slot]!;
    // A body that turns may have been anywhere within its reach.
    const reach = Math.max(this.#reach[slot]!, this.trails.turns.has(slot) ? this.colliders[slot]!.reach : 0);
    for (let axis = 0; axis < dimensions; axis++) {
      extents[slot * 2 * dimensions + axis] = Math.min(min[axis]!, -reach);
      extents[(slot * 2 + 1) * dimensions + axis] = Math.max(max[axis]!, reach);
    }
    this.#indexOf(traits).place(slot, traits.body !== 'static');
  }
}

/** The two caches that all of a world's snapshots share, so that asking about the past never disturbs the present. */
export class QueryCaches {
  readonly present: QueryCache;
  /** The newest fork of the live state. */
  latest: State | undefined;
  #past: QueryCache | undefined;

  constructor(
    private readonly constants: Constants,
    private readonly parts: readonly CachePart[],
  ) {
    this.present = new QueryCache(constants, parts);
  }

  of(state: State): QueryCache {
    const cache = state === this.latest ? this.present : (this.#past ??= new QueryCache(this.constants, this.parts));
    return cache.follow(state);
  }
}
