/** Turns a row of portals into the few corners at which a walker must turn. */
import { across, type Cell, type Portal, type Spot } from '../map/model';
import type { Tiles } from '../map/tiles';
import { walkStraight } from './sight';

/** The corners of the shortest line through the portals, up to `most` of them (Lee and Preparata's funnel). */
function pullTight(start: Spot, portals: readonly Portal[], goal: Spot, most: number): Spot[] {
  const corners: Spot[] = [];
  const cells: Cell[] = [start.cell];
  let { x, y } = start;
  let [leftX, leftY, leftAt, rightX, rightY, rightAt] = [x, y, -1, x, y, -1];
  for (let i = 0; i <= portals.length && corners.length < most; i++) {
    let ax = goal.x;
    let ay = goal.y;
    let bx = ax;
    let by = ay;
    const portal = portals[i];
    if (portal) {
      const isAlongY = portal.axis === 0;
      const isFromRight = isAlongY === (cells[i] === portal.low);
      const right = isFromRight ? portal.from : portal.to;
      const left = isFromRight ? portal.to : portal.from;
      ax = isAlongY ? portal.at : right;
      ay = isAlongY ? right : portal.at;
      bx = isAlongY ? portal.at : left;
      by = isAlongY ? left : portal.at;
      cells[i + 1] = across(portal, cells[i]!);
      // One who stands in a portal is through it, and sees all of the next cell.
      const isOnIt = isAlongY
        ? x === portal.at && y >= portal.from && y <= portal.to
        : y === portal.at && x >= portal.from && x <= portal.to;
      if (isOnIt && leftX === x && leftY === y && rightX === x && rightY === y) continue;
    }
    let turnAt = -1;
    if ((rightX - x) * (ay - y) >= (rightY - y) * (ax - x)) {
      if ((leftX - x) * (ay - y) > (leftY - y) * (ax - x)) [x, y, turnAt] = [leftX, leftY, leftAt];
      else [rightX, rightY, rightAt] = [ax, ay, i];
    }
    if (turnAt < 0 && (leftX - x) * (by - y) <= (leftY - y) * (bx - x)) {
      if ((rightX - x) * (by - y) < (rightY - y) * (bx - x)) [x, y, turnAt] = [rightX, rightY, rightAt];
      else [leftX, leftY, leftAt] = [bx, by, i];
    }
    if (turnAt < 0) continue;
    corners.push({ x, y, cell: cells[turnAt + 1]! });
    leftX = rightX = x;
    leftY = rightY = y;
    i = turnAt;
  }
  if (corners.length < most) corners.push(goal);
  return corners;
}

/**
 * The waypoints after `start`. With `most`, only about that many are worked out, and the last may not be the goal.
 * The portals may lead round the corner of a tile where nothing stands, so a turn that can be cut out is.
 */
export function straighten(tiles: Tiles, start: Spot, portals: readonly Portal[], goal: Spot, most: number): Spot[] {
  const kept: Spot[] = [];
  for (const corner of pullTight(start, portals, goal, most)) {
    while (kept.length > 0 && walkStraight(tiles, kept.at(-2) ?? start, corner)) kept.pop();
    kept.push(corner);
  }
  return kept;
}
