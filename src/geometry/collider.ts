import { HUGE, normalize, scratch, setAxis } from './arithmetic';
import { BALL, BOX, CAPSULE, CONE, CYLINDER, PLANE, POLYGON, type Kind } from './kind';
import { areaOf, convexPieces, cornersOf } from './outline';
import { Pose } from './pose';
import type { Doubles } from './room';
import type { Shape } from './shapes';
import type { Space } from './space';
import { support } from './support';
import { cosDegrees, sinDegrees } from './trig';
import { lengthOf } from './unit';
import type { Numbers, Vec } from './vector';

/** A slice of a cone, as of a cake: the directions away from its axis that are within an angle of `middle`. */
interface Wedge {
  readonly middle: Numbers;
  cos: number;
  sin: number;
}

/** A vector as four doubles. Starting with fractions makes engines store it that way. */
function padded(source: Numbers = []): Doubles {
  const copy = [0.5, 0.5, 0.5, 0.5];
  for (let i = 0; i < 4; i++) copy[i] = source[i] ?? 0;
  return copy;
}

const X_AXIS = /* @__PURE__ */ padded([1]);

/** A shape made ready for one space. Every kind has the same fields, so that hot loops see one class. */
export class Collider {
  /** A sphere, a point or a cone that sees all round. */
  readonly isBall: boolean;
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
  /** A polygon's corners as x, y, x, y…, turning from +x towards +y. A capsule's middle, then its core's two ends, at 4 and 8. */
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

  constructor(
    readonly kind: Kind,
    readonly space: Space,
    readonly shape: Shape | undefined,
  ) {
    this.isBall = kind === BALL;
  }
}

const unturned = /* @__PURE__ */ new Pose();
const direction = /* @__PURE__ */ scratch();
const furthest = /* @__PURE__ */ scratch();

/** How far a collider extends from its position along a world axis, on the side of `sign`. */
function extentAlong(collider: Collider, pose: Pose, axis: number, sign: number): number {
  const { dimensions } = collider.space;
  if (collider.kind === PLANE) {
    pose.toWorld(collider.axis, direction, dimensions);
    for (let i = 0; i < dimensions; i++) if (i !== axis && direction[i] !== 0) return HUGE;
    return direction[axis]! * sign > 0 ? collider.length : HUGE;
  }
  if (collider.kind === CONE && !collider.wedge) {
    // Turned cones are the commonest sensors, and this is several times as quick as finding their support points.
    const along = pose.basis[axis]! * sign;
    if (along >= collider.cos) return collider.extent;
    let squared = 0;
    for (let i = 0; i < dimensions; i++) if (i !== axis) squared += pose.basis[i]! * pose.basis[i]!;
    return collider.extent * Math.max(0, along * collider.cos + Math.sqrt(squared) * collider.sin);
  }
  setAxis(direction, axis, 1);
  support(collider, pose, direction, sign, furthest);
  return furthest[axis]! * sign + collider.radius;
}

function withBounds(collider: Collider): Collider {
  for (let i = 0; i < collider.space.dimensions; i++) {
    collider.min[i] = 0 - extentAlong(collider, unturned, i, -1);
    collider.max[i] = extentAlong(collider, unturned, i, 1);
  }
  return collider;
}

function createBall(radius: number, space: Space, shape?: Shape): Collider {
  const ball = new Collider(BALL, space, shape);
  ball.radius = ball.reach = ball.thickness = radius;
  return withBounds(ball);
}

function createBox(size: Vec, space: Space, shape: Shape): Collider {
  const box = new Collider(BOX, space, shape);
  size.forEach((side, i) => (box.max[i] = side / 2));
  box.reach = lengthOf(box.max);
  box.thickness = box.inner = Math.min(...size) / 2;
  return withBounds(box);
}

function createCapsule(shape: Shape & { type: 'capsule' }, space: Space): Collider {
  const { radius } = shape;
  const end = (sign: number): number[] =>
    padded(
      'from' in shape
        ? sign < 0
          ? shape.from
          : shape.to
        : space.up.map((part) => part * sign * (shape.height / 2 - radius)),
    );
  const from = end(-1);
  const to = end(1);
  const capsule = new Collider(CAPSULE, space, shape);
  for (let i = 0; i < 4; i++) direction[i] = to[i]! - from[i]!;
  capsule.length = normalize(direction, 4) / 2;
  capsule.axis = padded(capsule.length > 0 ? direction : space.up);
  capsule.points = padded(from.map((part, i) => (part + to[i]!) / 2)).concat(from, to);
  capsule.radius = capsule.thickness = radius;
  if ('height' in shape) capsule.inner = radius;
  capsule.reach = Math.max(lengthOf(from), lengthOf(to)) + radius;
  return withBounds(capsule);
}

