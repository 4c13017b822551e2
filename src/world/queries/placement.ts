import { scratch } from '../../geometry/arithmetic';
import type { Pose } from '../../geometry/pose';
import { colliderOf } from '../../geometry/shapes';
import type { Space } from '../../geometry/space';
import { lengthOf } from '../../geometry/unit';
import type { Numbers } from '../../geometry/vector';
import { COMPASS, type Placement } from '../definitions/placement';
import type { Sensor } from '../definitions/sensor';

const HEADINGS = [1, 0, 1, 1, 0, 1, -1, 1, -1, 0, -1, -1, 0, -1, 1, -1];
const TAN_22_5_DEGREES = Math.SQRT2 - 1;
const looking = scratch();

/** The place in `COMPASS` of the point nearest to a 2D facing. */
function compassPoint(x: number, y: number): number {
  if (Math.abs(y) < Math.abs(x) * TAN_22_5_DEGREES) return x > 0 ? 0 : 4;
  if (Math.abs(x) < Math.abs(y) * TAN_22_5_DEGREES) return y > 0 ? 2 : 6;
  return y > 0 ? (x > 0 ? 1 : 3) : x > 0 ? 7 : 5;
}

/** Moves a pose from its owner's position to where a hitbox or a hurtbox is, given the facing at `facing[at]`. */
export function place(pose: Pose, placement: Placement, facing: Numbers, at: number, space: Space): Pose {
  const { offset, offsets, turn } = placement;
  if (offsets) {
    const point = compassPoint(facing[at]!, facing[at + 1]!);
    const shifted = pose.unturn().shift(offsets[COMPASS[point]!], 2);
    return shifted.turnTo(HEADINGS, 2 * point, space);
  }
  if (turn === 'mirror') pose.mirrorBy(facing, at);
  else pose.turnTo(facing, at, space);
  return offset ? pose.shift(offset, space.dimensions) : pose;
}

/** Moves a pose from its owner's position to where a sensor is and looks. */
export function aim(pose: Pose, { offset, direction }: Sensor, facing: Numbers, at: number, space: Space): Pose {
  pose.turnTo(facing, at, space);
  if (offset) pose.shift(offset, space.dimensions);
  if (!direction) return pose;
  pose.toWorld(direction, looking, space.dimensions);
  return pose.turnTo(looking, 0, space);
}

/** How far from its owner a placed shape can reach, whatever the facing. */
export function reachOf({ shape, offset, offsets }: Placement, space: Space): number {
  const shifts: readonly (readonly number[])[] = offsets ? Object.values(offsets) : [offset ?? []];
  return colliderOf(shape, space).reach + Math.max(...shifts.map(lengthOf));
}
