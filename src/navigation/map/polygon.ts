/** Convex outlines on the map, as `x, y, x, y…` turning from +x towards +y. One may be only a line or a point. */
export type Polygon = readonly number[];

export interface Bounds {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

export const EVERYWHERE: Bounds = { x0: -Infinity, y0: -Infinity, x1: Infinity, y1: Infinity };

export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** @param stride - How many numbers each point has. */
export function boundsOf(points: readonly number[], stride = 2): Bounds {
  let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < points.length; i += stride) {
    x0 = Math.min(x0, points[i]!);
    x1 = Math.max(x1, points[i]!);
    y0 = Math.min(y0, points[i + 1]!);
    y1 = Math.max(y1, points[i + 1]!);
  }
  return { x0, y0, x1, y1 };
}

export function widened({ x0, y0, x1, y1 }: Bounds, margin: number): Bounds {
  return { x0: x0 - margin, y0: y0 - margin, x1: x1 + margin, y1: y1 + margin };
}

export function touches(a: Bounds, b: Bounds): boolean {
  return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

export function outlineOf({ x0, y0, x1, y1 }: Bounds): Polygon {
  return [x0, y0, x1, y0, x1, y1, x0, y1];
}

/** The convex hull (Andrew's monotone chain), without corners that stand out by no more than `tolerance`. */
export function hullOf(points: readonly number[], tolerance: number): Polygon {
  const order: number[] = [];
  for (let i = 0; i < points.length; i += 2) order.push(i);
  order.sort((a, b) => points[a]! - points[b]! || points[a + 1]! - points[b + 1]!);
  const hull: number[] = [];
  for (let half = 0; half < 2; half++, order.reverse()) {
    const start = hull.length;
    for (const i of order) {
      const x = points[i]!;
      const y = points[i + 1]!;
      for (let n = hull.length; n >= start + 4; n = hull.length -= 2) {
        const ax = hull[n - 4]!;
        const ay = hull[n - 3]!;
        if ((hull[n - 2]! - ax) * (y - ay) > (hull[n - 1]! - ay) * (x - ax)) break;
      }
      hull.push(x, y);
    }
    hull.length -= 2;
  }
  for (let i = 0; i < hull.length && hull.length > 2;) {
    const [before, after] = [(i + hull.length - 2) % hull.length, (i + 2) % hull.length];
    const [x, y] = nearestOnLine(hull[i]!, hull[i + 1]!, hull, before, after);
    if (lengthOf(x - hull[i]!, y - hull[i + 1]!) <= tolerance) hull.splice(i, 2);
    else i += 2;
  }
  return hull.length > 0 ? hull : points.slice(0, 2);
}

/** The nearest point to `x, y` between the points at `from` and `to` of a list. */
function nearestOnLine(x: number, y: number, points: Polygon, from: number, to: number): [number, number] {
  const ax = points[from]!;
  const ay = points[from + 1]!;
  const dx = points[to]! - ax;
  const dy = points[to + 1]! - ay;
  const share = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
  return [ax + dx * share, ay + dy * share];
}

/** The nearest point to `x, y` on the edges of an outline. */
export function nearestTo(outline: Polygon, x: number, y: number): [number, number] {
  let [nearest, least]: [[number, number], number] = [[x, y], Infinity];
  for (let from = outline.length - 2, to = 0; to < outline.length; from = to, to += 2) {
    const point = nearestOnLine(x, y, outline, from, to);
    const distance = lengthOf(point[0] - x, point[1] - y);
    if (distance < least) [nearest, least] = [point, distance];
  }
  return nearest;
}

/** The part of an outline where `a x + b y + c` is 0 or more. */
export function clipped(polygon: Polygon, a: number, b: number, c: number): Polygon {
  const kept: number[] = [];
  for (let from = polygon.length - 2, to = 0; to < polygon.length; from = to, to += 2) {
    const [x, y, nextX, nextY] = [polygon[from]!, polygon[from + 1]!, polygon[to]!, polygon[to + 1]!];
    const [here, next] = [a * x + b * y + c, a * nextX + b * nextY + c];
    const share = here / (here - next);
    if (here < 0 !== next < 0) kept.push(x + (nextX - x) * share, y + (nextY - y) * share);
    if (next >= 0) kept.push(nextX, nextY);
  }
  return kept;
}

export function misses(outline: Polygon, { x0, y0, x1, y1 }: Bounds): boolean {
  return clipped(clipped(clipped(clipped(outline, 1, 0, -x0), -1, 0, x1), 0, 1, -y0), 0, -1, y1).length === 0;
}

/**
 * An outline that holds everything within `reach` of a hull. Its corners are cut off by tangents, so that none stands
 * out by more than `excess` beyond that.
 */
export function inflated(hull: Polygon, reach: number, excess: number): Polygon {
  const outline: number[] = [];
  const round = (at: number, ax: number, ay: number, bx: number, by: number): void => {
    const cos = ax * bx + ay * by;
    // The tangents with these two normals meet at reach / cos(half their angle).
    if (cos > 0 && reach * Math.sqrt(2 / (1 + cos)) <= reach + excess) {
      outline.push(hull[at]! + (reach * (ax + bx)) / (1 + cos), hull[at + 1]! + (reach * (ay + by)) / (1 + cos));
      return;
    }
    const [x, y] = cos > 0 ? [ax + bx, ay + by] : [by - ay, ax - bx];
    const length = lengthOf(x, y);
    round(at, ax, ay, x / length, y / length);
    round(at, x / length, y / length, bx, by);
  };
  if (hull.length === 2) {
    round(0, 1, 0, -1, 0);
    round(0, -1, 0, 1, 0);
    return outline;
  }
  const normal = (from: number, to: number): [number, number] => {
    const [x, y] = [hull[to + 1]! - hull[from + 1]!, hull[from]! - hull[to]!];
    return [x / lengthOf(x, y), y / lengthOf(x, y)];
  };
  for (let before = hull.length - 2, at = 0; at < hull.length; before = at, at += 2)
    round(at, ...normal(before, at), ...normal(at, (at + 2) % hull.length));
  return outline;
}

/** Whether a point is inside an outline by more than `depth`, which may be negative. */
export function holds(polygon: Polygon, x: number, y: number, depth: number): boolean {
  for (let from = polygon.length - 2, to = 0; to < polygon.length; from = to, to += 2) {
    const dx = polygon[to]! - polygon[from]!;
    const dy = polygon[to + 1]! - polygon[from + 1]!;
    if (dx * (y - polygon[from + 1]!) - dy * (x - polygon[from]!) < depth * (Math.abs(dx) + Math.abs(dy))) return false;
  }
  return true;
}
