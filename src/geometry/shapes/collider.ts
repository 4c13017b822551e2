/** A shape made ready for one space, and the formulas that every kind of shape supplies. */
import { HUGE, toleranceAt } from '../arithmetic';
import type { Doubles } from '../buffers';
import type { Pose } from '../pose';
import type { Space } from '../space';
import type { Numbers } from '../vector';
import type { Crossings } from './crossings';

/** The formulas of one kind of shape. All but `extent` work in the shape's own axes. */
export interface Form {
  /**
   * Writes the point of the shape's core that lies furthest along a direction. The core leaves out the `radius`: a
   * ball's is a point and a capsule's is a line. A concave shape answers for its convex hull. Where a whole face or line
   * is furthest, its middle is taken, which keeps mirrored results mirrored.
   */
  support(collider: Collider, direction: Numbers, out: Doubles): void;
  /**
   * Returns the distance from a point to the surface, negative inside, and writes the outward unit normal there.
   * Where opposite sides are equally near, `tie` (1 or −1) chooses. It does not apply to a wedge.
   */
  distance(collider: Collider, point: Doubles, tie: number, normal: Doubles): number;
  /** Adds to `line` every stretch of it that lies inside. A plane counts as everything behind it. */
  cross(collider: Collider, line: Crossings): void;
  /** How far the shape extends from its position along a world axis, on the side of `sign`. */
  extent(collider: Collider, pose: Pose, axis: number, sign: number): number;
  /**
   * If it has a formula for this: the distance to the line between two points, or 0 if they meet. Writes the line's
   * nearest point, and the unit direction towards that.
   */
  lineDistance?(collider: Collider, from: Doubles, to: Doubles, point: Doubles, normal: Doubles): number;
}

/** The triangles of a mesh, each a convex collider that shares its pose. Boxes are a middle and half of each side. */
export interface Triangles {
  /** Replaces what is in `out` with those whose bounds touch a box. */
  near(middle: Numbers, half: Numbers, out: Collider[]): void;
  /**
   * Visits those whose bounds a box touches as it moves, the earlier ones mostly first.
   * @param visit - Returns the share of the motion that is still of interest, or less than 0 to stop.
   */
  along(middle: Numbers, half: Numbers, motion: Numbers | undefined, visit: (triangle: Collider) => number): void;
  /** Visits them outwards from a point. `visit` returns the distance that is still of interest. */
  around(point: Numbers, visit: (triangle: Collider) => number): void;
  /** How far along a line the first one is, or Infinity past `limit`. Writes its normal, which faces the line. */
  cast(line: Crossings, limit: number, normal: Doubles): number;
  /** Whether the first `length` of a line passes from one side of one to the other. */
  parts(line: Crossings, length: number): boolean;
}

/** A slice of a cone, as of a cake: the directions away from its axis that are within an angle of `middle`. */
interface Wedge {
  readonly middle: Numbers;
  cos: number;
  sin: number;
}

/** A vector as four doubles. Starting with fractions makes engines store it that way. */
export function padded(source: Numbers = []): Doubles {
  const copy = [0.5, 0.5, 0.5, 0.5];
  for (let i = 0; i < 4; i++) copy[i] = source[i] ?? 0;
  return copy;
}

const X_AXIS = /* @__PURE__ */ padded([1]);
const NO_FACES: Numbers = [];

/** Every kind has the same fields, so that hot loops see one class. */
export class Collider {
  /** A sphere, a point or a cone that sees all round. */
  isBall = false;
  /** How far the surface is from the core: the radius of a ball or a capsule, and otherwise 0. */
  radius = 0;
  /** The radius of a ball about the origin that holds the whole shape. */
  reach = 0;
  /** For a shape that can be solid, roughly the radius of a ball that fits inside. */
  thickness = 0;
  /** The radius of a ball about the origin that is known to be inside, or −HUGE. */
  inner = -HUGE;
  /** Convex pieces that share the pose, or just this one. A dented cone has none to offer but itself. */
  parts: readonly Collider[] = [this];
  /** Unturned local bounds. */
  readonly min: number[] = padded();
  readonly max: number[] = padded();

  /** A unit vector: the axis of a capsule, a cone or a cylinder, or the normal of a plane. */
  axis: Numbers = X_AXIS;
  /** A polygon's corners as x, y, x, y…, turning from +x towards +y. A capsule's middle, then its core's two ends, at 4 and 8. A hull's corners. */
  points: Numbers = X_AXIS;
  /** Along `axis`: from the middle to the end of a cylinder or a capsule's core, or to a plane's surface. */
  length = 0;
  /** A cone's range or a cylinder's radius. */
  extent = 0;
  /** Of half a cone's angle. */
  cos = 0;
  sin = 0;
  /** If set, this is the convex hull of that slice of the cone. */
  wedge: Wedge | undefined = undefined;
  /** A cone wider than 180° in 3D or 4D, which no finite set of convex pieces makes up. */
  isDented = false;
  /** Of a hull or a mesh, before any `turn`. See `face.ts`. */
  faces: Numbers = NO_FACES;
  /** Set for a mesh, whose `parts` are of no use. */
  triangles: Triangles | undefined = undefined;
  /** A triangle of a mesh, whose normal is `axis`. */
  isFlat = false;
  /** For a body with a rotation: that turn, and unless it is a mesh, the collider that was turned. */
  turn: Pose | undefined = undefined;
  unturned: Collider | undefined = undefined;

  constructor(
    readonly form: Form,
    readonly space: Space,
    readonly shape: { readonly type: string } | undefined,
  ) {}
}

/** The tolerance for a collider near coordinates of this size. Its own size counts for more: it enters more sums. */
export function toleranceFor({ reach, length }: Collider, magnitude: number): number {
  // A plane has no bounded reach, and its numbers are only as large as its distance.
  return toleranceAt(Math.max(magnitude, 8 * (reach === HUGE ? Math.abs(length) : reach)));
}
