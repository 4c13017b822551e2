/** Shapes are plain, frozen JSON about a local origin. They are closed: touching is overlapping. */
import { isPlainObject, mustBe, oneOf, parseAt, Problem, type Parser } from '../../check';
import type { Space } from '../space';
import type { Dimensions } from '../vector';
import { boxKind, type Box } from './box';
import { capsuleKind, type Capsule, type UprightCapsule } from './capsule';
import type { Collider } from './collider';
import { coneKind, type Cone } from './cone';
import { cylinderKind, type Cylinder } from './cylinder';
import { hullKind, type Hull } from './hull';
import { trustShapes, type ShapeKind } from './kind';
import { meshKind, type MeshShape } from './mesh';
import { planeKind, type Plane } from './plane';
import { polygonKind, type Polygon } from './polygon';
import { createBall, sphereKind, type Sphere } from './sphere';

export { box, BOX } from './box';
export { capsule } from './capsule';
export { Collider } from './collider';
export { cone, CONE } from './cone';
export { cylinder } from './cylinder';
export { hull } from './hull';
export { mesh, type Mesh } from './mesh';
export { plane, PLANE } from './plane';
export { polygon } from './polygon';
export { sphere } from './sphere';
export { boundsOf, support } from './support';

/** Any shape that fits a world of `D` dimensions. Tell them apart by `type`. */
export type Shape<D extends Dimensions = Dimensions> =
  | Sphere
  | Box<D>
  | UprightCapsule
  | Capsule<D>
  | Plane<D>
  | Polygon<D>
  | Cone
  | Cylinder
  | (D extends 3 ? Hull | MeshShape : never);

/** The compiler refuses this table unless it has every member of `Shape`. */
const KINDS: { readonly [Type in Shape['type']]: ShapeKind<Extract<Shape, { type: Type }>> } = {
  sphere: sphereKind,
  box: boxKind,
  capsule: capsuleKind,
  plane: planeKind,
  polygon: polygonKind,
  cone: coneKind,
  cylinder: cylinderKind,
  hull: hullKind,
  mesh: meshKind,
};

const shapeType = /* @__PURE__ */ oneOf(.../* @__PURE__ */ (Object.keys(KINDS) as Shape['type'][]));

const trustedShape = /* @__PURE__ */ trustShapes<Shape>((value, reading) =>
  KINDS[(value as Shape).type].parser(value, reading),
);

/** Reads a body's own shape: one from a constructor, or plain JSON of the same form. */
export const bodyShape: Parser<Shape> = (value, reading) => {
  if (!isPlainObject(value)) throw mustBe(value, 'a shape', 'Make one with sphere(radius), box(size) or the like.');
  const { whyNotIn } = KINDS[parseAt('type', shapeType, value.type, reading)];
  const complaint = whyNotIn(reading.dimensions);
  if (complaint) throw new Problem(complaint);
  const parsed = trustedShape(value, reading);
  if (reading.dimensions === 0 && (whyNotIn(2) ?? whyNotIn(3) ?? whyNotIn(4))) reading.needsWorld = true;
  return parsed;
};

/** Reads any shape but a mesh, which only a body can have. */
export const shape: Parser<Shape> = (value, reading) => {
  const parsed = bodyShape(value, reading);
  if (parsed.type === 'mesh') throw new Problem("is a mesh, which can only be a body's own shape. Use a hull.");
  return parsed;
};

/** Whether a shape can be a sensor, a trigger or a hitbox, but not a solid. */
export function isVolumeOnly({ type }: Shape): boolean {
  return !KINDS[type].canBeSolid;
}

const caches = /* @__PURE__ */ new WeakMap<Space, WeakMap<Shape | Space, Collider>>();

/** The collider of a parsed shape, made once for each space. No shape is a point. */
export function colliderOf(shape: Shape | undefined, space: Space): Collider {
  let cache = caches.get(space);
  if (!cache) caches.set(space, (cache = new WeakMap()));
  let collider = cache.get(shape ?? space);
  if (!collider) {
    collider = shape ? (KINDS[shape.type] as ShapeKind<Shape>).collider(shape, space) : createBall(0, space);
    cache.set(shape ?? space, collider);
  }
  return collider;
}
