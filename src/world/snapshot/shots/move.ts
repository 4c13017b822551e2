/** One move of one shot. It is kept in shared buffers, so that a shot that is near nothing allocates nothing. */
import { normalize, scratch } from '../../../geometry/arithmetic';
import { Pose } from '../../../geometry/pose';
import { Contact } from '../../../geometry/queries/contact';
import { sweep } from '../../../geometry/queries/sweep';
import { boundsOf, type Collider } from '../../../geometry/shapes';
import type { EntityRecord, QueryCache } from '../../kernel';
import { isOneWay } from '../../model';

export const pose = /* @__PURE__ */ new Pose();
const otherPose = /* @__PURE__ */ new Pose();
export const contact = /* @__PURE__ */ new Contact();
export const min = /* @__PURE__ */ scratch();
export const max = /* @__PURE__ */ scratch();
/** The whole of the move, and its direction. */
export const way = /* @__PURE__ */ scratch();
export const heading = /* @__PURE__ */ scratch();

/** With `pose` and `way` set, turns the pose and makes `min` and `max` hold the whole move. */
export function aim(collider: Collider): void {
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
export function setHeading(dimensions: number): number {
  for (let axis = 0; axis < dimensions; axis++) heading[axis] = way[axis]!;
  return normalize(heading, dimensions);
}

export function meets(
  { id, alive, traits }: EntityRecord,
  mask: readonly string[] | undefined,
  source?: string,
): boolean {
  return alive && id !== source && !isOneWay(traits) && (!mask || mask.includes(traits.layer));
}

export function sweepTo(cache: QueryCache, collider: Collider, slot: number): number {
  const other = cache.colliders[slot]!;
  return other.shape ? sweep(collider, pose, way, other, cache.poseOf(slot, otherPose), contact) : Infinity;
}
