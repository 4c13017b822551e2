/** Questions about shapes that need no world. */
import { flag, object, optional, parse, parseAt, type Parser, type Reading } from '../../check';
import { Pose } from '../pose';
import { limit, rayParser, type Ray } from '../ray';
import { colliderOf, shape, type Collider, type Shape } from '../shapes';
import { createSpace, type Space } from '../space';
import { direction, readVec, vector, type Dimensions, type Vec } from '../vector';
import { castRay } from './cast';
import { Contact, separation, touches } from './contact';

/** A shape at a place. */
export interface PlacedShape<D extends Dimensions = Dimensions> {
  /** Default: a point. */
  readonly shape?: Shape<NoInfer<D>>;
  readonly position: Vec<D>;
  /** Where the shape's local +x points, at any length above 0. Default: +x. */
  readonly facing?: Vec<NoInfer<D>>;
}

/** How two shapes overlap. */
export interface Overlap<D extends Dimensions = Dimensions> {
  /** A point that is in both. */
  readonly point: Vec<D>;
  /** A unit vector from the first to the second. */
  readonly normal: Vec<D>;
  /** How far the second must move along `normal` to only just touch the first. */
  readonly depth: number;
}

/** Where a ray meets a shape. */
export interface ShapeHit<D extends Dimensions = Dimensions> {
  readonly distance: number;
  readonly point: Vec<D>;
  /** The surface's unit normal, on the side that faces the ray. */
  readonly normal: Vec<D>;
}

interface SpaceOptions<D extends Dimensions = Dimensions> {
  /** What upright capsules and cylinders stand along, and what turning in 3D never rolls about. Default: +y. */
  readonly up?: Vec<D>;
}

interface CastOptions<D extends Dimensions = Dimensions> extends SpaceOptions<D> {
  /** A hit at exactly this distance counts. Default: no limit. */
  readonly maxDistance?: number;
  /** If true, a ray that starts inside hits at 0. If false, it hits where it leaves. Default: true. */
  readonly solid?: boolean;
}

const optionalDirection = /* @__PURE__ */ optional(direction);

// The position comes first, so that the shape is checked against its length.
const placedShape = /* @__PURE__ */ object<PlacedShape>({
  position: vector,
  shape: /* @__PURE__ */ optional(shape),
  facing: optionalDirection,
});
const spaceOptions = /* @__PURE__ */ object<SpaceOptions>({ up: optionalDirection });
const castOptions = /* @__PURE__ */ object<CastOptions>({
  maxDistance: limit,
  solid: /* @__PURE__ */ optional(flag),
  up: optionalDirection,
});

const poseA = /* @__PURE__ */ new Pose();
const poseB = /* @__PURE__ */ new Pose();
const contact = /* @__PURE__ */ new Contact();

/** Reads the arguments of one call, whose vectors must all have one length. */
function argumentsOf(where: string): <T>(name: string, parser: Parser<T>, value: unknown) => T {
  const reading: Reading = { dimensions: 0 };
  return (name, parser, value) => parse(where, () => parseAt(name, parser, value, reading), value);
}

function place({ shape, position, facing }: PlacedShape, space: Space, pose: Pose): Collider {
  pose.set(position, facing, space);
  return colliderOf(shape, space);
}

function readContact<D extends Dimensions>({ dimensions }: Space): { point: Vec<D>; normal: Vec<D> } {
  return {
    point: readVec(contact.point, 0, dimensions) as Vec<D>,
    normal: readVec(contact.normal, 0, dimensions) as Vec<D>,
  };
}

/**
 * Tests two shapes against each other, and returns their contact, or `undefined` if they are apart. Shapes that only
 * touch overlap with a depth of 0.
 *
 * For a concave shape, the normal and the depth can be those of one convex part of it. Two planes that no move can
 * part have a depth of 1e100.
 *
 * @example
 * overlap({ shape: sphere(5), position: [0, 0] }, { shape: box([20, 20]), position: [13, 0] });
 * // { point: [3, 0], normal: [1, 0], depth: 2 }
 */
export function overlap<D extends Dimensions>(
  a: PlacedShape<D>,
  b: PlacedShape<NoInfer<D>>,
  options: SpaceOptions<NoInfer<D>> = {},
): Overlap<D> | undefined {
  const read = argumentsOf('overlap');
  const first = read('a', placedShape, a);
  const second = read('b', placedShape, b);
  const space = createSpace(first.position.length, read('options', spaceOptions, options).up);
  const colliderA = place(first, space, poseA);
  const colliderB = place(second, space, poseB);
  if (!touches(colliderA, poseA, colliderB, poseB)) return undefined;
  const depth = Math.max(0, -separation(colliderA, poseA, colliderB, poseB, contact));
  return { ...readContact<D>(space), depth };
}

/**
 * Casts a ray at one shape, and returns the first hit, or `undefined`. A graze is a hit. A plane is hit from either
 * side, whatever `solid` says.
 *
 * @example
 * raycastShape(ray([0, 0], [1, 0]), { shape: box([20, 20]), position: [50, 0] });
 * // { distance: 40, point: [40, 0], normal: [-1, 0] }
 */
export function raycastShape<D extends Dimensions>(
  ray: Ray<D>,
  target: PlacedShape<NoInfer<D>>,
  options: CastOptions<NoInfer<D>> = {},
): ShapeHit<D> | undefined {
  const read = argumentsOf('raycastShape');
  const { origin, direction } = read('ray', rayParser, ray);
  const placed = read('target', placedShape, target);
  const { maxDistance = Infinity, solid = true, up } = read('options', castOptions, options);
  const space = createSpace(origin.length, up);
  const distance = castRay(place(placed, space, poseA), poseA, origin, direction, maxDistance, solid, contact);
  return distance === Infinity ? undefined : { distance, ...readContact<D>(space) };
}
