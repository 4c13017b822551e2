/** Nodes that decide whether their steps run at all. */
import { mustBe, nonNegative, parseArgument } from '../../parsers';
import type { Condition, Given } from '../context';
import { defineNode, inside, isRunning, reader, type Node } from '../node';
import { IDLE } from '../progress';
import type { Turn } from '../turn';
import { inOrder, repeat } from './flow';

function testOf(where: string, condition: Condition): (turn: Turn) => unknown {
  const parser = (): ((turn: Turn) => unknown) => {
    if (typeof condition === 'boolean') return () => condition;
    if (typeof condition === 'function' && !('isBehaviorNode' in condition)) return condition;
    throw mustBe(condition, 'a condition, such as (c) => c.target, or true', 'The steps come after it.');
  };
  return parseArgument(where, 'condition', parser, condition);
}

function unmet(turn: Turn): 'skipped' {
  turn.trace?.skipped({ reason: 'condition' });
  return 'skipped';
}

export function asLongAs(condition: Condition, ...steps: Node[]): Node {
  const holds = testOf('b.while', condition);
  const body = inOrder('b.while', steps);
  return defineNode((site) => {
    const step = repeat(body(site), ['failed', 'skipped']);
    return (turn, progress) => {
      if (holds(turn)) return step(turn, progress);
      turn.stop(progress);
      return unmet(turn);
    };
  });
}

export function when(condition: Condition, ...steps: Node[]): Node {
  const holds = testOf('b.when', condition);
  const body = inOrder('b.when', steps);
  return defineNode((site) => {
    const step = body(site);
    return (turn, progress) => (progress || holds(turn) ? step(turn, progress) : unmet(turn));
  });
}

export function waitUntil(condition: Condition): Node {
  const holds = testOf('b.waitUntil', condition);
  return defineNode(() => (turn, saved) => {
    const progress = turn.resume('idle', saved) ?? IDLE;
    return holds(turn) ? 'succeeded' : progress;
  });
}

/** Starts its body only if `mayStart`, which is given what `note` said the last time that it did. */
function rationed(
  name: string,
  body: Node,
  mayStart: (turn: Turn, noted: number | undefined) => unknown,
  note: (turn: Turn) => number,
): Node {
  return defineNode((outer) => {
    const site = inside(outer, name);
    const step = body(site);
    return (turn, progress) => {
      if (progress) return step(turn, progress);
      const noted = turn.memory?.[site.path];
      if (!mayStart(turn, noted)) {
        if (noted === undefined) return unmet(turn);
        turn.trace?.skipped({ reason: 'cooldown', until: name === 'once' ? Infinity : noted });
        return 'skipped';
      }
      const issued = turn.commands.length;
      const outcome = step(turn, undefined);
      const hasStarted = isRunning(outcome) || outcome === 'succeeded' || turn.commands.length > issued;
      if (hasStarted) turn.remember(site.path, note(turn));
      return outcome;
    };
  });
}

export function once(condition: Condition, ...steps: Node[]): Node {
  const holds = testOf('b.once', condition);
  return rationed(
    'once',
    inOrder('b.once', steps),
    (turn, ranOn) => ranOn === undefined && holds(turn),
    (turn) => turn.tick,
  );
}

export function cooldown(seconds: Given<number>, ...steps: Node[]): Node {
  const length = reader('b.cooldown', 'seconds', nonNegative, seconds);
  return rationed(
    'cooldown',
    inOrder('b.cooldown', steps),
    (turn, readyAt = 0) => turn.isDue(readyAt),
    (turn) => turn.after(length(turn)),
  );
}

export function forget(): Node {
  return defineNode(() => (turn, saved) => {
    turn.stop(saved);
    turn.memory = undefined;
    return 'succeeded';
  });
}
