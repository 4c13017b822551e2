/** Runs effects' hooks. A hook runs on the event that reports a change, so one that throws leaves no change half made. */
import type { Cause, Command, DamageEvent, EventOf } from '../../world';
import { run } from '../actions/run';
import type { ActionContext } from '../actions/context';
import type { EffectDefinition } from './effect';
import { instances, isLive, type Instance } from './instances';

type Find = (name: string) => EffectDefinition;

type Applied = Pick<Instance, 'sourceStats' | 'damage'>;

function valuesOf(
  { liveStats }: EffectDefinition,
  { sourceStats, damage }: Applied,
): Pick<ActionContext, 'stats' | 'values'> {
  return { stats: liveStats ? undefined : sourceStats, values: { damage } };
}

export function onChange(find: Find, event: EventOf<'effect'>): Command[] {
  const { snapshot, entity: target, source, stacks, type } = event;
  const effect = find(event.effect);
  const hook = type === 'start' ? effect.onStart : type === 'period' ? effect.onPeriod : type === 'end' && effect.onEnd;
  if (!hook) return [];
  const values = valuesOf(effect, event);
  // Stats that are read as they are now have gone with their source.
  const stats = snapshot.has(source) ? values.stats : event.sourceStats;
  return run(hook, event, { snapshot, source, target, stacks, ...values, stats });
}

/** Whether a damage is itself this rule's answer to a damage. */
function isAnswer(rule: string, last: Cause | undefined): boolean {
  for (let cause = last; cause; cause = cause.event.cause) {
    if (cause.rule === rule && cause.event.kind === 'damage') return true;
  }
  return false;
}

/** Lists of actions leave alone the damage that these hooks have made, so two entities with thorns do not hurt each other for ever. */
export function onDamage(find: Find, rule: string, event: DamageEvent): Command[] {
  const { snapshot, source, target, tick, amount } = event;

  function answer(by: string | null, field: 'onDamageDealt' | 'onDamageTaken'): Command[] {
    const list = by === null ? undefined : snapshot.row(instances, by)?.filter((one) => isLive(one, tick));
    if (!list || !snapshot.get(by)?.alive) return [];
    return [...new Set(list.map(({ effect }) => find(effect)))].flatMap((effect) => {
      const hook = effect[field];
      if (!hook || (typeof hook === 'object' && isAnswer(rule, event.cause))) return [];
      const own = list.filter((instance) => instance.effect === effect.name);
      const stacks = own.reduce((sum, instance) => sum + instance.stacks, 0);
      const context = { snapshot, source, target, by, stacks, damage: amount, ...valuesOf(effect, own.at(-1)!) };
      return run(hook, event as DamageEvent & { source: string }, context);
    });
  }

  return [...answer(source, 'onDamageDealt'), ...answer(target, 'onDamageTaken')];
}
