import type { Dimensions } from '../../geometry';
import { names, nonNegative, object, optional, parse } from '../../parsers';
import type { Entity, Snapshot, StatAmount } from '../../world';
import { asDamageStage, type AnyDamageStage } from '../any-world';
import { numberIn, perEntityAmount, type PerEntity } from '../values';

/** @typeParam Scaled - `StatAmount` where `amount` may also be `{ stat, times, plus }`. */
export interface ArmourOptions<D extends Dimensions = Dimensions, Data = unknown, Scaled extends StatAmount = never> {
  /** Health points off each hit. Default: the target's stat `armour` plus its `data.armour`. */
  readonly amount?: PerEntity<number, D, Data> | Scaled;
  /** What it protects from. Default: `['physical']`. */
  readonly damageTypes?: readonly string[];
  /** It takes no hit below this. Default: 0. */
  readonly minimum?: number;
}

/**
 * The `damage` stage that takes a flat amount off each hit.
 *
 * @example resolve: { damage: { armour: armour({ minimum: 1 }) } }
 */
export function armour<D extends Dimensions = Dimensions, Data = unknown>(
  options: ArmourOptions<NoInfer<D>, NoInfer<Data>, StatAmount> = {},
): AnyDamageStage {
  const parser = object({
    amount: optional(perEntityAmount('armour', 'amount', nonNegative)),
    damageTypes: optional(names),
    minimum: optional(nonNegative),
  });
  const own = ({ id, data }: Entity, snapshot: Snapshot): number =>
    Math.max(0, snapshot.stat(id, 'armour') + (numberIn('armour', data, 'armour') ?? 0));
  const { amount: armourOf = own, damageTypes = ['physical'], minimum = 0 } = parse('armour', parser, options);

  return asDamageStage('armour', (damage, { snapshot }) => {
    const target = damageTypes.includes(damage.damageType) && snapshot.get(damage.target);
    const amount = target ? Math.max(damage.amount - armourOf(target, snapshot), minimum) : Infinity;
    return amount < damage.amount ? { ...damage, amount } : damage;
  });
}
