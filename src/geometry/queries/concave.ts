/**
 * Carries a measure of two convex colliders, such as their distance or their time of impact, over to concave ones:
 * it is the least over their convex parts.
 *
 * A polygon has a list of parts, and a mesh an index of triangles. A dented cone is the union of endlessly many half balls, one for each direction
 * away from its axis, so those directions are searched by branch and bound. The hull of a wedge of them bounds the
 * measure from below, and the half ball in the wedge's middle from above. Both close in with the square of its angle.
 */
import { addScaled, normalize, perpendicular, scale, scratch, setAxis } from '../arithmetic';
import type { Doubles } from '../buffers';
import { Pose } from '../pose';
import { Collider, CONE, PLANE } from '../shapes';
import { awayFrom } from '../shapes/axial';
import { boxDistance } from '../shapes/box';
import { copyContact, type Contact, type Pair } from './pair';

export interface Search {
  /** For convex colliders. A larger shape never measures more. */
  measure(pair: Pair, a: Collider, b: Collider, out: Contact): number;
  /** A measure this low ends the search. */
  enough: number;
  /** Which of a mesh's triangles can count: those on the pair's way, those that touch, or by default any. */
  among?: 'swept' | 'touching';
}

/** Only a shape that nearly touches the dent all the way round needs this many wedges, and then any one will do. */
const MAX_WEDGES = 1024;

/** The square of this half width is rounding. */
const NARROWEST = 1e-8;

// A wedge is a cell on one face of a cube about the cone's axis. It is stored as its centre, in which x is unused,
// then these.
const FACE = 4;
const HALF_WIDTH = 5;
const BOUND = 6;
const STRIDE = 7;

const centre = /* @__PURE__ */ scratch();
const turned = /* @__PURE__ */ scratch();
const half = /* @__PURE__ */ scratch();
const side = /* @__PURE__ */ scratch();

export function isConcave(collider: Collider): boolean {
  return collider.isDented || collider.parts.length > 1 || collider.triangles !== undefined;
}

/** Writes the middle of `other`'s bounds in the axes of the pair's a (`order` 1) or b (−1). Returns their radius. */
function locate(pair: Pair, other: Collider, order: number, out: Doubles): number {
  const { dimensions, poseA, poseB } = pair;
  let squared = 0;
  for (let i = 0; i < dimensions; i++) {
    const half = (other.max[i]! - other.min[i]!) / 2;
    out[i] = other.min[i]! + half;
    squared += half * half;
  }
  (order > 0 ? poseB : poseA).toWorld(out, turned, dimensions);
  addScaled(turned, turned, pair.offset, order, dimensions);
  (order > 0 ? poseA : poseB).toLocal(turned, out, dimensions);
  return Math.sqrt(squared);
}

/** The least measure over the listed parts of a (`order` 1) or of b (−1). */
function overParts(
  pair: Pair,
  search: Search,
  order: number,
  { parts }: Collider,
  other: Collider,
  best: number,
  out?: Contact,
): number {
  const middle = order > 0 ? pair.middleOfB : pair.middleOfA;
  const radius = locate(pair, other, order, middle) + pair.tolerance;
  for (let i = 0; i < parts.length && best > search.enough; i++) {
    if (boxDistance(parts[i]!, middle, 1, centre) - radius > best * pair.speed) continue;
    best =
      order > 0 ? least(pair, search, parts[i]!, other, best, out) : least(pair, search, other, parts[i]!, best, out);
  }
  return best;
}

