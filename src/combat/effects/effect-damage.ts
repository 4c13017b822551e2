import type { DamageAttempt, Snapshot } from '../../world';
import { asDamageStage, type AnyDamageStage } from '../any-world';
import { multiplierOf, withNotes } from '../values';
import { instances, isLive } from './instances';

function scaled(snapshot: Snapshot, { source, target, amount }: DamageAttempt): number {
  const dealt = multiplierOf('effectDamage', snapshot.get(source), 'damageDealt');
  return amount * dealt * multiplierOf('effectDamage', snapshot.get(target), 'damageTaken');
}

/**
 * The `damage` stage that applies effects: `damageDealt` and `damageTaken` multiply, and then `absorb` soaks up what it
 * can and notes that in the damage's `data.absorbed`. Put it last, so that shields pay only for what gets through.
 * It also honours those two multipliers in the `data` of any `cmd.modify`.
 *
 * @example resolve: { damage: { armour: armour(), effects: effectDamage() } }
 */
export function effectDamage(): AnyDamageStage {
  return asDamageStage('effectDamage', (damage, context) => {
    const { snapshot } = context;
    const amount = scaled(snapshot, damage);
    const shields = (snapshot.row(instances, damage.target) ?? [])
      .filter((instance) => isLive(instance, snapshot.tick))
      .reduce((sum, { absorb = 0 }) => sum + absorb, 0);
    // The round's hits all see one snapshot, so each must allow for those before it.
    const left = shields && context.earlier.reduce((rest, other) => rest - scaled(snapshot, other), shields);
    const absorbed = Math.min(amount, left);
    if (absorbed > 0) return { ...damage, amount: amount - absorbed, data: withNotes(damage.data, { absorbed }) };
    return amount === damage.amount ? damage : { ...damage, amount };
  });
}
