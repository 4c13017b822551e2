/** Shapes are plain, frozen JSON about a local origin. They are closed: touching is overlapping. */
import {
  finite,
  isPlainObject,
  list,
  mustBe,
  numberThat,
  object,
  oneOf,
  optional,
  parse,
  parseAt,
  positive,
  Problem,
  show,
  trusting,
  type Parser,
  type Reading,
} from '../check';
import { cornersOf, findCrossing } from './outline';
import { unitDirection } from './unit';
import { vector, type Dimensions, type Vec } from './vector';

type Sphere = { readonly type: 'sphere'; readonly radius: number };
type Box<D extends Dimensions> = { readonly type: 'box'; readonly size: Vec<D> };
type UprightCapsule = { readonly type: 'capsule'; readonly radius: number; readonly height: number };
type Capsule<D extends Dimensions> = {
  readonly type: 'capsule';
  readonly radius: number;
  readonly from: Vec<D>;
  readonly to: Vec<D>;
};
type Plane<D extends Dimensions> = { readonly type: 'plane'; readonly normal: Vec<D>; readonly distance: number };
type Polygon<D extends Dimensions> = { readonly type: 'polygon'; readonly points: readonly Vec<D>[] };
type Cone = { readonly type: 'cone'; readonly range: number; readonly fovDegrees: number };
type Cylinder = { readonly type: 'cylinder'; readonly radius: number; readonly height: number };

/** Any shape that fits a world of `D` dimensions. Tell them apart by `type`. */
export type Shape<D extends Dimensions = Dimensions> =
  Sphere | Box<D> | UprightCapsule | Capsule<D> | Plane<D> | Polygon<D> | Cone | Cylinder;

const MAX_POLYGON_POINTS = 10_000;

const size: Parser<Vec> = (value, reading) => {
  const parsed = vector(value, reading);
  parsed.forEach((side, i) => parseAt(i, positive, side, reading));
  return parsed;
};

const outline: Parser<readonly Vec[]> = (value, reading) => {
  if (Array.isArray(value) && value.length > MAX_POLYGON_POINTS) {
    const advice = 'Split the polygon into several.';
    throw new Problem(`has ${value.length} points but can have ${MAX_POLYGON_POINTS} at most. ${advice}`, RangeError);
  }
  reading.dimensions = 2;
  const points = list(vector)(value, reading) as readonly Vec<2>[];
  const corners = cornersOf(points);
  if (corners.length < 3) throw mustBe(value, 'at least 3 points that are not all on one line');
  const ends = findCrossing(corners)?.map((end) => show(end));
  if (ends) {
    throw new Problem(
      `has an edge from ${ends[0]} to ${ends[1]} that meets the edge from ${ends[2]} to ${ends[3]}, but an outline ` +
        'must not cross or touch itself. List the points in order round it, or split it into several polygons.',
    );
  }
  return points;
};

type Form = 'uprightCapsule' | Shape['type'];

function createForms(): Record<Form, Parser<Shape>> {
  const fovDegrees = numberThat('an angle above 0 and up to 360', (angle) => angle > 0 && angle <= 360);
  const distance: Parser<number> = (value, reading) => optional(finite)(value, reading) ?? 0;
  return {
    sphere: object<Sphere>({ type: oneOf('sphere'), radius: positive }),
    box: object<Box<Dimensions>>({ type: oneOf('box'), size }),
    uprightCapsule: object<UprightCapsule>({ type: oneOf('capsule'), radius: positive, height: positive }),
    capsule: object<Capsule<Dimensions>>({ type: oneOf('capsule'), radius: positive, from: vector, to: vector }),
    plane: object<Plane<Dimensions>>({ type: oneOf('plane'), normal: unitDirection, distance }),
    polygon: object<Polygon<Dimensions>>({ type: oneOf('polygon'), points: outline }),
    cone: object<Cone>({ type: oneOf('cone'), range: positive, fovDegrees }),
    cylinder: object<Cylinder>({ type: oneOf('cylinder'), radius: positive, height: positive }),
  };
}

const forms = /* @__PURE__ */ createForms();
const shapeType = /* @__PURE__ */ oneOf('sphere', 'box', 'capsule', 'plane', 'polygon', 'cone', 'cylinder');

function readShape(value: unknown, reading: Reading): Shape {
  if (!isPlainObject(value)) throw mustBe(value, 'a shape', 'Make one with sphere(radius), box(size) or the like.');
  const type = parseAt('type', shapeType, value.type, reading);
  if (type !== 'capsule' || value.from !== undefined || value.to !== undefined) return forms[type](value, reading);
  const upright = forms.uprightCapsule(value, reading) as UprightCapsule;
  if (upright.height < 2 * upright.radius) {
    const advice = 'It runs from tip to tip.';
    throw mustBe(upright.height, `at least twice the radius, ${2 * upright.radius}`, advice).within('height');
  }
  return upright;
}

