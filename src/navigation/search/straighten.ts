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

/** For the start, each portal and the goal: the x and y of its right end, then of its left. */
const ends = [0.5];

/** Fills {@link ends}, and returns the cell that each portal leads to. */
function layOut(start: Spot, portals: readonly Portal[], goal: Spot): Cell[] {
  for (let i = 0; i < 4; i++) ends[i] = i % 2 === 0 ? start.x : start.y;
  let { cell } = start;
  let size = 4;
  const cells = portals.map((portal) => {
    const isAlongY = portal.axis === 0;
    const isFromRight = isAlongY === (cell === portal.low);
    const right = isFromRight ? portal.from : portal.to;
    const left = isFromRight ? portal.to : portal.from;
    ends[size++] = isAlongY ? portal.at : right;
    ends[size++] = isAlongY ? right : portal.at;
    ends[size++] = isAlongY ? portal.at : left;
    ends[size++] = isAlongY ? left : portal.at;
    return (cell = across(portal, cell));
  });
  for (let i = 0; i < 4; i++) ends[size + i] = i % 2 === 0 ? goal.x : goal.y;
  return cells;
}

/** The corners of the shortest line through the portals (Lee and Preparata's funnel). */
function pullTight(start: Spot, portals: readonly Portal[], goal: Spot | undefined): Corner[] {
  const corners: Corner[] = [];
  const cells = layOut(start, portals, goal ?? start);
  let x = ends[0]!;
  let y = ends[1]!;
  let leftX = x;
  let leftY = y;
  let rightX = x;
  let rightY = y;
  let leftAt = -1;
  let rightAt = -1;
  for (let i = 0; i < portals.length + (goal ? 1 : 0); i++) {
    const ax = ends[4 * i + 4]!;
    const ay = ends[4 * i + 5]!;
    const bx = ends[4 * i + 6]!;
    const by = ends[4 * i + 7]!;
    // One who stands in a portal is through it, and sees all of the next cell.
    const hasJustTurned = leftX === x && leftY === y && rightX === x && rightY === y;
    if (hasJustTurned && (ax - x) * (bx - x) <= 0 && (ay - y) * (by - y) <= 0) continue;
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
    corners.push({ spot: { x, y, cell: cells[i]! }, isOfObstacle });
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
