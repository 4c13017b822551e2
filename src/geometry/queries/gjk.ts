/**
 * The distance between the cores of any two bounded convex shapes, in any number of dimensions.
 *
 * It is the distance from the origin to their difference, the set of all `b − a`. A simplex of that set's support
 * points closes in on the origin (Gilbert, Johnson and Keerthi, 1988). The simplex's nearest point comes from Wolfe's
 * method (1976), which needs no case for each dimension.
 */
import { addScaled, copy, dot, flatten, normalize, scratch, scratchList } from '../arithmetic';
import { doubles, type Doubles } from '../buffers';
import { support, type Collider } from '../shapes';
import type { Pair } from './pair';

/** Flat shapes take a few steps and round ones a few dozen. */
const MAX_STEPS = 100;

/** Lengths below this share of the shapes' size are rounding. */
export const PRECISION = 1e-14;

class Simplex {
  count = 0;
  /** Points of the difference. */
  readonly corners = scratchList(5);
  /** The point of `a` that each corner came from. */
  readonly sources = scratchList(5);
  /** The share of each corner in `nearest`. */
  readonly weights = doubles(5);
  /** The simplex's nearest point to the origin. */
  readonly nearest = scratch();
}

/** Where the last call of {@link coreDistance} ended. */
export const simplex = /* @__PURE__ */ new Simplex();

const axes = /* @__PURE__ */ scratchList(4);
/** Edge `e` is the sum over `k ≤ e` of `axes[k] × edgeParts[4 * e + k]`. */
const edgeParts = /* @__PURE__ */ doubles(16);
const targets = /* @__PURE__ */ doubles(5);
const projection = /* @__PURE__ */ scratch();
const direction = /* @__PURE__ */ scratch();

/** Writes the point of the difference that lies least far along `normal`, and returns how far: the cores' gap. */
export function lowestPoint(
  pair: Pair,
  a: Collider,
  b: Collider,
  normal: Doubles,
  corner: Doubles,
  source: Doubles,
): number {
  support(a, pair.poseA, normal, 1, source);
  support(b, pair.poseB, normal, -1, corner);
  for (let i = 0; i < pair.dimensions; i++) corner[i] = corner[i]! + pair.offset[i]! - source[i]!;
  return dot(corner, normal, pair.dimensions);
}

/**
 * Removes from `vector` its parts along the first `count` axes that {@link spanEdges} found. One pass leaves rounding
 * as large as a short remainder, so it makes two.
 */
export function removeSpan(pair: Pair, vector: Doubles, count: number): void {
  for (let k = 0; k < 2 * count; k++) flatten(vector, axes[k % count]!, pair.dimensions);
}

/** Finds axes at right angles for the edges between `count` corners (Gram–Schmidt). False if they are flat. */
export function spanEdges(pair: Pair, corners: readonly Doubles[], count: number): boolean {
  const { dimensions } = pair;
  for (let e = 0; e < count - 1; e++) {
    const axis = axes[e]!;
    addScaled(axis, corners[e + 1]!, corners[0]!, -1, dimensions);
    const squared = dot(axis, axis, dimensions);
    for (let k = 0; k < e; k++) edgeParts[4 * e + k] = dot(axis, axes[k]!, dimensions);
    removeSpan(pair, axis, e);
    const height = (edgeParts[5 * e] = normalize(axis, dimensions));
    if (height * height <= squared * 1e-30) return false;
  }
  return true;
}

/** Projects the origin onto the flat through the corners, and sets `targets` to each corner's share in the result. */
function projectOrigin(pair: Pair): boolean {
  const { corners, count } = simplex;
  if (!spanEdges(pair, corners, count)) return false;
  targets[0] = 1;
  for (let e = count - 2; e >= 0; e--) {
    let rest = -dot(corners[0]!, axes[e]!, pair.dimensions);
    for (let later = e + 1; later < count - 1; later++) rest -= edgeParts[4 * later + e]! * targets[later + 1]!;
    targets[e + 1] = rest / edgeParts[5 * e]!;
    targets[0] -= targets[e + 1]!;
  }
  copy(projection, corners[0]!, pair.dimensions);
  removeSpan(pair, projection, count - 1);
  return true;
}

function dropCorner(index: number): void {
  const { corners, sources, weights } = simplex;
  simplex.count--;
  for (let i = index; i < simplex.count; i++) {
    copy(corners[i]!, corners[i + 1]!, 4);
    copy(sources[i]!, sources[i + 1]!, 4);
    weights[i] = weights[i + 1]!;
  }
}

/** Takes in the corner after the last, and drops those that the new nearest point does not need. False if no help. */
function admitCorner(pair: Pair): boolean {
  const { weights } = simplex;
  weights[simplex.count++] = 0;
  if (!projectOrigin(pair) || targets[simplex.count - 1]! <= 0) {
    simplex.count--;
    return false;
  }
  for (;;) {
    // Walk towards the projection, as far as the simplex allows.
    let step = 1;
    let blocker = -1;
    for (let i = 0; i < simplex.count; i++) {
      const room = targets[i]! < 0 ? weights[i]! / (weights[i]! - targets[i]!) : Infinity;
      if (room > step) continue;
      step = room;
      blocker = i;
    }
    for (let i = 0; i < simplex.count; i++) weights[i]! += (targets[i]! - weights[i]!) * step;
    if (blocker < 0) break;
    dropCorner(blocker);
    if (!projectOrigin(pair)) return false;
  }
  copy(simplex.nearest, projection, pair.dimensions);
  return true;
}

/**
 * The distance between two cores, or 0 if they meet.
 *
 * @param limit - If it is 0 or more, the search stops once it knows on which side of this the distance lies, and
 *   the result says no more than that.
 */
export function coreDistance(pair: Pair, a: Collider, b: Collider, limit: number): number {
  const { dimensions, offset } = pair;
  const { corners, sources, nearest } = simplex;
  const noise = PRECISION * (a.reach + b.reach);
  lowestPoint(pair, a, b, offset, corners[0]!, sources[0]!);
  copy(nearest, corners[0]!, dimensions);
  simplex.count = simplex.weights[0] = 1;
  for (let step = 0; ; step++) {
    copy(direction, nearest, dimensions);
    const distance = normalize(direction, dimensions);
    if (distance <= noise || simplex.count > dimensions) return 0;
    if (distance <= limit || step === MAX_STEPS) return distance;
    const gap = lowestPoint(pair, a, b, direction, corners[simplex.count]!, sources[simplex.count]!);
    if ((limit >= 0 && gap > limit) || distance - gap <= noise || !admitCorner(pair)) return distance;
  }
}

/** The point of a's core that is nearest to b's, or one in both if they meet. */
export function nearestSource(pair: Pair, out: Doubles): void {
  const { sources, weights, count } = simplex;
  // Adding differences keeps a coordinate exact where all the sources agree on it.
  for (let i = 0; i < pair.dimensions; i++) {
    const first = sources[0]![i]!;
    out[i] = first;
    for (let k = 1; k < count; k++) out[i]! += (sources[k]![i]! - first) * weights[k]!;
  }
}
