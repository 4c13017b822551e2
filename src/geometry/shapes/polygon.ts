import { list, mustBe, object, oneOf, Problem, show, type Parser } from '../../check';
import { normalize } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Space } from '../space';
import { lengthOf } from '../unit';
import { vector, type Dimensions, type Numbers, type Vec } from '../vector';
import { Collider, type Form } from './collider';
import type { Crossings } from './crossings';
import { createShape, type ShapeKind } from './kind';
import { areaOf, convexPieces, cornersOf, findCrossing } from './outline';
import { extentBySupport, withBounds } from './support';

export type Polygon<D extends Dimensions> = { readonly type: 'polygon'; readonly points: readonly Vec<D>[] };

const MAX_POLYGON_POINTS = 10_000;

const outline: Parser<readonly Vec[]> = (value, reading) => {
  if (Array.isArray(value) && value.length > MAX_POLYGON_POINTS) {
    const advice = 'Split the polygon into several.';
    throw new Problem(`has ${value.length} points but can have ${MAX_POLYGON_POINTS} at most. ${advice}`, RangeError);
  }
  reading.dimensions = 2;
  const points = list(vector)(value, reading) as readonly Vec<2>[];
  const corners = cornersOf(points);
  if (corners.length < 3) throw mustBe(value, 'at least 3 points that are not all on one line');
  const ends = findCrossing(corners)?.map((end) => show(end));
  if (ends) {
    throw new Problem(
      `has an edge from ${ends[0]} to ${ends[1]} that meets the edge from ${ends[2]} to ${ends[3]}, but an outline ` +
        'must not cross or touch itself. List the points in order round it, or split it into several polygons.',
    );
  }
  return points;
};

const parser = /* @__PURE__ */ object<Polygon<Dimensions>>({ type: /* @__PURE__ */ oneOf('polygon'), points: outline });

/**
 * A filled 2D outline, convex or concave.
 *
 * @param points - Up to 10,000, in order round the outline in either direction. Repeated and collinear points do no
 *   harm, but the outline must not cross or touch itself.
 * @example polygon([[0, 0], [40, 0], [40, 20]])
 */
export function polygon(points: readonly Vec<2>[]): Polygon<2> {
  return createShape('polygon', parser, { points }) as Polygon<2>;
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

function crossConvexPolygon({ points }: Collider, line: Crossings): void {
  const { start, heading } = line;
  const span = line.span.reset();
  for (let from = points.length - 2, to = 0; to < points.length && !span.isEmpty; from = to, to += 2) {
    const edgeX = points[to]! - points[from]!;
    const edgeY = points[to + 1]! - points[from + 1]!;
    const length = Math.sqrt(edgeX * edgeX + edgeY * edgeY);
    const gap = (start[0]! - points[from]!) * edgeY - (start[1]! - points[from + 1]!) * edgeX;
    span.behind(gap / length, (heading[0]! * edgeY - heading[1]! * edgeX) / length);
  }
  line.keep(span);
}

const POLYGON: Form = {
  support: ({ points }, direction, out) => polygonSupport(points, direction[0]!, direction[1]!, out),
  distance: ({ points }, point, tie, normal) => polygonDistance(points, point[0]!, point[1]!, tie, normal),
  cross({ parts }, line) {
    for (const part of parts) crossConvexPolygon(part, line);
  },
  extent: extentBySupport,
};

function createPolygon(corners: readonly Vec<2>[], space: Space, shape: Polygon<Dimensions>): Collider {
  const polygon = new Collider(POLYGON, space, shape);
  const points = [0.5];
  let perimeter = 0;
  corners.forEach(([x, y], i) => {
    const previous = corners.at(i - 1)!;
    points[2 * i] = x;
    points[2 * i + 1] = y;
    perimeter += lengthOf([x - previous[0], y - previous[1]]);
    polygon.reach = Math.max(polygon.reach, lengthOf([x, y]));
  });
  polygon.points = points;
  polygon.thickness = areaOf(corners) / perimeter;
  return withBounds(polygon);
}

export const polygonKind: ShapeKind<Polygon<Dimensions>> = {
  parser,
  canBeSolid: true,
  whyNotIn: (dimensions) =>
    dimensions > 2
      ? `is a polygon, which is 2D, but there are ${dimensions} dimensions. Use boxes or capsules.`
      : undefined,
  collider(shape, space) {
    const corners = cornersOf(shape.points as readonly Vec<2>[]);
    const whole = createPolygon(corners, space, shape);
    const pieces = convexPieces(corners);
    if (pieces.length > 1) whole.parts = pieces.map((piece) => createPolygon(piece, space, shape));
    return whole;
  },
};
