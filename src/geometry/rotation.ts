/** How a shape is turned: an angle in 2D and a quaternion in 3D. */
import { quat, mat4 } from 'gl-matrix';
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
  mat4.fromQuat(basis as mat4, quaternionOf(turn));
  for (let i = 0; i < 11; i++) {
    const whole = Math.round(basis[i]!) + 0;
    if (Math.abs(basis[i]! - whole) < 1e-15) basis[i] = whole;
  }
  pose.turned = basis.some((part, i) => part !== (i % 5 === 0 ? 1 : 0));
  return pose;
}

/** A turn of 0 to π radians about a unit axis. In 2D the axis is along z. */
export interface Arc {
  readonly axis: readonly number[];
  readonly angle: number;
}

/** The shorter way from one end of a turn to the other, in the world's axes. */
export function arcOf({ from, to }: Turn): Arc {
  const change: [number, number, number, number] = [0, 0, 0, 1];
  quat.multiply(change, quaternionOf(to), quat.conjugate(change, quaternionOf(from)));
  const [x, y, z, w] = change;
  const sine = lengthOf([x, y, z]);
  const divisor = w < 0 ? -sine : sine;
  return { axis: sine > 0 ? [x / divisor, y / divisor, z / divisor] : [0, 0, 1], angle: 2 * atan2(sine, Math.abs(w)) };
}

/** Turns a pose backwards by a share of an arc. That takes a body's collider back to how it was earlier in its turn. */
export function turnBack(pose: Pose, { axis, angle }: Arc, share: number): Pose {
  const sine = -sin((angle * share) / 2);
  return setRotation(pose, [axis[0]! * sine, axis[1]! * sine, axis[2]! * sine, cos((angle * share) / 2)]);
}
