/** The convex hull of some points. */
import { lengthOf } from '../unit';
import type { Vec } from '../vector';
import { heightOver, setNormal } from './face';

/** Heights below this share of the points' size are rounding. */
const FLAT = 1e-11;

/** The corners in order from +x towards +y, by Andrew's monotone chain. */
export function wrapOutline(points: readonly Vec<2>[]): Vec<2>[] {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, [...sorted].reverse()].flatMap((run) => {
    const chain: Vec<2>[] = [];
    for (const point of run) {
      for (; chain.length >= 2; chain.pop()) {
        const [a, b] = [chain.at(-2)!, chain.at(-1)!];
        if ((b[0] - a[0]) * (point[1] - a[1]) > (b[1] - a[1]) * (point[0] - a[0])) break;
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

function faceThrough(a: Vec<3>, b: Vec<3>, c: Vec<3>): number[] {
  const face = [...a, ...b, ...c, 0, 0, 0];
  setNormal(face, 0);
  return face;
}

function greatest<T>(items: readonly T[], measure: (item: T) => number): T {
  return items.reduce((best, item) => (measure(item) > measure(best) ? item : best));
}

const noiseOf = (points: readonly Vec<3>[]): number => FLAT * lengthOf(greatest(points, lengthOf));

/** Four of the points, far apart, the last of them behind the face of the others. None if all are in one plane. */
export function widestFour(points: readonly Vec<3>[]): readonly [Vec<3>, Vec<3>, Vec<3>, Vec<3>] | undefined {
  if (points.length < 4) return undefined;
  const a = greatest(points, ([x]) => x);
  const b = greatest(points, (point) => lengthOf(point.map((part, i) => part - a[i]!)));
  const c = greatest(points, (point) => setNormal([...a, ...b, ...point, 0, 0, 0], 0));
  const base = faceThrough(a, b, c);
  const d = greatest(points, (point) => Math.abs(heightOver(base, 0, point)));
  const height = heightOver(base, 0, d);
  if (Math.abs(height) <= 100 * noiseOf(points)) return undefined;
  return height < 0 ? [a, b, c, d] : [a, c, b, d];
}

interface Side {
  readonly corners: readonly Vec<3>[];
  readonly face: number[];
  /** Points in front of it that the hull has yet to take in. */
  readonly outside: Vec<3>[];
}

/**
 * The corners and the outward faces of 3D points that have volume. The hull grows by the point furthest outside one of
 * its faces, which replaces all the faces that it can see (Quickhull: Barber, Dobkin and Huhdanpaa, 1996).
 */
export function wrapSolid(points: readonly Vec<3>[]): { readonly corners: Vec<3>[]; readonly faces: number[] } {
  const noise = noiseOf(points);
  const sides = new Set<Side>();
  /** The side that has an edge from one corner to another. */
  const edges = new Map(points.map((point) => [point, new Map<Vec<3>, Side>()]));
  const edgesOf = ({ corners }: Side) => corners.map((from, i) => [from, corners[(i + 1) % 3]!] as const);
  const add = (triples: readonly (readonly [Vec<3>, Vec<3>, Vec<3>])[], outside: readonly Vec<3>[]): void => {
    const added = triples.map((corners): Side => ({ corners, face: faceThrough(...corners), outside: [] }));
    for (const side of added) {
      sides.add(side);
      for (const [from, to] of edgesOf(side)) edges.get(from)!.set(to, side);
    }
    for (const point of outside) added.find(({ face }) => heightOver(face, 0, point) > noise)?.outside.push(point);
  };
  const [a, b, c, d] = widestFour(points)!;
  // prettier-ignore
  add([[a, b, c], [b, a, d], [c, b, d], [a, c, d]], points);
  for (const side of sides) {
    if (side.outside.length === 0) continue;
    const apex = greatest(side.outside, (point) => heightOver(side.face, 0, point));
    const seen = new Set([side]);
    const horizon: (readonly [Vec<3>, Vec<3>, Vec<3>])[] = [];
    for (const visible of seen) {
      sides.delete(visible);
      for (const [from, to] of edgesOf(visible)) {
        const neighbour = edges.get(to)!.get(from)!;
        // One that the apex lies in is replaced too, so that no new face is a sliver along its edge.
        if (heightOver(neighbour.face, 0, apex) > -noise) seen.add(neighbour);
        else horizon.push([from, to, apex]);
      }
    }
    add(
      horizon,
      [...seen].flatMap(({ outside }) => outside.filter((point) => point !== apex)),
    );
  }
  return {
    corners: [...new Set([...sides].flatMap(({ corners }) => corners))],
    faces: [...sides].flatMap(({ face }) => face),
  };
}
