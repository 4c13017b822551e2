/**
 * Support points: the point of a shape that lies furthest along a direction.
 *
 * They are points of the shape's core, which leaves out its `radius`: a ball's core is a point and a capsule's is a
 * line. A concave shape answers for its convex hull. Where a whole face or line is furthest its middle is taken,
 * which keeps mirrored results mirrored. Planes have no support points.
 */
import { addScaled, clear, copy, dot, flatten, normalize, perpendicular, scale, scratch } from './arithmetic';
import type { Collider } from './collider';
import { BOX, CAPSULE, CONE, CYLINDER, POLYGON } from './kind';
import type { Pose } from './pose';
import type { Doubles } from './room';
import type { Numbers } from './vector';

const localDirection = /* @__PURE__ */ scratch();
const localPoint = /* @__PURE__ */ scratch();
const radial = /* @__PURE__ */ scratch();

/** Splits `vector` about a unit `axis`: `out` gets the unit direction away from it, or 0. Returns the distance. */
export function awayFrom(axis: Numbers, vector: Numbers, out: Doubles, dimensions: number): number {
  copy(out, vector, dimensions);
  const along = flatten(out, axis, dimensions);
  // Of a vector along a slanted axis only rounding is left, and that points anywhere.
  if (dot(out, out, dimensions) < along * along * 1e-30) clear(out);
  flatten(out, axis, dimensions);
  return normalize(out, dimensions);
}

function coneSupport(cone: Collider, direction: Numbers, out: Doubles, dimensions: number): void {
  const { axis, cos, sin, extent, wedge } = cone;
  const along = dot(direction, axis, dimensions);
  let across = awayFrom(axis, direction, radial, dimensions);
  if (wedge) {
    if (across === 0 || dot(radial, wedge.middle, dimensions) < wedge.cos) {
      awayFrom(wedge.middle, radial, radial, dimensions);
      scale(radial, radial, wedge.sin, dimensions);
      addScaled(radial, radial, wedge.middle, wedge.cos, dimensions);
      across = dot(direction, radial, dimensions);
    }
  } else if (across === 0 && cos < 0) {
    // The middle of a dent's rim is not part of the cone.
    perpendicular(radial, axis, 1, dimensions);
  }
  // What is left is a sector in the plane of `axis` and `radial`.
  const length = Math.sqrt(along * along + across * across);
  let forward = cos;
  let sideways = sin;
  if (across >= 0 && length > 0 && along * sin >= across * cos) {
    forward = along / length;
    sideways = across / length;
  } else if (along > along * cos + across * sin) {
    forward = 1;
    sideways = 0;
  }
  const range = along * forward + across * sideways > 0 ? extent : 0;
  for (let i = 0; i < dimensions; i++) out[i] = (axis[i]! * forward + radial[i]! * sideways) * range;
}

function polygonSupport(points: Numbers, x: number, y: number, out: Doubles): void {
  let furthest = -Infinity;
  for (let i = 0; i < points.length; i += 2) {
    const along = points[i]! * x + points[i + 1]! * y;
    if (along <= furthest) continue;
    furthest = along;
    out[0] = points[i]!;
    out[1] = points[i + 1]!;
  }
}

/** The support point in the collider's own axes. */
function localSupport(collider: Collider, direction: Numbers, out: Doubles): void {
  const { dimensions } = collider.space;
  const { kind, axis, points } = collider;
  if (kind === BOX) {
    for (let i = 0; i < dimensions; i++) out[i] = Math.sign(direction[i]!) * collider.max[i]!;
  } else if (kind === CAPSULE) {
    const along = dot(direction, axis, dimensions);
    const at = along < 0 ? 4 : along > 0 ? 8 : 0;
    for (let i = 0; i < dimensions; i++) out[i] = points[at + i]!;
  } else if (kind === POLYGON) {
    polygonSupport(points, direction[0]!, direction[1]!, out);
  } else if (kind === CONE) {
    coneSupport(collider, direction, out, dimensions);
  } else if (kind === CYLINDER) {
    awayFrom(axis, direction, radial, dimensions);
    scale(out, radial, collider.extent, dimensions);
    addScaled(out, out, axis, Math.sign(dot(direction, axis, dimensions)) * collider.length, dimensions);
  } else {
    for (let i = 0; i < dimensions; i++) out[i] = 0;
  }
}

/** The support point along `direction × sign`, in the world's axes but measured from the pose's position. */
export function support(collider: Collider, pose: Pose, direction: Numbers, sign: number, out: Doubles): void {
  const { dimensions } = collider.space;
  pose.toLocal(direction, localDirection, dimensions);
  if (sign < 0) scale(localDirection, localDirection, -1, dimensions);
  localSupport(collider, localDirection, pose.turned ? localPoint : out);
  if (pose.turned) pose.toWorld(localPoint, out, dimensions);
}
