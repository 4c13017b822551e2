import { dot, scratch } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { colliderOf, support, type Collider, type Shape } from '../../../geometry/shapes';
import type { Vec } from '../../../geometry/vector';
import { isQuick } from './quick-sweep';

/** These are shares of a character's thickness. */
const SKIN = 1e-5;
const FEELER = 1e-3;
/** A hundred times the gap that counts as touching. */
const THINNEST_SKIN = 1e-7;

function shrunk(shape: Shape, skin: number): Shape {
  if (shape.type === 'box') return { ...shape, size: shape.size.map((side) => side - 2 * skin) as unknown as Vec };
  const { radius, height } = shape as { readonly radius: number; readonly height?: number };
  return { ...shape, radius: radius - skin, ...(height && { height: height - 2 * skin }) } as Shape;
}

/**
 * A character's shape, made ready for walking.
 *
 * It is the `core`, smaller by a thin `skin`, that is swept. So a character that rests on a floor or leans on a wall
 * never meets the seams between its tiles or triangles. Once the core hits, the character is put back by its skin.
 */
export class Figure {
  readonly core: Collider;
  readonly skin: number;
  /** A tiny ball, for finding which way a surface faces. */
  readonly feeler: Collider;
  readonly isQuick: boolean;

  constructor(readonly whole: Collider) {
    const { shape, space, thickness } = whole;
    this.skin = Math.min(Math.max(SKIN * thickness, THINNEST_SKIN), FEELER * thickness);
    this.core = colliderOf(shrunk(shape as Shape, this.skin), space);
    this.feeler = colliderOf({ type: 'sphere', radius: FEELER * thickness }, space);
    this.isQuick = isQuick(whole);
  }

  /** How far the whole shape stands out from the core, towards a surface with this normal. */
  skinAlong(normal: Doubles): number {
    if (this.whole.radius > 0) return this.skin;
    let sum = 0;
    for (let i = 0; i < this.whole.space.dimensions; i++) sum += Math.abs(normal[i]!);
    return sum * this.skin;
  }

  /** From its position down to its feet. */
  legs(up: Doubles): number {
    support(this.whole, upright, up, -1, lowest);
    return this.whole.radius - dot(lowest, up, this.whole.space.dimensions);
  }
}

const upright = /* @__PURE__ */ new Pose();
const lowest = /* @__PURE__ */ scratch();
const figures = /* @__PURE__ */ new WeakMap<Collider, Figure>();

export function figureOf(collider: Collider): Figure {
  let figure = figures.get(collider);
  if (!figure) figures.set(collider, (figure = new Figure(collider)));
  return figure;
}
