/**
 * The signed distance from a point to each kind of shape, in closed form and in the shape's own axes.
 * It is negative inside. The nearest point of the surface is `point − normal × distance`.
 */
import { addScaled, clamp, copy, dot, normalize, perpendicular, scale, scratch, setAxis } from './arithmetic';
import type { Collider } from './collider';
import { BALL, BOX, CAPSULE, CONE, PLANE, POLYGON } from './kind';
import type { Doubles } from './room';
import { awayFrom } from './support';
import type { Numbers } from './vector';

const radial = /* @__PURE__ */ scratch();
const fromMiddle = /* @__PURE__ */ scratch();

/** For the box from `min` to `max`. */
export function boxDistance({ min, max, space }: Collider, point: Doubles, tie: number, normal: Doubles): number {
  let shallowest = -Infinity;
  let axis = 0;
  let side = tie;
  for (let i = 0; i < space.dimensions; i++) {
    const above = point[i]! - max[i]!;
    const below = min[i]! - point[i]!;
    const gap = Math.max(above, below);
    normal[i] = above > 0 ? above : below > 0 ? -below : 0;
    if (gap <= shallowest) continue;
    shallowest = gap;
    axis = i;
    side = Math.sign(above - below) || tie;
  }
  const distance = shallowest > 0 ? normalize(normal, space.dimensions) : 0;
  if (distance > 0) return distance;
  setAxis(normal, axis, side);
  return shallowest;
}

/** Like {@link awayFrom} into `radial`, but a point on the axis gets a direction too. */
function distanceFromAxis(axis: Numbers, point: Doubles, tie: number, dimensions: number): number {
  const distance = awayFrom(axis, point, radial, dimensions);
  if (distance === 0) perpendicular(radial, axis, tie, dimensions);
  return distance;
}

/** Sets `normal` from its parts along `axis` and along `radial`, and returns their length. */
function combine(axis: Numbers, along: number, across: number, normal: Doubles, dimensions: number): number {
  const length = Math.sqrt(along * along + across * across);
  for (let i = 0; i < dimensions; i++) normal[i] = (axis[i]! * along + radial[i]! * across) / length;
  return length;
}

function capsuleDistance(capsule: Collider, point: Doubles, tie: number, normal: Doubles): number {
  const { dimensions } = capsule.space;
  addScaled(fromMiddle, point, capsule.points, -1, dimensions);
  const along = dot(fromMiddle, capsule.axis, dimensions);
  const beyond = along - clamp(along, -capsule.length, capsule.length);
  const across = distanceFromAxis(capsule.axis, fromMiddle, tie, dimensions);
  if (beyond * beyond > 0) return combine(capsule.axis, beyond, across, normal, dimensions) - capsule.radius;
  copy(normal, radial, dimensions);
  return across - capsule.radius;
}

function cylinderDistance(cylinder: Collider, point: Doubles, tie: number, normal: Doubles): number {
  const { axis, space } = cylinder;
  const along = dot(point, axis, space.dimensions);
  const end = Math.sign(along) || tie;
  const pastEnd = Math.abs(along) - cylinder.length;
  const pastSide = distanceFromAxis(axis, point, tie, space.dimensions) - cylinder.extent;
  if (pastEnd > 0 && pastSide > 0) return combine(axis, end * pastEnd, pastSide, normal, space.dimensions);
  if (pastEnd > pastSide) scale(normal, axis, end, space.dimensions);
  else copy(normal, radial, space.dimensions);
  return Math.max(pastEnd, pastSide);
}

