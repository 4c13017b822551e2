import { name, object, parseArgument, type Parser } from '../check';
import type { Dimensions } from '../geometry/vector';
import { damageFields, hitFields } from './commands/parse';
import type { Draft } from './draft';
import type { Cause, DamageAttempt, HitAttempt } from './events/types';
import type { Snapshot } from './snapshot';

/** What `block` returns. */
export interface Blocked {
  readonly blocked: string;
}

/** Stops an attempt, from a resolve stage. It appears on `hitBlocked$` or `damageBlocked$` with this reason. */
export function block(reason: string): Blocked {
  return { blocked: parseArgument('block', 'reason', name, reason) };
}

export interface StageContext<Attempt, D extends Dimensions = Dimensions, Data = unknown> {
  /** The world before any of the round's attempts lands. */
  readonly snapshot: Snapshot<D, Data>;
  /** The round's other attempts that have reached this stage, as they reached it, in a fixed order. */
  readonly batch: readonly Attempt[];
  /** How many of `batch` come before this one. */
  readonly index: number;
}

/** A pure function that passes an attempt on, changed or not, or blocks it. */
export type Stage<Attempt, D extends Dimensions = Dimensions, Data = unknown> = (
  attempt: Attempt,
  context: StageContext<Attempt, D, Data>,
) => Attempt | Blocked;

export type HitStage<D extends Dimensions = Dimensions, Data = unknown> = Stage<HitAttempt<D>, D, Data>;
export type DamageStage<D extends Dimensions = Dimensions, Data = unknown> = Stage<DamageAttempt<D>, D, Data>;

/** Stages by name. They run in the order written. */
export interface Stages<D extends Dimensions = Dimensions, Data = unknown> {
  readonly hit?: Readonly<Record<string, HitStage<D, Data>>>;
  readonly damage?: Readonly<Record<string, DamageStage<D, Data>>>;
}

/** An attempt on its way through the stages. */
export interface Pending<Attempt> {
  attempt: Attempt;
  blocked: string | undefined;
  readonly cause: Cause | undefined;
}

class Context<Attempt> implements StageContext<Attempt> {
  constructor(
    readonly snapshot: Snapshot,
    private readonly all: readonly Attempt[],
    readonly index: number,
  ) {}

  /** Built on demand, since most stages never look. */
  get batch(): readonly Attempt[] {
    return this.all.filter((_, i) => i !== this.index);
  }
}

/** A stage that throws, or returns nonsense, is reported and leaves the attempt as it was. */
function run<Attempt extends object>(
  draft: Draft,
  group: keyof Stages,
  parser: Parser<Attempt>,
  items: Pending<Attempt>[],
): void {
  if (items.length === 0) return;
  for (const [stageName, stage] of Object.entries(draft.stages[group] ?? {}) as [string, Stage<Attempt>][]) {
    const where = `resolve.${group}.${stageName}`;
    const snapshot = draft.snapshot();
    const live = items.filter((item) => item.blocked === undefined);
    const attempts = live.map((item) => Object.freeze(item.attempt));
    live.forEach((item, index) => {
      try {
        const result = stage(item.attempt, new Context(snapshot, attempts, index));
        if (result === item.attempt) return;
        if (typeof (result as Blocked | undefined)?.blocked === 'string') item.blocked = (result as Blocked).blocked;
        else item.attempt = parseArgument(where, 'result', parser, result, snapshot.dimensions);
      } catch (error) {
        draft.cause = item.cause;
        draft.fail(where, error);
      }
    });
  }
}

const hitAttempt = object(hitFields);
const damageAttempt = object(damageFields);

export function resolveDamage(draft: Draft, items: Pending<DamageAttempt>[]): void {
  run(draft, 'damage', damageAttempt, items);
}

/** Takes hits through the stages, and announces each on `hit$` or `hitBlocked$`. */
export function landHits(draft: Draft, items: Pending<HitAttempt>[]): void {
  run(draft, 'hit', hitAttempt, items);
  const { tick } = draft;
  for (const { attempt, blocked, cause } of items) {
    draft.cause = cause;
    draft.emit(
      blocked === undefined
        ? { kind: 'hit', tick, ...attempt }
        : { kind: 'hitBlocked', tick, ...attempt, reason: blocked },
    );
  }
  draft.cause = undefined;
}
