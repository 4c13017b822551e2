/** The geometry of one tick of flight. */
import { ray, vec, type Vec } from '../../geometry';
import type { Entity, Snapshot } from '../../world';
import { across, axisOf, towards } from '../directions';
import { timeScaleOf } from '../values';
import type { Loaded } from './loadout';

/** It goes this far into a wall, so that rounding cannot leave it short of one that can be hurt. */
const BITE = 1e-6;

/** Turns one unit vector towards another, by no more than the angle with this cosine and sine. */
function turn(heading: Vec, wanted: Vec, [cosine, sine]: Vec<2>): Vec {
  if (vec.dot(heading, wanted) >= cosine) return wanted;
  let side = across(wanted, heading);
  if (vec.length(side) < 1e-9) {
    // Its target is dead astern, so any side will do: that of the axis it is least along.
    const sizes = heading.map(Math.abs);
    const axis = sizes.indexOf(Math.min(...sizes));
    side = across(axisOf(heading, axis), heading);
  }
  return vec.add(vec.scale(heading, cosine), vec.scale(vec.normalize(side), sine));
}

/** Whether a projectile falls, or homes on a target. */
export function steers(
  { gravity }: Snapshot,
  { homing, gravityScale }: Pick<Loaded, 'homing' | 'gravityScale'>,
  hasTarget: boolean,
): boolean {
  return (!!homing && hasTarget) || (!!gravity && !!gravityScale);
}

/** What homing and gravity make of the velocity of any such projectile for its next move. */
export function steering(
  snapshot: Snapshot,
  { homing = 0, gravityScale = 0 }: Loaded,
  target: string | undefined,
  timeScale: number,
): (position: Vec, velocity: Vec) => Vec {
  const seconds = timeScale / snapshot.tickRate;
  const quarry = homing > 0 ? snapshot.get(target) : undefined;
  const most = quarry?.alive && vec.fromAngle(Math.min((homing * seconds * Math.PI) / 180, Math.PI));
  const { gravity } = snapshot;
  const fall = gravity && gravityScale > 0 && vec.scale(gravity, gravityScale * seconds);
  return (position, velocity) => {
    const wanted = most && towards(position, quarry.position);
    if (wanted) velocity = vec.scale(turn(vec.normalize(velocity), wanted, most), vec.length(velocity));
    return fall ? vec.add(velocity, fall) : velocity;
  };
}

export function steer(snapshot: Snapshot, flier: Body, definition: Loaded, target: string | undefined): Vec {
  return steering(snapshot, definition, target, flier.timeScale)(flier.position, flier.velocity);
}

/** A projectile as it is, or is about to be spawned. */
export interface Body extends Pick<Entity, 'position' | 'velocity'> {
  /** With its modifiers'. */
  readonly timeScale: number;
  /** What its modifiers multiply its movement by, besides. */
  readonly pace: number;
}

export function bodyOf(entity: Entity): Body {
  const pace = Object.values(entity.modifiers).reduce((product, { speed = 1 }) => product * speed, 1);
  return { position: entity.position, velocity: entity.velocity, timeScale: timeScaleOf(entity), pace };
}

/** What a static solid does to a shot's move. */
export interface Obstacle {
  /** Where it stops, if it does. */
  readonly wall?: Vec;
  /** The layers of the solids that it starts against, and might reach through. */
  readonly touching?: readonly string[];
}

const CLEAR: Obstacle = {};

/** Looks `maxDistance` along `way`, from where a projectile is. */
export function obstacleOn(
  snapshot: Snapshot,
  { shape, mask }: Loaded,
  source: string,
  { position, way, maxDistance }: { readonly position: Vec; readonly way: Vec; readonly maxDistance: number },
): Obstacle {
  if (vec.length(way) === 0) return CLEAR;
  const path = ray(position, way);
  const exclude = [source];
  // Most shots are near no wall, and the plain cast is the quicker.
  const first = snapshot.shapeCast(shape, path, { mask, exclude, facing: way, maxDistance, statics: true });
  if (!first) return CLEAR;
  const hit = snapshot.shapeCast(shape, path, {
    mask,
    exclude,
    facing: way,
    maxDistance,
    statics: true,
    blocking: true,
  });
  const touched = first.distance > 0 ? [] : snapshot.overlap(shape, position, { mask, exclude, facing: way });
  const solids = touched.map((id) => snapshot.get(id)!);
  const layers = new Set(solids.filter(({ body, oneWay }) => body === 'static' && !oneWay).map(({ layer }) => layer));
  return {
    wall: hit && vec.add(position, vec.scale(path.direction, hit.distance + BITE)),
    touching: layers.size > 0 ? [...layers] : undefined,
  };
}

/** How far it looks ahead after a move. A slow may wear off before the next, so never less than a full step. */
export function reachOf({ timeScale, pace }: Body, velocity: Vec, tickRate: number): number {
  return (vec.length(velocity) * Math.max(1, timeScale) * Math.max(1, pace)) / tickRate;
}

/** How far and which way it will really go on the coming move, at this velocity. */
export function travelOf(entity: Entity, velocity: Vec, tickRate: number): Vec {
  const { timeScale, pace } = bodyOf(entity);
  let whole = vec.scale(velocity, pace);
  for (const { push } of Object.values(entity.modifiers)) if (push) whole = vec.add(whole, push);
  return vec.scale(whole, timeScale / tickRate);
}
