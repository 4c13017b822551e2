/** Takes hits and damage through a world's resolve stages. */
import { object, parseArgument, type Parser } from '../check';
import { damageFields, hitFields } from './commands/parse';
import type { Draft } from './draft';
import type { Cause, DamageAttempt, HitAttempt } from './events/types';
import type { Snapshot } from './snapshot';
import type { Blocked, Stage, StageContext, Stages } from './stages';

/** An attempt on its way through the stages. */
export class Pending<Attempt> {
  blocked: string | undefined;

  constructor(
    public attempt: Attempt,
    readonly cause: Cause | undefined,
  ) {}
}

interface Aimed {
  readonly target: string;
}

/** The attempts that have reached one stage. */
class Round<Attempt extends Aimed> {
  #byTarget: Map<string, number[]> | undefined;

  constructor(readonly attempts: readonly Attempt[]) {}

  /** The attempts on a target whose places in the round pass a test. */
  on(target: string, isWanted: (place: number) => boolean): Attempt[] {
    if (!this.#byTarget) {
      const byTarget = (this.#byTarget = new Map<string, number[]>());
      this.attempts.forEach(({ target }, i) => byTarget.get(target)?.push(i) ?? byTarget.set(target, [i]));
    }
    return (this.#byTarget.get(target) ?? []).filter(isWanted).map((place) => this.attempts[place]!);
  }
}

/** Its lists are built on demand, since most stages never look. */
class Context<Attempt extends Aimed> implements StageContext<Attempt> {
  constructor(
    readonly snapshot: Snapshot,
    private readonly round: Round<Attempt>,
    readonly index: number,
  ) {}

  get batch(): readonly Attempt[] {
    return this.round.attempts.filter((_, place) => place !== this.index);
  }

  get earlier(): readonly Attempt[] {
    return this.round.on(this.round.attempts[this.index]!.target, (place) => place < this.index);
  }

  /** A getter, so that it works when a stage destructures it. */
  get against(): (target: string) => readonly Attempt[] {
    return (target) => this.round.on(target, (place) => place !== this.index);
  }
}

/** A stage that throws, or returns nonsense, is reported and leaves the attempt as it was. */
function run<Attempt extends Aimed>(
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
    const round = new Round<Attempt>(live.map((item) => Object.freeze(item.attempt)));
    live.forEach((item, index) => {
      try {
        const result = stage(item.attempt, new Context(snapshot, round, index));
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
