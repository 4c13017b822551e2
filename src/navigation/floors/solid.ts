/** The solids of a 3D world as flat faces, in the map's axes. */
import { cosDegrees, sinDegrees } from '../../geometry/trig';
import type { Point } from '../map/model';
import { boundsOf, clipped, hullOf, outlineOf, type Bounds, type Polygon } from '../map/polygon';
import { heightOn, type Slope } from './walker';

/** A convex face. Its slope means nothing if it is vertical, and then it is neither a top nor an underside. */
export interface Face extends Slope, Bounds {
  /** `x, y, z, x, y, z…` in order round it. */
  readonly points: readonly number[];
  readonly isTop: boolean;
  readonly isUnderside: boolean;
  readonly lowest: number;
  readonly highest: number;
}

/** A convex solid, or one triangle of a mesh. Without any top it has no end upwards, and likewise downwards. */
export interface Polyhedron {
  readonly faces: readonly Face[];
  /** Whether it only holds a walker up, and is never in the way. */
  readonly isOneWay: boolean;
}

/** All points `p` with `normal · p` at most `distance`. */
export interface HalfSpace {
  readonly normal: Point;
  readonly distance: number;
  readonly isOneWay: boolean;
}

export type Solid = Bounds & (HalfSpace | (Polyhedron & { readonly outline: Polygon }));

/** A unit normal that rises by less than this is level. */
export const VERTICAL = 1e-6;

const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const times = (a: Point, factor: number): Point => [a[0] * factor, a[1] * factor, a[2] * factor];

function unit(a: Point): Point | undefined {
  const length = Math.sqrt(dot(a, a));
  return length > 0 ? [a[0] / length, a[1] / length, a[2] / length] : undefined;
}

