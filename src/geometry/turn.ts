/** Turning from one orientation to another at an even rate. A 2D orientation is a 3D one about +z. */
import { scratchList } from './arithmetic';
import type { Pose } from './pose';
import { atan2, cos, sin } from './trig';
import { lengthOf, unit } from './unit';

/** `[x, y, z, w]`, of length 1. */
type Quaternion = readonly number[];

const NO_TURN: Quaternion = [0, 0, 0, 1];

/** Two orientations are a half turn apart if their product is this near 0. Rounding must not choose the way then. */
const HALF_TURN = 1e-12;

const axes = /* @__PURE__ */ scratchList(3);

export function quaternionOf(rotation: number | readonly number[] | undefined): Quaternion {
  if (typeof rotation === 'number') return [0, 0, sin(rotation / 2), cos(rotation / 2)];
  return rotation ? unit(rotation) : NO_TURN;
}

/** The orientation of a pose that is not mirrored, by Shepperd's method: from the largest of its four parts. */
export function orientationOf({ basis }: Pose): Quaternion {
  const at = (axis: number, part: number): number => basis[4 * axis + part]!;
  const [xx, yy, zz] = [at(0, 0), at(1, 1), at(2, 2)];
  const [xy, xz, yz] = [at(0, 1) + at(1, 0), at(0, 2) + at(2, 0), at(1, 2) + at(2, 1)];
  const [wx, wy, wz] = [at(1, 2) - at(2, 1), at(2, 0) - at(0, 2), at(0, 1) - at(1, 0)];
  const largest = Math.max(xx, yy, zz, xx + yy + zz);
  if (largest === xx) return unit([1 + xx - yy - zz, xy, xz, wx]);
  if (largest === yy) return unit([xy, 1 - xx + yy - zz, yz, wy]);
  return unit(largest === zz ? [xz, yz, 1 - xx - yy + zz, wz] : [wx, wy, wz, 1 + xx + yy + zz]);
}

/** The shorter way from one orientation to another (Shoemake's slerp). */
export class Turn {
  /** In radians, from 0 to π. */
  readonly angle: number;
  /** At right angles to `from`, towards the other orientation. */
  readonly #across: Quaternion;

  constructor(
    private readonly from: Quaternion,
    to: Quaternion,
  ) {
    const product = from.reduce((sum, part, i) => sum + part * to[i]!, 0);
    const sign = product < -HALF_TURN ? -1 : 1;
    const across = to.map((part, i) => sign * (part - from[i]! * product));
    const sine = lengthOf(across);
    this.angle = sine > HALF_TURN ? 2 * atan2(sine, sign * product) : 0;
    this.#across = this.angle > 0 ? unit(across) : from;
  }

  /** Turns a pose, about its own axes, by the orientation that is `share` of the way along. */
  apply(pose: Pose, share: number, dimensions: number): Pose {
    const { from } = this;
    const across = this.#across;
    const half = (this.angle * share) / 2;
    const near = half === 0 ? 1 : cos(half);
    const far = half === 0 ? 0 : sin(half);
    const x = from[0]! * near + across[0]! * far;
    const y = from[1]! * near + across[1]! * far;
    const z = from[2]! * near + across[2]! * far;
    const w = from[3]! * near + across[3]! * far;
    if (x === 0 && y === 0 && z === 0) return pose;
    pose.toWorld([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)], axes[0]!, dimensions);
    pose.toWorld([2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)], axes[1]!, dimensions);
    pose.toWorld([2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)], axes[2]!, dimensions);
    for (let axis = 0; axis < dimensions; axis++) {
      for (let i = 0; i < dimensions; i++) pose.basis[4 * axis + i] = axes[axis]![i]!;
    }
    pose.turned = true;
    return pose;
  }
}
