/** What the nodes that move share: giving a standing order, and telling how it is going. */
import { vec, type Vec } from '../../geometry';
import { finite, flag, list, mustBe, nonNegative, optional, positive, type Fields, type Parser } from '../../parsers';
import { cmd, ifPossible, type MoveOptions } from '../../world';
import type { Place } from '../context';
import { IDLE, type Moving, type Progress } from '../progress';
import { isSamePlace, type Turn } from '../turn';

export interface TravelOptions extends Omit<MoveOptions, 'within'> {
  /** It is blocked, and fails, if in this many seconds it covers less than a tenth of what it should. Default: 1. */
  readonly patience?: number;
}

export function travelFields(): Fields<TravelOptions> {
  return { speed: optional(nonNegative), face: optional(flag), patience: optional(positive) };
}

export const point: Parser<Vec> = (value, reading) => {
  if (!Array.isArray(value) || value.length < 2 || value.length > 4) throw mustBe(value, 'a point, such as [10, 0]');
  if (value.length !== (reading.dimensions || value.length))
    throw mustBe(value, `a point of ${reading.dimensions} numbers, one for each of the world's dimensions`);
  return list(finite)(value, reading) as Vec;
};

export const place: Parser<Place> = (value, reading) => {
  if (value === null || value === undefined || typeof value === 'string') return value;
  if (!Array.isArray(value)) throw mustBe(value, "a point or an entity's id");
  return point(value, reading);
};

const LEAST_HEADWAY = 0.1;
/** As the world's own, so that a step never orders a move that is already over. */
const ARRIVAL_TOLERANCE = 1e-6;

/** A point at the height of another. */
function flatten({ world }: Turn, point: Vec, from: Vec): Vec {
  const down = vec.normalize(world.gravity!);
  return vec.subtract(point, vec.scale(down, vec.dot(vec.subtract(point, from), down)));
}

/** Whether gravity acts on it. Its orders then ignore height. */
export function falls({ world, entity }: Turn): boolean {
  return !!world.gravity && entity.gravityScale !== 0 && entity.body === 'dynamic';
}

/** A point as an order sees it: for one who falls, at the height of `from`. */
export function level(turn: Turn, point: Vec, from: Vec): Vec {
  return falls(turn) ? flatten(turn, point, from) : point;
}

export function distanceLeft(turn: Turn, from: Vec, to: Vec): number {
  return vec.distance(from, level(turn, to, from));
}

/** From one point to another. For a character, which walks and turns only on the level, it has no height. */
export function wayBetween(turn: Turn, from: Vec, to: Vec): Vec {
  return vec.subtract(turn.entity.character ? flatten(turn, to, from) : to, from);
}

/** Whether it is as near to a place that exists as `within` asks. */
export function isWithin(turn: Turn, place: Vec | string, within: number): boolean {
  return turn.snapshot.range(turn.id, place) <= within + ARRIVAL_TOLERANCE;
}

/** How fast it should be going, slows and stuns included. */
function speedOf({ entity: { speed, timeScale, modifiers } }: Turn, options: TravelOptions): number {
  let actual = (options.speed ?? speed ?? 0) * timeScale;
  for (const key in modifiers) actual *= (modifiers[key]!.speed ?? 1) * (modifiers[key]!.timeScale ?? 1);
  // It is NaN if it overflowed before a 0. A save can hold neither that nor Infinity.
  return Math.min(actual, Number.MAX_VALUE) || 0;
}

type Watch = Pick<Moving, 'from' | 'checkAt' | 'speed'>;

export function watchFromHere(turn: Turn, options: TravelOptions): Watch {
  return { from: turn.position, checkAt: turn.after(options.patience ?? 1), speed: speedOf(turn, options) };
}

/** Gives an order. With `watch` it goes on judging its headway from there, so that new orders never hide a block. */
export function setOff(turn: Turn, to: Vec | string, options: TravelOptions, within?: number, watch?: Watch): Moving {
  const { from, checkAt, speed } = watch ?? watchFromHere(turn, options);
  const order = cmd.moveTo(turn.id, to, { speed: options.speed, face: options.face, within });
  const hasSpeed = (options.speed ?? turn.entity.speed) !== undefined;
  if (!hasSpeed) turn.lacksSpeed ??= turn.id;
  turn.commands.push(hasSpeed ? ifPossible(order) : order);
  return { node: 'move', to, since: turn.tick, from, checkAt, speed };
}

/** One that stands still for good would never arrive. One with no speed at all gets a warning instead. */
export function isImmobile(turn: Turn, options: TravelOptions): boolean {
  return (options.speed ?? turn.entity.speed) === 0;
}

/** Whether a leash is walking it home, so that a move to anywhere else must wait. */
export function isLeashed({ entity: { modifiers, speed, home } }: Turn, goal?: Place): boolean {
  // A game may have an `evading` modifier of its own, such as a dodge. The leash's is known by its tags.
  const tags = modifiers['evading']?.tags;
  return !!tags && !!speed && tags.includes('evading') && tags.includes('immune:taunt') && !isSamePlace(goal, home);
}

/** The progress of a move that waits to start. */
export function waiting(saved: Progress | undefined): Progress {
  return saved?.node === 'idle' ? saved : IDLE;
}

/**
 * How an order is going. One that was rejected or replaced has failed. One that is blocked is still in force.
 * @param aim - The fixed point that it must get nearer to. With none, any movement is headway.
 */
export function follow(
  turn: Turn,
  progress: Moving,
  options: TravelOptions,
  aim?: Vec,
): Moving | 'arrived' | 'blocked' | 'failed' {
  if (turn.member.arrivedOn === turn.tick) return 'arrived';
  if (!isSamePlace(turn.entity.destination, progress.to)) return 'failed';
  if (!isImmobile(turn, options)) {
    // Being slowed or held is not being blocked.
    if (speedOf(turn, options) !== progress.speed) return { ...progress, ...watchFromHere(turn, options) };
    if (progress.speed === 0 || !turn.isDue(progress.checkAt)) return progress;
    const { from, speed } = progress;
    const { position, snapshot } = turn;
    // Under gravity an order ignores height, so the distance to its point says little.
    const moved = turn.entity.character ? vec.length(wayBetween(turn, from, position)) : vec.distance(from, position);
    const headway = aim && !snapshot.gravity ? vec.distance(from, aim) - vec.distance(position, aim) : moved;
    if (headway >= LEAST_HEADWAY * speed * (options.patience ?? 1))
      return { ...progress, ...watchFromHere(turn, options) };
    return 'blocked';
  }
  return giveUp(turn, progress);
}

export function giveUp(turn: Turn, progress: Moving): 'failed' {
  turn.stop(progress);
  return 'failed';
}

/** Turns towards a point, unless it stands on it or faces it already. */
export function turnTowards(turn: Turn, target: Vec): void {
  const { position, facing } = turn.self;
  const direction = vec.normalize(wayBetween(turn, position, target));
  if (vec.dot(direction, facing) < 1 - 1e-12 && vec.length(direction) > 0)
    turn.commands.push(ifPossible(cmd.face(turn.id, direction)));
}
