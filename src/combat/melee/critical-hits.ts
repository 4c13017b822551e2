import type { Dimensions } from '../../geometry';
import { amount, object, optional, parse } from '../../parsers';
import type { StatAmount } from '../../world';
import { asHitStage, type AnyHitStage } from '../any-world';
import { perEntityAmount, share, type PerEntity } from '../values';

/** @typeParam Scaled - `StatAmount` where the numbers may also be `{ stat, times, plus }`. */
export interface CriticalHitOptions<
  D extends Dimensions = Dimensions,
  Data = unknown,
  Scaled extends StatAmount = never,
> {
  /** From 0 to 1. A stat or a function reads the attacker, and then a hit whose attacker has gone is never critical. */
  readonly chance: PerEntity<number, D, Data> | Scaled;
  /** Default: 2. */
  readonly multiplier?: number | Scaled;
}

/**
 * The `hit` stage that, by `snapshot.random`, multiplies an attack's damage and adds the tag `critical` to it.
 *
 * @example resolve: { hit: { crit: criticalHits({ chance: 0.1 }) } }
 */
export function criticalHits<D extends Dimensions = Dimensions, Data = unknown>(
  options: CriticalHitOptions<NoInfer<D>, NoInfer<Data>, StatAmount>,
): AnyHitStage {
  const parser = object({ chance: perEntityAmount('criticalHits', 'chance', share), multiplier: optional(amount) });
  const { chance: chanceOf, multiplier = 2 } = parse('criticalHits', parser, options);
  const withoutAttacker = typeof options.chance === 'number' ? options.chance : 0;

  return asHitStage('criticalHits', (hit, context) => {
    const { snapshot, earlier } = context;
    const { source, target, hitbox, attack } = hit;
    // Most attackers have none of the stat, and a roll is dear.
    if (typeof options.chance === 'object' && snapshot.amount(source, options.chance) === 0) return hit;
    const attacker = snapshot.get(source);
    // The pellets of one shot differ only in their order.
    const pellet = earlier.filter((other) => other.source === source).length;
    const keys = ['critical', source ?? '', target, hitbox ?? '', pellet];
    const roll = context.roll?.(...keys) ?? snapshot.random(...keys);
    if (roll >= (attacker ? chanceOf(attacker, snapshot) : withoutAttacker)) return hit;
    const damage = attack.damage * snapshot.amount(source, multiplier);
    return { ...hit, attack: { ...attack, damage, tags: [...attack.tags, 'critical'] } };
  });
}