function createPlane(shape: Shape & { type: 'plane' }, space: Space): Collider {
  const plane = new Collider(PLANE, space, shape);
  plane.axis = padded(shape.normal);
  plane.length = shape.distance;
  plane.reach = plane.thickness = HUGE;
  return withBounds(plane);
}

function createPolygon(corners: readonly Vec<2>[], space: Space, shape: Shape): Collider {
  const polygon = new Collider(POLYGON, space, shape);
  const points = [0.5];
  let perimeter = 0;
  corners.forEach(([x, y], i) => {
    const previous = corners.at(i - 1)!;
    points[2 * i] = x;
    points[2 * i + 1] = y;
    perimeter += lengthOf([x - previous[0], y - previous[1]]);
    polygon.reach = Math.max(polygon.reach, lengthOf([x, y]));
  });
  polygon.points = points;
  polygon.thickness = areaOf(corners) / perimeter;
  return withBounds(polygon);
}

function createCone(shape: Shape & { type: 'cone' }, space: Space, wedge?: Wedge): Collider {
  const cone = new Collider(CONE, space, shape);
  cone.extent = cone.reach = shape.range;
  cone.cos = cosDegrees(shape.fovDegrees / 2);
  cone.sin = sinDegrees(shape.fovDegrees / 2);
  cone.wedge = wedge;
  if (cone.cos < 0 && !wedge) {
    if (space.dimensions > 2) cone.isDented = true;
    else cone.parts = [1, -1].map((y) => createCone(shape, space, { middle: padded([0, y]), cos: 1, sin: 0 }));
  }
  return withBounds(cone);
}

function createCylinder(shape: Shape & { type: 'cylinder' }, space: Space): Collider {
  const cylinder = new Collider(CYLINDER, space, shape);
  cylinder.axis = padded(space.up);
  cylinder.extent = shape.radius;
  cylinder.length = shape.height / 2;
  cylinder.reach = lengthOf([cylinder.extent, cylinder.length]);
  cylinder.inner = Math.min(cylinder.extent, cylinder.length);
  return withBounds(cylinder);
}

function createCollider(shape: Shape | undefined, space: Space): Collider {
  switch (shape?.type) {
    case undefined:
      return createBall(0, space);
    case 'sphere':
      return createBall(shape.radius, space, shape);
    case 'box':
      return createBox(shape.size, space, shape);
    case 'capsule':
      return createCapsule(shape, space);
    case 'plane':
      return createPlane(shape, space);
    case 'cone':
      return shape.fovDegrees === 360 ? createBall(shape.range, space, shape) : createCone(shape, space);
    case 'cylinder':
      return createCylinder(shape, space);
    case 'polygon': {
      const corners = cornersOf(shape.points as readonly Vec<2>[]);
      const whole = createPolygon(corners, space, shape);
      const pieces = convexPieces(corners);
      if (pieces.length > 1) whole.parts = pieces.map((piece) => createPolygon(piece, space, shape));
      return whole;
    }
  }
}

const caches = /* @__PURE__ */ new WeakMap<Space, WeakMap<Shape | Space, Collider>>();
let last: Collider | undefined;

/** The collider of a parsed shape, made once for each space. No shape is a point. */
export function colliderOf(shape: Shape | undefined, space: Space): Collider {
  if (last && last.shape === shape && last.space === space) return last;
  let cache = caches.get(space);
  if (!cache) caches.set(space, (cache = new WeakMap()));
  let collider = cache.get(shape ?? space);
  if (!collider) cache.set(shape ?? space, (collider = createCollider(shape, space)));
  return (last = collider);
}

/** Writes the tightest world bounds. They leave no room for the tolerance of touching. */
export function boundsOf(collider: Collider, pose: Pose, min: Doubles, max: Doubles): void {
  const { position } = pose;
  const isTurned = pose.turned && !collider.isBall;
  for (let i = 0; i < collider.space.dimensions; i++) {
    min[i] = position[i]! + (isTurned ? -extentAlong(collider, pose, i, -1) : collider.min[i]!);
    max[i] = position[i]! + (isTurned ? extentAlong(collider, pose, i, 1) : collider.max[i]!);
  }
}
