/** Matrices and quaternions in 64 bits, from those parts of gl-matrix that use only exact operations. */
import { mat4, quat, vec3 } from 'gl-matrix';
import { atan2, sin } from '../geometry/trig';
import type { Node } from './model';

export type Triple = [number, number, number];
export type Quaternion = [number, number, number, number];
/** Sixteen numbers, by columns. */
export type Matrix = number[];

export interface Parts {
  readonly translation: readonly number[];
  readonly rotation: readonly number[];
  readonly scale: readonly number[];
}

export const triple = (): Triple => [0, 0, 0];
export const unturned = (): Quaternion => [0, 0, 0, 1];
export const identity = (): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const times = (a: Matrix, b: Matrix): Matrix => mat4.multiply(identity(), a, b) as Matrix;

export const column = (matrix: Matrix, index: number): Triple => matrix.slice(4 * index, 4 * index + 3) as Triple;

export const turn = (point: Triple, rotation: Quaternion): Triple =>
  vec3.transformQuat(triple(), point, rotation) as Triple;

/** The element at `index` of a flat array whose elements have `size` numbers each. */
export function elementAt(values: ArrayLike<number>, index: number, size: number): number[] {
  const element: number[] = [];
  for (let i = 0; i < size; i++) element.push(values[index * size + i]!);
  return element;
}

/** A quaternion of length 1. One of no length does not turn. */
export function unit(rotation: readonly number[]): Quaternion {
  const isZero = quat.squaredLength(rotation as Quaternion) === 0;
  return isZero ? unturned() : (quat.normalize(unturned(), rotation as Quaternion) as Quaternion);
}

/** Turns at a steady rate from one unit quaternion to another, the shorter way. */
export function slerp(from: Quaternion, to: Quaternion, share: number): Quaternion {
  const dot = quat.dot(from, to);
  const sine = Math.sqrt(Math.max(0, 1 - dot * dot));
  const angle = atan2(sine, Math.abs(dot));
  const weight = (part: number): number => (sine < 1e-6 ? part : sin(part * angle));
  const [first, second] = [weight(1 - share), dot < 0 ? -weight(share) : weight(share)];
  return unit(from.map((value, i) => first * value + second * to[i]!));
}

export function compose({ translation, rotation, scale }: Parts): Matrix {
  return mat4.fromRotationTranslationScale(
    identity(),
    unit(rotation),
    translation as Triple,
    scale as Triple,
  ) as Matrix;
}

/**
 * How a matrix turns things, apart from its scale. Under a shear it follows the y axis, along which bones run. A mirror
 * counts as a flip of z.
 */
export function orientationOf(matrix: Matrix): { rotation: Quaternion; isMirrored: boolean } {
  const y = vec3.normalize(triple(), column(matrix, 1));
  const z = vec3.normalize(triple(), vec3.cross(triple(), vec3.normalize(triple(), column(matrix, 0)), y));
  if (!(vec3.squaredLength(z) > 0.5)) return { rotation: unturned(), isMirrored: false };
  const x = vec3.cross(triple(), y, z);
  const rotation = unit(quat.fromMat3(unturned(), [...x, ...y, ...z]) as Quaternion);
  return { rotation, isMirrored: vec3.dot(z, column(matrix, 2)) < 0 };
}

/** A node's translation, rotation and scale when no animation plays. */
export function restOf({ matrix, translation = triple(), rotation = unturned(), scale = [1, 1, 1] }: Node): Parts {
  if (!matrix) return { translation, rotation, scale };
  const columns = matrix as Matrix;
  const own = orientationOf(columns);
  const size = (axis: number): number => vec3.length(column(columns, axis));
  return {
    translation: column(columns, 3),
    rotation: own.rotation,
    scale: [size(0), size(1), own.isMirrored ? -size(2) : size(2)],
  };
}

export const localMatrixOf = (node: Node): Matrix => (node.matrix as Matrix | undefined) ?? compose(restOf(node));

/** To so many parts in one, such as 1e6, and never −0. */
export const rounded = (value: number, parts: number): number => Math.round(value * parts) / parts + 0;
