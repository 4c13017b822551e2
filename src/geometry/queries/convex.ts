/** How the two convex colliders of a pair lie: closed forms where there are any, and otherwise GJK. */
import { addScaled, copy, dot, flatten, HUGE, normalize, scale, scratch, setAxis } from '../arithmetic';
import type { Doubles } from '../buffers';
import { BOX, PLANE, support, type Collider } from '../shapes';
import { coreDepth } from './epa';
import { coreDistance, lowestPoint, nearestSource, PRECISION, simplex } from './gjk';
import { Contact, type Pair } from './pair';

const local = /* @__PURE__ */ scratch();
const localNormal = /* @__PURE__ */ scratch();
const corner = /* @__PURE__ */ scratch();
const source = /* @__PURE__ */ scratch();
const lineStart = /* @__PURE__ */ scratch();
const lineEnd = /* @__PURE__ */ scratch();
const unwanted = /* @__PURE__ */ new Contact();

/** Whether a ball meets this in closed form, which holds even if it is concave. */
function isBallAgainst(ball: Collider, other: Collider): boolean {
  return ball.isBall && !other.wedge;
}

export function areUprightBoxes(pair: Pair, a: Collider, b: Collider): boolean {
  return a.form === BOX && b.form === BOX && !pair.poseA.turned && !pair.poseB.turned;
}

/**
 * How far from a core point of one shape, towards the other, the contact point lies: midway along what they share.
 * The other's surface is `toSurface` away, and its core another `otherRadius`.
 */
function contactAlong(radius: number, toSurface: number, otherRadius: number): number {
  const first = Math.max(-radius, toSurface);
  return (first + Math.min(radius, Math.max(first, toSurface + 2 * otherRadius))) / 2;
}

// In what follows, `order` is 1 if the first collider is the pair's a, and −1 if it is b.

/** From one collider's position to the other's surface. Leaves the other's outward normal in `localNormal`. */
export function centreDistance(pair: Pair, other: Collider, order: number): number {
  const pose = order > 0 ? pair.poseB : pair.poseA;
  pose.toLocal(pair.offset, local, pair.dimensions);
  if (order > 0) scale(local, local, -1, pair.dimensions);
  return other.form.distance(other, local, -order, localNormal);
}

function separateBall(pair: Pair, ball: Collider, other: Collider, order: number, { point, normal }: Contact): number {
  const { dimensions, offset } = pair;
  const toSurface = centreDistance(pair, other, order);
  (order > 0 ? pair.poseB : pair.poseA).toWorld(localNormal, normal, dimensions);
  const along = contactAlong(ball.radius, toSurface, other.radius);
  for (let i = 0; i < dimensions; i++) {
    point[i] = (order > 0 ? 0 : offset[i]!) - normal[i]! * along;
    normal[i]! *= -order;
  }
  return toSurface - ball.radius;
}

function separateBoxes(pair: Pair, a: Collider, b: Collider, { point, normal }: Contact): number {
  const { dimensions, offset } = pair;
  let widest = -Infinity;
  let axis = 0;
  for (let i = 0; i < dimensions; i++) {
    const between = offset[i]!;
    const gap = Math.abs(between) - (a.max[i]! + b.max[i]!);
    point[i] = (Math.max(a.min[i]!, between + b.min[i]!) + Math.min(a.max[i]!, between + b.max[i]!)) / 2;
    // A gap within the tolerance must not tilt the normal of boxes that are flush.
    normal[i] = gap > pair.tolerance ? Math.sign(between) * gap : 0;
    if (gap <= widest) continue;
    widest = gap;
    axis = i;
  }
  if (widest > pair.tolerance) return normalize(normal, dimensions);
  setAxis(normal, axis, offset[axis]! < 0 ? -1 : 1);
  return widest;
}

/** Writes a plane's normal in the world's axes, and returns how far along it the surface is. */
function placePlane(pair: Pair, plane: Collider, order: number, normal: Doubles): number {
  (order > 0 ? pair.poseA : pair.poseB).toWorld(plane.axis, normal, pair.dimensions);
  return plane.length + (order > 0 ? 0 : dot(pair.offset, normal, pair.dimensions));
}

function separatePlane(
  pair: Pair,
  plane: Collider,
  other: Collider,
  order: number,
  { point, normal }: Contact,
): number {
  const { dimensions } = pair;
  const level = placePlane(pair, plane, order, normal);
  support(other, order > 0 ? pair.poseB : pair.poseA, normal, -1, point);
  if (order > 0) addScaled(point, point, pair.offset, 1, dimensions);
  const toSurface = dot(point, normal, dimensions) - level;
  addScaled(point, point, normal, -contactAlong(other.radius, toSurface, 0), dimensions);
  scale(normal, normal, order, dimensions);
  return toSurface - other.radius;
}

/** Only planes that face each other squarely can be parted. Any others overlap to a depth of {@link HUGE}. */
function separatePlanes(pair: Pair, a: Collider, b: Collider, { point, normal }: Contact): number {
  const { dimensions } = pair;
  const levelA = placePlane(pair, a, 1, normal);
  const levelB = placePlane(pair, b, -1, local);
  const cos = flatten(local, normal, dimensions);
  const sin = normalize(local, dimensions);
  if (sin > PRECISION) {
    scale(point, normal, levelA, dimensions);
    addScaled(point, point, local, (levelB - cos * levelA) / sin, dimensions);
    return -HUGE;
  }
  scale(point, normal, cos > 0 ? Math.min(levelA, levelB) : (levelA - levelB) / 2, dimensions);
  return cos > 0 ? -HUGE : -levelA - levelB;
}

