/** The blows of one tick all see a target that is not yet invulnerable. These stages let only the largest land. */
import { block, type DamageAttempt, type Entity, type HitAttempt, type Snapshot } from '../../world';
import { asDamageStage, asHitStage, type AnyDamageStage, type AnyHitStage } from '../any-world';
import { isBlow } from '../melee/invulnerability';

export function largestBlow(secondsFor: (entity: Entity) => number): { hit: AnyHitStage; damage: AnyDamageStage } {
  function isProtected(snapshot: Snapshot, target: string): boolean {
    const entity = snapshot.get(target);
    return !!entity?.health && secondsFor(entity) > 0;
  }

  return {
    hit: asHitStage('largestBlow', (hit, { snapshot, earlier, against }) => {
      const { damage } = hit.attack;
      const isLarger = ({ attack }: HitAttempt): boolean => attack.damage > damage;
      const isAsLarge = ({ attack }: HitAttempt): boolean => damage > 0 && attack.damage === damage;
      const loses = against(hit.target).some(isLarger) || earlier.some(isAsLarge);
      return loses && isProtected(snapshot, hit.target) ? block('invulnerable') : hit;
    }),
    // For blows that are not hits, such as those of `contactDamage`.
    damage: asDamageStage('largestBlow', (damage, { snapshot, earlier, against }) => {
      const isLarger = (other: DamageAttempt): boolean => isBlow(other) && other.amount > damage.amount;
      const isAsLarge = (other: DamageAttempt): boolean => isBlow(other) && other.amount === damage.amount;
      const loses = isBlow(damage) && (against(damage.target).some(isLarger) || earlier.some(isAsLarge));
      return loses && isProtected(snapshot, damage.target) ? block('invulnerable') : damage;
    }),
  };
}
