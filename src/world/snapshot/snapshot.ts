import { list, mustBe, name, object, optional, parseArgument, type Parser } from '../../check';
import { rayParser, type Ray } from '../../geometry/ray';
import { shape as shapeParser, type Mesh, type Shape } from '../../geometry/shapes';
import { trianglesOf } from '../../geometry/shapes/body';
import { vector, type Dimensions, type Vec } from '../../geometry/vector';
import { schema } from '../features';
import { behaving, behaviorOf } from '../features/behaviors';
import { grounds, type Ground } from '../features/characters';
import { contactCache, touching } from '../features/contacts';
import type { Entity } from '../features/entity';
import { areAllies, isEnemy, memberOf } from '../features/factions';
import { attackers, liveHitboxes, type LiveHitbox } from '../features/hitboxes';
import {
  canHit,
  hitscanFields,
  liveHurtboxes,
  traceShot,
  type HitscanOptions,
  type LiveHurtbox,
} from '../features/hits';
import { poolOf, type Pool } from '../features/pools';
import { lastKnown, liveSensors, missingSensor, sensed, sensedBy, senses, sensorCache } from '../features/sensors';
import type { SensorName } from '../features/sensors';
import { amountOf, statOf } from '../features/stats';
import { rowsOf, stateValues, type StateDefinition, type TableDefinition } from '../features/tables';
import { tagsOf } from '../features/tags';
import { aggros, threatCache, threatOf, type Threat } from '../features/threat';
import { triggerCache } from '../features/triggers';
import {
  colliderOfBody,
  CachePart,
  hasLineOfSight,
  overlapping,
  QueryCache,
  QueryCaches,
  squaredDistance,
  State,
} from '../kernel';
import type { EntityRecord } from '../kernel';
import { anAmount, type Amount, type Clip, type HitAttempt, type Volume } from '../model';
import { compareText, hashText, isEqual, Links, SlotSet, type Stack } from '../store';
import { raycast, raycastAll, raycastOptions, shapeCast, shapeCastOptions } from './casts';
import type { RaycastOptions, RayHit, ShapeCastOptions } from './casts';
import { changedIds } from './changes';
import { counts, entityFilterFields, matches, sightOptions, type EntityFilter } from './filter';
import { nearest, nearestOptions, overlapOptions, type NearestOptions, type OverlapOptions } from './proximity';
import { rangeBetween } from './range';
import { solidContacts, type SolidContact } from './solid-contacts';

/** @internal What all of a world's snapshots share. */
export interface SnapshotSource {
  readonly caches: QueryCaches;
  hash(state: State): string;
}

/** Narrows `entities` and `ids`. */
export interface ListFilter extends EntityFilter {
  /** Only entities that follow this behaviour. */
  readonly behavior?: string;
}

const listFilter = object<ListFilter>({ ...entityFilterFields, behavior: optional(name) });
const shot = object<HitscanOptions>(hitscanFields);
const NO_OPTIONS = {};

function isListed(state: State, record: EntityRecord, filter: ListFilter): boolean {
  return (filter.behavior === undefined || behaviorOf(record) === filter.behavior) && matches(state, record, filter);
}

/** @internal */
export const aSnapshot: Parser<Snapshot> = (value) => {
  if (!Snapshot.is(value)) throw mustBe(value, 'a snapshot');
  return value;
};

const randomKeys = list((key) => {
  if (typeof key !== 'string' && !Number.isFinite(key)) throw mustBe(key, 'a string or a finite number');
  return key;
});

const BRAND = Symbol.for('rx-combat/snapshot');

const TWO_COPIES =
  'This snapshot is from another copy of rx-combat: two copies are loaded, such as the CommonJS one and the ES module. ' +
  'Load every entry point in the same way, with import or with require, and install one version.';

/**
 * The whole world at one moment. It never changes, and every query works on it however old it is.
 * Lists are sorted by id unless they say otherwise, and a query about an id that does not exist finds nothing.
 */
export class Snapshot<D extends Dimensions = Dimensions, Data = unknown> {
  /** 0 before the first step. */
  readonly tick: number;
  readonly #state: State;
  readonly #source: SnapshotSource;
  readonly #clips: ReadonlyMap<string, Clip>;
  readonly #departed: Stack<{ readonly id: string }>;
  /** The answers that it has given: entities by slot, and the rest by key. */
  #answers: Map<number | string, unknown> | undefined;

  /** @internal */
  constructor(
    state: State,
    source: SnapshotSource,
    clips: ReadonlyMap<string, Clip>,
    departed: Stack<{ readonly id: string }>,
  ) {
    this.#departed = departed;
    this.tick = state.head.tick;
    this.#state = state;
    this.#source = source;
    this.#clips = clips;
    Object.freeze(this);
  }

