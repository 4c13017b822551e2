/** Where on the map a point of the world is. */
import type { Cell, Point, Spot } from '../map/model';
import { lengthOf, nearestTo, widened } from '../map/polygon';
import type { Tiles } from '../map/tiles';
import { isInCell } from './sight';

/** The spot at a point, if a walker can stand there on the floor just beneath it. */
export function spotAt(tiles: Tiles, x: number, y: number, z: number): Spot | undefined {
  const { terrain } = tiles;
  let found: Cell | undefined;
  let highest = -Infinity;
  const tile = tiles.at(x, y);
  const cells = tiles.cellsOf(tile);
  const bounds = tile.cellBounds;
  for (let at = 0; at < bounds.length; at += 4) {
    if (x < bounds[at]! || x > bounds[at + 1]! || y < bounds[at + 2]! || y > bounds[at + 3]!) continue;
    const cell = cells[at / 4]!;
    if (!isInCell(cell, x, y, 0)) continue;
    const height = cell.heightAt(x, y);
    if (height > z + terrain.riseOver(0) || z - height > terrain.headroom) continue;
    // A floor just above the point counts only if there is none below it.
    const rank = height > z + terrain.storey ? z - terrain.headroom : height;
    if (rank <= highest) continue;
    found = cell;
    highest = rank;
  }
  return found && { x, y, cell: found };
}

function nearestIn(cell: Cell, x: number, y: number): Spot {
  if (isInCell(cell, x, y, 0)) return { x, y, cell };
  const outline = [...cell.lower];
  for (let i = cell.upper.length - 2; i >= 0; i -= 2) outline.push(cell.upper[i]!, cell.upper[i + 1]!);
  const nearest = nearestTo(outline, x, y);
  return { x: nearest[0], y: nearest[1], cell };
}

/** The nearest spot within `reach` on the floor that a point stands for, of those that `isAllowed`. */
export function spotNear(
  tiles: Tiles,
  point: Point,
  reach: number,
  isAllowed: (spot: Spot, distance: number) => boolean,
): Spot | undefined {
  const [x, y, z] = point;
  const { terrain } = tiles;
  const surface = terrain.surfaceUnder(point, tiles.at(x, y).solids);
  const step = terrain.riseOver(0);
  const found: { spot: Spot; distance: number; height: number; rank: number }[] = [];
  for (const tile of tiles.touching(widened({ x0: x, y0: y, x1: x, y1: y }, reach))) {
    for (const cell of tiles.cellsOf(tile)) {
      if (cell.x0 > x + reach || cell.x1 < x - reach) continue;
      const spot = nearestIn(cell, x, y);
      const distance = lengthOf(spot.x - x, spot.y - y);
      if (distance > reach) continue;
      const height = cell.heightAt(spot.x, spot.y);
      const isLevel =
        !!surface && Math.min(Math.abs(height - surface(x, y)), Math.abs(height - surface(spot.x, spot.y))) <= step;
      // Failing that, it may be on a stair, or be a body that hangs over an edge with nothing beneath it.
      const rise = surface ? Math.abs(height - surface(x, y)) : height - z;
      if (isLevel || (distance <= 2 * terrain.radius && rise <= terrain.riseOver(distance)))
        found.push({ spot, distance, height, rank: isLevel ? distance : distance + terrain.radius });
    }
  }
  found.sort((a, b) => a.rank - b.rank || b.height - a.height);
  return found.find(({ spot, distance }) => isAllowed(spot, distance))?.spot;
}
