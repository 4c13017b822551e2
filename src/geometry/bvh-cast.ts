/** Walks a tree along a ray, nearer branches first. */
import { WIDTH, withRoom, type Tree } from './bvh-tree';
import type { Numbers } from './vector';

/** Distances to boxes are understated by this factor, so that rounding never hides a graze or a tie. */
export const UNDERSTATE = 1 - 1e-12;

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
    // The margin also keeps a ray that runs along a face strictly inside it.
    const margin = half + 1e-9 + (Math.abs(origin[axis]!) + half) * 1e-14;
    const isBackwards = (this.inverse = 1 / direction[axis]!) < 0;
    this.nearFace = isBackwards ? axis + dimensions : axis;
    this.farFace = isBackwards ? axis : axis + dimensions;
    this.nearOrigin = origin[axis]! + (isBackwards ? -margin : margin);
    this.farOrigin = origin[axis]! - (isBackwards ? -margin : margin);
  }

  enter(bounds: Float64Array, box: number): number {
    return (bounds[box + this.nearFace]! - this.nearOrigin) * this.inverse * UNDERSTATE;
  }

  leave(bounds: Float64Array, box: number): number {
    return (bounds[box + this.farFace]! - this.farOrigin) * this.inverse;
  }
}

export class Caster {
  /** In 2D, z repeats y. */
  readonly #slabs = [new Slab(), new Slab(), new Slab(), new Slab()] as const;
  /** The distance and link of each entry that is still to be visited. */
  #stack = new Float64Array(2);

  aim(dimensions: number, origin: Numbers, direction: Numbers, extent: Numbers | undefined): void {
    for (let i = 0; i < dimensions || i < 3; i++) {
      this.#slabs[i]!.aim(Math.min(i, dimensions - 1), dimensions, origin, direction, extent);
    }
  }

  walk({ bounds, links, counts, dimensions }: Tree, maxDistance: number, visit: Visit): void {
    const { 0: x, 1: y, 2: z, 3: w } = this.#slabs;
    let limit = Math.min(maxDistance, Number.MAX_VALUE);
    let stack = this.#stack;
    stack[0] = stack[1] = 0;
    for (let top = 2; top > 0;) {
      top -= 2;
      if (stack[top]! > limit) continue;
      const link = stack[top + 1]! | 0;
      if (link < 0) {
        limit = Math.min(visit(~link), Number.MAX_VALUE);
        continue;
      }
      if (top + 2 * WIDTH > stack.length) stack = this.#stack = withRoom(stack, top + 2 * WIDTH);
      const siblings = top;
      for (let entry = link * WIDTH, end = entry + counts[link]!; entry < end; entry++) {
        const box = entry * 2 * dimensions;
        const enterX = x.enter(bounds, box);
        const enterY = y.enter(bounds, box);
        const enterZ = z.enter(bounds, box);
        const leaveX = x.leave(bounds, box);
        const leaveY = y.leave(bounds, box);
        const leaveZ = z.leave(bounds, box);
        // Math.min and Math.max branch, unpredictably. Comparing every pair is twice as fast.
        const meetsX = Number(leaveX >= 0) & Number(leaveX >= enterY) & Number(leaveX >= enterZ);
        const meetsY = Number(leaveY >= 0) & Number(leaveY >= enterX) & Number(leaveY >= enterZ);
        const meetsZ = Number(leaveZ >= 0) & Number(leaveZ >= enterX) & Number(leaveZ >= enterY);
        if (!(meetsX & meetsY & meetsZ)) continue;
        let near = Math.max(0, enterX, enterY, enterZ);
        if (dimensions === 4) {
          near = Math.max(near, w.enter(bounds, box));
          if (!(near <= Math.min(leaveX, leaveY, leaveZ, w.leave(bounds, box)))) continue;
        }
        if (near > limit) continue;
        let at = top;
        for (; at > siblings && stack[at - 2]! < near; at -= 2) {
          stack[at] = stack[at - 2]!;
          stack[at + 1] = stack[at - 1]!;
        }
        stack[at] = near;
        stack[at + 1] = links[entry]!;
        top += 2;
      }
    }
  }
}
