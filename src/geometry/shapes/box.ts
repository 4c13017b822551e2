import { object, oneOf, parseAt, positive, type Parser } from '../../check';
import { copy, normalize, scratch, setAxis } from '../arithmetic';
import type { Doubles } from '../buffers';
import { lengthOf } from '../unit';
import { vector, type Dimensions, type Vec } from '../vector';
import { Collider, type Form } from './collider';
import { createShape, fitsAnyWorld, type ShapeKind } from './kind';
import { extentBySupport, withBounds } from './support';

export type Box<D extends Dimensions> = { readonly type: 'box'; readonly size: Vec<D> };

const size: Parser<Vec> = (value, reading) => {
  const parsed = vector(value, reading);
  parsed.forEach((side, i) => parseAt(i, positive, side, reading));
  return parsed;
};

const parser = /* @__PURE__ */ object<Box<Dimensions>>({ type: /* @__PURE__ */ oneOf('box'), size });

/**
 * A box centred on its position.
 *
 * @param size - The full length of each side, not half of it.
 * @example box([32, 16])
 */
export function box<D extends Dimensions = never>(size: Vec<D>): Box<D> {
  return createShape('box', parser, { size }) as Box<D>;
}

const half = /* @__PURE__ */ scratch();

/** The `distance` of the box from a collider's `min` to its `max`, whatever its own form. */
export function boxDistance({ min, max, space }: Collider, point: Doubles, tie: number, normal: Doubles): number {
  let shallowest = -Infinity;
  let axis = 0;
  let side = tie;
  for (let i = 0; i < space.dimensions; i++) {
    const above = point[i]! - max[i]!;
    const below = min[i]! - point[i]!;
    const gap = Math.max(above, below);
    normal[i] = above > 0 ? above : below > 0 ? -below : 0;
    if (gap <= shallowest) continue;
    shallowest = gap;
    axis = i;
    side = Math.sign(above - below) || tie;
  }
  const distance = shallowest > 0 ? normalize(normal, space.dimensions) : 0;
  if (distance > 0) return distance;
  setAxis(normal, axis, side);
  return shallowest;
}

export const BOX: Form = {
  support({ space, max }, direction, out) {
    for (let i = 0; i < space.dimensions; i++) out[i] = Math.sign(direction[i]!) * max[i]!;
  },
  distance: boxDistance,
  cross({ space: { dimensions }, max }, line) {
    copy(half, max, dimensions);
    line.keep(line.span.withinBox(line.start, line.heading, half, dimensions));
  },
  extent: extentBySupport,
};

export const boxKind: ShapeKind<Box<Dimensions>> = {
  parser,
  canBeSolid: true,
  whyNotIn: fitsAnyWorld,
  collider(shape, space) {
    const box = new Collider(BOX, space, shape);
    shape.size.forEach((side, i) => (box.max[i] = side / 2));
    box.reach = lengthOf(box.max);
    box.thickness = box.inner = Math.min(...shape.size) / 2;
    return withBounds(box);
  },
};
