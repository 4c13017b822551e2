/** Takes hits and damage through a world's resolve stages. */
import { parseArgument, type Parser } from '../../check';
import { Local, type TickContext } from './context';
import type { RawCause } from './events';

type Stage = (attempt: never, context: never) => unknown;

/** A world's stages, by group and then by name. */
export const stages = new Local<{
  readonly hit?: Readonly<Record<string, Stage>>;
  readonly damage?: Readonly<Record<string, Stage>>;
}>('world', () => ({}));

/** An attempt on its way through the stages. */
export class Pending<Attempt> {
  blocked: string | undefined;

  constructor(
    public attempt: Attempt,
    readonly cause: RawCause | undefined,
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
class StageContext<Attempt extends Aimed> {
  constructor(
    readonly snapshot: unknown,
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
export function runStages<Attempt extends Aimed>(
  context: TickContext,
  group: 'hit' | 'damage',
  parser: Parser<Attempt>,
  items: Pending<Attempt>[],
): void {
  if (items.length === 0) return;
  for (const [stageName, stage] of Object.entries(stages.get(context)[group] ?? {})) {
    const where = `resolve.${group}.${stageName}`;
    const snapshot = context.snapshot();
    const live = items.filter((item) => item.blocked === undefined);
    const round = new Round<Attempt>(live.map((item) => Object.freeze(item.attempt)));
    live.forEach((item, index) => {
      try {
        const result = stage(item.attempt as never, new StageContext(snapshot, round, index) as never);
        if (result === item.attempt) return;
        const blocked = (result as { readonly blocked?: unknown } | undefined)?.blocked;
        if (typeof blocked === 'string') item.blocked = blocked;
        else item.attempt = parseArgument(where, 'result', parser, result, context.state.constants.space.dimensions);
      } catch (error) {
        context.cause = item.cause;
        context.fail(where, error);
      }
    });
  }
}
