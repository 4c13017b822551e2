import { vec, type Vec } from '../geometry';
import type { Snapshot } from '../world';

/** The unit vector from one point to another, unless they coincide. */
export function towards(from: Vec, to: Vec | undefined): Vec | undefined {
  return to && vec.distance(from, to) > 0 ? vec.normalize(vec.subtract(to, from)) : undefined;
}

/** The part of `v` that is square to a unit vector. */
export function across(v: Vec, unit: Vec): Vec {
  return vec.subtract(v, vec.scale(unit, vec.dot(v, unit)));
}

/** The unit vector against gravity, or the world's `up` if it has none. */
export function upOf({ gravity, up }: Snapshot): Vec {
  return gravity && vec.length(gravity) > 0 ? vec.normalize(vec.scale(gravity, -1)) : up;
}

/** The unit vector along one axis, with as many parts as `like`. */
export function axisOf(like: Vec, axis: number): Vec {
  return like.map((_, i) => Number(i === axis)) as unknown as Vec;
}
