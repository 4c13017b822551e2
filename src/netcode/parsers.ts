/** The checks that histories, replays and sessions share. */
import { isObservable } from 'rxjs';
import { integerBetween, mustBe, Problem, type Parser } from '../check';
import type { World } from '../create-world';
import { Phase } from '../world/kernel/state';
import { Snapshot } from '../world/snapshot/snapshot';

/** This bounds how long a replay can be for its size, so that no short file can ask for endless ticks. */
export const MAX_TICKS_BETWEEN_HASHES = 3600;

export const hashInterval = integerBetween(1, MAX_TICKS_BETWEEN_HASHES);

export const hashText: Parser<string> = (value) => {
  if (typeof value !== 'string' || !/^[0-9a-f]{16}$/.test(value)) throw mustBe(value, '16 hexadecimal digits');
  return value;
};

export const idleWorld: Parser<World> = (value) => {
  if (!isObservable((value as World | undefined)?.snapshot$)) throw mustBe(value, 'a world, from createWorld');
  const world = value as World;
  if (Snapshot.stateOf(world.snapshot).head.phase === Phase.done) return world;
  throw new Problem(`is in the middle of tick ${world.tick}. Call this between ticks.`, Error);
};
