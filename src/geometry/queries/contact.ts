/**
 * How two posed colliders lie. Every pair of shapes is exact, turned or not, and shapes are closed: a gap within the
 * tolerance is a touch. Spheres, boxes and capsules give mirrored results in a mirror, except for exact ties.
 */
import { dot, HUGE, scratch } from '../arithmetic';
import type { Pose } from '../pose';
import { CONE, PLANE, support, type Collider } from '../shapes';
import type { Numbers } from '../vector';
import { isConcave, least, type Search } from './concave';
import { areUprightBoxes, centreDistance, meet, separate } from './convex';
import { coreDistance, PRECISION } from './gjk';
import { outermostPair, type Contact, type Pair } from './pair';

export { Contact, Pair } from './pair';

const direction = /* @__PURE__ */ scratch();
const furthest = /* @__PURE__ */ scratch();

const deepest: Search = { measure: separate, enough: -Infinity };

/** How far from touching, with no work spent on depth. */
const anyTouch: Search = {
  measure(pair, a, b, out) {
    const radius = a.radius + b.radius;
    const hasFormula = radius > 0 && (a.isFlat || b.isFlat);
    return (hasFormula ? separate(pair, a, b, out) : coreDistance(pair, a, b, -1) - radius) - pair.tolerance;
  },
  enough: 0,
  among: 'touching',
};

function needsParts(a: Collider, b: Collider): boolean {
  return !a.isBall && !b.isBall && a.form !== PLANE && b.form !== PLANE && (isConcave(a) || isConcave(b));
}

export function touches(a: Collider, poseA: Pose, b: Collider, poseB: Pose, pair = outermostPair): boolean {
  const { dimensions } = a.space;
  let squared = 0;
  let ahead = 0;
  let magnitude = 0;
  for (let i = 0; i < dimensions; i++) {
    const start = poseA.position[i]!;
    const between = poseB.position[i]! - start;
    squared += between * between;
    ahead += between * poseA.basis[i]!;
    magnitude += Math.abs(start);
  }
  const reach = a.reach + b.reach;
  // More than the tolerance can be, and cheaper to work out.
  const generous = reach + (reach + magnitude + 1e6) * 1e-14;
  if (squared > generous * generous) return false;
  if (a.isBall && b.isBall && squared <= reach * reach) return true;
  if (a.form === CONE && b.isBall) {
    // Most of what a field of view is asked about is well to one side of its edge, where a rough measure will do.
    const pastEdge = Math.sqrt(Math.max(0, squared - ahead * ahead)) * a.cos - ahead * a.sin;
    const roughness = generous - reach + reach * 1e-6;
    if (pastEdge > b.radius + roughness) return false;
    if (pastEdge < -roughness && squared <= reach * reach) return true;
  }
  pair.begin(a, poseA, b, poseB);
  if ((a.triangles ?? b.triangles) && a.form !== PLANE && b.form !== PLANE)
    return least(pair, anyTouch, a, b, Number.MIN_VALUE) <= 0;
  if (a.isBall || b.isBall || a.form === PLANE || b.form === PLANE || areUprightBoxes(pair, a, b))
    return meet(pair, a, b);

  // The balls inside and around the smaller shape settle most cases without a search.
  const smaller = a.reach < b.reach ? a : b;
  const larger = smaller === a ? b : a;
  if (!larger.wedge) {
    const gap = centreDistance(pair, larger, smaller === a ? 1 : -1);
    if (gap <= smaller.inner) return true;
    if (gap > smaller.reach + pair.tolerance) return false;
  }
  return needsParts(a, b) ? least(pair, anyTouch, a, b, Number.MIN_VALUE) <= 0 : meet(pair, a, b);
}

/**
 * Fills `out` and returns the signed distance: the gap, or minus the least that b must move along the normal to be
 * clear of a. Where opposite normals are equally good, as for shapes in one place, it takes the positive one.
 *
 * A concave shape answers with its nearest or deepest convex part, except that a ball or a plane meets it whole.
 * A dented cone's parts are half balls, and the depth is that of the first found to overlap.
 */
export function separation(
  a: Collider,
  poseA: Pose,
  b: Collider,
  poseB: Pose,
  out: Contact,
  pair = outermostPair,
): number {
  pair.begin(a, poseA, b, poseB);
  if (needsParts(a, b)) least(pair, deepest, a, b, Infinity, out);
  else separate(pair, a, b, out);
  pair.finish(out);
  return out.distance;
}

/** How far a collider extends from its position along `direction × sign`. A plane ends only along its normal. */
function extentOf(pair: Pair, collider: Collider, pose: Pose, sign: number): number {
  const { dimensions } = pair;
  if (collider.form !== PLANE) {
    support(collider, pose, direction, sign, furthest);
    return dot(furthest, direction, dimensions) * sign + collider.radius;
  }
  pose.toWorld(collider.axis, furthest, dimensions);
  return dot(furthest, direction, dimensions) * sign > 1 - PRECISION ? collider.length : HUGE;
}

/** The gap between two convex colliders' shadows on a unit `normal` that points from a to b. Negative if they overlap. */
export function gapAlong(
  a: Collider,
  poseA: Pose,
  b: Collider,
  poseB: Pose,
  normal: Numbers,
  pair = outermostPair,
): number {
  pair.begin(a, poseA, b, poseB);
  for (let i = 0; i < pair.dimensions; i++) direction[i] = normal[i]!;
  return (
    dot(pair.offset, direction, pair.dimensions) - (extentOf(pair, a, poseA, 1) + extentOf(pair, b, poseB, -1)) + 0
  );
}
