/**
 * Vector helpers that give the same bits on every JavaScript engine. They take tuples of any one length, change none
 * of them, and return new ones with no −0.
 */
import { vec4 } from 'gl-matrix';
import { finite, parseArgument } from '../check';
import { atan2, cos, sin } from './trig';
import { readVec, vector, type Dimensions, type Numbers, type Vec } from './vector';

type Padded = [number, number, number, number];

// Padding with zeros changes no result, so gl-matrix's 4D functions serve all three lengths.
const first: Padded = [0, 0, 0, 0];
const second: Padded = [0, 0, 0, 0];

/** Copies an argument into `out`. The parser runs only to word the error, since these are called in inner loops. */
function pad(out: Padded, where: string, name: string, value: Numbers, dimensions?: number): Padded {
  const length = value?.length;
  let isValid = length >= 2 && length <= 4 && length === (dimensions ?? length);
  for (let i = 0; i < 4 && isValid; i++) isValid = Number.isFinite((out[i] = i < length ? value[i]! : 0));
  if (!isValid) parseArgument(`vec.${where}`, name, vector, value, dimensions);
  return out;
}

function padBoth(where: string, a: Numbers, b: Numbers): void {
  pad(first, where, 'a', a);
  pad(second, where, 'b', b, a.length);
}

function checked(where: string, name: string, value: number): number {
  return Number.isFinite(value) ? value : parseArgument(`vec.${where}`, name, finite, value);
}

function trim<D extends Dimensions>(padded: Numbers, like: Vec<D>): Vec<D> {
  return readVec(padded, 0, like.length) as Vec<D>;
}

/** `a + b` */
export function add<D extends Dimensions>(a: Vec<D>, b: Vec<NoInfer<D>>): Vec<D> {
  padBoth('add', a, b);
  return trim(vec4.add(first, first, second), a);
}

/** `a − b`, which points from `b` to `a`. */
export function subtract<D extends Dimensions>(a: Vec<D>, b: Vec<NoInfer<D>>): Vec<D> {
  padBoth('subtract', a, b);
  return trim(vec4.subtract(first, first, second), a);
}

/** `v × factor` */
export function scale<D extends Dimensions>(v: Vec<D>, factor: number): Vec<D> {
  return trim(vec4.scale(first, pad(first, 'scale', 'v', v), checked('scale', 'factor', factor)), v);
}

/** The dot product. For unit vectors, it is the cosine of the angle between them. */
export function dot<D extends Dimensions>(a: Vec<D>, b: Vec<NoInfer<D>>): number {
  padBoth('dot', a, b);
  return vec4.dot(first, second) + 0;
}

/** How long a vector is. */
export function length(v: Vec): number {
  // Some versions of gl-matrix find lengths with Math.hypot, which differs between engines.
  return Math.sqrt(vec4.squaredLength(pad(first, 'length', 'v', v)));
}

/** The same direction with length 1. A vector of zeros stays as it is. */
export function normalize<D extends Dimensions>(v: Vec<D>): Vec<D> {
  // Dividing makes [49, 0] exactly [1, 0], where multiplying by 1 / 49 would not.
  second.fill(Math.sqrt(vec4.squaredLength(pad(first, 'normalize', 'v', v))) || 1);
  return trim(vec4.divide(first, first, second), v);
}

export { normalize as normalise };

/** How far apart two points are. */
export function distance<D extends Dimensions>(a: Vec<D>, b: Vec<NoInfer<D>>): number {
  padBoth('distance', a, b);
  return Math.sqrt(vec4.squaredDistance(first, second));
}

/** The square of {@link distance}, which is enough to compare two. */
export function squaredDistance<D extends Dimensions>(a: Vec<D>, b: Vec<NoInfer<D>>): number {
  padBoth('squaredDistance', a, b);
  return vec4.squaredDistance(first, second);
}

/** The point `t` of the way from `a` to `b`: exactly `a` at 0 and `b` at 1. Outside that range it carries on. */
export function lerp<D extends Dimensions>(a: Vec<D>, b: Vec<NoInfer<D>>, t: number): Vec<D> {
  padBoth('lerp', a, b);
  return trim(t === 1 ? second : vec4.lerp(first, first, second, checked('lerp', 't', t)), a);
}

/** The 2D unit vector at an angle from +x towards +y. */
export function fromAngle(radians: number): Vec<2> {
  return [cos(checked('fromAngle', 'radians', radians)), sin(radians)];
}

/** The angle of a 2D vector from +x towards +y, in radians from −π to π. It is 0 for `[0, 0]`. */
export function toAngle(v: Vec<2>): number {
  pad(first, 'toAngle', 'v', v, 2);
  return atan2(v[1], v[0]);
}
