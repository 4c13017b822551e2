/**
 * What the snapshot keeps of swarms. Shots that were launched alike on one tick share a row, a volley, which has a
 * column for whatever differs. A straight shot's place follows from the tick, so its flight costs no writes,
 * and its end is noted in a small row of another table, so that the columns need not be copied.
 */
import type { Vec } from '../../geometry';
import { mustBe, named, parseArgument } from '../../parsers';
import type { RowView } from '../../streams';
import { cmd, defineTable, type Command, type Patch, type Snapshot } from '../../world';
import type { Loadout } from './loadout';
import type { ProjectileDefinition } from './projectile';

/** Each has a bit of one integer. */
export const MOST_IN_A_VOLLEY = 32;

/** Whom a shot has passed through. */
export interface Passage {
  readonly targets: readonly string[];
  /** How many of them used up its `pierce`. */
  readonly struck: number;
}

export interface Volley extends Loadout {
  readonly projectile: string;
  readonly faction?: string;
  /** Whom they home on. */
  readonly target?: string;
  /** `positions` are where the shots are before this tick's move. */
  readonly since: number;
  /** The tick on which they expire, before its move. */
  readonly until: number;
  /** A shot's id is the row's key, a dot and its place in these columns. */
  readonly sources: readonly string[];
  /** These two have a number for each axis of each shot. */
  readonly positions: readonly number[];
  readonly velocities: readonly number[];
}

/** What has become of a volley's shots, by their places. */
export interface Fates {
  readonly ended: readonly number[];
  readonly passages?: Readonly<Record<number, Passage>>;
}

export const UNTOUCHED: Fates = { ended: [] };

export const fates = /* @__PURE__ */ defineTable<Fates>('combat/volleyFates');

/** A row outlasts its last shot by the rest of the tick, so that the answers to that end can tell whose shot it was. */
export const volleys = /* @__PURE__ */ defineTable<Volley>('combat/volleys');

export function shotId(key: string, place: number): string {
  return `${key}.${place}`;
}

export function splitId(id: string): [key: string, place: number] {
  const dot = id.lastIndexOf('.');
  return [id.slice(0, Math.max(0, dot)), Number(id.slice(dot + 1))];
}

export function volleyOf(snapshot: Snapshot, id: string): Volley | undefined {
  return snapshot.row(volleys, splitId(id)[0]);
}

/** Where one of a volley's shots is before the move of `tick`. */
export function positionOf(volley: Volley, place: number, tick: number, { dimensions, tickRate }: Snapshot): Vec {
  const seconds = Math.max(0, tick - volley.since) / tickRate;
  const position: number[] = [];
  for (let at = place * dimensions; position.length < dimensions; at++)
    position.push(volley.positions[at]! + volley.velocities[at]! * seconds);
  return position as unknown as Vec;
}

export function velocityOf({ velocities }: Volley, place: number, { dimensions }: Snapshot): Vec {
  return velocities.slice(place * dimensions, (place + 1) * dimensions) as unknown as Vec;
}

/** The places of the shots that are still in flight. */
export function flying({ sources }: Volley, { ended }: Fates = UNTOUCHED): number[] {
  const places: number[] = [];
  let gone = 0;
  for (const place of ended) gone |= 1 << place;
  for (let place = 0; place < sources.length; place++) if (!(gone & (1 << place))) places.push(place);
  return places;
}

function placesInView(volley: Volley | undefined, { sees }: RowView): number[] {
  return volley?.sources.flatMap((source, place) => (sees(source) ? place : [])) ?? [];
}

/** A client that sees only some entities is sent the shots of those, which close ranks. */
export function volleyInView(volley: Volley, view: RowView): Volley | undefined {
  const places = placesInView(volley, view);
  if (places.length === 0) return undefined;
  const kept = <T>(column: readonly T[], width: number): T[] =>
    places.flatMap((place) => column.slice(place * width, (place + 1) * width));
  const { dimensions } = view.snapshot;
  const [positions, velocities] = [kept(volley.positions, dimensions), kept(volley.velocities, dimensions)];
  const target = volley.target && view.sees(volley.target) ? volley.target : undefined;
  return { ...volley, target, sources: kept(volley.sources, 1), positions, velocities };
}

export function fatesInView({ ended, passages = {} }: Fates, view: RowView): Fates | undefined {
  const places = placesInView(view.snapshot.row(volleys, view.key), view);
  if (places.length === 0) return undefined;
  return {
    ended: places.flatMap((place, now) => (ended.includes(place) ? now : [])),
    passages: Object.fromEntries(places.flatMap((place, now) => (passages[place] ? [[now, passages[place]]] : []))),
  };
}

export function migrateVolleys(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(volleys).flatMap(([key, volley]) => {
    const projectile = patch.need('projectiles', volley.projectile);
    if (projectile === volley.projectile) return [];
    if (projectile !== undefined) return cmd.setRow(volleys, key, { ...volley, projectile });
    return [cmd.setRow(volleys, key, undefined), cmd.setRow(fates, key, undefined)];
  });
}

function notASnapshot(value: unknown): never {
  throw mustBe(value, 'a snapshot', 'Pass world.snapshot.');
}

/** The shots of one projectile that are in flight, as columns. */
export interface Swarm {
  readonly count: number;
  /** As in their events. They are made when first read. */
  readonly ids: readonly string[];
  /** Shot `i` is at `i * dimensions`, a number for each axis. */
  readonly positions: Float64Array;
  /** In units a second, laid out as `positions` are. */
  readonly velocities: Float64Array;
}

/**
 * The shots of a projectile that has `swarm: true`, as they are at the end of the snapshot's tick, for drawing. The
 * arrays are the caller's own. A shot's place in them changes from tick to tick.
 *
 * @example
 * const { count, positions } = swarm(world.snapshot, spark);
 * for (let i = 0; i < count; i++) drawSpark(positions[2 * i], positions[2 * i + 1]);
 */
export function swarm(snapshot: Snapshot, projectile: ProjectileDefinition | string): Swarm {
  if (typeof snapshot?.rows !== 'function') parseArgument('swarm', 'snapshot', notASnapshot, snapshot);
  const name = parseArgument('swarm', 'projectile', named, projectile);
  const { dimensions, tick, tickRate } = snapshot;
  const rows = snapshot
    .rows(volleys)
    .filter(([, volley]) => volley.projectile === name)
    .map(([key, volley]) => ({ key, volley, places: flying(volley, snapshot.row(fates, key)) }));
  const count = rows.reduce((sum, { places }) => sum + places.length, 0);
  const positions = new Float64Array(count * dimensions);
  const velocities = new Float64Array(count * dimensions);
  let to = 0;
  for (const { volley, places } of rows) {
    const seconds = Math.max(0, tick + 1 - volley.since) / tickRate;
    for (const place of places) {
      for (let from = place * dimensions; from < (place + 1) * dimensions; from++, to++) {
        velocities[to] = volley.velocities[from]!;
        positions[to] = volley.positions[from]! + velocities[to]! * seconds;
      }
    }
  }
  let ids: string[] | undefined;
  return {
    count,
    positions,
    velocities,
    get ids() {
      return (ids ??= rows.flatMap(({ key, places }) => places.map((place) => shotId(key, place))));
    },
  };
}
