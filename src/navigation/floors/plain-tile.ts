/**
 * The patches of a tile with no edge of any solid in it, which may be of any size. Each solid is then, here, only one
 * or two planes, and where it is in the way of a floor can be worked out directly.
 */
import { CLEARANCE, CORNER_EXCESS, type Patch, type Point } from '../map/model';
import { clipped, holds, hullOf, inflated, misses, outlineOf, type Bounds } from '../map/polygon';
import { flattened, slopeOf, VERTICAL, type Face, type Solid } from './solid';
import { heightOn, type Slope, type Walker } from './walker';

/** A solid as the planes that bound it here, and its top if that is a floor. */
interface Slab {
  readonly planes: readonly { readonly normal: Point; readonly distance: number }[];
  readonly floor: Slope | undefined;
  readonly isEndless: boolean;
  readonly isOneWay: boolean;
}

const cornersOf = ({ x0, y0, x1, y1 }: Bounds) =>
  [
    [x0, y0],
    [x1, y0],
    [x1, y1],
    [x0, y1],
  ] as const;

export function isOver(face: Face, x: number, y: number, tolerance: number): boolean {
  if (x < face.x0 - tolerance || x > face.x1 + tolerance || y < face.y0 - tolerance || y > face.y1 + tolerance)
    return false;
  const outline = hullOf(flattened(face.points), 0);
  return outline.length >= 6 && holds(outline, x, y, -tolerance);
}

/** The solids over some bounds, or nothing if one has an edge there or two floors cross. */
export function slabsOver(walker: Walker, bounds: Bounds, solids: readonly Solid[]): Slab[] | undefined {
  const corners = cornersOf(bounds);
  const slabs: Slab[] = [];
  for (const solid of solids) {
    const { isOneWay } = solid;
    let planes: Slab['planes'];
    let top: Slope | undefined;
    if ('normal' in solid) {
      planes = [solid];
      if (solid.normal[2] >= VERTICAL) top = slopeOf(solid.normal, solid.distance);
    } else {
      if (misses(solid.outline, bounds)) continue;
      const covering = solid.faces.filter((face) => corners.every(([x, y]) => isOver(face, x, y, 0)));
      const underside = covering.find((face) => face.isUnderside);
      top = covering.find((face) => face.isTop);
      if (!top || !underside) return undefined;
      planes = [
        { normal: [-top.a, -top.b, 1], distance: top.c },
        { normal: [underside.a, underside.b, -1], distance: -underside.c },
      ];
    }
    slabs.push({ planes, floor: top && walker.canWalk(top) ? top : undefined, isEndless: 'normal' in solid, isOneWay });
  }
  const crosses = (a: Slope, b: Slope): boolean => {
    const above = corners.filter(([x, y]) => heightOn(a, x, y) - heightOn(b, x, y) > walker.tolerance);
    return above.length > 0 && above.length < 4;
  };
  const hasCrossing = slabs.some((a) =>
    slabs.some((b) => a.floor && b.floor && !(a.isEndless && b.isEndless) && crosses(a.floor, b.floor)),
  );
  return hasCrossing ? undefined : slabs;
}

/** @param around - The tile's bounds with a margin. */
export function plainPatches(walker: Walker, tile: Bounds, around: Bounds, slabs: readonly Slab[]): Patch[] {
  const { radius, tolerance } = walker;
  const { x0, y0, x1, y1 } = tile;
  const floors = slabs.filter(({ floor }) => floor);
  floors.sort(({ floor: p }, { floor: q }) => q!.c - p!.c || q!.a - p!.a || q!.b - p!.b);
  // Endless floors may cross, and then the highest at each point is the ground.
  const groups = [
    floors.filter((slab) => slab.isEndless),
    ...floors.filter((slab) => !slab.isEndless).map((slab) => [slab]),
  ];
  const patches: Patch[] = [];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const slopes = group.map(({ floor }) => floor!);
    const heightAt = (x: number, y: number): number => Math.max(...slopes.map((slope) => heightOn(slope, x, y)));
    const isTwin = (patch: Patch): boolean =>
      cornersOf(tile).every(([x, y]) => Math.abs(patch.heightAt(x, y) - heightAt(x, y)) <= tolerance);
    if (patches.some(isTwin)) continue;
    const obstacles = slopes.flatMap((floor) => {
      const { a, b, c } = floor;
      const ground = slopes.reduce(
        (part, other) => clipped(part, a - other.a, b - other.b, c - other.c),
        outlineOf(around),
      );
      return slabs.flatMap((slab) => {
        if (group.includes(slab)) return [];
        const headroom = slab.isOneWay ? walker.step : walker.headroomOn(floor);
        const blocked = slab.planes.reduce((part, { normal: [x, y, z], distance }) => {
          const lift = c + (z > 0 ? 2 * tolerance : headroom);
          return clipped(part, -x - z * a, -y - z * b, distance - z * lift);
        }, ground);
        return blocked.length > 0
          ? [inflated(hullOf(blocked, tolerance), CLEARANCE * radius, CORNER_EXCESS * radius)]
          : [];
      });
    });
    patches.push({ x0, y0, x1, y1, obstacles, heightAt });
  }
  return patches;
}
