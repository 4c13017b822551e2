import { mustBe, object, oneOf, positive, type Parser } from '../../check';
import { addScaled, clamp, dot, normalize, scratch } from '../arithmetic';
import type { Space } from '../space';
import { lengthOf } from '../unit';
import { vector, type Dimensions, type Vec } from '../vector';
import { combine, crossTube, distanceFromAxis } from './axial';
import { Collider, padded, type Form } from './collider';
import { createShape, fitsAnyWorld, type ShapeKind } from './kind';
import { extentBySupport, withBounds } from './support';

export type UprightCapsule = { readonly type: 'capsule'; readonly radius: number; readonly height: number };
export type Capsule<D extends Dimensions> = {
  readonly type: 'capsule';
  readonly radius: number;
  readonly from: Vec<D>;
  readonly to: Vec<D>;
};

type AnyCapsule = UprightCapsule | Capsule<Dimensions>;

const type = /* @__PURE__ */ oneOf('capsule');
const upright = /* @__PURE__ */ object<UprightCapsule>({ type, radius: positive, height: positive });
const between = /* @__PURE__ */ object<Capsule<Dimensions>>({ type, radius: positive, from: vector, to: vector });

const parser: Parser<AnyCapsule> = (value, reading) => {
  const { from, to } = value as Partial<Capsule<Dimensions>>;
  if (from !== undefined || to !== undefined) return between(value, reading);
  const read = upright(value, reading);
  if (read.height >= 2 * read.radius) return read;
  const advice = 'It runs from tip to tip.';
  throw mustBe(read.height, `at least twice the radius, ${2 * read.radius}`, advice).within('height');
};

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
export function capsule(options: object): AnyCapsule {
  return createShape('capsule', parser, options, 'radius, height');
}

const offset = /* @__PURE__ */ scratch();

const CAPSULE: Form = {
  support({ space: { dimensions }, axis, points }, direction, out) {
    const along = dot(direction, axis, dimensions);
    const at = along < 0 ? 4 : along > 0 ? 8 : 0;
    for (let i = 0; i < dimensions; i++) out[i] = points[at + i]!;
  },
  distance({ space: { dimensions }, axis, points, length, radius }, point, tie, normal) {
    addScaled(offset, point, points, -1, dimensions);
    const along = dot(offset, axis, dimensions);
    const beyond = along - clamp(along, -length, length);
    const across = distanceFromAxis(axis, offset, tie, normal, dimensions);
    return (beyond * beyond > 0 ? combine(axis, beyond, across, normal, dimensions) : across) - radius;
  },
  cross(capsule, line) {
    const { dimensions } = capsule.space;
    for (let end = 8; end >= 0; end -= 4) {
      for (let i = 0; i < dimensions; i++) offset[i] = line.start[i]! - capsule.points[end + i]!;
      if (end > 0) line.keep(line.span.reset().withinRadius(offset, line.heading, capsule.radius, dimensions));
      else crossTube(capsule, capsule.radius, offset, line);
    }
  },
  extent: extentBySupport,
};

function createCapsule(shape: AnyCapsule, space: Space): Collider {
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
  for (let i = 0; i < 4; i++) offset[i] = to[i]! - from[i]!;
  capsule.length = normalize(offset, 4) / 2;
  capsule.axis = padded(capsule.length > 0 ? offset : space.up);
  capsule.points = padded(from.map((part, i) => (part + to[i]!) / 2)).concat(from, to);
  capsule.radius = capsule.thickness = radius;
  if ('height' in shape) capsule.inner = radius;
  capsule.reach = Math.max(lengthOf(from), lengthOf(to)) + radius;
  return withBounds(capsule);
}

export const capsuleKind: ShapeKind<AnyCapsule> = {
  parser,
  canBeSolid: true,
  whyNotIn: fitsAnyWorld,
  collider: createCapsule,
};
