/** Nodes that run others in order, over and over, or side by side. */
import { list, mustBe, nonNegative, parseArgument, refine } from '../../parsers';
import type { Given } from '../context';
import { defineNode, inside, isRunning, node, reader, type Ending, type Node, type Step } from '../node';
import { IDLE, type Progress } from '../progress';

function checkSteps(where: string, steps: readonly Node[]): readonly Node[] {
  const parser = refine(list(node), ({ length }) => {
    if (length === 0) throw mustBe(steps, 'at least one node, such as b.idle()');
  });
  return parseArgument(where, 'steps', parser, steps);
}

/** The steps that the call `where` was given, as one node. */
export function inOrder(where: string, nodes: readonly Node[]): Node {
  if (checkSteps(where, nodes).length === 1) return nodes[0]!;
  return defineNode((site) => {
    const steps = nodes.map((step, i) => step(inside(site, i)));
    return (turn, saved) => {
      let progress = turn.resume('sequence', saved);
      if (progress && progress.step >= steps.length) progress = void turn.stop(progress);
      let ending: Ending = progress ? 'succeeded' : 'skipped';
      for (let step = progress?.step ?? 0; step < steps.length; step++) {
        const child = steps[step]!(turn, progress?.child);
        if (isRunning(child)) return child === progress?.child ? progress : { node: 'sequence', step, child };
        if (child === 'failed') return child;
        if (child === 'succeeded') ending = child;
        progress = undefined;
      }
      return ending;
    };
  });
}

/** Between two passes. It is not `IDLE`, which a body that is still running may answer with. */
const BETWEEN: Progress = { node: 'between' };

/**
 * Runs a step again and again, until it ends in one of `endings`. A pass that began on an earlier tick is followed at
 * once by the next, but no more than one pass begins on a tick, so a loop that takes no time cannot freeze it.
 */
export function repeat(body: Step, endings: readonly Ending[]): Step {
  return (turn, progress) => {
    if (progress && progress.node !== 'between') {
      const outcome = body(turn, progress);
      if (isRunning(outcome) || (outcome === 'failed' && endings.includes(outcome))) return outcome;
    }
    const outcome = body(turn, undefined);
    if (isRunning(outcome) || endings.includes(outcome)) return outcome;
    return progress?.node === 'between' ? progress : BETWEEN;
  };
}

export function loop(...steps: Node[]): Node {
  const body = inOrder('b.loop', steps);
  return defineNode((site) => repeat(body(site), ['failed']));
}

export function attempt(...steps: Node[]): Node {
  const body = inOrder('b.try', steps);
  return defineNode((site) => {
    const step = body(site);
    return (turn, progress) => {
      const outcome = step(turn, progress);
      return outcome === 'failed' ? 'skipped' : outcome;
    };
  });
}

/** Runs nodes side by side until all have ended, or one ends in one of `endings`. */
export function together(where: string, nodes: readonly Node[], endings: readonly Ending[]): Node {
  checkSteps(where, nodes);
  return defineNode((site) => {
    const steps = nodes.map((step, i) => step(inside(site, i)));
    return (turn, saved) => {
      let progress = turn.resume('parallel', saved);
      if (progress && progress.children.length !== steps.length) progress = void turn.stop(progress);
      const before = progress?.children ?? [];
      let children = before;
      let ending: Ending = progress ? 'succeeded' : 'skipped';
      for (let i = 0; i < steps.length; i++) {
        if (before[i] === null) continue;
        const outcome = steps[i]!(turn, before[i] ?? undefined);
        if (outcome === before[i]) continue;
        children = Object.assign([...children], { [i]: isRunning(outcome) ? outcome : null });
        if (isRunning(outcome)) continue;
        if (outcome === 'succeeded') ending = outcome;
        if (!endings.includes(outcome)) continue;
        turn.stop({ node: 'parallel', children });
        return outcome;
      }
      if (children === before) return progress!;
      return children.some(Boolean) ? { node: 'parallel', children } : ending;
    };
  });
}

export function timeout(seconds: Given<number>, ...steps: Node[]): Node {
  const limit = reader('b.timeout', 'seconds', nonNegative, seconds);
  const body = inOrder('b.timeout', steps);
  return defineNode((site) => {
    const step = body(site);
    return (turn, saved) => {
      const progress = turn.resume('timeout', saved);
      const until = progress?.until ?? turn.after(limit(turn));
      const child = step(turn, progress?.child);
      if (!isRunning(child)) return child;
      if (!turn.isDue(until)) return child === progress?.child ? progress : { node: 'timeout', until, child };
      turn.stop(child);
      return 'failed';
    };
  });
}

export function wait(seconds: Given<number>): Node {
  const length = reader('b.wait', 'seconds', nonNegative, seconds);
  return defineNode(() => (turn, saved) => {
    const progress = turn.resume('wait', saved) ?? { node: 'wait', until: turn.after(length(turn)) };
    return turn.isDue(progress.until) ? 'succeeded' : progress;
  });
}

export function idle(): Node {
  return defineNode(() => (turn, saved) => turn.resume('idle', saved) ?? IDLE);
}
