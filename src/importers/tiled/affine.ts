/** Maps of the plane. gl-matrix multiplies them, and the angles come from the library's own trigonometry. */
import { mat2d, vec2 } from 'gl-matrix';
import { cosDegrees, sinDegrees } from '../../geometry/trig';

export type Pair = [x: number, y: number];

/** `[x, y]` goes to `[a x + c y + e, b x + d y + f]`. */
export type Affine = [a: number, b: number, c: number, d: number, e: number, f: number];

export const moving = (x: number, y: number): Affine => [1, 0, 0, 1, x, y];
export const scaling = (x: number, y: number): Affine => [x, 0, 0, y, 0, 0];
export const swapping = (): Affine => [0, 1, 1, 0, 0, 0];

/** Clockwise on a screen. */
export function turning(degrees: number): Affine {
  const [cos, sin] = [cosDegrees(degrees), sinDegrees(degrees)];
  return [cos, sin, -sin, cos, 0, 0];
}

/** One map after another, in the order given. */
export function inTurn(...steps: Affine[]): Affine {
  return steps.reduce((earlier, later) => mat2d.multiply(moving(0, 0), later, earlier) as Affine);
}

export function apply(map: Affine, x: number, y: number): Pair {
  return vec2.transformMat2d([0, 0], [x, y], map) as Pair;
}

/** The same map without its translation. */
export const linear = ([a, b, c, d]: Affine): Affine => [a, b, c, d, 0, 0];
