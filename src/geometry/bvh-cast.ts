/** Walks a tree along a ray, nearer branches first. */
import { withRoom } from './room';
import { WIDTH, type Tree } from './bvh-tree';
import type { Numbers } from './vector';

/** Distances to boxes are understated by this factor, so that rounding never hides a graze or a tie. */
export const UNDERSTATE = 1 - 1e-12;

/** Stands in for 1 / 0. Times any margin it is past every box, and times any box it is still finite. */
const STEEPEST = 1e150;

/** Returns the new greatest distance: items at exactly that distance are still visited, and a negative one stops. */
export type Visit = (item: number) => number;

/** One axis of a ray, ready to say when it enters and leaves the slab between two faces of a box. */
class Slab {
  nearFace = 0;
  farFace = 0;
  // Starting with fractions makes engines store doubles.
  nearOrigin = 0.5;
  farOrigin = 0.5;
  inverse = 0.5;

  aim(axis: number, dimensions: number, origin: Numbers, direction: Numbers, extent: Numbers | undefined): void {
    const half = extent ? extent[axis]! : 0;
    const start = origin[axis]!;
    // The margin also keeps a ray that runs along a face strictly inside it.
    const margin = half + 1e-9 + (Math.abs(start) + half) * 1e-14;
    const inverse = 1 / direction[axis]!;
    this.inverse = Math.abs(inverse) < STEEPEST ? inverse : STEEPEST;
    const isBackwards = Number(this.inverse < 0);
    this.nearFace = axis + isBackwards * dimensions;
    this.farFace = axis + dimensions - isBackwards * dimensions;
    this.nearOrigin = start + (1 - 2 * isBackwards) * margin;
    this.farOrigin = start - (1 - 2 * isBackwards) * margin;
  }

  /** Never below 0. */
  enter(bounds: Float64Array, box: number): number {
    const distance = (bounds[box + this.nearFace]! - this.nearOrigin) * this.inverse;
    return (distance + Math.abs(distance)) * 0.5;
  }

  leave(bounds: Float64Array, box: number): number {
    return (bounds[box + this.farFace]! - this.farOrigin) * this.inverse;
  }
}

/** `Math.max` of two numbers that are not negative, to within rounding, and with no branch to mispredict. */
function later(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}

export class Caster {
  /** In 2D, z repeats y. */
  readonly #slabs = [new Slab(), new Slab(), new Slab(), new Slab()] as const;
  /** The distance and link of each entry that is still to be visited. */
  #distances = new Float64Array(WIDTH);
  #links = new Int32Array(WIDTH);

  aim(dimensions: number, origin: Numbers, direction: Numbers, extent: Numbers | undefined): void {
    for (let i = 0; i < dimensions || i < 3; i++) {
      this.#slabs[i]!.aim(Math.min(i, dimensions - 1), dimensions, origin, direction, extent);
    }
  }

  walk({ bounds, links, counts, dimensions }: Tree, maxDistance: number, visit: Visit): void {
    const { 0: x, 1: y, 2: z, 3: w } = this.#slabs;
    // The plus signs let engines keep this unboxed.
    let limit = +maxDistance;
    let distances = this.#distances;
    let pending = this.#links;
    distances[0] = pending[0] = 0;
    for (let top = 1; top > 0;) {
      top--;
      if (distances[top]! > limit) continue;
      const link = pending[top]!;
      if (link < 0) {
        limit = +visit(~link);
        continue;
      }
      if (top + WIDTH > pending.length) {
        distances = this.#distances = withRoom(distances, top + WIDTH);
        pending = this.#links = withRoom(pending, top + WIDTH);
      }
      const siblings = top;
      for (let entry = link * WIDTH, end = entry + counts[link]!; entry < end; entry++) {
        const box = entry * 2 * dimensions;
        let near = later(later(x.enter(bounds, box), y.enter(bounds, box)), z.enter(bounds, box));
        if (dimensions === 4) near = later(near, w.enter(bounds, box));
        near *= UNDERSTATE;
        let meets = Number(near <= x.leave(bounds, box)) & Number(near <= y.leave(bounds, box));
        meets &= Number(near <= z.leave(bounds, box)) & Number(near <= limit);
        if (dimensions === 4) meets &= Number(near <= w.leave(bounds, box));
        // Every entry is written, and one that the ray misses is overwritten.
        distances[top] = near;
        pending[top] = links[entry]!;
        top += meets;
      }
      // The nearest goes on top.
      for (let i = siblings + 1; i < top; i++) {
        const near = distances[i]!;
        const moved = pending[i]!;
        let at = i;
        for (; at > siblings && distances[at - 1]! < near; at--) {
          distances[at] = distances[at - 1]!;
          pending[at] = pending[at - 1]!;
        }
        distances[at] = near;
        pending[at] = moved;
      }
    }
  }
}
