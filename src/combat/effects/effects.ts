/**
 * Effects. Every start has one end. On a tick, periods come before expiry, and both before what was dispatched.
 * A hook runs on the event that reports a change, so one that throws leaves no change half made.
 */
import { map, merge } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import type { Command, DamageEvent, EventOf } from '../../world';
import { asRule } from '../any-world';
import { catalogue, run } from '../definitions';
import { numberIn } from '../values';
import { declarationOf } from './declaration';
import { application, dispelling, effectParser, type Effect } from './effect';
import { effectsDue, EntityEffects } from './entity-effects';
import { instances, isLive } from './instances';

/**
 * The rule that runs a world's effects, and reports them on `effect$`. A world has one, which lists them all.
 *
 *     applyEffect(id, poison)   a---------
 *     effect$                   s--p--p--(pe)
 *
 * @example rules: { effects: effects([poison, stun]) }
 */
export function effects(definitions: readonly Effect[]): AnyWorldRule {
  const find = catalogue('effects', effectParser(), definitions);

  function onChange(event: EventOf<'effect'>): Command[] {
    const { onStart, onPeriod, onEnd } = find(event.effect);
    return run(
      { start: onStart, period: onPeriod, end: onEnd, refresh: undefined, refuse: undefined }[event.type],
      event,
    );
  }

  function onDamage(event: DamageEvent): Command[] {
    const { snapshot, source, target } = event;
    const effectsOn = (id: string | null): Effect[] => {
      const list = id === null ? undefined : snapshot.row(instances, id)?.filter((one) => isLive(one, event.tick));
      return list && snapshot.get(id)?.alive ? [...new Set(list.map(({ effect }) => find(effect)))] : [];
    };
    return [
      ...effectsOn(source).flatMap(({ onDamageDealt }) =>
        run(onDamageDealt, event as DamageEvent & { source: string }),
      ),
      ...effectsOn(target).flatMap(({ onDamageTaken }) => run(onDamageTaken, event)),
    ];
  }

  const declaration = declarationOf(definitions);
  return asRule((rule) => {
    rule.declare(declaration);
    const on = (entity: string): EntityEffects => new EntityEffects(rule, find, entity);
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
      rule.damage$.pipe(map(onDamage)),
      rule.effect$.pipe(map(onChange)),
    );
  });
}
