/**
 * Cuts what the obstacles leave of a patch into convex cells, by a sweep along x (a trapezoidal decomposition).
 * Between two corners of the obstacles' union the free space is a stack of trapezoids. One that continues the last
 * without a dent joins its cell, and any other starts a new one. The order of the obstacles changes no bit.
 */
import type { Cell, Patch, Side, Stretch, Tile } from './model';
import { boundsOf, holds, outlineOf, touches, widened, type Bounds, type Polygon } from './polygon';

/** Where two cells of one patch meet. `corners` are those of its ends at which an obstacle juts out. */
export interface Seam extends Stretch {
  readonly low: Cell;
  readonly high: Cell;
  readonly corners: readonly number[];
}

interface Obstacle extends Bounds {
  readonly points: Polygon;
}

/** An edge, by its y at the start, the middle and the end of a slab. */
type Edge = readonly [number, number, number];

function compare({ points: a }: Obstacle, { points: b }: Obstacle): number {
  for (let i = 0; i < a.length && i < b.length; i++) if (a[i] !== b[i]) return a[i]! - b[i]!;
  return a.length - b.length;
}

function forEachCrossing(a: Polygon, b: Polygon, visit: (x: number, y: number) => void): void {
  for (let i = a.length - 2, nextI = 0; nextI < a.length; i = nextI, nextI += 2) {
    const ax = a[nextI]! - a[i]!;
    const ay = a[nextI + 1]! - a[i + 1]!;
    for (let j = b.length - 2, nextJ = 0; nextJ < b.length; j = nextJ, nextJ += 2) {
      const bx = b[nextJ]! - b[j]!;
      const by = b[nextJ + 1]! - b[j + 1]!;
      const dx = b[j]! - a[i]!;
      const dy = b[j + 1]! - a[i + 1]!;
      const turn = ax * by - ay * bx;
      const alongA = (dx * by - dy * bx) / turn;
      if (!(alongA >= 0 && alongA <= 1)) continue;
      const alongB = (dx * ay - dy * ax) / turn;
      if (alongB >= 0 && alongB <= 1) visit(a[i]! + ax * alongA, a[i + 1]! + ay * alongA);
    }
  }
}

/** The x of both ends of the patch and of every corner of the free space, in order. */
function slabEdges(patch: Bounds, obstacles: readonly Obstacle[], tolerance: number): number[] {
  const found: number[] = [];
  const outline = outlineOf(patch);
  for (const obstacle of obstacles) {
    const near = obstacles.filter((other) => other !== obstacle && touches(obstacle, other));
    const note = (x: number, y: number): void => {
      if (x <= patch.x0 || x >= patch.x1 - tolerance || y < patch.y0 - tolerance || y > patch.y1 + tolerance) return;
      for (const other of near)
        if (x > other.x0 && x < other.x1 && y > other.y0 && y < other.y1 && holds(other.points, x, y, tolerance))
          return;
      found.push(x);
    };
    const { points } = obstacle;
    for (let i = 0; i < points.length; i += 2) note(points[i]!, points[i + 1]!);
    forEachCrossing(points, outline, note);
    for (const other of near) if (compare(obstacle, other) < 0) forEachCrossing(points, other.points, note);
  }
  const edges = [patch.x0];
  for (const x of Float64Array.from(found).sort()) if (x - edges.at(-1)! > tolerance) edges.push(x);
  return [...edges, patch.x1];
}

/** The edges of an obstacle below and above the middle of a slab. */
function edgesOf(points: Polygon, start: number, end: number): [Edge, Edge] {
  const middle = (start + end) / 2;
  const edges = [] as unknown as [Edge, Edge];
  for (let from = points.length - 2, to = 0; to < points.length; from = to, to += 2) {
    const x = points[from]!;
    if (x <= middle === points[to]! <= middle) continue;
    const y = points[from + 1]!;
    const run = points[to]! - x;
    const rise = points[to + 1]! - y;
    const at = (where: number): number => y + rise * Math.max(0, Math.min(1, (where - x) / run));
    edges[run > 0 ? 0 : 1] = [at(start), at(middle), at(end)];
  }
  return edges;
}

