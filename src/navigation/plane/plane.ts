/** The plane of a 2D world. Each solid, grown by the walker's radius, is cut out of it exactly. */
import { createSpace } from '../../geometry/space';
import { colliderOf } from '../../geometry/shapes';
import type { Vec } from '../../geometry';
import type { Entity, Snapshot } from '../../world';
import { CLEARANCE, CORNER_EXCESS, TOLERANCE, type Patch, type Point, type Terrain } from '../map/model';
import { boundsOf, clipped, EVERYWHERE, hullOf, inflated, outlineOf, widened } from '../map/polygon';
import type { Bounds, Polygon } from '../map/polygon';

/** A grown outline, or for a plane the side of a line on which `a x + b y + c` is 0 or more. */
type Obstacle = Bounds & ({ readonly outline: Polygon } | { readonly line: readonly [number, number, number] });

/** In radii. */
const SMALLEST_TILE = 24;
const MOST_IN_A_TILE = 8;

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

  solidsOf({ shape, position: [x, y] }: Entity, { up }: Snapshot): Obstacle[] {
    const collider = colliderOf(shape, createSpace(2, up));
    const reach = CLEARANCE * this.radius + collider.radius;
    const { axis, points, max } = collider;
    if (shape!.type === 'plane') {
      const offset = axis[0]! * x + axis[1]! * y + collider.length + reach;
      return [{ ...EVERYWHERE, line: [-axis[0]!, -axis[1]!, offset] }];
    }
    let cores = collider.parts.map((part): Polygon => Array.from(part.points));
    if (shape!.type === 'sphere') cores = [[0, 0]];
    if (shape!.type === 'capsule') cores = [[points[4]!, points[5]!, points[8]!, points[9]!]];
    if (shape!.type === 'box') cores = [outlineOf({ x0: -max[0]!, y0: -max[1]!, x1: max[0]!, y1: max[1]! })];
    return cores.map((core) => {
      const placed = core.map((part, i) => part + (i % 2 === 0 ? x : y));
      const outline = inflated(hullOf(placed, TOLERANCE * this.radius), reach, CORNER_EXCESS * this.radius);
      return { ...boundsOf(outline), outline };
    });
  }

  isTooDetailed({ x0, x1 }: Bounds, solids: readonly Obstacle[]): boolean {
    let count = 0;
    for (const solid of solids) {
      if ('line' in solid) continue;
      if (++count > MOST_IN_A_TILE || x1 - x0 > 4 * Math.max(solid.x1 - solid.x0, solid.y1 - solid.y0)) return true;
    }
    return false;
  }

  patchesOf({ x0, y0, x1, y1 }: Bounds, solids: readonly Obstacle[]): Patch[] {
    const around = outlineOf(widened({ x0, y0, x1, y1 }, this.radius));
    const obstacles = solids.map((solid) => ('line' in solid ? clipped(around, ...solid.line) : solid.outline));
    return [{ x0, y0, x1, y1, obstacles, heightAt: flat }];
  }

  surfaceUnder(): number {
    return 0;
  }

  riseOver(): number {
    return 0;
  }
}
