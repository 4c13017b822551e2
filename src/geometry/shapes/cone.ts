import { numberThat, object, oneOf, positive } from '../../check';
import { addScaled, clamp, dot, perpendicular, scale, scratch } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Pose } from '../pose';
import type { Space } from '../space';
import { cosDegrees, sinDegrees } from '../trig';
import type { Numbers } from '../vector';
import { awayFrom, combine, distanceFromAxis } from './axial';
import { Collider, padded, type Form } from './collider';
import type { Crossings } from './crossings';
import { createShape, fitsAnyWorld, type ShapeKind } from './kind';
import { createBall } from './sphere';
import { extentBySupport, withBounds } from './support';

export type Cone = { readonly type: 'cone'; readonly range: number; readonly fovDegrees: number };

const parser = /* @__PURE__ */ object<Cone>({
  type: /* @__PURE__ */ oneOf('cone'),
  range: positive,
  fovDegrees: /* @__PURE__ */ numberThat('an angle above 0 and up to 360', (angle) => angle > 0 && angle <= 360),
});

/**
 * A field of view, with its apex at its position and opening along local +x. It cannot be a solid.
 *
 * @param options.range - Measured from the apex in every direction, so the far end is round.
 * @param options.fovDegrees - The full angle, up to 360.
 * @example cone({ range: 200, fovDegrees: 90 })
 */
export function cone(options: { readonly range: number; readonly fovDegrees: number }): Cone {
  return createShape('cone', parser, options, 'range, fovDegrees');
}

const radial = /* @__PURE__ */ scratch();
const point = /* @__PURE__ */ scratch();
const sideways = /* @__PURE__ */ scratch();
const breaks = /* @__PURE__ */ new Float64Array(5);

function coneSupport(cone: Collider, direction: Numbers, out: Doubles): void {
  const { dimensions } = cone.space;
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

/** A cone is a sector spun about its axis, so the nearest point is in the sector that holds `point`. */
function coneDistance(cone: Collider, point: Doubles, tie: number, normal: Doubles): number {
  const { axis, cos, sin, extent: range } = cone;
  const { dimensions } = cone.space;
  const along = dot(point, axis, dimensions);
  const across = distanceFromAxis(axis, point, tie, normal, dimensions);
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

/** Whether the place `along` the line from `point` is within a cone's angle. */
function isWithinAngle({ cos, sin, space }: Collider, line: Crossings, along: number): boolean {
  addScaled(sideways, point, line.heading, along, space.dimensions);
  const forward = sideways[0]!;
  sideways[0] = 0;
  return Math.sqrt(dot(sideways, sideways, space.dimensions)) * cos - forward * sin <= line.span.tolerance;
}

/**
 * Breaks the line wherever it could cross a cone's surface, then tests each piece. That treats narrow, flat and dented
 * cones alike, and needs no care over roots that belong to the cone's reflection.
 */
function crossCone(cone: Collider, line: Crossings): void {
  const { start, heading, span } = line;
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
    if (k < 4 && isWithinAngle(cone, line, (here + breaks[k + 1]!) / 2))
      line.add(closest + here, closest + breaks[k + 1]!);
    else if (isWithinAngle(cone, line, here)) line.add(closest + here, closest + here);
  }
}

/** Turned cones are the commonest sensors, and this is several times as quick as finding their support points. */
function coneExtent(cone: Collider, pose: Pose, axis: number, sign: number): number {
  if (cone.wedge) return extentBySupport(cone, pose, axis, sign);
  const along = pose.basis[axis]! * sign;
  if (along >= cone.cos) return cone.extent;
  let squared = 0;
  for (let i = 0; i < cone.space.dimensions; i++) if (i !== axis) squared += pose.basis[i]! * pose.basis[i]!;
  return cone.extent * Math.max(0, along * cone.cos + Math.sqrt(squared) * cone.sin);
}

export const CONE: Form = { support: coneSupport, distance: coneDistance, cross: crossCone, extent: coneExtent };

function createCone(shape: Cone, space: Space, wedge?: Collider['wedge']): Collider {
  const cone = new Collider(CONE, space, shape);
  cone.extent = cone.reach = shape.range;
  cone.cos = cosDegrees(shape.fovDegrees / 2);
  cone.sin = sinDegrees(shape.fovDegrees / 2);
  cone.wedge = wedge;
  if (cone.cos < 0 && !wedge) {
    if (space.dimensions > 2) cone.isDented = true;
    else cone.parts = [1, -1].map((y) => createCone(shape, space, { middle: padded([0, y]), cos: 1, sin: 0 }));
  }
  return withBounds(cone);
}

export const coneKind: ShapeKind<Cone> = {
  parser,
  canBeSolid: false,
  whyNotIn: fitsAnyWorld,
  collider: (shape, space) =>
    shape.fovDegrees === 360 ? createBall(shape.range, space, shape) : createCone(shape, space),
};
