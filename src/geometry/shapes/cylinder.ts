import { object, oneOf, positive } from '../../check';
import { addScaled, copy, dot, scale, scratch } from '../arithmetic';
import type { Space } from '../space';
import { lengthOf } from '../unit';
import { awayFrom, combine, crossTube, distanceFromAxis } from './axial';
import { Collider, padded, type Form } from './collider';
import { createShape, type ShapeKind } from './kind';
import { extentBySupport, withBounds } from './support';

export type Cylinder = { readonly type: 'cylinder'; readonly radius: number; readonly height: number };

const parser = /* @__PURE__ */ object<Cylinder>({
  type: /* @__PURE__ */ oneOf('cylinder'),
  radius: positive,
  height: positive,
});

/**
 * A cylinder in 3D or 4D, centred on its position and standing along the world's `up`. It cannot be a solid.
 *
 * @example cylinder({ radius: 8, height: 10 })
 */
export function cylinder(options: { readonly radius: number; readonly height: number }): Cylinder {
  return createShape('cylinder', parser, options, 'radius, height');
}

const offset = /* @__PURE__ */ scratch();

const CYLINDER: Form = {
  support({ space: { dimensions }, axis, extent, length }, direction, out) {
    awayFrom(axis, direction, offset, dimensions);
    scale(out, offset, extent, dimensions);
    addScaled(out, out, axis, Math.sign(dot(direction, axis, dimensions)) * length, dimensions);
  },
  distance({ space: { dimensions }, axis, extent, length }, point, tie, normal) {
    const along = dot(point, axis, dimensions);
    const end = Math.sign(along) || tie;
    const pastEnd = Math.abs(along) - length;
    const pastSide = distanceFromAxis(axis, point, tie, normal, dimensions) - extent;
    if (pastEnd > 0 && pastSide > 0) return combine(axis, end * pastEnd, pastSide, normal, dimensions);
    if (pastEnd > pastSide) scale(normal, axis, end, dimensions);
    return Math.max(pastEnd, pastSide);
  },
  cross(cylinder, line) {
    copy(offset, line.start, cylinder.space.dimensions);
    crossTube(cylinder, cylinder.extent, offset, line);
  },
  extent: extentBySupport,
};

function createCylinder(shape: Cylinder, space: Space): Collider {
  const cylinder = new Collider(CYLINDER, space, shape);
  cylinder.axis = padded(space.up);
  cylinder.extent = shape.radius;
  cylinder.length = shape.height / 2;
  cylinder.reach = lengthOf([cylinder.extent, cylinder.length]);
  cylinder.inner = Math.min(cylinder.extent, cylinder.length);
  return withBounds(cylinder);
}

export const cylinderKind: ShapeKind<Cylinder> = {
  parser,
  canBeSolid: false,
  whyNotIn: (dimensions) =>
    dimensions === 2
      ? 'is a cylinder, which needs 3 or 4 dimensions, but there are 2. Use a sphere or a box.'
      : undefined,
  collider: createCylinder,
};
