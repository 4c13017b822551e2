/** The plane of a 2D world. Each solid, grown by the walker's radius, is cut out of it exactly. */
import type { Vec } from '../../geometry';
import type { Entity, Snapshot } from '../../world';
import { coreOf } from '../core';
import { CLEARANCE, CORNER_EXCESS, TOLERANCE, type HeightAt, type Patch, type Point, type Terrain } from '../map/model';
import { boundsOf, clipped, EVERYWHERE, hullOf, inflated, misses, outlineOf, widened } from '../map/polygon';
import type { Bounds, Polygon } from '../map/polygon';

/** A grown outline, or for a plane the side of a line on which `a x + b y + c` is 0 or more. */
type Obstacle = Bounds & ({ readonly outline: Polygon } | { readonly line: readonly [number, number, number] });

/** In radii. */
const SMALLEST_TILE = 24;
/** A tile is cut if it has more corners than eight boxes, whose own corners have been cut off. */
const CORNERS_OF_A_BOX = 8;
const MOST_CORNERS = 8 * CORNERS_OF_A_BOX;

const flat = (): number => 0;

export class Plane implements Terrain<Obstacle> {
  readonly spacing: number;
  readonly cellsPerTile = 1;
  readonly storey = 0;
  readonly headroom = 0;

  constructor(readonly radius: number) {
    this.spacing = SMALLEST_TILE * radius;
  }

  toMap(point: Vec): Point {
    return [point[0], point[1], 0];
  }

  toWorld(x: number, y: number): Vec {
    return [x + 0, y + 0];
  }

  solidsOf(entity: Entity, snapshot: Snapshot): Obstacle[] {
    if (entity.oneWay) return [];
    const { radius } = this;
    const core = coreOf(entity, snapshot);
    if ('normal' in core)
      return [{ ...EVERYWHERE, line: [-core.normal[0], -core.normal[1], core.distance + CLEARANCE * radius] }];
    return core.pieces.map((corners) => {
      const hull = hullOf(corners.flat(), TOLERANCE * radius);
      const outline = inflated(hull, CLEARANCE * radius + core.radius, CORNER_EXCESS * radius);
      return { ...boundsOf(outline), outline };
    });
  }

  isTooDetailed(square: Bounds, solids: readonly Obstacle[]): boolean {
    const { x0, y0, x1, y1 } = square;
    let count = 0;
    for (const solid of solids) {
      if ('line' in solid || misses(solid.outline, square)) continue;
      const { outline } = solid;
      let corners = 0;
      for (let i = 0; i < outline.length; i += 2)
        if (outline[i]! >= x0 && outline[i]! <= x1 && outline[i + 1]! >= y0 && outline[i + 1]! <= y1) corners++;
      count += Math.max(CORNERS_OF_A_BOX, corners);
      if (count > MOST_CORNERS || x1 - x0 > 4 * Math.max(solid.x1 - solid.x0, solid.y1 - solid.y0)) return true;
    }
    return false;
  }

  patchesOf({ x0, y0, x1, y1 }: Bounds, solids: readonly Obstacle[]): Patch[] {
    const around = widened({ x0, y0, x1, y1 }, this.radius);
    const obstacles = solids
      .map((solid) => ('line' in solid ? clipped(outlineOf(around), ...solid.line) : solid.outline))
      .filter((outline) => !misses(outline, around));
    return [{ x0, y0, x1, y1, obstacles, heightAt: flat }];
  }

  surfaceUnder(): HeightAt {
    return flat;
  }

  riseOver(): number {
    return 0;
  }
}
