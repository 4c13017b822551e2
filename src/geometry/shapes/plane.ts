import { finite, object, oneOf, type Parser } from '../../check';
import { copy, dot, HUGE, scratch } from '../arithmetic';
import { unitDirection } from '../unit';
import type { Dimensions, Vec } from '../vector';
import { Collider, padded, type Form } from './collider';
import { createShape, fitsAnyWorld, type ShapeKind } from './kind';
import { withBounds } from './support';

export type Plane<D extends Dimensions> = {
  readonly type: 'plane';
  readonly normal: Vec<D>;
  readonly distance: number;
};

const distance: Parser<number> = (value, reading) => (value === undefined ? 0 : finite(value, reading));
const parser = /* @__PURE__ */ object<Plane<Dimensions>>({
  type: /* @__PURE__ */ oneOf('plane'),
  normal: unitDirection,
  distance,
});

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
  return createShape('plane', parser, options, 'normal, distance') as Plane<D>;
}

const turned = /* @__PURE__ */ scratch();

export const PLANE: Form = {
  // No point of a plane is furthest. Pair tests treat planes apart, and any other caller gets the origin.
  support({ space }, _direction, out) {
    for (let i = 0; i < space.dimensions; i++) out[i] = 0;
  },
  distance({ space: { dimensions }, axis, length }, point, _tie, normal) {
    copy(normal, axis, dimensions);
    return dot(point, normal, dimensions) - length;
  },
  cross({ space: { dimensions }, axis, length }, line) {
    line.keep(line.span.behind(dot(line.start, axis, dimensions) - length, dot(line.heading, axis, dimensions)));
  },
  extent(plane, pose, axis, sign) {
    const { dimensions } = plane.space;
    pose.toWorld(plane.axis, turned, dimensions);
    for (let i = 0; i < dimensions; i++) if (i !== axis && turned[i] !== 0) return HUGE;
    return turned[axis]! * sign > 0 ? plane.length : HUGE;
  },
};

export const planeKind: ShapeKind<Plane<Dimensions>> = {
  parser,
  canBeSolid: true,
  whyNotIn: fitsAnyWorld,
  collider(shape, space) {
    const plane = new Collider(PLANE, space, shape);
    plane.axis = padded(shape.normal);
    plane.length = shape.distance;
    plane.reach = plane.thickness = HUGE;
    return withBounds(plane);
  },
};
