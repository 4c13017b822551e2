import { Pose } from '../../geometry/pose';
import { colliderOf } from '../../geometry/shapes';
import * as vec from '../../geometry/vec';
import type { Vec } from '../../geometry/vector';
import { heightGap } from '../features/movement';
import { colliderOfBody, squaredDistance, type State } from '../kernel';
import { characterOf, levelPart, upOf } from '../model';

interface Place {
  readonly point: Vec;
  readonly slot?: number;
}

/** The distance between two places. If either is a character, height counts only as the gap between their shapes. */
export function rangeBetween(state: State, from: Place, to: Place): number {
  const { constants } = state;
  const { space } = constants;
  const ends = [from, to].map(({ slot }) => (slot === undefined ? undefined : state.at(slot).traits));
  const isLevel = ends.some((traits) => traits && characterOf(traits));
  if (!isLevel) return Math.sqrt(squaredDistance(from.point, 0, to.point, 0, space.dimensions));
  const up = upOf(constants);
  const [a, b] = ends.map((traits) => (traits ? colliderOfBody(traits, constants) : colliderOf(undefined, space)));
  const [poseA, poseB] = [from, to].map(({ point }) => new Pose().moveTo(point, 0, space.dimensions));
  const level = levelPart(vec.subtract(to.point, from.point), up);
  const gap = heightGap(a!, poseA!, b!, poseB!, up);
  return Math.sqrt(vec.dot(level, level) + gap * gap);
}
