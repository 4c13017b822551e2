/** The events that opt-in rules emit. The world knows only their names and types, and offers a stream for each. */
import type { Json } from '../../../check';
import type { Dimensions, Vec } from '../../../geometry/vector';

export interface BehaviorFields {
  readonly entity: string;
  /** The branch that now runs, or `null`. */
  readonly state: string | null;
  readonly previous: string | null;
}

export interface EffectFields {
  /** Who has it. */
  readonly entity: string;
  /** Its name. */
  readonly effect: string;
  /** Every `start` has one `end`. A `refuse` changes nothing. */
  readonly type: 'start' | 'refresh' | 'period' | 'end' | 'refuse';
  /** Who applied it last. */
  readonly source: string | null;
  readonly stacks: number;
  /** On `end`, one of the first six. On `refuse`, one of the last three. */
  readonly reason?:
    'expired' | 'dispelled' | 'depleted' | 'replaced' | 'died' | 'despawned' | 'immune' | 'dead' | 'gone';
  /** The source's stats when it was applied, if the effect's amounts mention any. */
  readonly sourceStats?: Readonly<Record<string, number>>;
  /** The `damage` that it was applied with, if any. */
  readonly damage?: number;
  /** The effect's own, with what it was applied with. */
  readonly data?: Json;
}

export interface AbilityFields<D extends Dimensions = Dimensions> {
  /** Who uses it. */
  readonly entity: string;
  /** Its name. */
  readonly ability: string;
  /** Every `start` has one `finish` or one `interrupt`. A `refuse` changes nothing. */
  readonly type: 'start' | 'finish' | 'interrupt' | 'refuse';
  readonly target: string | null;
  /** The place that it was aimed at, if any. */
  readonly point?: Vec<D>;
  /** On `refuse` and `interrupt`, such as `'cooldown'`, `'range'`, `'cost'` or `'stunned'`. */
  readonly reason?: string;
  /** These are the values that `useAbility` was given, if any. */
  readonly damage?: number;
  readonly speed?: number;
  readonly pierce?: number;
  readonly stacks?: number;
  readonly data?: Json;
}

export interface ComboFields {
  /** The attacker. */
  readonly entity: string;
  readonly target: string;
  /** Each hit, from the first, and then one `end`. */
  readonly type: 'hit' | 'end';
  /** The hits so far. */
  readonly count: number;
  /** What their attacks add up to, before any `damage` stage. */
  readonly damage: number;
}