/** Two unit vectors square to a third, and to each other. They are exact if the third lies along an axis. */
export function squareTo(axis: Point): [Point, Point] {
  const second = unit(cross(axis, Math.abs(axis[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0]))!;
  return [cross(second, axis), second];
}

export function slopeOf([x, y, z]: Point, distance: number): Slope {
  return Math.abs(z) < VERTICAL ? { a: 0, b: 0, c: 0 } : { a: -x / z, b: -y / z, c: distance / z };
}

function faceOf(corners: readonly Point[], normal: Point, isTwoSided: boolean): Face {
  const points = corners.flat();
  const { a, b, c } = slopeOf(normal, dot(normal, corners[0]!));
  const { x0, y0, x1, y1 } = boundsOf(points, 3);
  const heights = corners.map((corner) => corner[2]);
  const rise = isTwoSided ? Math.abs(normal[2]) : normal[2];
  const [isTop, isUnderside] = [rise >= VERTICAL, (isTwoSided ? -rise : rise) <= -VERTICAL];
  return {
    a,
    b,
    c,
    x0,
    y0,
    x1,
    y1,
    points,
    isTop,
    isUnderside,
    lowest: Math.min(...heights),
    highest: Math.max(...heights),
  };
}

const normalOf = ([a, b, c]: readonly Point[]): Point | undefined => unit(cross(minus(b!, a!), minus(c!, a!)));

/** The face of a mesh's triangle, unless it has no area. */
export function sheetOf(triangle: readonly Point[]): Face[] {
  const normal = normalOf(triangle);
  return normal ? [faceOf(triangle, normal, true)] : [];
}

/** The faces of a convex solid, from pieces of its surface that are wound either way. Those in one plane are joined. */
export function facesOf(pieces: readonly (readonly Point[])[]): Face[] {
  const all = pieces.flat();
  const middle = times(
    all.reduce((sum, point) => minus(sum, point), [0, 0, 0]),
    -1 / all.length,
  );
  const planes = new Map<string, { normal: Point; corners: Point[] }>();
  for (const piece of pieces) {
    const either = normalOf(piece);
    if (!either) continue;
    const normal = times(either, dot(either, minus(piece[0]!, middle)) < 0 ? -1 : 1);
    const key = normal.map((part) => Math.round(part * 1e7) + 0).join();
    if (!planes.get(key)?.corners.push(...piece)) planes.set(key, { normal, corners: [...piece] });
  }
  return [...planes.values()].map(({ normal, corners }) => {
    const sizes = normal.map(Math.abs);
    const dropped = sizes.indexOf(Math.max(...sizes));
    const [u, v] = [(dropped + 1) % 3, (dropped + 2) % 3];
    const hull = hullOf(
      corners.flatMap((corner) => [corner[u]!, corner[v]!]),
      0,
    );
    const ordered = Array.from({ length: hull.length / 2 }, (_, i) =>
      corners.find((corner) => corner[u] === hull[2 * i] && corner[v] === hull[2 * i + 1])!,
    );
    return faceOf(ordered, normal, false);
  });
}

/** Flat pieces that enclose everything within `radius` of a line, and stand out from it by about `excess` at most. */
export function aroundLine(from: Point, to: Point, radius: number, excess: number): Point[][] {
  const quarter = Math.max(2, Math.min(24, Math.ceil((Math.PI / 4) * Math.sqrt(radius / excess))));
  const angle = 90 / quarter;
  const outer = radius / (cosDegrees(angle / 2) * cosDegrees(angle / 2));
  const axis = unit(minus(to, from)) ?? [0, 0, 1];
  const [u, v] = squareTo(axis);
  const rings = Array.from({ length: 2 * quarter + 2 }, (_, ring) => {
    const [centre, latitude] = ring <= quarter ? [from, (ring - quarter) * angle] : [to, (ring - quarter - 1) * angle];
    const [along, out] = [outer * sinDegrees(latitude), outer * cosDegrees(latitude)];
    return Array.from({ length: 4 * quarter }, (_, i) => {
      const [x, y] = [out * cosDegrees(i * angle), out * sinDegrees(i * angle)];
      return centre.map((part, k) => part + axis[k]! * along + u[k]! * x + v[k]! * y) as unknown as Point;
    });
  });
  return rings.slice(1).flatMap((ring, i) =>
    ring.flatMap((point, k) => {
      const next = (k + 1) % ring.length;
      return [
        [rings[i]![k]!, rings[i]![next]!, point],
        [rings[i]![next]!, ring[next]!, point],
      ];
    }),
  );
}

/** The part of a half-space that lies over some bounds. */
export function cutToBounds({ normal, distance, isOneWay }: HalfSpace, bounds: Bounds, far: number): Polyhedron {
  const cornersOf = (outline: Polygon, heightAt: (x: number, y: number) => number): Point[] =>
    outline.flatMap((x, i): Point[] => (i % 2 === 0 ? [[x, outline[i + 1]!, heightAt(x, outline[i + 1]!)]] : []));
  if (Math.abs(normal[2]) >= VERTICAL) {
    const slope = slopeOf(normal, distance);
    const face = faceOf(
      cornersOf(outlineOf(bounds), (x, y) => heightOn(slope, x, y)),
      normal,
      false,
    );
    return { faces: [{ ...face, ...slope }], isOneWay };
  }
  const base = cornersOf(clipped(outlineOf(bounds), -normal[0], -normal[1], distance), () => -far);
  if (base.length < 3) return { faces: [], isOneWay };
  const walls = base.map(([x, y], i) => {
    const [nextX, nextY] = base[(i + 1) % base.length]!;
    return faceOf(
      [
        [x, y, -far],
        [nextX, nextY, -far],
        [nextX, nextY, far],
        [x, y, far],
      ],
      normal,
      false,
    );
  });
  return { faces: [faceOf(base, [0, 0, -1], false), ...walls], isOneWay };
}

/** The part of a face's points where `a x + b y + c z + d` is 0 or more. */
export function cutFace(points: readonly number[], a: number, b: number, c: number, d: number): number[] {
  const kept: number[] = [];
  for (let from = points.length - 3, to = 0; to < points.length; from = to, to += 3) {
    const here = a * points[from]! + b * points[from + 1]! + c * points[from + 2]! + d;
    const next = a * points[to]! + b * points[to + 1]! + c * points[to + 2]! + d;
    if (here < 0 !== next < 0) {
      const share = here / (here - next);
      for (let k = 0; k < 3; k++) kept.push(points[from + k]! + (points[to + k]! - points[from + k]!) * share);
    }
    if (next >= 0) kept.push(points[to]!, points[to + 1]!, points[to + 2]!);
  }
  return kept;
}

/** A face's points as seen from above. */
export function flattened(points: readonly number[]): number[] {
  return points.filter((_, i) => i % 3 !== 2);
}