  /** @internal */
  static stateOf(snapshot: Snapshot): State {
    if (#state in snapshot) return snapshot.#state;
    throw new TypeError(TWO_COPIES);
  }

  /** @internal It follows this snapshot until another is asked a question. */
  static cacheOf(snapshot: Snapshot): QueryCache {
    return snapshot.#cache;
  }

  /** @internal Whether it is a snapshot, even of another copy of the library. */
  static is(value: unknown): value is Snapshot {
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  static {
    Object.defineProperty(this.prototype, BRAND, { value: true });
  }

  /** Seconds since tick 0. */
  get time(): number {
    return this.tick / this.tickRate;
  }

  /** Ticks a second. */
  get tickRate(): number {
    return this.#state.constants.tickRate;
  }

  get dimensions(): D {
    return this.#state.constants.space.dimensions as D;
  }

  /** A unit vector. */
  get up(): Vec<D> {
    return this.#state.constants.space.up as Vec<D>;
  }

  get gravity(): Vec<D> | undefined {
    return this.#state.constants.gravity as Vec<D> | undefined;
  }

  /** An entity. One snapshot gives the same object each time. */
  get(id: string | null | undefined): Entity<D, Data> | undefined {
    const slot = this.#slot(id);
    return slot === undefined
      ? undefined
      : this.#again(slot, schema.entity.entityAt(this.#state, slot) as Entity<D, Data>);
  }

  /**
   * Returns `value`, or else the equal one that this snapshot was last given under that key. It makes a derived value
   * the same object each time, as React's `useSyncExternalStore` needs.
   */
  stable<T>(key: string, value: T): T {
    return this.#again(this.#check('stable', 'key', name, key), value);
  }

  /** The last answer is compared, and not trusted, because a reader may have sorted or changed it. */
  #again<T>(key: number | string, fresh: T): T {
    const last = (this.#answers ??= new Map()).get(key) as T;
    if (last !== undefined && isEqual(fresh, last)) return last;
    this.#answers.set(key, fresh);
    return fresh;
  }

  has(id: string | null | undefined): boolean {
    return this.#slot(id) !== undefined;
  }

  /** As {@link get}, but in the snapshot of an event it also finds the last state of one that despawned on that tick. */
  recall(id: string | null | undefined): Entity<D, Data> | undefined {
    if (this.has(id)) return this.get(id);
    let departed = this.#departed;
    while (departed && departed.top.id !== id) departed = departed.rest;
    return departed?.top as Entity<D, Data> | undefined;
  }

  /** Between the positions of two entities or points. Infinity if an entity does not exist. */
  distance(from: Vec<D> | string, to: Vec<D> | string): number {
    const [start, end] = [this.#locate('distance', 'from', from), this.#locate('distance', 'to', to)];
    return start && end ? Math.sqrt(squaredDistance(start.point, 0, end.point, 0, this.dimensions)) : Infinity;
  }

  /**
   * The distance by which `within` and an ability's `range` are judged. It is {@link distance}, except that where
   * either end is a character, height counts only as the gap between the two shapes.
   */
  range(from: Vec<D> | string, to: Vec<D> | string): number {
    const [start, end] = [this.#locate('range', 'from', from), this.#locate('range', 'to', to)];
    return start && end ? rangeBetween(this.#state, start, end) : Infinity;
  }

  /** Whether an entity has a tag: its own, a modifier's or an open clip window's. */
  hasTag(id: string | null | undefined, tag: string): boolean {
    const record = this.#record(id);
    return !!record && tagsOf(this.#state, record).includes(tag);
  }

  /** The value of one of an entity's stats, with its modifiers. 0 if it has no such stat, or does not exist. */
  stat(id: string | null | undefined, stat: string): number {
    return statOf(this.#state, this.#slot(id), this.#check('stat', 'stat', name, stat));
  }

  /** What a number or a `{ stat, times, plus }` comes to for this source. Never below 0. */
  amount(source: string | null | undefined, amount: Amount): number {
    return amountOf(this.#state, this.#slot(source), this.#check('amount', 'amount', anAmount, amount));
  }

  /** What one of an entity's pools holds, if it has that pool. */
  pool(id: string | null | undefined, pool: string): Pool | undefined {
    return poolOf(this.#state, this.#slot(id), this.#check('pool', 'pool', name, pool));
  }

  /** Every entity that passes the filter, the dead and triggers included. */
  entities(filter?: ListFilter): Entity<D, Data>[] {
    return this.#list('entities', filter).map((slot) => schema.entity.entityAt(this.#state, slot) as Entity<D, Data>);
  }

  /** The ids of {@link entities}, for less. */
  ids(filter?: ListFilter): string[] {
    return this.#idsOf(this.#list('ids', filter));
  }

  /**
   * The ids of the entities that have spawned, despawned or changed since an earlier snapshot, in anything but their
   * position, velocity, facing and the time of their clip. It may name one that was rewritten to the same value.
   * The filter keeps those that pass it in either snapshot. It costs what changed, not what exists.
   */
  changedSince(earlier: Snapshot<D, Data>, filter?: ListFilter): string[] {
    const since = Snapshot.stateOf(this.#check('changedSince', 'earlier', aSnapshot, earlier));
    const checked = this.#options('changedSince', listFilter, filter);
    return changedIds(this.#state, since, (state, record) => isListed(state, record, checked));
  }

  /** The registered clip with this name. */
  clip(clipName: string): Clip<D> | undefined {
    return this.#clips.get(clipName) as Clip<D> | undefined;
  }

  /** Every registered clip. */
  clips(): Clip<D>[] {
    return [...this.#clips.values()] as Clip<D>[];
  }

  /** The mesh with this name in the world's `meshes`. */
  mesh(meshName: string): Mesh | undefined {
    return this.#state.constants.meshes?.get(meshName);
  }

  /**
   * The triangles of a 3D body that is a box, a hull or a mesh, where they are in the world: x, y and z for each of
   * three corners, in one flat list. Those of a box or a hull run anticlockwise, seen from outside.
   */
  triangles(id: string): number[] | undefined {
    const record = this.#record(id);
    const { constants, position } = this.#state;
    return record && trianglesOf(colliderOfBody(record.traits, constants), position.get(record.slot));
  }

  /** The live hitboxes of one owner, or of all. An owner's are oldest first. */
  hitboxes(owner?: string): LiveHitbox<D>[] {
    return this.#owners(owner, (cache) => attackers.of(cache)).flatMap((slot) =>
      liveHitboxes(this.#state, slot),
    ) as LiveHitbox<D>[];
  }

  /** Where one entity, or each, can be hit now. */
  hurtboxes(owner?: string): LiveHurtbox<D>[] {
    return this.#owners(owner).flatMap((slot) => liveHurtboxes(this.#state, slot)) as LiveHurtbox<D>[];
  }

  /** The enabled sensors of one owner, or of all the living. */
  sensors(owner?: string): Volume<D>[] {
    return this.#owners(owner, (cache) => sensorCache.of(cache).watching).flatMap((slot) =>
      liveSensors(this.#state, slot),
    ) as Volume<D>[];
  }

  /** The first shape that a ray hits. From inside one it hits at 0. */
  raycast(ray: Ray<D>, options?: RaycastOptions): RayHit<D> | undefined {
    const checked = this.#check('raycast', 'ray', rayParser, ray);
    const settings = this.#options('raycast', raycastOptions, options);
    return raycast(this.#cache, this.#state, checked, settings) as RayHit<D> | undefined;
  }

  /** Every shape that a ray hits, nearest first. */
  raycastAll(ray: Ray<D>, options?: RaycastOptions): RayHit<D>[] {
    const checked = this.#check('raycastAll', 'ray', rayParser, ray);
    const settings = this.#options('raycastAll', raycastOptions, options);
    return raycastAll(this.#cache, this.#state, checked, settings) as RayHit<D>[];
  }

  /** The first shape that another would touch as it moved along a ray. */
  shapeCast(shape: Shape<D>, ray: Ray<D>, options?: ShapeCastOptions<D>): RayHit<D> | undefined {
    const cast = this.#check('shapeCast', 'shape', shapeParser, shape);
    const along = this.#check('shapeCast', 'ray', rayParser, ray);
    const settings = this.#options('shapeCast', shapeCastOptions, options);
    return shapeCast(this.#cache, this.#state, cast, along, settings) as RayHit<D> | undefined;
  }

  /** What `cmd.hitscan` would hit here, nearest first. `cmd.hit` lands each, even on a later tick. */
  hitscan(options: HitscanOptions<D>): HitAttempt<D>[] {
    return traceShot(this.#cache, this.#state, this.#check('hitscan', 'options', shot, options)) as HitAttempt<D>[];
  }

  /** The ids of the entities whose shapes touch this one. */
  overlap(shape: Shape<D>, position: Vec<D>, options?: OverlapOptions<D>): string[] {
    const volume = this.#check('overlap', 'shape', shapeParser, shape);
    const at = this.#check('overlap', 'position', vector, position);
    const settings = this.#options('overlap', overlapOptions, options);
    const isCounted = (slot: number): boolean => counts(this.#state, this.#state.at(slot), settings);
    const placed = { shape: volume, position: at, facing: settings.facing };
    return this.#idsOf(overlapping(this.#cache, placed, settings.triggers, isCounted));
  }

  /** The id of the entity whose position is nearest. */
  nearest(position: Vec<D>, options?: NearestOptions): string | undefined {
    const at = this.#check('nearest', 'position', vector, position);
    return nearest(this.#cache, this.#state, at, this.#options('nearest', nearestOptions, options));
  }

  /**
   * Whether no static solid stands between two points or entities. An entity never blocks its own end.
   * With `mask`, only the solids on those layers count.
   */
  lineOfSight(from: Vec<D> | string, to: Vec<D> | string, options?: Pick<EntityFilter, 'mask'>): boolean {
    const { mask } = this.#options('lineOfSight', sightOptions, options);
    const [start, end] = [this.#locate('lineOfSight', 'from', from), this.#locate('lineOfSight', 'to', to)];
    return !!start && !!end && hasLineOfSight(this.#cache, start.point, end.point, start.slot, end.slot, mask);
  }

  /**
   * The ids that one of an owner's sensors, or any of them, senses. Nearest first.
   * @throws If the owner has no such sensor.
   */
  sensed(owner: string, sensor?: string): string[] {
    const slot = this.#slot(owner);
    if (slot === undefined) return [];
    const problem = missingSensor(this.#state.at(slot), sensor);
    if (problem) throw new RangeError(`snapshot.sensed: ${problem}`);
    return sensed(this.#state, slot, sensor);
  }

  /** The sensors that sense an entity, nearest owner first. */
  sensedBy(entity: string): SensorName[] {
    const slot = this.#slot(entity);
    return slot === undefined ? [] : sensedBy(this.#cache, this.#state, slot);
  }

  /** Whether any sensor senses an entity; or with `by`, any of that owner's. */
  isSensed(entity: string, by?: string): boolean {
    const slot = this.#slot(entity);
    if (slot === undefined) return false;
    if (by === undefined) return sensorCache.of(this.#cache).links.holdersOf(slot).length > 0;
    const owner = this.#slot(by);
    return owner !== undefined && senses(this.#state, owner, slot);
  }

  /** Where an owner last saw an entity that it senses or remembers. */
  lastKnownPosition(owner: string, entity: string): Vec<D> | undefined {
    const [watcher, slot] = [this.#slot(owner), this.#slot(entity)];
    if (watcher === undefined || slot === undefined) return undefined;
    return lastKnown(this.#state, watcher, slot) as Vec<D> | undefined;
  }

  /** The ids of the entities in a trigger. */
  inside(trigger: string): string[] {
    return this.#holders(trigger, triggerCache);
  }

  /** The ids of the solids that an entity touched on this tick. */
  touching(id: string): string[] {
    const slot = this.#slot(id);
    const own = slot === undefined ? [] : this.#idsOf(touching.get(this.#state, slot));
    return [...own, ...this.#holders(id, contactCache)].sort(compareText);
  }

  /** Where a solid touches others now, with each normal towards it. It is worked out on each call. */
  contacts(id: string): SolidContact<D>[] {
    const record = this.#record(id);
    return record ? (solidContacts(this.#cache, this.#state, record) as SolidContact<D>[]) : [];
  }

  /** What a character stands on, or undefined while it is in the air or sliding. */
  ground(id: string | null | undefined): Ground<D> | undefined {
    const slot = this.#slot(id);
    return slot === undefined ? undefined : (grounds.get(this.#state, slot) as Ground<D> | undefined);
  }

  /** An entity's threat table, highest first, then by id. */
  threat(id: string): Threat[] {
    const owner = this.#slot(id);
    return this.#again(`threat of ${id}`, owner === undefined ? [] : threatOf(this.#state, owner));
  }

  /** Whether an entity is alive and keeps a threat table. */
  hasThreatTable(id: string): boolean {
    const record = this.#record(id);
    return !!record?.alive && !!aggros.get(this.#state, record.slot);
  }

  /** Whether `cmd.setTarget` still holds an entity's target, whatever its table says. */
  isPinned(id: string): boolean {
    const slot = this.#slot(id);
    return slot !== undefined && (aggros.get(this.#state, slot)?.pinnedUntil ?? 0) > this.tick;
  }

  /** The ids of the entities that have this one in their threat tables. */
  engagedWith(id: string): string[] {
    return this.#holders(id, threatCache);
  }

  /** Whether `other` is alive, has health, and is outside the faction of `id` and its allies. */
  isEnemy(id: string, other: string | null): boolean {
    const own = this.#record(id);
    const theirs = this.#record(other);
    return !!own && !!theirs && isEnemy(this.#state, own, theirs);
  }

  /** Whether two entities are one, share a faction or belong to allied factions, whatever their health. */
  isAlly(id: string, other: string | null): boolean {
    const own = this.#record(id);
    const theirs = this.#record(other);
    return !!own && !!theirs && areAllies(this.#state, own, theirs);
  }

  /**
   * Whether an attack by an entity, or by a faction, may land on `other`: an enemy or `hittable` scenery, or with
   * friendly fire anyone else alive. With no such attacker, anyone alive.
   */
  canHurt(by: string | null | { readonly faction?: string }, other: string): boolean {
    const target = this.#record(other);
    const attacker = typeof by === 'object' && by ? memberOf(by.faction) : this.#record(by);
    return !!target && canHit(this.#state, attacker, target);
  }

  /** The value of state declared with `defineState`. */
  state<T>(definition: StateDefinition<T>): T {
    const value = stateValues.of(this.#state).get(definition.name);
    return value === undefined ? definition.initial : (value as T);
  }

  /** One row of a table declared with `defineTable`. */
  row<T>(table: TableDefinition<T>, key: string): T | undefined {
    return rowsOf(this.#state, table.name)?.get(key) as T | undefined;
  }

  /** Every key and row of a table, by key. */
  rows<T>(table: TableDefinition<T>): [key: string, row: T][] {
    return (rowsOf(this.#state, table.name)?.entries() ?? []) as [string, T][];
  }

  /**
   * A number from 0 up to but not including 1 that depends only on the world's seed, the tick and the keys.
   * Ask twice and it answers the same, so give each roll keys of its own: `random('crit', source, target)`.
   */
  random(...keys: readonly (string | number)[]): number {
    const text = JSON.stringify([this.#state.head.seed, this.tick, this.#check('random', 'keys', randomKeys, keys)]);
    return ((hashText(text) >>> 6) * 0x8000000 + (hashText(text, 0x9e3779b9) >>> 5)) / 0x20000000000000;
  }

  /** 16 hex digits that cover all state. Equal worlds have equal hashes, on any engine and whatever their history. */
  hash(): string {
    return this.#source.hash(this.#state);
  }

  get #cache(): QueryCache {
    return this.#source.caches.of(this.#state);
  }

  #slot(id: string | null | undefined): number | undefined {
    return typeof id === 'string' ? this.#state.slotOf(id) : undefined;
  }

  #record(id: string | null | undefined): EntityRecord | undefined {
    return typeof id === 'string' ? this.#state.find(id) : undefined;
  }

  #idsOf(slots: readonly number[]): string[] {
    return slots.map((slot) => this.#state.at(slot).id);
  }

  /** The ids of those who have this entity in one of their lists. */
  #holders(id: string, part: CachePart<{ readonly links: Links }>): string[] {
    const slot = this.#slot(id);
    return slot === undefined ? [] : this.#idsOf(part.of(this.#cache).links.holdersOf(slot)).sort(compareText);
  }

  /** One entity's slot, or with no id those of a whole set. */
  #owners(id: string | undefined, setOf = (cache: QueryCache): SlotSet => cache.everyone): readonly number[] {
    if (id === undefined) return setOf(this.#cache).inOrder(this.#cache.ids);
    const slot = this.#slot(id);
    return slot === undefined ? [] : [slot];
  }

  #list(method: string, filter: ListFilter | undefined): readonly number[] {
    if (filter === undefined) return this.#owners(undefined);
    const checked = this.#check(method, 'filter', listFilter, filter);
    const slots = this.#owners(undefined, checked.behavior === undefined ? undefined : (cache) => behaving.of(cache));
    return slots.filter((slot) => isListed(this.#state, this.#state.at(slot), checked));
  }

  #locate(method: string, argument: string, place: Vec | string): { point: Vec; slot?: number } | undefined {
    if (typeof place !== 'string') return { point: this.#check(method, argument, vector, place) };
    const slot = this.#slot(place);
    return slot === undefined ? undefined : { point: this.#state.position.get(slot), slot };
  }

  #check<T>(method: string, argument: string, parser: Parser<T>, value: unknown): T {
    return parseArgument(`snapshot.${method}`, argument, parser, value, this.dimensions);
  }

  #options<T extends object>(method: string, parser: Parser<T>, value: unknown): Partial<T> {
    return value === undefined ? NO_OPTIONS : this.#check(method, 'options', parser, value);
  }
}
