import { magnitudeOf, toleranceAt } from '../../geometry/arithmetic';
import type { Pose } from '../../geometry/pose';

/** A depth that rounding alone can explain, for a body at this pose. */
export function toleranceOf(pose: Pose, dimensions: number): number {
  return 2 * toleranceAt(magnitudeOf(pose.position, dimensions));
}
