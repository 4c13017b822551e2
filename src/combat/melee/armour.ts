import {
  dictionary,
  getOwn,
  names,
  nonNegative,
  numberThat,
  object,
  optional,
  parse,
  parseArgument,
} from '../../check';
import type { Dimensions } from '../../geometry';
import { block, type Entity } from '../../world';
import { asDamageStage, type AnyDamageStage } from '../any-world';
import { fieldOf, numberIn, perEntity, type PerEntity } from '../values';

export interface ArmourOptions<D extends Dimensions = Dimensions, Data = unknown> {
  /** Health points off each blow. Default: the target's `data.armour`, or else 0. */
  readonly amount?: PerEntity<number, D, Data>;
  /** What it protects from. Default: `['physical']`. */
  readonly damageTypes?: readonly string[];
  /** It takes no blow below this. Default: 0. */
  readonly minimum?: number;
}

/**
 * The `damage` stage that takes a flat amount off each blow.
 *
 * @example resolve: { damage: { armour: armour({ minimum: 1 }) } }
 */
export function armour<D extends Dimensions = Dimensions, Data = unknown>(
  options: ArmourOptions<NoInfer<D>, NoInfer<Data>> = {},
): AnyDamageStage {
  const parser = object({
    amount: optional(perEntity('armour', 'amount', nonNegative)),
    damageTypes: optional(names),
    minimum: optional(nonNegative),
  });
  const own = ({ data }: Entity): number => numberIn('armour', data, 'armour') ?? 0;
  const { amount: armourOf = own, damageTypes = ['physical'], minimum = 0 } = parse('armour', parser, options);

  return asDamageStage((damage, { snapshot }) => {
    const target = damageTypes.includes(damage.damageType) && snapshot.get(damage.target);
    const amount = target ? Math.max(damage.amount - armourOf(target), minimum) : Infinity;
    return amount < damage.amount ? { ...damage, amount } : damage;
  });
}

/** By `damageType`, the share that is resisted: 0.25 takes a quarter off, 1 is immunity, and −0.5 adds a half. */
export type Resistances = Readonly<Record<string, number>>;

/**
 * The `damage` stage that scales damage by its type. Immunity blocks it, with the reason `'immune'`.
 *
 * @param table - Default: the target's `data.resistances`.
 * @example resolve: { damage: { resist: resistances((entity) => (entity.faction === 'demons' ? { fire: 1 } : {})) } }
 */
export function resistances<D extends Dimensions = Dimensions, Data = unknown>(
  table?: PerEntity<Resistances, NoInfer<D>, NoInfer<Data>>,
): AnyDamageStage {
  const where = 'resistances';
  const shares = dictionary(numberThat('a share, no more than 1', (share) => share <= 1));
  const own = ({ data }: Entity): Resistances =>
    parseArgument(where, 'data.resistances', shares, fieldOf(data, 'resistances') ?? {});
  const tableOf = parseArgument(where, 'table', optional(perEntity(where, 'table', shares)), table) ?? own;

  return asDamageStage((damage, { snapshot }) => {
    const target = snapshot.get(damage.target);
    const resisted = target && getOwn(tableOf(target), damage.damageType);
    if (resisted === 1) return block('immune');
    return resisted ? { ...damage, amount: damage.amount - damage.amount * resisted } : damage;
  });
}
