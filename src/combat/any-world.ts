/** These rules and stages put no vector and no data of their own into a world, so each fits every world. */
import { tap } from 'rxjs';
import type { Dimensions } from '../geometry';
import type { AnyWorldRule } from '../operators';
import { defineStage, type Need, type Rule, type RuleContext } from '../streams';
import type { Blocked, DamageAttempt, DamageStage, HitAttempt, HitStage, StageContext } from '../world';
import { excuse } from './definitions';

/** A stage for `resolve.hit`, in any world. */
export type AnyHitStage = <D extends Dimensions, Data>(
  hit: HitAttempt<D>,
  context: StageContext<HitAttempt<D>, D, Data>,
) => HitAttempt<D> | Blocked;

/** A stage for `resolve.damage` or `resolve.heal`, in any world. */
export type AnyDamageStage = <D extends Dimensions, Data>(
  damage: DamageAttempt<D>,
  context: StageContext<DamageAttempt<D>, D, Data>,
) => DamageAttempt<D> | Blocked;

/** All its commands are optional, but for those of the game's hooks: a game can do nothing about the others. */
export function asRule(rule: Rule, name?: string): AnyWorldRule {
  const excused = (context: RuleContext): unknown => rule(context).pipe(tap(excuse));
  return Object.assign(excused, name && { traits: { name } }) as AnyWorldRule;
}

/** The name of the function that made a stage or a rule, if it gave one. */
export function labelOf(part: unknown): string | undefined {
  return (part as { readonly traits?: { readonly name: string } } | undefined)?.traits?.name;
}

export function asHitStage(name: string, stage: HitStage, needs?: readonly Need[]): AnyHitStage {
  return defineStage({ name, group: 'hit', needs }, stage) as AnyHitStage;
}

export function asDamageStage(name: string, stage: DamageStage, group: 'damage' | 'heal' = 'damage'): AnyDamageStage {
  return defineStage({ name, group }, stage) as AnyDamageStage;
}
