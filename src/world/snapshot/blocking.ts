/**
 * Tells what would stop a moving shape from what it only leaves or slides along. Along a line, the depth of two convex
 * shapes rises and then falls. So a body blocks exactly if the depth rises just after they first touch.
 */
import { Pose } from '../../geometry/pose';
import { Contact, separation } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import type { Ray } from '../../geometry/ray';
import type { Collider } from '../../geometry/shapes';
import { readVec, type Vec } from '../../geometry/vector';
import * as vec from '../../geometry/vec';
import type { QueryCache } from '../kernel';

/** Shares of the shape's reach. It looks a short way on for a corner that it clips, and further for a shallow angle. */
const PROBES = [1e-4, 1];
const ROUNDING = 1e-7;

const pose = new Pose();
const otherPose = new Pose();
const contact = new Contact();

/** @param touched - The slots that the shape touches where it starts. */
export function blockingTest(
  cache: QueryCache,
  collider: Collider,
  { origin, direction }: Ray,
  facing: Vec | undefined,
  touched: readonly number[],
): (slot: number) => boolean {
  const at = (point: Vec): Pose => pose.set(point, facing, cache.space);
  const onFrom = (start: Vec, distance: number): Vec => vec.add(start, vec.scale(direction, distance));
  const depthAt = (point: Vec, slot: number): number =>
    -separation(collider, at(point), cache.colliders[slot]!, cache.poseOf(slot, otherPose), contact);
  const reach = collider.reach || 1;

  function digsIn(start: Vec, slot: number): boolean {
    const other = cache.colliders[slot]!;
    const centre = readVec(cache.poseOf(slot, otherPose).position, 0, cache.dimensions);
    const length = vec.distance(start, centre) + reach + other.reach;
    const fraction = sweep(collider, at(start), vec.scale(direction, length), other, otherPose, contact);
    if (fraction === Infinity) return false;
    const first = onFrom(start, fraction * length);
    const depth = Math.max(0, depthAt(first, slot));
    return PROBES.some((probe) => depthAt(onFrom(first, probe * reach), slot) > depth + ROUNDING * reach);
  }

  // One that is sunk in a row of tiles meets the side of the next. Lifted out of those that it slides in, it does not.
  let lifted = origin;
  for (const slot of touched.filter((other) => !digsIn(origin, other))) {
    const depth = depthAt(lifted, slot);
    const inward = readVec(contact.normal, 0, cache.dimensions);
    const sideways = vec.subtract(inward, vec.scale(direction, vec.dot(inward, direction)));
    if (depth > 0) lifted = vec.subtract(lifted, vec.scale(sideways, depth));
  }
  return (slot) => digsIn(origin, slot) && (lifted === origin || digsIn(lifted, slot));
}
