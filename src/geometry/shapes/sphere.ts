import { object, oneOf, positive } from '../../check';
import { copy, normalize, setAxis } from '../arithmetic';
import type { Space } from '../space';
import { Collider, type Form } from './collider';
import { createShape, fitsAnyWorld, type ShapeKind } from './kind';
import { extentBySupport, withBounds } from './support';

export type Sphere = { readonly type: 'sphere'; readonly radius: number };

const parser = /* @__PURE__ */ object<Sphere>({ type: /* @__PURE__ */ oneOf('sphere'), radius: positive });

/**
 * A circle, a sphere or a hypersphere, centred on its position.
 *
 * @example sphere(12)
 */
export function sphere(radius: number): Sphere {
  return createShape('sphere', parser, { radius });
}

const BALL: Form = {
  support({ space }, _direction, out) {
    for (let i = 0; i < space.dimensions; i++) out[i] = 0;
  },
  distance({ space: { dimensions }, radius }, point, tie, normal) {
    copy(normal, point, dimensions);
    const distance = normalize(normal, dimensions);
    if (distance === 0) setAxis(normal, 0, tie);
    return distance - radius;
  },
  cross: ({ space, radius }, line) =>
    line.keep(line.span.withinRadius(line.start, line.heading, radius, space.dimensions)),
  extent: extentBySupport,
};

/** With a radius of 0, a point. */
export function createBall(radius: number, space: Space, shape?: Collider['shape']): Collider {
  const ball = new Collider(BALL, space, shape);
  ball.isBall = true;
  ball.radius = ball.reach = ball.thickness = radius;
  return withBounds(ball);
}

export const sphereKind: ShapeKind<Sphere> = {
  parser,
  canBeSolid: true,
  whyNotIn: fitsAnyWorld,
  collider: (shape, space) => createBall(shape.radius, space, shape),
};
