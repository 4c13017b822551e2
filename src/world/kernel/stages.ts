/** Takes hits, damage and healing through a world's resolve stages. */
import { parseArgument, type Parser } from '../../check';
import { Local, type TickContext } from './context';
import type { RawCause } from './events';

type Group = 'hit' | 'damage' | 'heal';

/** What `defineStage` was told. */
export interface StageTraits {
  readonly name: string;
  readonly group?: Group;
  readonly needs?: readonly object[];
}

type Stage = ((attempt: never, context: never) => unknown) & { readonly traits?: StageTraits };

/** A world's stages, by group and then by name. */
export const stages = new Local<{ readonly [G in Group]?: Readonly<Record<string, Stage>> }>('world', () => ({}));

/** The stages that a world is known to have: its own, and those that these have called. */
class StagesMet {
  readonly traits = new Set<StageTraits>();
  readonly groupsRun = new Set<Group>();

  constructor(private readonly context: TickContext) {}

  meet(group: Group, name: string, traits: StageTraits | undefined): StageTraits | undefined {
    if (traits && (traits.group ?? group) !== group) {
      const complaint = `resolve.${group}.${name} is ${traits.name}(), which works only on a ${traits.group}.`;
      this.context.warn('misplacedStage', `${complaint} Move it to resolve.${traits.group}.`);
    }
    if (traits) this.traits.add(traits);
    return traits;
  }
}

export const stagesMet = new Local('world', (context) => new StagesMet(context));

/** How often each list of keys has been rolled on this tick. */
const rolls = new Local('tick', () => new Map<string, number>());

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

  constructor(
    readonly context: TickContext,
    readonly group: Group,
    readonly stage: string,
    readonly attempts: readonly Attempt[],
  ) {}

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

  get roll(): (...keys: readonly (string | number)[]) => number {
    return (...keys) => {
      const counts = rolls.get(this.round.context);
      const text = JSON.stringify(keys);
      const before = counts.get(text) ?? 0;
      counts.set(text, before + 1);
      const { snapshot } = this as { readonly snapshot: { random(...keys: readonly (string | number)[]): number } };
      return before === 0 ? snapshot.random(...keys) : snapshot.random(...keys, 'again', before);
    };
  }

  /** For `defineStage`. */
  meet(traits: StageTraits): void {
    const { context, group, stage } = this.round;
    stagesMet.get(context).meet(group, stage, traits);
  }
}

/** A stage that throws, or returns nonsense, is reported and leaves the attempt as it was. */
export function runStages<Attempt extends Aimed>(
  context: TickContext,
  group: Group,
  parser: Parser<Attempt>,
  items: Pending<Attempt>[],
): void {
  if (items.length === 0) return;
  stagesMet.get(context).groupsRun.add(group);
  for (const [stageName, stage] of Object.entries(stages.get(context)[group] ?? {})) {
    const where = `resolve.${group}.${stageName}`;
    const snapshot = context.snapshot();
    const live = items.filter((item) => item.blocked === undefined);
    const attempts = live.map((item) => Object.freeze(item.attempt));
    const round = new Round<Attempt>(context, group, stageName, attempts);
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
