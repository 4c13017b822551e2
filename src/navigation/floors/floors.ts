/** The floors of a 3D world. Up is against gravity, or without gravity the world's `up`. */
import { vec, type Vec } from '../../geometry';
import type { Entity, Snapshot } from '../../world';
import { coreOf } from '../core';
import type { HeightAt, Patch, Point, Terrain } from '../map/model';
import { boundsOf, EVERYWHERE, hullOf, widened, type Bounds } from '../map/polygon';
import { detailedPatches } from './detailed-tile';
import { marginOf, TILE_SQUARES } from './lattice';
import { isOver, plainPatches, slabsOver } from './plain-tile';
import {
  aroundLine,
  dot,
  facesOf,
  flattened,
  sheetOf,
  slopeOf,
  squareTo,
  VERTICAL,
  type Face,
  type Solid,
} from './solid';
import { heightOn, type Slope, type Walker } from './walker';

/** In radii: how far the flat faces of a round solid may stand out from it. */
const ROUND_EXCESS = 0.05;

export class Floors implements Terrain<Solid> {
  readonly radius: number;
  readonly spacing: number;
  readonly cellsPerTile = TILE_SQUARES;
  readonly storey: number;
  readonly headroom: number;
  readonly #axes: readonly Point[];
  /** How far from a tile a solid can matter. */
  readonly #margin: number;

  constructor(
    private readonly walker: Walker,
    { gravity, up }: Snapshot,
  ) {
    const vertical = (gravity ? vec.scale(vec.normalize(gravity), -1) : up) as Point;
    this.#axes = [...squareTo(vertical), vertical];
    this.radius = walker.radius;
    this.spacing = walker.spacing;
    this.storey = walker.step / 2;
    this.headroom = walker.height;
    this.#margin = (marginOf(walker) + 1) * walker.spacing;
  }

  toMap(point: Vec): Point {
    const axes = this.#axes;
    return [dot(axes[0]!, point as Point), dot(axes[1]!, point as Point), dot(axes[2]!, point as Point)];
  }

  toWorld(x: number, y: number, z: number): Vec {
    const [u, v, up] = this.#axes as [Point, Point, Point];
    return [
      u[0] * x + v[0] * y + up[0] * z + 0,
      u[1] * x + v[1] * y + up[1] * z + 0,
      u[2] * x + v[2] * y + up[2] * z + 0,
    ];
  }

  solidsOf(entity: Entity, snapshot: Snapshot): Solid[] {
    const isOneWay = entity.oneWay === true;
    const solidOf = (faces: readonly Face[]): Solid[] => {
      if (faces.length === 0) return [];
      const outline = hullOf(
        faces.flatMap(({ points }) => flattened(points)),
        0,
      );
      const { x0, y0, x1, y1 } = widened(boundsOf(outline), this.#margin);
      return [{ x0, y0, x1, y1, faces, outline, isOneWay }];
    };
    const corners = snapshot.triangles(entity.id);
    if (corners) {
      const cornerAt = (at: number): Point => this.toMap([corners[at]!, corners[at + 1]!, corners[at + 2]!]);
      const triangles = Array.from({ length: corners.length / 9 }, (_, i) =>
        [0, 3, 6].map((at) => cornerAt(9 * i + at)),
      );
      return entity.shape!.type === 'mesh'
        ? triangles.flatMap((triangle) => solidOf(sheetOf(triangle)))
        : solidOf(facesOf(triangles));
    }
    const core = coreOf(entity, snapshot);
    if ('normal' in core)
      return [{ ...EVERYWHERE, normal: this.toMap(core.normal), distance: core.distance, isOneWay }];
    const [from, to] = [this.toMap(core.pieces[0]![0]!), this.toMap(core.pieces[0]!.at(-1)!)];
    return solidOf(facesOf(aroundLine(from, to, core.radius, ROUND_EXCESS * this.radius)));
  }

  isTooDetailed(square: Bounds, solids: readonly Solid[]): boolean {
    return !slabsOver(this.walker, widened(square, this.#margin), solids);
  }

  patchesOf(square: Bounds, solids: readonly Solid[]): Patch[] {
    const around = widened(square, this.#margin);
    const slabs = slabsOver(this.walker, around, solids);
    return slabs ? plainPatches(this.walker, square, around, slabs) : detailedPatches(this.walker, square, solids);
  }

  surfaceUnder([x, y, z]: Point, solids: readonly Solid[]): HeightAt | undefined {
    const { walker } = this;
    const tops = solids.flatMap((solid): readonly Slope[] => {
      if ('normal' in solid) return solid.normal[2] >= VERTICAL ? [slopeOf(solid.normal, solid.distance)] : [];
      if (x < solid.x0 || x > solid.x1 || y < solid.y0 || y > solid.y1) return [];
      return solid.faces.filter((face) => face.isTop && isOver(face, x, y, walker.tolerance));
    });
    const [top] = tops
      .filter((slope) => heightOn(slope, x, y) <= z + walker.step)
      .sort((p, q) => heightOn(q, x, y) - heightOn(p, x, y) || p.a - q.a || p.b - q.b);
    return top && (walker.canWalk(top) ? (atX, atY) => heightOn(top, atX, atY) : () => heightOn(top, x, y));
  }

  riseOver(distance: number): number {
    return this.walker.step + this.walker.slope * distance;
  }
}
