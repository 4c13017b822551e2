/** Effects. Every start has one end. On a tick, periods come before expiry, and both before what was dispatched. */
import { map, merge } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import { flag, object, optional, parseArgument } from '../../parsers';
import type { Command, DamageEvent } from '../../world';
import { asRule } from '../any-world';
import { catalogue } from '../definitions';
import { numberIn } from '../values';
import { declarationOf } from './declaration';
import { application, dispelling, effectParser, type EffectDefinition } from './effect';
import { effectsDue, EntityEffects } from './entity-effects';
import { onChange, onDamage } from './hooks';
import { passives } from './passives';

export interface EffectsOptions {
  /** With true, a shorter application cuts no effect short, unless it has `stacking: 'refresh'`. Default: false. */
  readonly keepLongest?: boolean;
}

/**
 * The rule that runs a world's effects, and reports them on `effect$`. A world has one, which lists them all.
 *
 *     applyEffect(id, poison)   a---------
 *     effect$                   s--p--p--(pe)
 *
 * @example rules: { effects: effects([poison, stun]) }
 */
export function effects(definitions: readonly EffectDefinition[], options: EffectsOptions = {}): AnyWorldRule {
  const find = catalogue('effects', effectParser(), definitions);
  const parser = object<EffectsOptions>({ keepLongest: optional(flag) });
  const { keepLongest = false } = parseArgument('effects', 'options', parser, options);
  const checked = definitions.map(({ name }) => find(name));
  const declaration = declarationOf(checked);

  return asRule((rule) => {
    rule.declare(declaration);
    const on = (entity: string): EntityEffects => new EntityEffects(rule, find, entity, keepLongest);
    const drain = ({ target, data }: DamageEvent): Command[] => {
      const absorbed = numberIn('effects', data, 'absorbed');
      return absorbed ? on(target).drain(absorbed).commit() : [];
    };
    return merge(
      rule.on(application).pipe(map((event) => on(event.entity).apply(event).commit())),
      rule.on(dispelling).pipe(map(({ entity, what }) => on(entity).dispel(what).commit())),
      rule.on(effectsDue).pipe(map(({ entity }) => on(entity).catchUp().commit())),
      rule.death$.pipe(map(({ entity }) => on(entity).end('died').commit())),
      rule.despawn$.pipe(map(({ entity }) => on(entity).end('despawned').commit())),
      rule.damage$.pipe(map(drain)),
      rule.damage$.pipe(map((event) => onDamage(find, rule.name, event))),
      rule.effect$.pipe(map((event) => onChange(find, event))),
      passives(rule, checked),
    );
  });
}
