/**
 * The index over a mesh's faces. It never changes, so unlike a `Bvh` it is packed in 32 bits and cut to suit rays.
 * A search may also come to a face whose bounds it just misses. The order of its visits depends on the mesh alone.
 */
import type { Numbers } from '../vector';
import { MAX_WAITING, WIDE_LINKS, WIDTH } from './build';

/** Stands in for 1 / 0. Times any margin it is past every box, and times any box it is still finite. */
const STEEPEST = 1e150;

/** Returns the new greatest distance. A negative one stops the search. */
export type Visit = (face: number) => number;

/** A visit may search again, as when one mesh meets another, so each search has its own stretch of these. */
const waitingLinks = /* @__PURE__ */ new Int32Array(1024);
const waitingDistances = /* @__PURE__ */ new Float64Array(1024);
let searches = 0;
/** How far along the motion each child of one node begins. */
const entered = /* @__PURE__ */ new Float64Array(WIDTH);

function inverseOf(part: number): number {
  const inverse = 1 / part;
  return Math.abs(inverse) < STEEPEST ? inverse : STEEPEST;
}

export class FaceTree {
  readonly #bounds: Float32Array;
  readonly #links: Int32Array;

  constructor(nodes: ArrayBuffer) {
    this.#bounds = new Float32Array(nodes);
    this.#links = new Int32Array(nodes);
  }

  /**
   * Visits the faces whose bounds a box meets as it moves, nearer branches first.
   *
   * @param half - Half of each side of the box. It must allow for rounding.
   * @param limit - In lengths of `motion`, which may be all zeros.
   */
  cast(middle: Numbers, half: Numbers, motion: Numbers, limit: number, visit: Visit): void {
    searches++;
    try {
      this.#walk(middle, half, motion, limit, visit);
    } finally {
      searches--;
    }
  }

  #walk(middle: Numbers, half: Numbers, motion: Numbers, limit: number, visit: Visit): void {
    const bounds = this.#bounds;
    const links = this.#links;
    const perX = inverseOf(motion[0]!);
    const perY = inverseOf(motion[1]!);
    const perZ = inverseOf(motion[2]!);
    // Along each axis: where in a box the side is that it comes to first, and its own leading and trailing sides.
    const nearX = perX < 0 ? 3 : 0;
    const nearY = perY < 0 ? 4 : 1;
    const nearZ = perZ < 0 ? 5 : 2;
    const frontX = middle[0]! + (perX < 0 ? -half[0]! : half[0]!);
    const frontY = middle[1]! + (perY < 0 ? -half[1]! : half[1]!);
    const frontZ = middle[2]! + (perZ < 0 ? -half[2]! : half[2]!);
    const backX = 2 * middle[0]! - frontX;
    const backY = 2 * middle[1]! - frontY;
    const backZ = 2 * middle[2]! - frontZ;
    const bottom = MAX_WAITING * searches;
    let top = bottom;
    let furthest = +limit;
    for (let link = 0; ;) {
      if (link < 0) {
        furthest = +visit(~link >> 1);
        if (~link & 1 && furthest >= 0) furthest = +visit((~link >> 1) + 1);
      } else {
        let met = 0;
        for (let side = 0, box = link; side < WIDTH; side++, box += 6) {
          const x = (bounds[box + nearX]! - frontX) * perX;
          const y = (bounds[box + nearY]! - frontY) * perY;
          const z = (bounds[box + nearZ]! - frontZ) * perZ;
          // The greatest of these three and 0, with no branch to mispredict. It is understated, for rounding.
          const aheadX = x + Math.abs(x);
          const aheadY = y + Math.abs(y);
          const aheadZ = 2 * (z + Math.abs(z));
          const aheadXY = aheadX + aheadY + Math.abs(aheadX - aheadY);
          const enters = (entered[side] = (aheadXY + aheadZ + Math.abs(aheadXY - aheadZ)) * ((1 - 1e-12) / 8));
          const meets =
            Number(enters <= (bounds[box + 3 - nearX]! - backX) * perX) &
            Number(enters <= (bounds[box + 5 - nearY]! - backY) * perY) &
            Number(enters <= (bounds[box + 7 - nearZ]! - backZ) * perZ) &
            Number(enters <= furthest);
          met |= meets << side;
        }
        if (met !== 0) {
          // It goes straight on to the nearest, which is chosen without a branch. The others wait.
          let nearest = 31 - Math.clz32(met);
          for (met ^= 1 << nearest; met !== 0;) {
            let other = 31 - Math.clz32(met);
            met ^= 1 << other;
            const swap = (nearest ^ other) & -Number(entered[other]! < entered[nearest]!);
            nearest ^= swap;
            other ^= swap;
            waitingLinks[top] = links[link + WIDE_LINKS + other]!;
            waitingDistances[top++] = entered[other]!;
          }
          link = links[link + WIDE_LINKS + nearest]!;
          continue;
        }
      }
      while (top > bottom && waitingDistances[top - 1]! > furthest) top--;
      if (top === bottom) break;
      link = waitingLinks[--top]!;
    }
  }

  /** Visits the faces whose bounds are within `limit` of a point, nearer branches first. Returns the new limit. */
  around(x: number, y: number, z: number, limit: number, visit: Visit, link = 0): number {
    if (link < 0) {
      limit = visit(~link >> 1);
      return ~link & 1 && limit >= 0 ? visit((~link >> 1) + 1) : limit;
    }
    const distances = [0, 6, 12, 18].map((box) => this.#distanceTo(link + box, x, y, z));
    for (let turn = 0; turn < WIDTH; turn++) {
      let nearest = -1;
      for (let i = 0; i < WIDTH; i++) if (distances[i]! <= (nearest < 0 ? limit : distances[nearest]!)) nearest = i;
      if (nearest < 0) break;
      distances[nearest] = NaN;
      limit = this.around(x, y, z, limit, visit, this.#links[link + WIDE_LINKS + nearest]);
    }
    return limit;
  }

  #distanceTo(box: number, x: number, y: number, z: number): number {
    const bounds = this.#bounds;
    const gapX = Math.max(0, bounds[box]! - x, x - bounds[box + 3]!);
    const gapY = Math.max(0, bounds[box + 1]! - y, y - bounds[box + 4]!);
    const gapZ = Math.max(0, bounds[box + 2]! - z, z - bounds[box + 5]!);
    return Math.sqrt(gapX * gapX + gapY * gapY + gapZ * gapZ);
  }
}
