/** The one modifier that stands for all the stacks of an effect. */
import type { Amount, Modifier, Snapshot, StatChange } from '../../world';
import { readAmount } from '../actions/kept-stats';
import { bounded, withNotes } from '../values';
import { MAX_TIME_SCALE, type EffectDefinition, type EffectStatChange } from './effect';
import type { Instance } from './instances';

/** Those that stages and rules read from a modifier's `data`. */
const IN_DATA = ['damageDealt', 'damageTaken', 'threat', 'healingDealt', 'healingTaken'] as const;

export function modifierOf(snapshot: Snapshot, effect: EffectDefinition, own: readonly Instance[]): Modifier {
  const read = (amount: Amount, { source, sourceStats }: Instance): number =>
    readAmount(snapshot, source, amount, sourceStats);

  function sum(amount: Amount | undefined): number | undefined {
    if (amount === undefined) return undefined;
    return bounded(own.reduce((total, instance) => total + read(amount, instance) * instance.stacks, 0));
  }

  function product(amount: Amount | undefined): number | undefined {
    if (amount === undefined) return undefined;
    let total = 1;
    for (const instance of own) {
      const factor = read(amount, instance);
      for (let i = 0; i < instance.stacks; i++) total *= factor;
    }
    return bounded(total);
  }

  const change = ({ add, percent, multiply }: EffectStatChange): StatChange => ({
    add: sum(add),
    percent: sum(percent),
    multiply: product(multiply),
  });
  const notes: Record<string, number> = {};
  for (const field of IN_DATA) if (effect[field] !== undefined) notes[field] = product(effect[field])!;
  const timeScale = product(effect.timeScale);
  return {
    tags: effect.tags,
    speed: product(effect.speed),
    timeScale: timeScale && Math.min(timeScale, MAX_TIME_SCALE),
    gravityScale: product(effect.gravityScale),
    mask: effect.mask,
    stats: effect.stats && Object.fromEntries(Object.entries(effect.stats).map(([stat, one]) => [stat, change(one)])),
    data: withNotes(own.at(-1)!.data, notes),
  };
}
