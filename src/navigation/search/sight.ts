/** Straight lines over the map, from cell to cell. */
import { across, type Cell, type Portal, type Spot } from '../map/model';
import type { Tiles } from '../map/tiles';

/** The y of a cell's lower or upper outline at an x. */
function chainAt(chain: readonly number[], x: number): number {
  let i = 0;
  while (i < chain.length - 4 && chain[i + 2]! < x) i += 2;
  const share = Math.max(0, Math.min(1, (x - chain[i]!) / (chain[i + 2]! - chain[i]!)));
  return chain[i + 1]! + (chain[i + 3]! - chain[i + 1]!) * share;
}

export function isInCell(cell: Cell, x: number, y: number, tolerance: number): boolean {
  if (x < cell.x0 - tolerance || x > cell.x1 + tolerance) return false;
  return y >= chainAt(cell.lower, x) - tolerance && y <= chainAt(cell.upper, x) + tolerance;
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

/**
 * Whether a walker can go straight from one spot to another.
 * @param way - Gets the portals that it crosses.
 */
export function walkStraight(tiles: Tiles, from: Spot, to: Spot, way?: Portal[]): boolean {
  let { cell } = from;
  for (let portal; cell !== to.cell && (portal = exitOf(tiles, cell, from, to)); cell = across(portal, cell))
    way?.push(portal);
  if (cell === to.cell) return true;
  const { x, y } = to;
  const apart = Math.abs(cell.heightAt(x, y) - to.cell.heightAt(x, y));
  return isInCell(cell, x, y, tiles.tolerance) && apart <= tiles.terrain.storey;
}
