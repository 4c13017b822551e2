/**
 * What every node is. On each turn it is handed its progress, or nothing if it is to start, and answers with new
 * progress or an ending. It answers with the very same progress when nothing has changed, and by the time that it
 * ends it has stopped what it started.
 */
import type { Observable } from 'rxjs';
import type { Dimensions } from '../geometry';
import { mustBe, parseArgument, type Parser } from '../parsers';
import type { Need, RuleContext } from '../streams';
import type { BehaviorContext, Given } from './context';
import type { OwnStreams } from './own-streams';
import type { Progress } from './progress';
import type { Turn } from './turn';

/** `'skipped'` is for a node that does not apply: a choice tries its next branch, and a sequence its next step. */
export type Ending = 'succeeded' | 'failed' | 'skipped';
export type Outcome = Progress | Ending;
export type Step = (turn: Turn, progress: Progress | undefined) => Outcome;

export function isRunning(outcome: Outcome): outcome is Progress {
  return typeof outcome !== 'string';
}

export type StreamSelector = (me: OwnStreams, rule: RuleContext) => Observable<unknown>;

/** A place in a behaviour. One node may stand in several, and keeps separate state in each. */
export interface Site {
  readonly path: string;
  /** The streams that the whole behaviour listens to, by path. */
  readonly streams: Map<string, StreamSelector>;
  /** The clips and rules that the whole behaviour relies on. */
  readonly needs: Need[];
}

export function inside({ path, ...shared }: Site, name: string | number): Site {
  return { path: `${path}/${String(name).replace(/[\\/]/g, '\\$&')}`, ...shared };
}

/** A part of a behaviour. It holds no state, so it can be used in any number of places. */
export interface BehaviorNode<D extends Dimensions = Dimensions, Data = unknown, Event = unknown> {
  // Only for a call that returns a function does TypeScript wait until it knows the `Event` of the `on` around it.
  /** Not for games to call. */
  (site: never, needs: BehaviorContext<D, Data, Event>): unknown;
  readonly isBehaviorNode: true;
}

export type Node = ((site: Site) => Step) & { readonly isBehaviorNode: true };

export function defineNode(compile: (site: Site) => Step): Node {
  return Object.assign(compile, { isBehaviorNode: true as const });
}

export const node: Parser<Node> = (value) => {
  if ((value as Partial<Node> | null)?.isBehaviorNode) return value as Node;
  const advice = typeof value === 'function' ? 'To issue commands, wrap the function in b.do.' : '';
  throw mustBe(value, 'a node, such as b.wait(1), or a behaviour', advice);
};

/** Checks a value at once, or the results of a function as they come. */
export function reader<T>(where: string, name: string, parser: Parser<T>, given: Given<T>): (turn: Turn) => T {
  if (typeof given === 'function') {
    const read = given as (c: BehaviorContext) => T;
    return (turn) => parseArgument(where, name, parser, read(turn), turn.world.dimensions);
  }
  let value = parseArgument(where, name, parser, given);
  // Only a turn tells how long its vectors must be.
  let checkedFor = 0;
  return ({ world: { dimensions } }) => {
    if (dimensions !== checkedFor) value = parseArgument(where, name, parser, value, dimensions);
    checkedFor = dimensions;
    return value;
  };
}
