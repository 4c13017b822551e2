import type { Dimensions } from '../../geometry';
import { nonNegative, object, optional, parse } from '../../parsers';
import { asHitStage, type AnyHitStage } from '../any-world';
import { perEntity, share, type PerEntity } from '../values';

export interface CriticalHitOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** From 0 to 1. A function is given the attacker, and then a hit whose attacker has gone is never critical. */
  readonly chance: PerEntity<number, D, Data>;
  /** Default: 2. */
  readonly multiplier?: number;
}

/**
 * The `hit` stage that, by `snapshot.random`, multiplies an attack's damage and adds the tag `critical` to it.
 *
 * @example resolve: { hit: { crit: criticalHits({ chance: 0.1 }) } }
 */
export function criticalHits<D extends Dimensions = Dimensions, Data = unknown>(
  options: CriticalHitOptions<NoInfer<D>, NoInfer<Data>>,
): AnyHitStage {
  const parser = object({ chance: perEntity('criticalHits', 'chance', share), multiplier: optional(nonNegative) });
  const { chance: chanceOf, multiplier = 2 } = parse('criticalHits', parser, options);
  const withoutAttacker = typeof options.chance === 'number' ? options.chance : 0;

  return asHitStage('criticalHits', (hit, context) => {
    const { snapshot, earlier } = context;
    const { source, target, hitbox, attack } = hit;
    const attacker = snapshot.get(source);
    // The pellets of one shot differ only in their order.
    const pellet = earlier.filter((other) => other.source === source).length;
    const keys = ['critical', source ?? '', target, hitbox ?? '', pellet];
    const roll = context.roll?.(...keys) ?? snapshot.random(...keys);
    if (roll >= (attacker ? chanceOf(attacker) : withoutAttacker)) return hit;
    return { ...hit, attack: { ...attack, damage: attack.damage * multiplier, tags: [...attack.tags, 'critical'] } };
  });
}