/** The least measure over the triangles of a (`order` 1) or of b (−1). */
function overTriangles(
  pair: Pair,
  search: Search,
  order: number,
  { triangles }: Collider,
  other: Collider,
  best: number,
  out?: Contact,
): number {
  const radius = locate(pair, other, order, centre) + pair.tolerance;
  const measure = (triangle: Collider): boolean => {
    best =
      order > 0 ? least(pair, search, triangle, other, best, out) : least(pair, search, other, triangle, best, out);
    return best > search.enough;
  };
  if (!search.among) {
    triangles!.around(centre, (triangle) => (measure(triangle) ? best + radius : -1));
    return best;
  }
  const [own, theirs] = order > 0 ? [pair.poseA, pair.poseB] : [pair.poseB, pair.poseA];
  half.fill(2 * pair.tolerance);
  for (let axis = 0; axis < 3; axis++) {
    setAxis(side, axis, (other.max[axis]! - other.min[axis]!) / 2);
    theirs.toWorld(side, turned, 3);
    own.toLocal(turned, side, 3);
    for (let i = 0; i < 3; i++) half[i]! += Math.abs(side[i]!);
  }
  own.toLocal(pair.motion, side, 3);
  scale(side, side, -order, 3);
  const motion = search.among === 'swept' ? side : undefined;
  triangles!.along(centre, half, motion, (triangle) => (!measure(triangle) ? -1 : motion ? best : 1));
  return best;
}

/** The search through a dented cone's half balls. Each side of a pair has its own, because a's search runs b's. */
class Wedges {
  readonly #middle = scratch();
  readonly #halfBallAxis = scratch();
  readonly #wedge = { middle: this.#middle, cos: 0.5, sin: 0.5 };
  readonly #cells: number[] = [];
  #hull: Collider | undefined;
  #halfBall: Collider | undefined;
  #open = 0;
  readonly #pose = new Pose();

  constructor(
    private readonly pair: Pair,
    private readonly order: number,
  ) {}

