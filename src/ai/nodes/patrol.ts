import type { Dimensions, Vec } from '../../geometry';
import { list, mustBe, nonNegative, object, optional, parseArgument, refine } from '../../parsers';
import type { Given } from '../context';
import { defineNode, inside, isRunning, reader, type Node } from '../node';
import { IDLE, type Progress } from '../progress';
import type { Turn } from '../turn';
import { inOrder, wait } from './flow';
import { journey, moveToFields, type MoveToOptions } from './move-to';
import { point } from './travel';

export interface PatrolOptions<D extends Dimensions = Dimensions, Data = unknown> extends MoveToOptions<D, Data> {
  /** Seconds to stand at each point. Default: 0. */
  readonly pause?: number;
}

export function patrol(points: Given<readonly Vec[]>, options: PatrolOptions = {}): Node {
  const route = refine(list(point), (given) => {
    if (given.length === 0) throw mustBe(given, 'at least one point');
  });
  const read = reader('b.patrol', 'points', route, points);
  const parser = object<PatrolOptions>({ ...moveToFields(), pause: optional(nonNegative) });
  const { pause = 0, ...moving } = parseArgument('b.patrol', 'options', parser, options);

  return defineNode((outer) => {
    const site = inside(outer, 'patrol');
    const { path } = site;
    const pointAfter = (legs: number) => (turn: Turn) => {
      const all = read(turn);
      return all[((turn.memory?.[path] ?? 0) + legs) % all.length]!;
    };
    const walk = journey('b.patrol', pointAfter(0), moving, pointAfter(1));
    const leg = pause > 0 ? inOrder('b.patrol', [defineNode(() => walk), wait(pause)])(site) : walk;

    return (turn, saved) => {
      const isStanding = saved?.node === 'idle';
      let progress: Progress | undefined = isStanding ? undefined : saved;
      // It may stand on every one of its points at once, so one round is all that a turn tries.
      for (let reached = 0; ; reached++) {
        const outcome = leg(turn, progress);
        if (isRunning(outcome)) return isStanding && outcome === IDLE ? saved : outcome;
        const { length } = read(turn);
        turn.remember(path, ((turn.memory?.[path] ?? 0) + 1) % length);
        if (outcome === 'failed') return outcome;
        if (reached + (progress ? 0 : 1) >= length) return isStanding ? saved : IDLE;
        progress = undefined;
      }
    };
  });
}
