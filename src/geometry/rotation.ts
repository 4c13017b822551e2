/**
 * How a shape is turned: an angle in 2D and a quaternion in 3D.
 *
 * The three formulas for quaternions are written out. With esbuild, gl-matrix's would add 5% to every game's bundle.
 */
import { finite, mustBe, parseAt, Problem, type Parser } from '../check';
import type { Pose } from './pose';
import { atan2, cos, sin } from './trig';
import { lengthOf, toUnit } from './unit';
import { frozenVec, type Dimensions } from './vector';

/** A turn in 3D, in the order that glTF and three.js use. */
export type Quaternion = readonly [x: number, y: number, z: number, w: number];

/** In 2D, radians from +x towards +y. In 3D, a quaternion of any length but 0, which is normalised. 4D has none. */
export type Rotation<D extends Dimensions = Dimensions> = D extends 2 ? number : D extends 3 ? Quaternion : never;

/** The two ends of a turn. `undefined` is unturned. */
export interface Turn {
  readonly from: Rotation | undefined;
  readonly to: Rotation | undefined;
}

export const rotation: Parser<Rotation> = (value, reading) => {
  if (reading.dimensions === 4) throw new Problem('is given, but nothing can be turned in 4D. Leave it out.');
  reading.dimensions ||= typeof value === 'number' ? 2 : 3;
  if (reading.dimensions === 2) {
    if (typeof value !== 'number') throw mustBe(value, 'an angle in radians, since there are 2 dimensions');
    return finite(value, reading);
  }
  const parts = Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<unknown>) : [];
  if (parts.length !== 4) throw mustBe(value, 'a quaternion [x, y, z, w], since there are 3 dimensions');
  const numbers = parts.map((part, i) => parseAt(i, finite, part, reading));
  if (lengthOf(numbers) < 1e-150) throw mustBe(value, 'a quaternion that is not all zeros', 'No turn is [0, 0, 0, 1].');
  return frozenVec(toUnit(numbers, 4)) as Quaternion;
};

const UNTURNED: Quaternion = [0, 0, 0, 1];

export function quaternionOf(turn: Rotation | undefined): Quaternion {
  return typeof turn === 'number' ? [0, 0, sin(turn / 2), cos(turn / 2)] : (turn ?? UNTURNED);
}

/** Turns a pose, and leaves its position. Rounding is taken out of a turn by right angles, so that it is exact. */
export function setRotation(pose: Pose, turn: Rotation | undefined): Pose {
  const { basis } = pose;
  const parts = quaternionOf(turn);
  for (let i = 0; i < 3; i++) {
    const [j, k] = [(i + 1) % 3, (i + 2) % 3];
    const [own, next, last, w] = [parts[i]!, parts[j]!, parts[k]!, parts[3]];
    basis[5 * i] = 1 - 2 * next * next - 2 * last * last;
    basis[4 * i + j] = 2 * own * next + 2 * w * last;
    basis[4 * i + k] = 2 * own * last - 2 * w * next;
    basis[4 * i + 3] = basis[12 + i] = 0;
  }
  basis[15] = 1;
  for (let i = 0; i < 11; i++) {
    const whole = Math.round(basis[i]!) + 0;
    if (Math.abs(basis[i]! - whole) < 1e-15) basis[i] = whole;
  }
  pose.turned = basis.some((part, i) => part !== (i % 5 === 0 ? 1 : 0));
  return pose;
}

/** The turn of a pose that is not mirrored. It is worked out from its largest part, which is the precise way (Shepperd, 1978). */
export function orientationOf({ basis }: Pose): Quaternion {
  const trace = basis[0]! + basis[5]! + basis[10]!;
  const spin = (i: number): number =>
    basis[4 * ((i + 1) % 3) + ((i + 2) % 3)]! - basis[4 * ((i + 2) % 3) + ((i + 1) % 3)]!;
  const most = [1, 2].reduce((best, i) => (basis[5 * i]! > basis[5 * best]! ? i : best), 0);
  const withMost = (i: number): number =>
    i === most ? 1 + 2 * basis[5 * i]! - trace : basis[4 * i + most]! + basis[4 * most + i]!;
  const parts =
    trace > 0 ? [spin(0), spin(1), spin(2), 1 + trace] : [withMost(0), withMost(1), withMost(2), spin(most)];
  return toUnit(parts, 4) as unknown as Quaternion;
}

/** A turn of 0 to π radians about a unit axis. In 2D the axis is along z. */
export interface Arc {
  readonly axis: readonly number[];
  readonly angle: number;
}

/** The shorter way from one end of a turn to the other, in the world's axes. */
export function arcOf({ from, to }: Turn): Arc {
  const [a, b] = [quaternionOf(to), quaternionOf(from)];
  // The product of `to` and the inverse of `from`.
  const across = (i: number, j: number, k: number): number =>
    a[i]! * b[3] - a[3] * b[i]! - a[j]! * b[k]! + a[k]! * b[j]!;
  const [x, y, z] = [across(0, 1, 2), across(1, 2, 0), across(2, 0, 1)];
  const w = a[3] * b[3] + a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const sine = lengthOf([x, y, z]);
  const divisor = w < 0 ? -sine : sine;
  return { axis: sine > 0 ? [x / divisor, y / divisor, z / divisor] : [0, 0, 1], angle: 2 * atan2(sine, Math.abs(w)) };
}

/** Turns a pose backwards by a share of an arc. That takes a body's collider back to how it was earlier in its turn. */
export function turnBack(pose: Pose, { axis, angle }: Arc, share: number): Pose {
  const sine = -sin((angle * share) / 2);
  return setRotation(pose, [axis[0]! * sine, axis[1]! * sine, axis[2]! * sine, cos((angle * share) / 2)]);
}