  #measure(search: Search, part: Collider, other: Collider, best: number, out?: Contact): number {
    return this.order > 0
      ? least(this.pair, search, part, other, best, out)
      : least(this.pair, search, other, part, best, out);
  }

  #prepare(cone: Collider): void {
    if (this.#hull?.space !== cone.space) {
      this.#hull = new Collider(CONE, cone.space, undefined);
      this.#hull.wedge = this.#wedge;
      this.#halfBall = new Collider(CONE, cone.space, undefined);
      this.#halfBall.axis = this.#halfBallAxis;
      this.#halfBall.sin = 1;
    }
    const hull = this.#hull;
    hull.extent = hull.reach = this.#halfBall!.extent = this.#halfBall!.reach = cone.extent;
    hull.cos = cone.cos;
    hull.sin = cone.sin;
  }

  /** The half ball whose flat side lies along the cone's edge, on the side of `#middle`. */
  #halfBallOf({ cos, sin }: Collider): Collider {
    scale(this.#halfBallAxis, this.#middle, -cos, this.pair.dimensions);
    this.#halfBallAxis[0] = sin;
    return this.#halfBall!;
  }

  /** Measures the cell that starts at `#open`, and keeps it if something in it could beat `best`. */
  #visit(search: Search, cone: Collider, other: Collider, best: number, out?: Contact): number {
    const cells = this.#cells;
    const at = this.#open;
    const wedge = this.#wedge;
    for (let i = 0; i < 4; i++) this.#middle[i] = cells[at + i]!;
    const distance = normalize(this.#middle, this.pair.dimensions);
    wedge.sin = Math.min(1, (cells[at + HALF_WIDTH]! * Math.sqrt(this.pair.dimensions - 2)) / distance);
    wedge.cos = Math.sqrt(1 - wedge.sin * wedge.sin);
    const bound = (cells[at + BOUND] = this.#measure(search, this.#hull!, other, best));
    if (bound >= best) return best;
    if (cells[at + HALF_WIDTH]! > NARROWEST) this.#open += STRIDE;
    return this.#measure(search, this.#halfBallOf(cone), other, best, out);
  }

  /** Wedges lie about +x, so for a turned body the turn is moved from the collider to the pose. */
  #overTurned(search: Search, { unturned, turn }: Collider, other: Collider, best: number, out?: Contact): number {
    const field = this.order > 0 ? 'poseA' : 'poseB';
    const pose = this.pair[field];
    for (let axis = 0; axis < this.pair.dimensions; axis++) {
      pose.toWorld(turn!.basis.slice(4 * axis), turned, this.pair.dimensions);
      for (let i = 0; i < this.pair.dimensions; i++) this.#pose.basis[4 * axis + i] = turned[i]!;
    }
    this.#pose.turned = true;
    this.pair[field] = this.#pose;
    best = this.overWedges(search, unturned!, other, best, out);
    this.pair[field] = pose;
    return best;
  }

  overWedges(search: Search, cone: Collider, other: Collider, best: number, out?: Contact): number {
    if (cone.unturned) return this.#overTurned(search, cone, other, best, out);
    const { dimensions } = this.pair;
    const cells = this.#cells;
    const middle = this.#middle;
    // Half balls overlap one another, so one that is entered cannot be told from a deeper one by these bounds.
    const enough = Math.max(search.enough, 0);
    const slack = this.pair.tolerance / (4 * this.pair.speed);
    this.#prepare(cone);

    // The half ball on the other shape's side usually settles it.
    locate(this.pair, other, this.order, centre);
    if (awayFrom(cone.axis, centre, middle, dimensions) === 0) perpendicular(middle, cone.axis, 1, dimensions);
    best = this.#measure(search, this.#halfBallOf(cone), other, best, out);

    this.#open = 0;
    for (let face = 2; face < 2 * dimensions && best > enough; face++) {
      for (let i = 0; i < 4; i++) cells[this.#open + i] = i !== face >> 1 ? 0 : face % 2 ? -1 : 1;
      cells[this.#open + FACE] = face >> 1;
      cells[this.#open + HALF_WIDTH] = 1;
      best = this.#visit(search, cone, other, best, out);
    }
    const children = 1 << (dimensions - 2);
    for (let left = MAX_WEDGES; left > 0 && best > enough; left -= children) {
      let parent = 0;
      for (let at = STRIDE; at < this.#open; at += STRIDE) if (cells[at + BOUND]! < cells[parent + BOUND]!) parent = at;
      if (this.#open === 0 || cells[parent + BOUND]! >= best - slack) break;
      cells[parent + BOUND] = Infinity;
      const halfWidth = cells[parent + HALF_WIDTH]! / 2;
      for (let child = 0; child < children; child++) {
        for (let i = 0; i <= FACE; i++) cells[this.#open + i] = cells[parent + i]!;
        cells[this.#open + HALF_WIDTH] = halfWidth;
        for (let i = 1, bit = 1; i < dimensions; i++) {
          if (i === cells[parent + FACE]) continue;
          cells[this.#open + i]! += child & bit ? halfWidth : -halfWidth;
          bit *= 2;
        }
        best = this.#visit(search, cone, other, best, out);
      }
    }
    return best;
  }
}

const wedgeSearches = /* @__PURE__ */ new WeakMap<Pair, readonly [a: Wedges, b: Wedges]>();

function wedgesOf(pair: Pair): readonly [a: Wedges, b: Wedges] {
  if (!wedgeSearches.has(pair)) wedgeSearches.set(pair, [new Wedges(pair, 1), new Wedges(pair, -1)]);
  return wedgeSearches.get(pair)!;
}

/** The least measure over the parts of `a` and `b`, or `best` if none is less. `out` changes only if one is. */
export function least(pair: Pair, search: Search, a: Collider, b: Collider, best: number, out?: Contact): number {
  // A plane meets a shape where it meets its convex hull.
  if (a.form !== PLANE && b.form !== PLANE) {
    if (a.triangles) return overTriangles(pair, search, 1, a, b, best, out);
    if (b.triangles) return overTriangles(pair, search, -1, b, a, best, out);
    if (a.isDented) return wedgesOf(pair)[0].overWedges(search, a, b, best, out);
    if (b.isDented) return wedgesOf(pair)[1].overWedges(search, b, a, best, out);
    if (a.parts.length > 1) return overParts(pair, search, 1, a, b, best, out);
    if (b.parts.length > 1) return overParts(pair, search, -1, b, a, best, out);
  }
  const measure = search.measure(pair, a, b, pair.trial);
  if (measure >= best) return best;
  if (out) copyContact(out, pair.trial);
  return measure;
}