/** A cone is a sector spun about its axis, so the nearest point is in the sector that holds `point`. */
function coneDistance(cone: Collider, point: Doubles, tie: number, normal: Doubles): number {
  const { axis, cos, sin, extent: range } = cone;
  const { dimensions } = cone.space;
  const along = dot(point, axis, dimensions);
  const across = distanceFromAxis(axis, point, tie, dimensions);
  const fromApex = Math.sqrt(along * along + across * across);
  if (fromApex === 0) {
    scale(normal, axis, -1, dimensions);
    return 0;
  }
  const pastEdge = across * cos - along * sin;
  const alongEdge = along * cos + across * sin;
  const isWithinAngle = pastEdge <= 0;
  if (isWithinAngle && fromApex - range >= (alongEdge < 0 ? -fromApex : pastEdge)) {
    return combine(axis, along, across, normal, dimensions) - range;
  }
  if (alongEdge < 0) {
    const side = isWithinAngle ? -1 : 1;
    return combine(axis, along * side, across * side, normal, dimensions) * side;
  }
  const pastRim = alongEdge - range;
  if (pastRim > 0) {
    return combine(axis, pastRim * cos - pastEdge * sin, pastRim * sin + pastEdge * cos, normal, dimensions);
  }
  combine(axis, -sin, cos, normal, dimensions);
  return pastEdge;
}

/** Walks the whole outline, so the cuts between a concave polygon's parts play no role. */
function polygonDistance(points: Numbers, x: number, y: number, tie: number, normal: Doubles): number {
  let least = Infinity;
  let isInside = false;
  let isCorner = false;
  let outX = 0;
  let outY = 0;
  for (let from = points.length - 2, to = 0; to < points.length; from = to, to += 2) {
    const edgeX = points[to]! - points[from]!;
    const edgeY = points[to + 1]! - points[from + 1]!;
    const fromX = x - points[from]!;
    const fromY = y - points[from + 1]!;
    const outside = fromX * edgeY - fromY * edgeX;
    if (points[from + 1]! > y !== points[to + 1]! > y && outside * edgeY < 0) isInside = !isInside;
    const along = fromX * edgeX + fromY * edgeY;
    const edgeSquared = edgeX * edgeX + edgeY * edgeY;
    const corner = along < 0 ? from : along > edgeSquared ? to : -1;
    const awayX = corner < 0 ? edgeY : x - points[corner]!;
    const awayY = corner < 0 ? -edgeX : y - points[corner + 1]!;
    const distance = corner < 0 ? Math.abs(outside) / Math.sqrt(edgeSquared) : Math.sqrt(awayX * awayX + awayY * awayY);
    const winsTie = corner < 0 && edgeY * tie > 0 && edgeX === 0;
    if (distance > least || (distance === least && !winsTie)) continue;
    least = distance;
    isCorner = corner >= 0 && distance > 0;
    outX = isCorner ? awayX : edgeY;
    outY = isCorner ? awayY : -edgeX;
  }
  normal[0] = isCorner && isInside ? -outX : outX;
  normal[1] = isCorner && isInside ? -outY : outY;
  normalize(normal, 2);
  return isInside ? -least : least;
}

/**
 * Returns the signed distance from a local point to the surface, and writes the outward unit normal there.
 * Where opposite sides are equally near, `tie` (1 or −1) chooses. It does not apply to a wedge.
 */
export function signedDistance(collider: Collider, point: Doubles, tie: number, normal: Doubles): number {
  const { dimensions } = collider.space;
  switch (collider.kind) {
    case BALL: {
      copy(normal, point, dimensions);
      const distance = normalize(normal, dimensions);
      if (distance === 0) setAxis(normal, 0, tie);
      return distance - collider.radius;
    }
    case BOX:
      return boxDistance(collider, point, tie, normal);
    case CAPSULE:
      return capsuleDistance(collider, point, tie, normal);
    case PLANE:
      copy(normal, collider.axis, dimensions);
      return dot(point, normal, dimensions) - collider.length;
    case POLYGON:
      return polygonDistance(collider.points, point[0]!, point[1]!, tie, normal);
    case CONE:
      return coneDistance(collider, point, tie, normal);
    default:
      return cylinderDistance(collider, point, tie, normal);
  }
}
