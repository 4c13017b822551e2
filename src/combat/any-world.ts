/** These rules and stages put no vector and no data of their own into a world, so each fits every world. */
import type { Dimensions } from '../geometry';
import type { AnyWorldRule } from '../operators';
import type { Rule } from '../streams';
import type { Blocked, DamageAttempt, DamageStage, HitAttempt, HitStage, StageContext } from '../world';

/** A stage for `resolve.hit`, in any world. */
export type AnyHitStage = <D extends Dimensions, Data>(
  hit: HitAttempt<D>,
  context: StageContext<HitAttempt<D>, D, Data>,
) => HitAttempt<D> | Blocked;

/** A stage for `resolve.damage`, in any world. */
export type AnyDamageStage = <D extends Dimensions, Data>(
  damage: DamageAttempt<D>,
  context: StageContext<DamageAttempt<D>, D, Data>,
) => DamageAttempt<D> | Blocked;

export const asRule = (rule: Rule): AnyWorldRule => rule as AnyWorldRule;
export const asHitStage = (stage: HitStage): AnyHitStage => stage as AnyHitStage;
export const asDamageStage = (stage: DamageStage): AnyDamageStage => stage as AnyDamageStage;
