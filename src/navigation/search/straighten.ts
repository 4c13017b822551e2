/** Turns a row of portals into the few corners at which a walker must turn. */
import { across, type Cell, type Portal, type Spot } from '../map/model';
import type { Tiles } from '../map/tiles';
import { walkStraight } from './sight';

interface Corner {
  readonly spot: Spot;
  readonly isOfObstacle: boolean;
}

/** A path with no more corners than this is short enough for a step round the wrong side of a pillar to show. */
const FEW_CORNERS = 6;

/** The corners of the shortest line through the portals (Lee and Preparata's funnel). */
function pullTight(start: Spot, portals: readonly Portal[], goal: Spot | undefined): Corner[] {
  const corners: Corner[] = [];
  const cells: Cell[] = [start.cell];
  let { x, y } = start;
  let leftX = x;
  let leftY = y;
  let rightX = x;
  let rightY = y;
  let leftAt = -1;
  let rightAt = -1;
  for (let i = 0; i < portals.length + (goal ? 1 : 0); i++) {
    let ax = goal?.x ?? 0;
    let ay = goal?.y ?? 0;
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
    const narrowsRight = (rightX - x) * (ay - y) >= (rightY - y) * (ax - x);
    const turnsLeft = narrowsRight && (leftX - x) * (ay - y) > (leftY - y) * (ax - x);
    if (!turnsLeft) {
      if (narrowsRight) {
        rightX = ax;
        rightY = ay;
        rightAt = i;
      }
      if ((leftX - x) * (by - y) > (leftY - y) * (bx - x)) continue;
      if ((rightX - x) * (by - y) >= (rightY - y) * (bx - x)) {
        leftX = bx;
        leftY = by;
        leftAt = i;
        continue;
      }
    }
    x = leftX = rightX = turnsLeft ? leftX : rightX;
    y = leftY = rightY = turnsLeft ? leftY : rightY;
    i = turnsLeft ? leftAt : rightAt;
    let isOfObstacle = false;
    for (const stop of portals[i]!.stops) isOfObstacle ||= stop.index < 0 && stop.x === x && stop.y === y;
    corners.push({ spot: { x, y, cell: cells[i + 1]! }, isOfObstacle });
  }
  if (goal) corners.push({ spot: goal, isOfObstacle: false });
  return corners;
}

/**
 * The waypoints after `start`. With no goal, they are those that the portals alone decide.
 * The portals may lead round the corner of a tile where nothing stands, so a turn that can be cut out is.
 */
export function straighten(tiles: Tiles, start: Spot, portals: readonly Portal[], goal?: Spot): Spot[] {
  const corners = pullTight(start, portals, goal);
  const kept: Corner[] = [];
  for (const corner of corners) {
    for (let last = kept.length - 1; last >= 0; last--) {
      if (kept[last]!.isOfObstacle && corners.length > FEW_CORNERS) break;
      if (!walkStraight(tiles, last > 0 ? kept[last - 1]!.spot : start, corner.spot)) break;
      kept.pop();
    }
    kept.push(corner);
  }
  return kept.map(({ spot }) => spot);
}
