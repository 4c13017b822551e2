/** Where a ray meets one collider. */
import { addScaled, copy, dot, magnitudeOf, scale, scratch, setAxis } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Pose } from '../pose';
import { BOX, PLANE, type Collider } from '../shapes';
import { toleranceFor } from '../shapes/collider';
import { Crossings } from '../shapes/crossings';
import { PARALLEL } from '../shapes/span';
import type { Numbers } from '../vector';
import type { Contact } from './pair';

const crossings = /* @__PURE__ */ new Crossings();
const sideways = /* @__PURE__ */ scratch();
const point = /* @__PURE__ */ scratch();
const normal = /* @__PURE__ */ scratch();
const approachNormal = /* @__PURE__ */ scratch();

/** Fills {@link crossings} for the line from `origin` along the unit `direction`. */
function findCrossings(collider: Collider, pose: Pose, origin: Numbers, direction: Numbers): void {
  const { start, heading, span } = crossings;
  const { dimensions } = collider.space;
  let magnitude = 0;
  for (let i = 0; i < dimensions; i++) {
    start[i] = point[i] = origin[i]! - pose.position[i]!;
    heading[i] = sideways[i] = direction[i]!;
    magnitude = Math.max(magnitude, Math.abs(pose.position[i]!));
  }
  span.tolerance = toleranceFor(collider, magnitude + magnitudeOf(start, dimensions));
  if (pose.turned) {
    pose.toLocal(point, start, dimensions);
    pose.toLocal(sideways, heading, dimensions);
  }
  crossings.count = 0;
  span.reset();
  collider.form.cross(collider, crossings);
}

/** The signed distance to the surface from the place `along` the line of the last crossings. */
function gapAt(collider: Collider, along: number, outNormal: Doubles): number {
  addScaled(point, crossings.start, crossings.heading, along, collider.space.dimensions);
  return collider.form.distance(collider, point, 1, outNormal);
}

/** Where a line that starts inside leaves the whole shape, across any seams between its stretches. */
function findExit(): number {
  const { enters, leaves, count, span } = crossings;
  let exit = 0;
  for (let previous = -1; exit > previous;) {
    previous = exit;
    for (let k = 0; k < count; k++) if (enters[k]! <= exit + span.tolerance) exit = Math.max(exit, leaves[k]!);
  }
  return exit;
}

/** Sets `normal` to the surface's where the line enters (`side` −1) or leaves (1), on the side that faces the line. */
function findNormal(collider: Collider, distance: number, side: number): void {
  const { heading, span } = crossings;
  const { dimensions } = collider.space;
  if (collider.form === BOX) {
    const axis = side < 0 ? span.enterAxis : span.leaveAxis;
    return setAxis(normal, axis, -Math.sign(heading[axis]!));
  }
  if (collider.reach === 0) return scale(normal, heading, -1, dimensions);
  gapAt(collider, distance, normal);
  if (collider.radius === 0 && dot(normal, heading, dimensions) * side < 1) {
    // On an edge that is not met head on, the normal is anyone's guess. From just outside, it is that of the side met.
    gapAt(collider, distance + side * 100 * span.tolerance, approachNormal);
    if (dot(normal, approachNormal, dimensions) < 1 - 1e-6) copy(normal, approachNormal, dimensions);
  }
  scale(normal, normal, -side, dimensions);
}

/** A ray meets a plane's surface from either side, and one that lies in the surface meets it at once. */
function castAtPlane(plane: Collider): number {
  const { dimensions } = plane.space;
  const gap = gapAt(plane, 0, normal);
  const rate = dot(crossings.heading, normal, dimensions);
  const isOnSurface = Math.abs(gap) <= crossings.span.tolerance;
  if (isOnSurface ? rate > PARALLEL : gap < 0) scale(normal, normal, -1, dimensions);
  return isOnSurface ? 0 : Math.abs(rate) < PARALLEL || gap * rate > 0 ? Infinity : -gap / rate;
}

/**
 * Returns the distance along a unit `direction` to a collider, or Infinity if that is past `maxDistance`. On a hit,
 * `out` has the point and the surface's normal, which faces the ray.
 *
 * @param solid - What a ray that starts inside, or on the surface, does. If true it hits at 0, with a normal straight
 *   back along it unless it is just entering. If false it hits where it leaves.
 */
export function castRay(
  collider: Collider,
  pose: Pose,
  origin: Numbers,
  direction: Numbers,
  maxDistance: number,
  solid: boolean,
  out: Contact,
): number {
  findCrossings(collider, pose, origin, direction);
  const { dimensions } = collider.space;
  const { tolerance } = crossings.span;
  let distance = Infinity;
  if (collider.form === PLANE) distance = castAtPlane(collider);
  else if (collider.triangles) distance = collider.triangles.cast(crossings, maxDistance, normal);
  else {
    for (let k = 0; k < crossings.count; k++) distance = Math.min(distance, crossings.enters[k]!);
    if (distance === Infinity || distance > maxDistance + tolerance) return Infinity;
    if (distance > tolerance) findNormal(collider, distance, -1);
    else if (!solid) findNormal(collider, (distance = findExit()), 1);
    else {
      if (distance < -tolerance) scale(normal, crossings.heading, -1, dimensions);
      else findNormal(collider, distance, -1);
      distance = 0;
    }
  }
  if (distance === Infinity || distance > maxDistance + tolerance) return Infinity;
  distance = Math.min(distance, maxDistance);
  pose.toWorld(normal, out.normal, dimensions);
  for (let i = 0; i < dimensions; i++) out.point[i] = origin[i]! + direction[i]! * distance;
  return (out.distance = distance);
}

/**
 * Whether a collider is in the way of the segment that runs for `length` along a unit `direction`.
 *
 * Even a graze blocks, so nothing is seen between two tiles that share an edge or a corner. Contact at the ends
 * alone does not, nor does running along the surface when both ends are on it, as for two points on one floor.
 */
export function blocksSight(
  collider: Collider,
  pose: Pose,
  origin: Numbers,
  direction: Numbers,
  length: number,
): boolean {
  findCrossings(collider, pose, origin, direction);
  if (collider.triangles) return collider.triangles.parts(crossings, length);
  const { enters, leaves, count } = crossings;
  const { tolerance } = crossings.span;
  // At a shallow angle, an end that rounding has put just under the surface stays there for far longer than that.
  const margin = Math.min(1000 * tolerance, length / 4);
  let isGrazed = false;
  for (let k = 0; k < count; k++) {
    const enter = Math.max(enters[k]!, 0);
    const leave = Math.min(leaves[k]!, length);
    if (enter >= length - tolerance || leave <= tolerance) continue;
    if (gapAt(collider, (enter + leave) / 2, normal) < -tolerance) return true;
    isGrazed ||= enter < length - margin && leave > margin;
  }
  return isGrazed && (gapAt(collider, 0, normal) > tolerance || gapAt(collider, length, normal) > tolerance);
}
