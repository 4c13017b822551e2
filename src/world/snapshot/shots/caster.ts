/** Casts by the thousand. Their options are checked once, and one that is near nothing allocates nothing. */
import { parseArgument } from '../../../check';
import { sweep } from '../../../geometry/queries/sweep';
import { colliderOf, type Collider } from '../../../geometry/shapes';
import { isCoordinate, readVec, vector, type Dimensions, type Numbers, type Vec } from '../../../geometry/vector';
import { memberOf } from '../../features/factions';
import { canHit, struckHurtbox } from '../../features/hits';
import { hasLineOfSight, type EntityRecord, type QueryCache, type State } from '../../kernel';
import { compareText, EMPTY, Sieve } from '../../store';
import { shapeCast } from '../casts';
import { Snapshot } from '../snapshot';
import { aim, contact, heading, max, meets, min, pose, setHeading, sweepTo, way } from './move';
import { checked, type ShotCasterOptions } from './options';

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

/** A shot reaches this much past its wall, as a share of its travel, so that it hits a wall that can be hurt. */
const BITE = 1e-9;
/** One that meets a solid at less than this cosine may be only sliding along it. */
const GRAZE = 1e-3;

const FEWEST_SIEVED = 32;
/** A cast costs about as much as putting this many bodies in a sieve. */
const BODIES_TO_A_CAST = 4;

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