/** The free trapezoids of a slab, from the least y up, each as its lower and upper edge. */
function gapsIn(patch: Bounds, obstacles: readonly Obstacle[], start: number, end: number, tolerance: number) {
  const middle = (start + end) / 2;
  const blocked: [Edge, Edge][] = [];
  for (const { x0, x1, points } of obstacles)
    if (x0 <= middle && middle < x1) blocked.push(edgesOf(points, start, end));
  blocked.sort((a, b) => a[0][1] - b[0][1]);
  const gaps: [Edge, Edge][] = [];
  const top: Edge = [patch.y1, patch.y1, patch.y1];
  let floor: Edge = [patch.y0, patch.y0, patch.y0];
  for (const [below, above] of blocked) {
    if (below[1] >= patch.y1) break;
    if (below[1] - floor[1] > tolerance) gaps.push([floor, below]);
    if (above[1] > floor[1]) floor = above;
  }
  if (top[1] - floor[1] > tolerance) gaps.push([floor, top]);
  return gaps;
}

/** How far the end of a chain stands out towards +y, if the chain went on to `x, y`. */
function bulgeOf(chain: readonly number[], x: number, y: number): number {
  const [previousX, previousY, lastX, lastY] = chain.slice(-4) as [number, number, number, number];
  return lastY - (previousY + ((y - previousY) * (lastX - previousX)) / (x - previousX));
}

function sidesOf(cell: Cell, patch: Bounds, tolerance: number): Side[] {
  const { lower, upper } = cell;
  const sides: Side[] = [];
  if (cell.x0 === patch.x0) sides.push({ axis: 0, at: patch.x0, from: lower[1]!, to: upper[1]!, cell, isHigh: true });
  if (cell.x1 === patch.x1)
    sides.push({ axis: 0, at: patch.x1, from: lower.at(-1)!, to: upper.at(-1)!, cell, isHigh: false });
  for (const isHigh of [true, false]) {
    const [chain, at] = isHigh ? [lower, patch.y0] : [upper, patch.y1];
    const along = chain.filter((_, i) => i % 2 === 0 && Math.abs(chain[i + 1]! - at) <= tolerance);
    if (along.length > 1) sides.push({ axis: 1, at, from: along[0]!, to: along.at(-1)!, cell, isHigh });
  }
  return sides;
}

export function carve(patch: Patch, tile: Tile, tolerance: number): { cells: Cell[]; seams: Seam[]; sides: Side[] } {
  const obstacles = patch.obstacles
    .map((points): Obstacle => ({ ...boundsOf(points), points }))
    .filter((obstacle) => touches(obstacle, widened(patch, tolerance)))
    .sort(compare)
    .filter((obstacle, i, all) => i === 0 || compare(all[i - 1]!, obstacle) !== 0);
  const edges = slabEdges(patch, obstacles, tolerance);
  const cells: Cell[] = [];
  const seams: Seam[] = [];
  let open: Cell[] = [];

  for (let slab = 1; slab < edges.length; slab++) {
    const [start, end] = [edges[slab - 1]!, edges[slab]!];
    const previous = open;
    open = gapsIn(patch, obstacles, start, end, tolerance).map(([below, above]) => {
      const met: Omit<Seam, 'high'>[] = [];
      for (const low of previous) {
        const { lower, upper } = low;
        const [from, to] = [Math.max(lower.at(-1)!, below[0]), Math.min(upper.at(-1)!, above[0])];
        if (low.x1 !== start || to - from <= tolerance) continue;
        const [belowBulge, aboveBulge] = [bulgeOf(lower, end, below[2]), -bulgeOf(upper, end, above[2])];
        const corners: number[] = [];
        if (Math.abs(lower.at(-1)! - below[0]) > tolerance || belowBulge > tolerance) corners.push(from);
        if (Math.abs(upper.at(-1)! - above[0]) > tolerance || aboveBulge > tolerance) corners.push(to);
        if (corners.length === 0) {
          if (belowBulge >= -tolerance) lower.length -= 2;
          if (aboveBulge >= -tolerance) upper.length -= 2;
          lower.push(end, below[2]);
          upper.push(end, above[2]);
          low.x1 = end;
          return low;
        }
        met.push({ axis: 0, at: start, from, to, low, corners });
      }
      const [lower, upper] = [below, above].map((edge) => [start, edge[0], end, edge[2]]) as [number[], number[]];
      const high: Cell = { lower, upper, x0: start, x1: end, heightAt: patch.heightAt, portals: [], tile };
      cells.push(high);
      for (const seam of met) seams.push({ ...seam, high });
      return high;
    });
  }
  return { cells, seams, sides: cells.flatMap((cell) => sidesOf(cell, patch, tolerance)) };
}