/** A search leaves rounding in its results. Where the normal is an axis, measuring along that axis removes it. */
function alignToAxis(pair: Pair, a: Collider, b: Collider, normal: Doubles, gap: number): number {
  for (let axis = 0; axis < pair.dimensions; axis++) {
    if (Math.abs(normal[axis]!) < 1 - 1e-10) continue;
    setAxis(local, axis, Math.sign(normal[axis]!));
    const aligned = lowestPoint(pair, a, b, local, corner, source);
    if (aligned < gap - 10 * PRECISION * (a.reach + b.reach)) break;
    copy(normal, local, pair.dimensions);
    return aligned;
  }
  return gap;
}

/** Where a triangle's own normal parts the two as well as any, it is taken, so that a mesh's inner edges do not show. */
function alignToFace(pair: Pair, a: Collider, b: Collider, normal: Doubles, gap: number): number {
  (b.isFlat ? pair.poseB : pair.poseA).toWorld((b.isFlat ? b : a).axis, local, 3);
  for (let side = 0; side < 2; side++) {
    const aligned = lowestPoint(pair, a, b, local, corner, source);
    if (aligned >= gap - 10 * PRECISION * (a.reach + b.reach)) {
      copy(normal, local, 3);
      return aligned;
    }
    for (let i = 0; i < 3; i++) local[i] = 0 - local[i]!;
  }
  return gap;
}

/** Whether a capsule meets this in closed form. */
function isCapsuleAgainst(capsule: Collider, other: Collider): boolean {
  return other.isFlat && capsule.radius > 0;
}

/** Writes one end of a capsule's core in the other collider's axes. */
function placeEnd(pair: Pair, capsule: Collider, order: number, sign: number, out: Doubles): void {
  scale(local, capsule.axis, sign, 3);
  capsule.form.support(capsule, local, corner);
  (order > 0 ? pair.poseA : pair.poseB).toWorld(corner, local, 3);
  addScaled(local, local, pair.offset, -order, 3);
  (order > 0 ? pair.poseB : pair.poseA).toLocal(local, out, 3);
}

function separateCapsule(pair: Pair, capsule: Collider, other: Collider, order: number, out: Contact): number {
  const { point, normal } = out;
  placeEnd(pair, capsule, order, -1, lineStart);
  placeEnd(pair, capsule, order, 1, lineEnd);
  const toSurface = other.form.lineDistance!(other, lineStart, lineEnd, local, localNormal);
  if (toSurface <= pair.tolerance) {
    return order > 0 ? separateCores(pair, capsule, other, out) : separateCores(pair, other, capsule, out);
  }
  const pose = order > 0 ? pair.poseB : pair.poseA;
  pose.toWorld(local, point, 3);
  pose.toWorld(localNormal, normal, 3);
  const along = contactAlong(capsule.radius, toSurface, 0);
  for (let i = 0; i < 3; i++) {
    point[i]! += (order > 0 ? pair.offset[i]! : 0) - normal[i]! * along;
    normal[i]! *= -order;
  }
  return toSurface - capsule.radius;
}

function separateCores(pair: Pair, a: Collider, b: Collider, { point, normal }: Contact): number {
  const { dimensions } = pair;
  let gap = coreDistance(pair, a, b, -1);
  nearestSource(pair, point);
  if (gap > 0) {
    copy(normal, simplex.nearest, dimensions);
    normalize(normal, dimensions);
  } else gap = coreDepth(pair, a, b, normal);
  gap = alignToAxis(pair, a, b, normal, gap);
  if (a.isFlat || b.isFlat) gap = alignToFace(pair, a, b, normal, gap);
  if (gap > 0) addScaled(point, point, normal, contactAlong(a.radius, gap - b.radius, b.radius), dimensions);
  return gap - (a.radius + b.radius);
}

/** Fills `out` and returns the signed distance. */
export function separate(pair: Pair, a: Collider, b: Collider, out: Contact): number {
  let distance: number;
  if (isBallAgainst(a, b)) distance = separateBall(pair, a, b, 1, out);
  else if (isBallAgainst(b, a)) distance = separateBall(pair, b, a, -1, out);
  else if (a.form === PLANE)
    distance = b.form === PLANE ? separatePlanes(pair, a, b, out) : separatePlane(pair, a, b, 1, out);
  else if (b.form === PLANE) distance = separatePlane(pair, b, a, -1, out);
  else if (isCapsuleAgainst(a, b)) distance = separateCapsule(pair, a, b, 1, out);
  else if (isCapsuleAgainst(b, a)) distance = separateCapsule(pair, b, a, -1, out);
  else distance = areUprightBoxes(pair, a, b) ? separateBoxes(pair, a, b, out) : separateCores(pair, a, b, out);
  return (out.distance = distance + 0);
}

/** Whether {@link separate} would be within the tolerance, for less work. */
export function meet(pair: Pair, a: Collider, b: Collider): boolean {
  const { tolerance } = pair;
  if (isBallAgainst(a, b)) return centreDistance(pair, b, 1) - a.radius <= tolerance;
  if (isBallAgainst(b, a)) return centreDistance(pair, a, -1) - b.radius <= tolerance;
  if (a.form === PLANE || b.form === PLANE || areUprightBoxes(pair, a, b) || isCapsuleAgainst(a, b))
    return separate(pair, a, b, unwanted) <= tolerance;
  const limit = a.radius + b.radius + tolerance;
  return coreDistance(pair, a, b, limit) <= limit;
}
