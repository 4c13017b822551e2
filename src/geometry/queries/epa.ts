/**
 * The shortest way to part two convex cores that meet, in any number of dimensions.
 *
 * A polytope grows inside their difference, always at its facet nearest the origin, until that facet is on the
 * surface (the expanding polytope algorithm; van den Bergen, 2001). For flat-sided shapes the result is exact. Round
 * ones can use up the corners. The best normal so far is then refined: it always parts them, if not quite most quickly.
 */
import { addScaled, clear, copy, dot, normalize, scale, scratch, scratchList, setAxis } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Collider } from '../shapes';
import { coreDistance, lowestPoint, PRECISION, removeSpan, simplex, spanEdges } from './gjk';
import type { Pair } from './pair';

// A facet is one integer, which holds the numbers of its corners in ascending order. So is a ridge between two facets.
const BITS = 7;
const MAX_CORNERS = 128;
const MAX_FACETS = 2048;
const MAX_POLISHES = 24;

const corners = /* @__PURE__ */ scratchList(MAX_CORNERS);
const facets = /* @__PURE__ */ new Int32Array(MAX_FACETS);
/** Five numbers a facet: its inward normal, then how far along that it lies. */
const planes = /* @__PURE__ */ new Float64Array(10_240);
const horizon: number[] = [];
const facetCorners: Doubles[] = [];
const inside = /* @__PURE__ */ scratch();
const direction = /* @__PURE__ */ scratch();
const source = /* @__PURE__ */ scratch();
const trueOffset = /* @__PURE__ */ scratch();
let facetCount = 0;
let horizonCount = 0;

/** The numbers in `packed` without the one at `index`. */
function without(packed: number, index: number): number {
  const shift = BITS * index;
  return (packed & ((1 << shift) - 1)) | ((packed >> (shift + BITS)) << shift);
}

function addFacet(pair: Pair, facet: number): boolean {
  const { dimensions } = pair;
  for (let i = 0; i < dimensions; i++) facetCorners[i] = corners[(facet >> (BITS * i)) % MAX_CORNERS]!;
  if (facetCount === MAX_FACETS || !spanEdges(pair, facetCorners, dimensions)) return false;
  addScaled(direction, inside, facetCorners[0]!, -1, dimensions);
  removeSpan(pair, direction, dimensions - 1);
  if (normalize(direction, dimensions) === 0) return false;
  for (let i = 0; i < dimensions; i++) planes[5 * facetCount + i] = direction[i]!;
  planes[5 * facetCount + 4] = dot(direction, facetCorners[0]!, dimensions);
  facets[facetCount++] = facet;
  return true;
}

/** A ridge that two removed facets share is not on the horizon. */
function toggleRidge(ridge: number): void {
  let at = 0;
  while (at < horizonCount && horizon[at] !== ridge) at++;
  if (at < horizonCount) horizon[at] = horizon[--horizonCount]!;
  else horizon[horizonCount++] = ridge;
}

/** Replaces the facets that a new corner can see with ones that join it to their horizon. */
function expandTo(pair: Pair, corner: number, noise: number): boolean {
  const { dimensions } = pair;
  const point = corners[corner]!;
  horizonCount = 0;
  for (let f = facetCount - 1; f >= 0; f--) {
    let height = planes[5 * f + 4]!;
    for (let i = 0; i < dimensions; i++) height -= planes[5 * f + i]! * point[i]!;
    if (height <= noise) continue;
    for (let i = 0; i < dimensions; i++) toggleRidge(without(facets[f]!, i));
    facets[f] = facets[--facetCount]!;
    for (let i = 0; i < 5; i++) planes[5 * f + i] = planes[5 * facetCount + i]!;
  }
  for (let r = 0; r < horizonCount; r++) {
    if (!addFacet(pair, horizon[r]! | (corner << (BITS * (dimensions - 1))))) return false;
  }
  return facetCount > 0;
}

/** Which way along x to try first. Taking it from the pair keeps mirrored results mirrored. */
function leaning(pair: Pair): number {
  const { offset, dimensions } = pair;
  let lean = offset[0]!;
  for (let k = 0; lean === 0 && k < simplex.count; k++) lean = simplex.corners[k]![0]!;
  return lean < 0 && dot(offset, offset, dimensions) > 0 ? -1 : 1;
}

