/** Resolve stages, as a game writes them. */
import { name, parseArgument } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import type { DamageAttempt, HitAttempt } from '../model';
import { Snapshot } from './snapshot';

/** What `block` returns. */
export interface Blocked {
  readonly blocked: string;
}

/** Stops an attempt, from a resolve stage. It appears on `hitBlocked$`, `damageBlocked$` or `healBlocked$` with this reason. */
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
  /** Those of `batch` that come before this one and share its target: what a shield has already had to take. */
  readonly earlier: readonly Attempt[];
  /** Those of `batch` that are aimed at one entity, without the cost of searching the rest. */
  against(target: string): readonly Attempt[];
  /**
   * Like `snapshot.random`, but keys that any stage has already rolled on this tick get a new number.
   * A world always gives it. Only a context that a test makes by hand may lack it.
   */
  readonly roll?: (...keys: readonly (string | number)[]) => number;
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
  /** A heal has the fields of a damage. */
  readonly heal?: Readonly<Record<string, DamageStage<D, Data>>>;
}
