import { merge, type Observable } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import type { RuleContext } from '../streams/rule';
import type { Command } from '../world';
import { chooseTarget } from './choose-target';
import { toDamage } from './to-damage';
import { toHitboxes } from './to-hitboxes';
import { toThreat } from './to-threat';

/** A rule that fits any world. */
export type AnyWorldRule = <D extends Dimensions, Data>(rule: RuleContext<D, Data>) => Observable<Command<D, never>>;

/** The rules that every world starts with. In `rules`, one of these names replaces that rule and `false` removes it. */
export const standardRules: Readonly<Record<'hitboxes' | 'damage' | 'threat' | 'targets', AnyWorldRule>> =
  Object.freeze({
    hitboxes: (rule) => rule.animationEvent$.pipe(toHitboxes()),
    damage: (rule) => rule.hit$.pipe(toDamage()),
    threat: (rule) => merge(rule.sensorDetect$, rule.sensorLose$, rule.damage$, rule.heal$).pipe(toThreat()),
    targets: (rule) => rule.think$.pipe(chooseTarget()),
  } satisfies Record<string, AnyWorldRule>);
