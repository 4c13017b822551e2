/** Casts by the thousand. Their options are checked once, and one that is near nothing allocates nothing. */
import { MAX_MAGNITUDE, name, names, object, optional, parseArgument } from '../../check';
import { normalize, scratch } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { Contact } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import { boundsOf, colliderOf, shape, sphere, type Collider, type Shape } from '../../geometry/shapes';
import { isCoordinate, readVec, vector, type Dimensions, type Numbers, type Vec } from '../../geometry/vector';
import { memberOf } from '../features/factions';
import { canHit, struckHurtbox } from '../features/hits';
import { movementCache } from '../features/movement';
import { hasLineOfSight, type EntityRecord, type QueryCache, type State } from '../kernel';
import { isOneWay } from '../model';
import { compareText, EMPTY, Sieve } from '../store';
import { shapeCast } from './casts';
import { aSnapshot, Snapshot } from './snapshot';

export interface ShotCasterOptions<D extends Dimensions = Dimensions> {
  /** Turns to face the way it travels. */
  readonly shape: Shape<D>;
  /** The layers that the shots hit and that stop them. Default: all. */
  readonly mask?: readonly string[];
  /** They spare this faction and its allies, unless there is friendly fire. Default: they spare nobody. */
  readonly faction?: string;
}

/** A hurtbox in a shot's way. */
export interface ShotContact<D extends Dimensions = Dimensions> {
  readonly target: string;
  readonly hurtbox: string;
  readonly multiplier: number;
  readonly point: Vec<D>;
  /** The share of its travel at which the shot touches it, from 0 to 1. */
  readonly at: number;
}

/** What a shot meets on one move. */
export interface ShotPath<D extends Dimensions = Dimensions> {
  /** Those that it can hurt before it stops, nearest first and then by id. */
  readonly contacts: readonly ShotContact<D>[];
  /** The share of its travel at which a static solid stops it, if one does. */
  readonly wall?: number;
}

/** What a shot meets as it moves by `travel`, or `undefined` if nothing. It never meets its `source`. */
export type ShotCaster<D extends Dimensions = Dimensions> = (
  position: Vec<D>,
  travel: Vec<D>,
  source?: string,
) => ShotPath<D> | undefined;

const casterOptions = /* @__PURE__ */ (() =>
  object<ShotCasterOptions>({ shape, mask: optional(names), faction: optional(name) }))();

/** A shot reaches this much past its wall, as a share of its travel, so that it hits a wall that can be hurt. */
const BITE = 1e-9;
/** One that meets a solid at less than this cosine may be only sliding along it. */
const GRAZE = 1e-3;

const FEWEST_SIEVED = 32;
/** A cast costs about as much as putting this many bodies in a sieve. */
const BODIES_TO_A_CAST = 4;

const pose = /* @__PURE__ */ new Pose();
const otherPose = /* @__PURE__ */ new Pose();
const contact = /* @__PURE__ */ new Contact();
const min = /* @__PURE__ */ scratch();
const max = /* @__PURE__ */ scratch();
const way = /* @__PURE__ */ scratch();
const heading = /* @__PURE__ */ scratch();

/** With `pose` and `way` set, turns the pose and makes `min` and `max` hold the whole move. */
function aim(collider: Collider): void {
  const { space } = collider;
  const { dimensions } = space;
  const { position } = pose;
  if (collider.isBall) {
    pose.unturn();
    for (let axis = 0; axis < dimensions; axis++) {
      min[axis] = position[axis]! - collider.radius;
      max[axis] = position[axis]! + collider.radius;
    }
  } else boundsOf(collider, setHeading(dimensions) ? pose.turnTo(heading, 0, space) : pose.unturn(), min, max);
  for (let axis = 0; axis < dimensions; axis++) {
    const ahead = (way[axis]! + Math.abs(way[axis]!)) / 2;
    max[axis]! += ahead;
    min[axis]! += way[axis]! - ahead;
  }
}

