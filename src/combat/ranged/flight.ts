/** The geometry of one tick of flight. */
import { ray, vec, type Vec } from '../../geometry';
import type { Entity, Snapshot } from '../../world';
import { across, towards } from '../directions';
import { timeScaleOf } from '../values';
import type { Projectile } from './projectile';

/** It goes this far into a wall, so that rounding cannot leave it short of one that can be hurt. */
const BITE = 1e-6;

/** Turns one unit vector towards another, by no more than an angle. */
function turn(heading: Vec, wanted: Vec, radians: number): Vec {
  const [cosine, sine] = vec.fromAngle(Math.min(radians, Math.PI));
  if (vec.dot(heading, wanted) >= cosine) return wanted;
  let side = across(wanted, heading);
  if (vec.length(side) < 1e-9) {
    // Its target is dead astern, so any side will do: that of the axis it is least along.
    const sizes = heading.map(Math.abs);
    const axis = sizes.indexOf(Math.min(...sizes));
    side = across(heading.map((_, i) => Number(i === axis)) as unknown as Vec, heading);
  }
  return vec.add(vec.scale(heading, cosine), vec.scale(vec.normalize(side), sine));
}

/** What homing and gravity make of a projectile's velocity for its next move. */
export function steer(snapshot: Snapshot, flier: Body, definition: Projectile, target: string | undefined): Vec {
  const { homing = 0, gravityScale = 0 } = definition;
  const seconds = flier.timeScale / snapshot.tickRate;
  const quarry = homing > 0 ? snapshot.get(target) : undefined;
  const wanted = quarry?.alive && towards(flier.position, quarry.position);
  let { velocity } = flier;
  if (wanted) {
    const heading = turn(vec.normalize(velocity), wanted, (homing * seconds * Math.PI) / 180);
    velocity = vec.scale(heading, vec.length(velocity));
  }
  const { gravity } = snapshot;
  return gravity && gravityScale > 0 ? vec.add(velocity, vec.scale(gravity, gravityScale * seconds)) : velocity;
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

/** Where a static solid would stop a projectile in its next move, if one would. */
export function wallAhead(
  snapshot: Snapshot,
  flier: Body,
  { shape, mask }: Projectile,
  source: string,
): Vec | undefined {
  const { position, velocity } = flier;
  const speed = vec.length(velocity);
  if (speed === 0) return undefined;
  // A slow may wear off before the move, so it never looks less than a full step ahead.
  const maxDistance = (speed * Math.max(1, flier.timeScale) * Math.max(1, flier.pace)) / snapshot.tickRate;
  const path = ray(position, velocity);
  const exclude = [source];
  for (;;) {
    const hit = snapshot.shapeCast(shape, path, { maxDistance, mask, exclude, facing: velocity });
    if (!hit || hit.body === 'static') return hit && vec.add(position, vec.scale(path.direction, hit.distance + BITE));
    exclude.push(hit.entity);
  }
}
