/**
 * What the snapshot keeps of swarms. Shots that were launched alike on one tick share a row, a volley, which has a
 * column for whatever differs. A straight shot's place follows from the tick, so its flight costs no writes.
 */
import type { Vec } from '../../geometry';
import { named, parseArgument } from '../../parsers';
import { cmd, defineTable, type Command, type Patch, type Snapshot } from '../../world';
import type { LaunchValues, Projectile } from './projectile';

/** Whom a shot has passed through. */
export interface Passage {
  readonly targets: readonly string[];
  /** How many of them used up its `pierce`. */
  readonly struck: number;
}

export interface Volley {
  readonly projectile: string;
  readonly faction?: string;
  /** Whom they home on. */
  readonly target?: string;
  readonly values?: LaunchValues;
  /** `positions` are where the shots are before this tick's move. */
  readonly since: number;
  /** The tick on which they expire, before its move. */
  readonly until: number;
  /** How many shots it has had. */
  readonly launched: number;
  /** A shot's id is the row's key, a dot and its number. */
  readonly numbers: readonly number[];
  readonly sources: readonly string[];
  /** These two have a number for each axis of each shot. */
  readonly positions: readonly number[];
  readonly velocities: readonly number[];
  /** By a shot's number. */
  readonly passages?: Readonly<Record<number, Passage>>;
}

/** A row outlasts its last shot by the rest of the tick, so that the answers to that end can tell whose shot it was. */
export const volleys = /* @__PURE__ */ defineTable<Volley>('combat/volleys');

export function shotId(key: string, number: number): string {
  return `${key}.${number}`;
}

export function splitId(id: string): [key: string, number: number] {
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

/** A volley without the shots at some places, which are in ascending order. */
export function without(volley: Volley, places: readonly number[], dimensions: number): Volley {
  const rest = <T>(column: readonly T[], width: number): T[] => {
    const kept = [...column];
    for (let i = places.length - 1; i >= 0; i--) kept.splice(places[i]! * width, width);
    return kept;
  };
  const passages: Record<number, Passage> | undefined = volley.passages && { ...volley.passages };
  if (passages) for (const place of places) delete passages[volley.numbers[place]!];
  return {
    ...volley,
    numbers: rest(volley.numbers, 1),
    sources: rest(volley.sources, 1),
    positions: rest(volley.positions, dimensions),
    velocities: rest(volley.velocities, dimensions),
    passages,
  };
}

export function migrateVolleys(snapshot: Snapshot, patch: Patch): Command[] {
  return snapshot.rows(volleys).flatMap(([key, volley]) => {
    const projectile = patch.need('projectiles', volley.projectile);
    if (projectile === volley.projectile) return [];
    return cmd.setRow(volleys, key, projectile === undefined ? undefined : { ...volley, projectile });
  });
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
export function swarm(snapshot: Snapshot, projectile: Projectile | string): Swarm {
  const name = parseArgument('swarm', 'projectile', named, projectile);
  const { dimensions, tick, tickRate } = snapshot;
  const rows = snapshot.rows(volleys).filter(([, volley]) => volley.projectile === name);
  const count = rows.reduce((sum, [, { numbers }]) => sum + numbers.length, 0);
  const positions = new Float64Array(count * dimensions);
  const velocities = new Float64Array(count * dimensions);
  let at = 0;
  for (const [, volley] of rows) {
    const seconds = Math.max(0, tick + 1 - volley.since) / tickRate;
    for (let i = 0; i < volley.positions.length; i++, at++) {
      velocities[at] = volley.velocities[i]!;
      positions[at] = volley.positions[i]! + velocities[at]! * seconds;
    }
  }
  let ids: string[] | undefined;
  return {
    count,
    positions,
    velocities,
    get ids() {
      return (ids ??= rows.flatMap(([key, { numbers }]) => numbers.map((number) => shotId(key, number))));
    },
  };
}
