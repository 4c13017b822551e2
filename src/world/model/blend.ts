/** The way from one key of a hitbox or a hurtbox to the next. */
import { scratch, scratchList } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { arcOf, setRotation, turnBack, type Arc, type Rotation } from '../../geometry/rotation';
import { lengthOf, unit } from '../../geometry/unit';
import type { PoseKey } from './keys';

const NO_OFFSET: readonly number[] = [0, 0, 0];
const offset = scratch();
const axes = scratchList(3);
const rest = new Pose();

/** Two angles this near to a half turn apart are one, whatever rounding says. */
const HALF_TURN = Math.PI - 1e-9;

/** Turns a pose about its own axes, as another is turned about the world's. */
export function turnWithin(pose: Pose, { basis, turned }: Pose, dimensions: number): Pose {
  if (!turned) return pose;
  for (let axis = 0; axis < dimensions; axis++)
    pose.toWorld(basis.slice(4 * axis, 4 * axis + 3), axes[axis]!, dimensions);
  for (let axis = 0; axis < dimensions; axis++) {
    for (let i = 0; i < dimensions; i++) pose.basis[4 * axis + i] = axes[axis]![i]!;
  }
  pose.turned = true;
  return pose;
}

const normalised = (turn: Rotation | undefined): Rotation | undefined =>
  typeof turn === 'object' ? (unit(turn) as unknown as Rotation) : turn;

/** The shorter way between two keys. A half turn in 2D goes the way that the angles do. */
function arcBetween(from: Rotation | undefined, to: Rotation | undefined): Arc {
  const arc = arcOf({ from, to });
  if (arc.angle < HALF_TURN || typeof from === 'object' || typeof to === 'object') return arc;
  return { axis: [0, 0, Math.sign((to ?? 0) - (from ?? 0))], angle: arc.angle };
}

/** How many keys have been passed. `isPassed` must hold for some first keys, and for no others. */
export function countPassed(keys: readonly PoseKey[], isPassed: (at: number) => boolean): number {
  let [low, high] = [0, keys.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPassed(keys[middle]!.at)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Blend {
  readonly #from: number;
  /** 0 before the first key and after the last, where the shape holds still. */
  readonly #seconds: number;
  readonly #start: readonly number[];
  readonly #travel: readonly number[];
  readonly #arc: Arc;
  readonly #end: Pose;

  constructor(keys: readonly PoseKey[], passed: number) {
    const previous = keys[Math.max(0, passed - 1)]!;
    const next = keys[Math.min(passed, keys.length - 1)]!;
    const [start, end]: (readonly number[])[] = [previous.offset ?? NO_OFFSET, next.offset ?? NO_OFFSET];
    this.#from = previous.at;
    this.#seconds = next.at - previous.at;
    this.#start = start!;
    this.#travel = NO_OFFSET.map((_, axis) => (end![axis] ?? 0) - (start![axis] ?? 0));
    const turned = normalised(next.rotation);
    this.#arc = arcBetween(normalised(previous.rotation), turned);
    this.#end = setRotation(new Pose(), turned);
  }

  /** How far along the way a time is, from 0 to 1. */
  shareAt(time: number): number {
    return this.#seconds > 0 ? Math.min(1, Math.max(0, (time - this.#from) / this.#seconds)) : 0;
  }

  /** The fastest that any point of a shape with this reach moves, in units a second. */
  speedFor(reach: number): number {
    return this.#seconds > 0 ? (lengthOf(this.#travel) + this.#arc.angle * reach) / this.#seconds : 0;
  }

  /** Moves and turns a pose, within its own frame, to a place along the way. */
  apply(pose: Pose, share: number, dimensions: number): Pose {
    for (let axis = 0; axis < dimensions; axis++) offset[axis] = this.#start[axis]! + this.#travel[axis]! * share;
    pose.shift(offset, dimensions);
    if (this.#arc.angle > 0) turnWithin(pose, turnBack(rest, this.#arc, 1 - share), dimensions);
    return turnWithin(pose, this.#end, dimensions);
  }
}
