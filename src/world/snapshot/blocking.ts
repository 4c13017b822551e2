/**
 * Tells what would stop a moving shape from what it only leaves or slides along. Along a line, the depth of two convex
 * shapes rises and then falls. So a body blocks exactly if the depth rises just after they first touch. Each triangle
 * of a mesh is judged by itself.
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
): (slot: number, part: Collider) => boolean {
  const at = (point: Vec): Pose => pose.set(point, facing, cache.space);
  const onFrom = (start: Vec, distance: number): Vec => vec.add(start, vec.scale(direction, distance));
  const depthAt = (point: Vec, slot: number, part: Collider): number =>
    -separation(collider, at(point), part, cache.poseOf(slot, otherPose), contact);
  const reach = collider.reach || 1;

  function digsIn(start: Vec, slot: number, other: Collider): boolean {
    const centre = readVec(cache.poseOf(slot, otherPose).position, 0, cache.dimensions);
    const length = vec.distance(start, centre) + reach + other.reach;
    const fraction = sweep(collider, at(start), vec.scale(direction, length), other, otherPose, contact);
    if (fraction === Infinity) return false;
    const first = onFrom(start, fraction * length);
    const depth = Math.max(0, depthAt(first, slot, other));
    return PROBES.some((probe) => depthAt(onFrom(first, probe * reach), slot, other) > depth + ROUNDING * reach);
  }

  // One that is sunk in a row of tiles meets the side of the next. Lifted out of those that it slides in, it does not.
  let lifted = origin;
  const touchedParts = touched.flatMap((slot) => {
    const body = cache.colliders[slot]!;
    if (!body.triangles) return { slot, part: body };
    const triangles: Collider[] = [];
    const centre = readVec(cache.poseOf(slot, otherPose).position, 0, 3);
    body.triangles.near(vec.subtract(origin, centre), [reach, reach, reach], triangles);
    // The deepest comes first, since a face that holds the shape up also lifts it off its neighbours' edges.
    const depths = triangles.map((part) => ({ slot, part, depth: depthAt(origin, slot, part) }));
    return depths.filter(({ depth }) => depth > 0).sort((a, b) => b.depth - a.depth);
  });
  for (const { slot, part } of touchedParts.filter((other) => !digsIn(origin, other.slot, other.part))) {
    const depth = depthAt(lifted, slot, part);
    const inward = readVec(contact.normal, 0, cache.dimensions);
    const sideways = vec.subtract(inward, vec.scale(direction, vec.dot(inward, direction)));
    if (depth > 0) lifted = vec.subtract(lifted, vec.scale(sideways, depth));
  }
  return (slot, part) => digsIn(origin, slot, part) && (lifted === origin || digsIn(lifted, slot, part));
}
