/** Straight lines over the map, from cell to cell. */
import { across, type Cell, type Portal, type Spot, type Stop, type Trail, type View } from '../map/model';
import { lengthOf } from '../map/polygon';
import type { Tiles } from '../map/tiles';

/** Costs are whole numbers, so that their sums are exact in any order. This many make a radius. */
const COST_OF_RADIUS = 1024;

export function costScale({ terrain }: Tiles): number {
  return COST_OF_RADIUS / terrain.radius;
}

/** The y of a cell's lower or upper outline at an x. */
function chainAt(chain: readonly number[], x: number): number {
  let i = 0;
  while (i < chain.length - 4 && chain[i + 2]! < x) i += 2;
  const share = Math.max(0, Math.min(1, (x - chain[i]!) / (chain[i + 2]! - chain[i]!)));
  return chain[i + 1]! + (chain[i + 3]! - chain[i + 1]!) * share;
}

export function isInCell({ lower, upper }: Cell, x: number, y: number, tolerance: number): boolean {
  if (x < lower[0]! - tolerance || x > lower[lower.length - 2]! + tolerance) return false;
  return y >= chainAt(lower, x) - tolerance && y <= chainAt(upper, x) + tolerance;
}

/**
 * Adds the stops of a tile that are in view of `x, y` through a trail's last cell. Past the first cell, only those
 * between the directions `right` and `left` are.
 */
function look(
  tiles: Tiles,
  view: View,
  x: number,
  y: number,
  trail: Trail,
  rightX = 0,
  rightY = 0,
  leftX = 0,
  leftY = 0,
): void {
  const { cell } = trail;
  const scale = costScale(tiles);
  for (const portal of tiles.portalsOf(cell)) {
    if (portal === trail.portal) continue;
    for (const stop of portal.stops) {
      const dx = stop.x - x;
      const dy = stop.y - y;
      if (rightX * dy < rightY * dx || leftX * dy > leftY * dx) continue;
      view.stops.push(stop);
      // Rounding up, and a toll for each stop, keep every cost above the fall in the search's estimate.
      view.costs.push(Math.ceil(lengthOf(dx, dy) * scale) + 2);
      view.trails.push(trail);
    }
    const next = across(portal, cell);
    const isAlongY = portal.axis === 0;
    const depth = portal.at - (isAlongY ? x : y);
    if (next.tile !== cell.tile || (next === portal.high ? depth <= 0 : depth >= 0)) continue;
    const isFromRight = isAlongY === depth > 0;
    const right = (isFromRight ? portal.from : portal.to) - (isAlongY ? y : x);
    const left = (isFromRight ? portal.to : portal.from) - (isAlongY ? y : x);
    let [ax, ay, bx, by] = isAlongY ? [depth, right, depth, left] : [right, depth, left, depth];
    if (rightX * ay < rightY * ax) [ax, ay] = [rightX, rightY];
    if (leftX * by > leftY * bx) [bx, by] = [leftX, leftY];
    if (ax * by > ay * bx) look(tiles, view, x, y, { cell: next, portal, previous: trail }, ax, ay, bx, by);
  }
}

function viewFrom(tiles: Tiles, x: number, y: number, cells: readonly Cell[]): View {
  const view: View = { stops: [], costs: [], trails: [] };
  for (const cell of cells) look(tiles, view, x, y, { cell, portal: undefined, previous: undefined });
  return view;
}

export function viewOfSpot(tiles: Tiles, { x, y, cell }: Spot): View {
  return viewFrom(tiles, x, y, [cell]);
}

export function viewOfStop(tiles: Tiles, stop: Stop): View {
  return (stop.view ??= viewFrom(tiles, stop.x, stop.y, [stop.portal.low, stop.portal.high]));
}

/** The portal by which the line from one spot to another leaves a cell, if it does. */
function exitOf(tiles: Tiles, cell: Cell, from: Spot, to: Spot): Portal | undefined {
  const { tolerance } = tiles;
  for (const portal of tiles.portalsOf(cell)) {
    const isAlongY = portal.axis === 0;
    const start = isAlongY ? from.x : from.y;
    const end = isAlongY ? to.x : to.y;
    if (cell === portal.low ? end <= portal.at || start > portal.at : end >= portal.at || start < portal.at) continue;
    const share = (portal.at - start) / (end - start);
    const place = isAlongY ? from.y + (to.y - from.y) * share : from.x + (to.x - from.x) * share;
    if (place >= portal.from - tolerance && place <= portal.to + tolerance) return portal;
  }
  return undefined;
}

/** Whether a walker can go straight from one spot to another. */
export function walkStraight(tiles: Tiles, from: Spot, to: Spot): boolean {
  let { cell } = from;
  for (let portal; cell !== to.cell && (portal = exitOf(tiles, cell, from, to));) cell = across(portal, cell);
  if (cell === to.cell) return true;
  const { x, y } = to;
  const apart = Math.abs(cell.heightAt(x, y) - to.cell.heightAt(x, y));
  return isInCell(cell, x, y, tiles.tolerance) && apart <= tiles.terrain.storey;
}
