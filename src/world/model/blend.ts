/** The way from one key of a hitbox or a hurtbox to the next. */
import { scratch } from '../../geometry/arithmetic';
import type { Pose } from '../../geometry/pose';
import { quaternionOf, Turn } from '../../geometry/turn';
import { lengthOf } from '../../geometry/unit';
import type { PoseKey } from './keys';

const NO_OFFSET: readonly number[] = [0, 0, 0];
const offset = scratch();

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
  readonly #turn: Turn;

  constructor(keys: readonly PoseKey[], passed: number) {
    const previous = keys[Math.max(0, passed - 1)]!;
    const next = keys[Math.min(passed, keys.length - 1)]!;
    const [start, end]: (readonly number[])[] = [previous.offset ?? NO_OFFSET, next.offset ?? NO_OFFSET];
    this.#from = previous.at;
    this.#seconds = next.at - previous.at;
    this.#start = start!;
    this.#travel = NO_OFFSET.map((_, axis) => (end![axis] ?? 0) - (start![axis] ?? 0));
    this.#turn = new Turn(quaternionOf(previous.rotation), quaternionOf(next.rotation));
  }

  /** How far along the way a time is, from 0 to 1. */
  shareAt(time: number): number {
    return this.#seconds > 0 ? Math.min(1, Math.max(0, (time - this.#from) / this.#seconds)) : 0;
  }

  /** The fastest that any point of a shape with this reach moves, in units a second. */
  speedFor(reach: number): number {
    return this.#seconds > 0 ? (lengthOf(this.#travel) + this.#turn.angle * reach) / this.#seconds : 0;
  }

  /** Moves and turns a pose, within its own frame, to a place along the way. */
  apply(pose: Pose, share: number, dimensions: number): Pose {
    for (let axis = 0; axis < dimensions; axis++) offset[axis] = this.#start[axis]! + this.#travel[axis]! * share;
    return this.#turn.apply(pose.shift(offset, dimensions), share, dimensions);
  }
}
