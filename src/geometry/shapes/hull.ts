import { list, mustBe, object, oneOf, parseArgument, Problem, type Parser } from '../../check';
import { copy, scratch } from '../arithmetic';
import { lengthOf } from '../unit';
import { vector, type Vec } from '../vector';
import { Collider, type Form } from './collider';
import { FACE_NORMAL, FACE_SIZE, faceDistance, furthestCorner, heightOver } from './face';
import { createShape, type ShapeKind } from './kind';
import { polygon, type Polygon } from './polygon';
import { extentBySupport, withBounds } from './support';
import { widestFour, wrapOutline, wrapSolid } from './wrap';

export type Hull = { readonly type: 'hull'; readonly points: readonly Vec<3>[] };

const MAX_POINTS = 4096;

const cloud: Parser<readonly Vec<3>[]> = (value, reading) => {
  if (Array.isArray(value) && value.length > MAX_POINTS) {
    const advice = 'Use fewer, or a mesh.';
    throw new Problem(`has ${value.length} points but can have ${MAX_POINTS} at most. ${advice}`, RangeError);
  }
  reading.dimensions = 3;
  const points = list(vector)(value, reading) as readonly Vec<3>[];
  if (widestFour(points)) return points;
  throw mustBe(value, 'at least 4 points that are not all in one plane', 'For a flat surface, use a mesh.');
};

const parser = /* @__PURE__ */ object<Hull>({ type: /* @__PURE__ */ oneOf('hull'), points: cloud });

/**
 * The smallest convex solid that holds some points, such as a ramp or a rock.
 *
 * @param points - From 4 to 4,096, in any order, and not all in one plane. Those inside it do no harm.
 * @example hull([[0, 0, -1], [0, 0, 1], [4, 0, -1], [4, 0, 1], [4, 2, -1], [4, 2, 1]])
 */
export function hull(points: readonly Vec<3>[]): Hull;
/** The smallest convex polygon that holds some 2D points. */
export function hull(points: readonly Vec<2>[]): Polygon<2>;
export function hull(points: readonly Vec[]): Hull | Polygon<2> {
  if (points?.[0]?.length !== 2) return createShape('hull', parser, { points });
  return polygon(wrapOutline(parseArgument('hull', 'points', list(vector), points) as readonly Vec<2>[]));
}

const away = /* @__PURE__ */ scratch();

const HULL: Form = {
  support: ({ points }, direction, out) => furthestCorner(points, 0, points.length, direction, out),
  distance({ faces }, point, _tie, normal) {
    let outside = Infinity;
    let inside = -Infinity;
    let shallowest = 0;
    for (let at = 0; at < faces.length; at += FACE_SIZE) {
      const height = heightOver(faces, at, point);
      if (height > inside) [inside, shallowest] = [height, at];
      if (height <= 0 || height >= outside) continue;
      const distance = faceDistance(faces, at, point, 1, away);
      if (distance >= outside) continue;
      outside = distance;
      copy(normal, away, 3);
    }
    // Within rounding of the surface, the face that holds the point may not be among those that it is in front of.
    if (inside > 1e-10) return outside;
    for (let i = 0; i < 3; i++) normal[i] = faces[shallowest + FACE_NORMAL + i]!;
    return inside;
  },
  cross({ faces }, line) {
    const { start, heading, span } = line;
    for (let at = 0; at < faces.length && !span.isEmpty; at += FACE_SIZE) {
      let rate = 0;
      for (let i = 0; i < 3; i++) rate += heading[i]! * faces[at + FACE_NORMAL + i]!;
      span.behind(heightOver(faces, at, start), rate);
    }
    line.keep(span);
  },
  extent: extentBySupport,
};

export const hullKind: ShapeKind<Hull> = {
  parser,
  canBeSolid: true,
  whyNotIn: (dimensions) =>
    dimensions === 2 || dimensions === 4
      ? `is a 3D hull, but there are ${dimensions} dimensions. Use ${dimensions === 2 ? 'a polygon' : 'boxes'}.`
      : undefined,
  collider(shape, space) {
    const { corners, faces } = wrapSolid(shape.points);
    const hull = new Collider(HULL, space, shape);
    hull.points = corners.flat();
    hull.faces = faces;
    hull.reach = Math.max(...corners.map(lengthOf));
    const middle = [0, 1, 2].map((i) => corners.reduce((sum, corner) => sum + corner[i]!, 0) / corners.length);
    hull.thickness = -HULL.distance(hull, middle, 1, scratch());
    const inner = -HULL.distance(hull, scratch(), 1, scratch());
    if (inner > 0) hull.inner = inner;
    return withBounds(hull);
  },
};
