/**
 * The map of where a walker's centre may be. It has axes of its own: x and y are level, and z is the height.
 *
 * - A **tile** is a square of the map. What is in it depends only on the solids near it.
 * - A **patch** is a rectangle of one floor in a tile, with the outlines that the centre must stay out of.
 * - A **cell** is a convex piece of what those leave of a patch.
 * - A **portal** is a stretch of border between two cells. It always lies along x or y.
 * - A **stop** is a point of a portal at which a search may turn. One between two tiles is a **gate**.
 */
import type { Vec } from '../../geometry';
import type { Entity, Snapshot } from '../../world';
import type { Bounds, Polygon } from './polygon';

export type Point = readonly [x: number, y: number, z: number];
export type HeightAt = (x: number, y: number) => number;

export class Tile implements Bounds {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
  /** Set if it is cut in four, and then it has no cells. */
  quarters: Tile[] | undefined;
  cells: Cell[] | undefined;
  /** The least and greatest x, then y, of each cell in turn. */
  cellBounds: number[] = [];
  sides: Side[] = [];
  /** The portals that it shares with each neighbour, as far as they are known. */
  readonly borders = new Map<Tile, Portal[]>();
  /** Whether its cells list the portals of all of its borders. */
  isLinked = false;
  solids: readonly Bounds[] = [];
  /** What searches have worked out from its portals. */
  graph: object | undefined;

  constructor(
    readonly column: number,
    readonly row: number,
    readonly size: number,
    { spacing, cellsPerTile }: Terrain,
  ) {
    this.x0 = column * cellsPerTile * spacing;
    this.y0 = row * cellsPerTile * spacing;
    this.x1 = (column + size) * cellsPerTile * spacing;
    this.y1 = (row + size) * cellsPerTile * spacing;
  }
}

export interface Patch extends Bounds {
  readonly obstacles: readonly Polygon[];
  readonly heightAt: HeightAt;
}

export interface Cell {
  /** Its outline below and above, each as `x, y, x, y…` from the least x to the greatest. */
  readonly lower: number[];
  readonly upper: number[];
  /** The least and the greatest x. */
  readonly x0: number;
  x1: number;
  readonly heightAt: HeightAt;
  readonly portals: Portal[];
  readonly tile: Tile;
}

/** A stretch of a line on which x (`axis` 0) or y (`axis` 1) is `at`, and the other runs from `from` to `to`. */
export interface Stretch {
  readonly axis: 0 | 1;
  readonly at: number;
  readonly from: number;
  readonly to: number;
}

/** Where a cell meets the edge of its patch. `isHigh` if the cell lies on the side of greater x or y. */
export interface Side extends Stretch {
  readonly cell: Cell;
  readonly isHigh: boolean;
}

export interface Portal extends Stretch {
  /** The cells on the side of lesser x or y, and of greater. */
  readonly low: Cell;
  readonly high: Cell;
  readonly stops: Stop[];
}

/** A place to stand. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly cell: Cell;
}

export interface Stop {
  readonly x: number;
  readonly y: number;
  readonly portal: Portal;
  /** Its numbers among the stops of the tiles on its two sides. */
  inLow: number;
  inHigh: number;
  /** For a gate, unique in the map. It depends on history, so it must never decide anything. */
  readonly index: number;
}

/** How the solids of a 2D or a 3D world become patches. A solid's bounds hold all of the map that it can affect. */
export interface Terrain<Solid extends Bounds = Bounds> {
  readonly radius: number;
  /** The smallest tile is `cellsPerTile × spacing` wide. */
  readonly spacing: number;
  readonly cellsPerTile: number;
  /** Two floors over one point are further apart than this. */
  readonly storey: number;
  /** The walker's height. */
  readonly headroom: number;
  toMap(point: Vec): Point;
  toWorld(x: number, y: number, z: number): Vec;
  solidsOf(entity: Entity, snapshot: Snapshot): Solid[];
  /** Whether a square that is larger than the smallest tile must be cut in four. */
  isTooDetailed(square: Bounds, solids: readonly Solid[]): boolean;
  patchesOf(square: Bounds, solids: readonly Solid[]): Patch[];
  /** The surface that a point stands for, carried on around it, if there is one. */
  surfaceUnder(point: Point, solids: readonly Solid[]): HeightAt | undefined;
  /** How far the height of one floor can differ between two points that are this far apart. */
  riseOver(distance: number): number;
}

/** In radii: lengths that differ by less than this are the same. */
export const TOLERANCE = 1e-4;
/** In radii: how far the centre stays from a wall. It is a little over 1, so that a walker never rubs. */
export const CLEARANCE = 1.001;
/** In radii: how much further it may have to stay from a corner. Two of these leave a gap of 2.5 radii open. */
export const CORNER_EXCESS = 0.1;

export function across({ low, high }: Portal, cell: Cell): Cell {
  return cell === low ? high : low;
}
