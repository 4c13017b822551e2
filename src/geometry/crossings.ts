/** Every stretch of a line that lies inside a collider, in closed form. Stretches may overlap, and are in no order. */
import { addScaled, clamp, copy, dot, flatten, magnitudeOf, scratch } from './arithmetic';
import type { Collider } from './collider';
import { BALL, BOX, CAPSULE, CONE, PLANE, POLYGON } from './kind';
import { toleranceFor } from './pair';
import type { Pose } from './pose';
import { Span } from './span';
import type { Numbers } from './vector';

class Crossings {
  /** The line, in the collider's own axes. */
  readonly start = scratch();
  readonly heading = scratch();
  /** The last stretch looked at, which for a ball or a box is the only one. */
  readonly span = new Span();
  /** Where each stretch begins and ends, as distances along the line. Those behind its start are left out. */
  readonly enters = [0.5];
  readonly leaves = [0.5];
  count = 0;
}

/** What the last call of {@link findCrossings} found. */
export const crossings = /* @__PURE__ */ new Crossings();

const point = /* @__PURE__ */ scratch();
const sideways = /* @__PURE__ */ scratch();
const breaks = /* @__PURE__ */ new Float64Array(5);

function add(enter: number, leave: number): void {
  if (leave < -crossings.span.tolerance) return;
  crossings.enters[crossings.count] = enter;
  crossings.leaves[crossings.count++] = leave;
}

function keep(span: Span): void {
  if (!span.isEmpty) add(span.enter, span.leave);
}

/** A tube about `axis`, for a line that starts at `point`, measured from the tube's middle. */
function crossTube({ axis, length, space }: Collider, radius: number): void {
  copy(sideways, crossings.heading, space.dimensions);
  const rate = flatten(sideways, axis, space.dimensions);
  const level = flatten(point, axis, space.dimensions);
  const span = crossings.span.reset().withinRadius(point, sideways, radius, space.dimensions);
  keep(span.behind(level - length, rate).behind(-level - length, -rate));
}

function crossCapsule(capsule: Collider): void {
  const { start, heading, span } = crossings;
  const { dimensions } = capsule.space;
  for (let end = 8; end >= 0; end -= 4) {
    for (let i = 0; i < dimensions; i++) point[i] = start[i]! - capsule.points[end + i]!;
    if (end > 0) keep(span.reset().withinRadius(point, heading, capsule.radius, dimensions));
    else crossTube(capsule, capsule.radius);
  }
}

function crossConvexPolygon({ points }: Collider): void {
  const { start, heading } = crossings;
  const span = crossings.span.reset();
  for (let from = points.length - 2, to = 0; to < points.length && !span.isEmpty; from = to, to += 2) {
    const edgeX = points[to]! - points[from]!;
    const edgeY = points[to + 1]! - points[from + 1]!;
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    const gap = (start[0]! - points[from]!) * edgeY - (start[1]! - points[from + 1]!) * edgeX;
    span.behind(gap / length, (heading[0]! * edgeY - heading[1]! * edgeX) / length);
  }
  keep(span);
}

/** Whether the place `along` the line from `point` is within a cone's angle. */
function isWithinAngle({ cos, sin, space }: Collider, along: number): boolean {
  addScaled(sideways, point, crossings.heading, along, space.dimensions);
  const forward = sideways[0]!;
  sideways[0] = 0;
  return Math.sqrt(dot(sideways, sideways, space.dimensions)) * cos - forward * sin <= crossings.span.tolerance;
}

/**
 * Breaks the line wherever it could cross a cone's surface, then tests each piece. That treats narrow, flat and dented
 * cones alike, and needs no care over roots that belong to the cone's reflection.
 */
function crossCone(cone: Collider): void {
  const { start, heading, span } = crossings;
  const { dimensions } = cone.space;
  if (span.reset().withinRadius(start, heading, cone.extent, dimensions).isEmpty) return;
  const closest = -dot(start, heading, dimensions);
  const half = (span.leave - span.enter) / 2;
  addScaled(point, start, heading, closest, dimensions);

  // sin² × forward² = cos² × across² is a quadratic. Its discriminant is a difference of squared areas, which keeps
  // the digits that b² − ac loses for a cone near 180°.
  const sin2 = cone.sin * cone.sin;
  const cos2 = cone.cos * cone.cos;
  let a = 0;
  let b = 0;
  let c = 0;
  let discriminant = 0;
  for (let i = 0; i < dimensions; i++) {
    const weight = i === 0 ? sin2 : -cos2;
    a += weight * heading[i]! * heading[i]!;
    b += weight * point[i]! * heading[i]!;
    c += weight * point[i]! * point[i]!;
    for (let j = i + 1; j < dimensions; j++) {
      const area = point[i]! * heading[j]! - point[j]! * heading[i]!;
      discriminant += weight * cos2 * area * area;
    }
  }
  const pivot = -b - (b < 0 ? -1 : 1) * Math.sqrt(Math.max(0, discriminant));
  breaks[0] = -half;
  breaks[1] = clamp(pivot / a || 0, -half, half);
  breaks[2] = clamp(c / pivot || 0, -half, half);
  breaks[3] = 0;
  breaks[4] = half;
  breaks.sort();
  for (let k = 0; k < 5; k++) {
    const here = breaks[k]!;
    if (k < 4 && isWithinAngle(cone, (here + breaks[k + 1]!) / 2)) add(closest + here, closest + breaks[k + 1]!);
    else if (isWithinAngle(cone, here)) add(closest + here, closest + here);
  }
}

/** Fills {@link crossings} for the line from `origin` along the unit `direction`. A plane counts as all behind it. */
export function findCrossings(collider: Collider, pose: Pose, origin: Numbers, direction: Numbers): void {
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
  switch (collider.kind) {
    case BALL:
      return keep(span.withinRadius(start, heading, collider.radius, dimensions));
    case BOX:
      copy(point, collider.max, dimensions);
      return keep(span.withinBox(start, heading, point, dimensions));
    case CAPSULE:
      return crossCapsule(collider);
    case PLANE: {
      const { axis, length } = collider;
      return keep(span.behind(dot(start, axis, dimensions) - length, dot(heading, axis, dimensions)));
    }
    case POLYGON:
      return collider.parts.forEach(crossConvexPolygon);
    case CONE:
      return crossCone(collider);
    default:
      copy(point, start, dimensions);
      return crossTube(collider, collider.extent);
  }
}