/** Sets `direction` at right angles to the first `count` corners' flat. */
function leaveFlat(pair: Pair, count: number): void {
  spanEdges(pair, corners, count);
  for (let axis = 0; axis < pair.dimensions; axis++) {
    setAxis(direction, axis, axis === 0 ? leaning(pair) : 1);
    removeSpan(pair, direction, count - 1);
    // The squares of these lengths add up to 1 or more, so one of them is long enough.
    if (normalize(direction, pair.dimensions) > 0.4) return;
  }
}

/** Adds corners to the simplex until it has volume. False if the difference is flat, across `direction`. */
function inflate(pair: Pair, a: Collider, b: Collider, noise: number): boolean {
  const { dimensions } = pair;
  let count = 0;
  for (; count < simplex.count; count++) copy(corners[count]!, simplex.corners[count]!, dimensions);
  for (; count <= dimensions; count++) {
    leaveFlat(pair, count);
    const level = dot(corners[0]!, direction, dimensions);
    const ahead = level - lowestPoint(pair, a, b, direction, corners[count]!, source);
    scale(inside, direction, -1, dimensions);
    const behind = -level - lowestPoint(pair, a, b, inside, corners[count + 1]!, source);
    if (Math.max(ahead, behind) <= noise) return false;
    if (behind > ahead) copy(corners[count]!, corners[count + 1]!, dimensions);
  }
  return true;
}

/** Parts the cores along `normal`, and takes the direction between their nearest points, which is never worse. */
function polish(pair: Pair, a: Collider, b: Collider, normal: Doubles, best: number, noise: number): number {
  const { dimensions, offset } = pair;
  copy(trueOffset, offset, dimensions);
  for (let step = 0, gain = Infinity; step < MAX_POLISHES && gain > noise; step++) {
    addScaled(offset, trueOffset, normal, -best, dimensions);
    const distance = coreDistance(pair, a, b, -1);
    copy(offset, trueOffset, dimensions);
    if (distance === 0) break;
    normalize(simplex.nearest, dimensions);
    gain = lowestPoint(pair, a, b, simplex.nearest, direction, source) - best;
    if (gain <= 0) break;
    best += gain;
    copy(normal, simplex.nearest, dimensions);
  }
  return best;
}

/** Carries on from a `coreDistance` of 0. Writes the normal from a to b and returns the gap along it, at most 0. */
export function coreDepth(pair: Pair, a: Collider, b: Collider, normal: Doubles): number {
  const { dimensions } = pair;
  const noise = 10 * PRECISION * (a.reach + b.reach);
  if (!inflate(pair, a, b, noise)) {
    copy(normal, direction, dimensions);
    return 0;
  }
  let all = 0;
  clear(inside);
  for (let k = 0; k <= dimensions; k++) {
    all |= k << (BITS * k);
    addScaled(inside, inside, corners[k]!, 1 / (dimensions + 1), dimensions);
  }
  let isSound = true;
  facetCount = 0;
  for (let k = 0; k <= dimensions; k++) isSound &&= addFacet(pair, without(all, k));

  // Trying x first lets it win a tie, as between two shapes in one place.
  setAxis(normal, 0, leaning(pair));
  let best = lowestPoint(pair, a, b, normal, direction, source);
  for (let corner = dimensions + 1; isSound && corner < MAX_CORNERS; corner++) {
    let nearest = 0;
    for (let f = 1; f < facetCount; f++) if (planes[5 * f + 4]! > planes[5 * nearest + 4]!) nearest = f;
    for (let i = 0; i < dimensions; i++) direction[i] = planes[5 * nearest + i]!;
    const gap = lowestPoint(pair, a, b, direction, corners[corner]!, source);
    if (gap > best + noise) {
      best = gap;
      copy(normal, direction, dimensions);
    }
    if (planes[5 * nearest + 4]! - best <= 3 * noise) return Math.min(best, 0);
    isSound = expandTo(pair, corner, noise);
  }
  return Math.min(polish(pair, a, b, normal, best, noise), 0);
}
