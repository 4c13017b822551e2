/** Walks a tree along a ray, nearer branches first. */
import { doubles, withCapacity, type Doubles } from '../buffers';
import type { Numbers } from '../vector';
import { WIDTH, type Tree } from './bvh-tree';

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
}

/** Twice `Math.max` of two numbers that are not negative, to within rounding, and with no branch to mispredict. */
function twiceLater(a: number, b: number): number {
  return a + b + Math.abs(a - b);
}

/** Twice a number, or 0 if it is negative. */
function twiceAhead(distance: number): number {
  return distance + Math.abs(distance);
}

/** How far along the ray each entry of one node begins. */
const entered = /* @__PURE__ */ doubles(WIDTH);

export class Caster {
  /** In 2D, z repeats y. */
  readonly #slabs = [new Slab(), new Slab(), new Slab(), new Slab()] as const;
  /** The distance and link of each entry that is still to be visited. */
  #distances = doubles(WIDTH);
  #links = new Int32Array(WIDTH);

  aim(dimensions: number, origin: Numbers, direction: Numbers, extent: Numbers | undefined): void {
    for (let i = 0; i < dimensions || i < 3; i++) {
      this.#slabs[i]!.aim(Math.min(i, dimensions - 1), dimensions, origin, direction, extent);
    }
  }

  walk({ bounds, links, counts, dimensions }: Tree, maxDistance: number, visit: Visit): void {
    // An engine reads a field afresh on every pass of a loop, so the slabs are taken apart first.
    const { nearFace: nearX, farFace: farX, nearOrigin: fromX, farOrigin: toX, inverse: perX } = this.#slabs[0];
    const { nearFace: nearY, farFace: farY, nearOrigin: fromY, farOrigin: toY, inverse: perY } = this.#slabs[1];
    const { nearFace: nearZ, farFace: farZ, nearOrigin: fromZ, farOrigin: toZ, inverse: perZ } = this.#slabs[2];
    const stride = 2 * dimensions;
    // The plus signs let engines keep this unboxed.
    let limit = +maxDistance;
    let top = 0;
    for (let link = 0; ;) {
      // A bit for each entry of the node that the ray meets.
      let met = 0;
      if (link < 0) limit = +visit(~link);
      else {
        for (let i = 0, box = link * WIDTH * stride, count = counts[link]!; i < count; i++, box = (box + stride) | 0) {
          const x = twiceAhead((bounds[(box + nearX) | 0]! - fromX) * perX);
          const y = twiceAhead((bounds[(box + nearY) | 0]! - fromY) * perY);
          const z = twiceAhead((bounds[(box + nearZ) | 0]! - fromZ) * perZ);
          const near = (entered[i] = twiceLater(twiceLater(x, y), z + z) * (UNDERSTATE / 8));
          const meets =
            Number(near <= (bounds[(box + farX) | 0]! - toX) * perX) &
            Number(near <= (bounds[(box + farY) | 0]! - toY) * perY) &
            Number(near <= (bounds[(box + farZ) | 0]! - toZ) * perZ) &
            Number(near <= limit);
          met |= meets << i;
        }
        if (dimensions === 4) met = this.#meetIn4D(bounds, link, met, limit);
      }
      if (met !== 0) {
        // It goes straight on to the nearest, which is chosen without a branch.
        const first = link * WIDTH;
        let nearest = 31 - Math.clz32(met);
        const siblings = top;
        for (met ^= 1 << nearest; met !== 0;) {
          let other = 31 - Math.clz32(met);
          met ^= 1 << other;
          const swap = (nearest ^ other) & -Number(entered[other]! < entered[nearest]!);
          nearest ^= swap;
          other ^= swap;
          this.#putOff(top++, siblings, links[first + other]!, other);
        }
        link = links[first + nearest]!;
        continue;
      }
      while (top > 0 && this.#distances[top - 1]! > limit) top--;
      if (top === 0) return;
      link = this.#links[--top]!;
    }
  }

  /** Keeps an entry for later, among its siblings, the nearest on top. */
  #putOff(top: number, siblings: number, link: number, entry: number): void {
    if (top === this.#links.length) {
      this.#distances = withCapacity(this.#distances, top + 1);
      this.#links = withCapacity(this.#links, top + 1);
    }
    const distances = this.#distances;
    const links = this.#links;
    for (; top > siblings && distances[top - 1]! < entered[entry]!; top--) {
      distances[top] = distances[top - 1]!;
      links[top] = links[top - 1]!;
    }
    distances[top] = entered[entry]!;
    links[top] = link;
  }

  /** Of the entries of a node that the ray meets in three axes, a bit each, those that it meets in all four. */
  #meetIn4D(bounds: Doubles, node: number, met: number, limit: number): number {
    const { nearFace, nearOrigin, inverse } = this.#slabs[3];
    for (let i = 0, box = node * WIDTH * 8; i < WIDTH; i++, box += 8) {
      if (!(met & (1 << i))) continue;
      const near = (entered[i] = Math.max(entered[i]!, (bounds[box + nearFace]! - nearOrigin) * inverse * UNDERSTATE));
      let far = limit;
      for (const slab of this.#slabs)
        far = Math.min(far, (bounds[box + slab.farFace]! - slab.farOrigin) * slab.inverse);
      if (near > far) met ^= 1 << i;
    }
    return met;
  }
}