/** Returns the length of `way`. */
function setHeading(dimensions: number): number {
  for (let axis = 0; axis < dimensions; axis++) heading[axis] = way[axis]!;
  return normalize(heading, dimensions);
}

function meets({ id, alive, traits }: EntityRecord, mask: readonly string[] | undefined, source?: string): boolean {
  return alive && id !== source && !isOneWay(traits) && (!mask || mask.includes(traits.layer));
}

function sweepTo(cache: QueryCache, collider: Collider, slot: number): number {
  const other = cache.colliders[slot]!;
  return other.shape ? sweep(collider, pose, way, other, cache.poseOf(slot, otherPose), contact) : Infinity;
}

class Caster {
  readonly #state: State;
  readonly #collider: Collider;
  readonly #side: EntityRecord;
  /** Of all that its shots could meet. It is made once the casts so far have cost about as much as making it. */
  #sieve: Sieve | undefined;
  readonly #castsBeforeSieve: number;
  #sizes = 0;
  #casts = 0;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly options: ShotCasterOptions,
  ) {
    this.#state = Snapshot.stateOf(snapshot);
    this.#collider = colliderOf(options.shape, this.#state.constants.space);
    this.#side = memberOf(options.faction);
    this.#castsBeforeSieve = FEWEST_SIEVED + Snapshot.cacheOf(snapshot).everyone.size / BODIES_TO_A_CAST;
  }

  cast(position: Vec, travel: Vec, source: string | undefined): ShotPath | undefined {
    const { space } = this.#collider;
    read('position', position, pose.position, space.dimensions);
    read('travel', travel, way, space.dimensions);
    aim(this.#collider);
    return this.#sieve?.mayTouch(min, max) === false ? undefined : this.#search(source);
  }

  #search(source: string | undefined): ShotPath | undefined {
    const cache = Snapshot.cacheOf(this.snapshot);
    const { statics, actors, triggers } = cache;
    if (!this.#sieve) {
      this.#sizes += Math.max(max[0]! - min[0]!, max[1]! - min[1]!);
      if (++this.#casts > this.#castsBeforeSieve) this.#sieve = this.#sift(cache, (2 * this.#sizes) / this.#casts);
    }
    const nearby = statics.near(min, max);
    const others = actors.near(min, max);
    const zones = triggers.near(min, max);
    if (nearby + others + zones === 0) return undefined;

    const solids = nearby > 0 ? this.#met(cache, statics.found, nearby, source) : EMPTY;
    const contacts: ShotContact[] = [];
    for (const slot of solids) this.#strike(cache, slot, contacts);
    for (const slot of this.#met(cache, actors.found, others, source)) this.#strike(cache, slot, contacts);
    for (const slot of this.#met(cache, triggers.found, zones, source)) this.#strike(cache, slot, contacts);
    const path = this.#stop(cache, solids, contacts, source);
    return path.contacts.length > 0 || path.wall !== undefined ? path : undefined;
  }

  #sift(cache: QueryCache, side: number): Sieve {
    const { dimensions, records, statics } = cache;
    const sieve = new Sieve(dimensions, side);
    for (const index of cache.indexes(true)) {
      index.expect(this.#casts);
      for (const slot of index.members.slots) {
        const record = records[slot]!;
        if (index !== statics && !canHit(this.#state, this.#side, record)) continue;
        if (meets(record, this.options.mask)) index.sift(slot, sieve);
      }
    }
    return sieve;
  }

  #met(cache: QueryCache, found: Numbers, count: number, source: string | undefined): readonly number[] {
    if (count === 0) return EMPTY;
    const slots: number[] = [];
    for (let i = 0; i < count; i++)
      if (meets(cache.records[found[i]!]!, this.options.mask, source)) slots.push(found[i]!);
    return slots;
  }

  #strike(cache: QueryCache, slot: number, contacts: ShotContact[]): void {
    if (!canHit(this.#state, this.#side, cache.records[slot]!)) return;
    const struck = struckHurtbox(cache, this.#state, slot, ({ collider: hurtbox, pose: where }) =>
      sweep(this.#collider, pose, way, hurtbox, where, contact),
    );
    if (!struck) return;
    const { name: hurtbox, multiplier, at } = struck;
    const point = readVec(contact.point, 0, cache.dimensions);
    contacts.push({ target: cache.ids[slot]!, hurtbox, multiplier, point, at });
  }

  /** Finds the wall, and leaves out the contacts that are behind it. */
  #stop(cache: QueryCache, solids: readonly number[], contacts: ShotContact[], source: string | undefined): ShotPath {
    const { dimensions } = cache;
    const { shape, mask } = this.options;
    const length = setHeading(dimensions);
    let wall = Infinity;
    let isInDoubt = false;
    for (const slot of solids) {
      const at = sweepTo(cache, this.#collider, slot);
      if (at === Infinity) continue;
      let cosine = 0;
      for (let axis = 0; axis < dimensions; axis++) cosine += heading[axis]! * contact.normal[axis]!;
      isInDoubt ||= at === 0 || cosine < GRAZE;
      wall = Math.min(wall, at);
    }
    if (isInDoubt) {
      // It touches a solid that may not stop it, and that it might reach through.
      const origin = readVec(pose.position, 0, dimensions);
      const direction = readVec(heading, 0, dimensions);
      const exclude = source === undefined ? undefined : [source];
      const filter = { mask, exclude, facing: direction, maxDistance: length, statics: true, blocking: true };
      const hit = length > 0 ? shapeCast(cache, this.#state, shape, { origin, direction }, filter) : undefined;
      wall = hit ? hit.distance / length : Infinity;
      const slotOf = (id: string | undefined): number | undefined => (id === undefined ? id : this.#state.slotOf(id));
      contacts = contacts.filter(({ point, target }) =>
        hasLineOfSight(cache, origin, point, slotOf(source), slotOf(target), mask),
      );
    }
    if (contacts.length > 1) contacts.sort((a, b) => a.at - b.at || compareText(a.target, b.target));
    return wall === Infinity ? { contacts } : { contacts: contacts.filter(({ at }) => at <= wall + BITE), wall };
  }
}

function read(argument: string, given: Vec, out: number[], dimensions: number): void {
  let isValid = given?.length === dimensions;
  for (let axis = 0; isValid && axis < dimensions; axis++) isValid = isCoordinate(given[axis]);
  if (!isValid) parseArgument('shotCaster', argument, vector, given, dimensions);
  for (let axis = 0; axis < dimensions; axis++) out[axis] = given[axis]!;
}

function checked(where: string, snapshot: Snapshot, options: ShotCasterOptions): ShotCasterOptions {
  const { dimensions } = parseArgument(where, 'snapshot', aSnapshot, snapshot);
  return parseArgument(where, 'options', casterOptions, options, dimensions);
}

/**
 * Prepares to move many shots of one shape through a snapshot, for a game that keeps its own. Targets count where they
 * stand. The caster keeps neither vector, so one pair of arrays can serve every call.
 *
 * @example
 * const cast = shotCaster(snapshot, { shape: sphere(2), faction: 'monsters' });
 * const first = cast([0, 0], [10, 0])?.contacts[0]?.target;
 */
export function shotCaster<D extends Dimensions>(
  snapshot: Snapshot<D>,
  options: ShotCasterOptions<NoInfer<D>>,
): ShotCaster<D>;
export function shotCaster(snapshot: Snapshot, options: ShotCasterOptions): ShotCaster {
  const caster = new Caster(snapshot, checked('shotCaster', snapshot, options));
  return (position, travel, source) => caster.cast(position, travel, source);
}

/** It allows for this much more size and speed, and some room besides, so that no rounding can hide a wall. */
const ALLOWANCE = 1.01;
const ROOM = 1e-5;
/** So far out, rounding can be larger than that room. */
const FAR = MAX_MAGNITUDE / 1e7;

/** A list of moving entities, which hands back those that come near a static solid. It is no part of any snapshot. */
export interface WallWatch<D extends Dimensions = Dimensions> {
  add(id: string): void;
  /**
   * Removes and returns, in no set order, those that may touch a static solid on their next move. One stays only if it
   * is certain not to, so any that has gone, or that more than its velocity moves, is taken too.
   */
  takeNear(snapshot: Snapshot<D>): string[];
  takeAll(): string[];
}

/**
 * Watches thousands of entities that carry one shape, for far less than a cast for each.
 *
 * @example
 * const watch = wallWatch({ shape: sphere(2) });
 * watch.add('arrow');
 * for (const id of watch.takeNear(world.snapshot)) console.log(id, 'needs a cast');
 */
export function wallWatch<D extends Dimensions = Dimensions>(
  options: Omit<ShotCasterOptions<NoInfer<D>>, 'faction'>,
): WallWatch<D>;
export function wallWatch(options: ShotCasterOptions): WallWatch {
  const parser = object<ShotCasterOptions>({ shape, mask: optional(names) } as never);
  const watched = parseArgument('wallWatch', 'options', parser, options);
  const ids: string[] = [];
  // Finding each by its slot and birth, and not by its id, saves a sixth of a tick of 5,000 projectiles.
  const slots: number[] = [];
  const births: number[] = [];

  function takeNear(snapshot: Snapshot): string[] {
    if (ids.length === 0) return [];
    const isClear = clearanceTest(snapshot, checked('wallWatch', snapshot, watched), ids.length);
    const cache = Snapshot.cacheOf(snapshot);
    const taken: string[] = [];
    for (let place = ids.length - 1; place >= 0; place--) {
      if (cache.births[slots[place]!] !== births[place]) {
        const record = cache.state.find(ids[place]!);
        slots[place] = record?.slot ?? 0;
        births[place] = record?.birth ?? -1;
      }
      if (births[place] !== -1 && isClear(slots[place]!)) continue;
      taken.push(ids[place]!);
      for (const column of [ids, slots, births] as unknown[][]) {
        column[place] = column.at(-1);
        column.pop();
      }
    }
    return taken;
  }

  return {
    takeNear,
    add(id) {
      ids.push(parseArgument('wallWatch.add', 'id', name, id));
      slots.push(0);
      births.push(-1);
    },
    takeAll() {
      slots.length = births.length = 0;
      return ids.splice(0);
    },
  };
}

/** Whether the body in a slot is certain to touch no static solid on its next move. */
function clearanceTest(snapshot: Snapshot, options: ShotCasterOptions, count: number): (slot: number) => boolean {
  const cache = Snapshot.cacheOf(snapshot);
  const { dimensions, space, statics } = cache;
  const { isPlain, ordered } = movementCache.of(cache);
  const radius = Math.min(colliderOf(options.shape, space).reach * ALLOWANCE + ROOM, MAX_MAGNITUDE);
  const ball = colliderOf(sphere(radius), space);
  const seconds = ALLOWANCE / snapshot.tickRate;
  const [positions, velocities] = [cache.position.values, cache.velocity.values];
  statics.expect(count);

  return (slot) => {
    if (isPlain[slot] === 0 || ordered.has(slot)) return false;
    for (let axis = 0; axis < dimensions; axis++) {
      pose.position[axis] = positions[slot * dimensions + axis]!;
      way[axis] = velocities[slot * dimensions + axis]! * seconds;
      if (Math.abs(pose.position[axis]!) + Math.abs(way[axis]!) > FAR) return false;
    }
    aim(ball);
    for (let i = statics.near(min, max) - 1; i >= 0; i--) {
      const other = statics.found[i]!;
      if (meets(cache.records[other]!, options.mask) && sweepTo(cache, ball, other) !== Infinity) return false;
    }
    return true;
  };
}
