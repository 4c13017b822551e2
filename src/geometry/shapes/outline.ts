/** A polygon's outline: tidying it, checking it and cutting it into convex pieces. */
import { Bvh } from '../spatial/bvh';
import type { Vec } from '../vector';

type Point = Vec<2>;

/** Twice the signed area of a triangle: positive when a, b, c turn from +x towards +y. */
function turn(a: Point, b: Point, c: Point): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/** The sign of {@link turn}, or 0 if rounding could explain it, as with points a tenth apart on one line. */
function sideOf(a: Point, b: Point, c: Point): number {
  const area = turn(a, b, c);
  const terms = Math.abs((b[0] - a[0]) * (c[1] - a[1])) + Math.abs((b[1] - a[1]) * (c[0] - a[0]));
  return Math.abs(area) <= terms * 1e-13 ? 0 : Math.sign(area);
}

/** Positive for an outline that turns from +x towards +y. */
export function areaOf(points: readonly Point[]): number {
  let twice = 0;
  for (let i = 2; i < points.length; i++) twice += turn(points[0]!, points[i - 1]!, points[i]!);
  return twice / 2;
}

/** The corners of an outline, without repeated or collinear points, wound so that its area is positive. */
export function cornersOf(points: readonly Point[]): Point[] {
  const corners: Point[] = [];
  for (const point of points) {
    while (corners.length > 1 && sideOf(corners.at(-2)!, corners.at(-1)!, point) === 0) corners.pop();
    corners.push(point);
  }
  while (corners.length > 2) {
    if (sideOf(corners.at(-2)!, corners.at(-1)!, corners[0]!) === 0) corners.pop();
    else if (sideOf(corners.at(-1)!, corners[0]!, corners[1]!) === 0) corners.shift();
    else break;
  }
  return areaOf(corners) < 0 ? corners.reverse() : corners;
}

/** Two edges that cross or touch without being neighbours, as their four ends, if there are any. */
export function findCrossing(corners: readonly Point[]): Point[] | undefined {
  const edges = corners.map((from, i) => {
    const to = corners[(i + 1) % corners.length]!;
    return { from, to, left: Math.min(from[0], to[0]), right: Math.max(from[0], to[0]) };
  });
  edges.sort((a, b) => a.left - b.left);
  for (let i = 0; i < edges.length; i++) {
    const { from: a, to: b, right } = edges[i]!;
    for (let j = i + 1; j < edges.length && edges[j]!.left <= right; j++) {
      const { from: c, to: d } = edges[j]!;
      if (a === d || b === c) continue;
      if (Math.max(a[1], b[1]) < Math.min(c[1], d[1]) || Math.max(c[1], d[1]) < Math.min(a[1], b[1])) continue;
      if (sideOf(a, b, c) * sideOf(a, b, d) <= 0 && sideOf(c, d, a) * sideOf(c, d, b) <= 0) return [a, b, c, d];
    }
  }
  return undefined;
}

/** One directed edge of a piece. Following `next` walks round that piece. */
interface Edge {
  readonly from: Point;
  next: Edge;
  previous: Edge;
}

function link(first: Edge, second: Edge): void {
  first.next = second;
  second.previous = first;
}

function bendAt(edge: Edge): number {
  return sideOf(edge.previous.from, edge.from, edge.next.from);
}

/** Whether the triangle at the start of `edge` can be cut off. Only a dent can reach into it. */
function isEar(edge: Edge, corners: readonly Point[], dents: Bvh): boolean {
  if (bendAt(edge) <= 0) return false;
  const [a, b, c] = [edge.previous.from, edge.from, edge.next.from];
  const [min, max] = [Math.min, Math.max].map((pick) => [pick(a[0], b[0], c[0]), pick(a[1], b[1], c[1])]);
  for (let i = dents.query(min!, max!) - 1; i >= 0; i--) {
    const dent = corners[dents.found[i]!]!;
    if (dent === a || dent === b || dent === c) continue;
    if (sideOf(c, a, dent) >= 0 && sideOf(a, b, dent) >= 0 && sideOf(b, c, dent) >= 0) return false;
  }
  return true;
}

/**
 * Cuts the corners of a simple outline into convex pieces: into triangles by clipping ears, then undoing every cut
 * that leaves a convex piece. That gives at most four times the fewest pieces possible (Hertel and Mehlhorn, 1983).
 */
export function convexPieces(corners: readonly Point[]): (readonly Point[])[] {
  const edges = corners.map((from) => ({ from }) as Edge);
  edges.forEach((edge, i) => link(edge, edges[(i + 1) % edges.length]!));
  if (edges.every((edge) => bendAt(edge) >= 0)) return [corners];
  const dents = new Bvh(2);
  edges.forEach((edge, i) => bendAt(edge) < 0 && dents.set(i, edge.from, edge.from));

  const cuts: [Edge, Edge][] = [];
  const untried = new Set(edges);
  for (const edge of untried) {
    untried.delete(edge);
    if (cuts.length === corners.length - 3 || !isEar(edge, corners, dents)) continue;
    const { previous, next } = edge;
    const closing = { from: next.from } as Edge;
    const shortcut = { from: previous.from } as Edge;
    link(previous.previous, shortcut);
    link(shortcut, next);
    link(edge, closing);
    link(closing, previous);
    cuts.push([closing, shortcut]);
    // Only the two neighbours can have become ears. Sending them to the back avoids a fan of slivers.
    untried.delete(previous);
    untried.delete(next);
    untried.add(shortcut).add(next);
  }

  const staysConvex = (cut: Edge, twin: Edge): boolean => sideOf(cut.previous.from, cut.from, twin.next.next.from) >= 0;
  for (const [cut, twin] of cuts) {
    if (staysConvex(cut, twin) && staysConvex(twin, cut)) {
      link(cut.previous, twin.next);
      link(twin.previous, cut.next);
    } else edges.push(cut, twin);
  }

  const pieces: Point[][] = [];
  const unvisited = new Set(edges);
  for (const first of unvisited) {
    const piece: Point[] = [];
    for (let side = first; unvisited.delete(side); side = side.next) piece.push(side.from);
    pieces.push(cornersOf(piece));
  }
  return pieces.filter((piece) => piece.length > 2);
}
