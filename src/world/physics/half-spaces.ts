import { scratch } from '../../geometry/arithmetic';
import { doubles, type Doubles } from '../../geometry/buffers';

/** Normals closer than this to the span of those before them add no direction of their own. */
const PARALLEL = 1e-7;

// For each number of planes that the point is held on: the newest plane's own direction, and the point before it.
const directions = /* @__PURE__ */ doubles(16);
const origins = /* @__PURE__ */ doubles(16);
const leaning = /* @__PURE__ */ scratch();

/**
 * Moves a point to the nearest one that is behind every plane, and tells whether it moved. This is what a floor, a
 * crease or a corner does to a movement. Where the planes leave no room, the earlier ones may be left unmet.
 *
 * A plane is a unit normal and then a bound, and the point is behind it if normal · point ≤ bound. The method is
 * Seidel's: if the best point for the earlier planes is in front of the next one, the best point for all lies on it.
 */
export function confine(
  point: Doubles,
  planes: Doubles,
  from: number,
  to: number,
  dimensions: number,
  held = 0,
): boolean {
  if (held === dimensions) return false;
  let hasMoved = false;
  let slack = 0;
  for (let i = 0; i < dimensions; i++) slack += Math.abs((origins[held * 4 + i] = point[i]!)) * 4 * Number.EPSILON;
  for (let plane = from; plane < to; plane += dimensions + 1) {
    const bound = planes[plane + dimensions]!;
    let height = 0;
    for (let i = 0; i < dimensions; i++) height += (leaning[i] = planes[plane + i]!) * point[i]!;
    if (height <= bound + slack) continue;
    for (let earlier = 0; earlier < held * 4; earlier += 4) {
      let along = 0;
      for (let i = 0; i < dimensions; i++) along += leaning[i]! * directions[earlier + i]!;
      for (let i = 0; i < dimensions; i++) leaning[i]! -= along * directions[earlier + i]!;
    }
    let squared = 0;
    height = 0;
    for (let i = 0; i < dimensions; i++) {
      squared += leaning[i]! * leaning[i]!;
      height += planes[plane + i]! * origins[held * 4 + i]!;
    }
    const length = Math.sqrt(squared);
    if (length < PARALLEL) continue;
    for (let i = 0; i < dimensions; i++) {
      const direction = (directions[held * 4 + i] = leaning[i]! / length);
      // In two steps, so that a point lands exactly on a plane that lies along the axes.
      point[i] = origins[held * 4 + i]! - (direction * height) / length + (direction * bound) / length;
    }
    if (plane > from) confine(point, planes, from, plane, dimensions, held + 1);
    hasMoved = true;
  }
  return hasMoved;
}