const trustedShape = /* @__PURE__ */ trusting(readShape);

/** Reads a shape: one from a constructor, or plain JSON of the same form. */
export const shape: Parser<Shape> = (value, reading) => {
  const { dimensions } = reading;
  const type = (value as Shape | null | undefined)?.type;
  if (type === 'polygon' && dimensions > 2) {
    throw new Problem(`is a polygon, which is 2D, but there are ${dimensions} dimensions. Use boxes or capsules.`);
  }
  if (type === 'cylinder' && dimensions === 2) {
    throw new Problem('is a cylinder, which needs 3 or 4 dimensions, but there are 2. Use a sphere or a box.');
  }
  return trustedShape(value, reading);
};

/** Cones and cylinders can be sensors, triggers and hitboxes, but not solids. */
export function isVolumeOnly({ type }: Shape): boolean {
  return type === 'cone' || type === 'cylinder';
}

function create<T extends Shape>(type: T['type'], fields: unknown, example = ''): T {
  const read: Parser<Shape> = (value, reading) => {
    if (!isPlainObject(value)) throw mustBe(value, 'an object', `Write ${type}({ ${example} }).`);
    if (value.type !== undefined) parseAt('type', oneOf(type), value.type, reading);
    return trustedShape({ ...value, type }, reading);
  };
  return parse(type, read, fields) as T;
}

/**
 * A circle, a sphere or a hypersphere, centred on its position.
 *
 * @example sphere(12)
 */
export function sphere(radius: number): Sphere {
  return create<Sphere>('sphere', { radius });
}

/**
 * A box centred on its position.
 *
 * @param size - The full length of each side, not half of it.
 * @example box([32, 16])
 */
export function box<D extends Dimensions = never>(size: Vec<D>): Box<D> {
  return create('box', { size }) as Box<D>;
}

/**
 * A capsule centred on its position and standing along the world's `up`.
 *
 * @param options.height - From tip to tip, so at least twice the radius.
 * @example capsule({ radius: 0.4, height: 1.8 })
 */
export function capsule(options: { readonly radius: number; readonly height: number }): UprightCapsule;
/**
 * Everything within `radius` of the line from `from` to `to`.
 *
 * @example capsule({ radius: 2, from: [0, 0], to: [40, 0] })
 */
export function capsule<D extends Dimensions = never>(options: {
  readonly radius: number;
  readonly from: Vec<D>;
  readonly to: Vec<NoInfer<D>>;
}): Capsule<D>;
export function capsule(options: object): Shape {
  return create('capsule', options, 'radius, height');
}

/**
 * The endless surface where `normal · x = distance`. As a body, a trigger or a volume it is everything behind that
 * surface, so nothing falls through it. A ray hits the surface itself, from either side.
 *
 * @param options.normal - Points to the open side. It is normalised.
 * @param options.distance - How far the surface is from its position, along the normal. Default: 0.
 * @example plane({ normal: [0, 1, 0], distance: 0 })
 */
export function plane<D extends Dimensions = never>(options: {
  readonly normal: Vec<D>;
  readonly distance?: number;
}): Plane<D> {
  return create('plane', options, 'normal, distance') as Plane<D>;
}

/**
 * A filled 2D outline, convex or concave.
 *
 * @param points - Up to 10,000, in order round the outline in either direction. Repeated and collinear points do no
 *   harm, but the outline must not cross or touch itself.
 * @example polygon([[0, 0], [40, 0], [40, 20]])
 */
export function polygon(points: readonly Vec<2>[]): Polygon<2> {
  return create<Polygon<2>>('polygon', { points });
}

/**
 * A field of view, with its apex at its position and opening along local +x. It cannot be a solid.
 *
 * @param options.range - Measured from the apex in every direction, so the far end is round.
 * @param options.fovDegrees - The full angle, up to 360.
 * @example cone({ range: 200, fovDegrees: 90 })
 */
export function cone(options: { readonly range: number; readonly fovDegrees: number }): Cone {
  return create<Cone>('cone', options, 'range, fovDegrees');
}

/**
 * A cylinder in 3D or 4D, centred on its position and standing along the world's `up`. It cannot be a solid.
 *
 * @example cylinder({ radius: 8, height: 10 })
 */
export function cylinder(options: { readonly radius: number; readonly height: number }): Cylinder {
  return create<Cylinder>('cylinder', options, 'radius, height');
}
