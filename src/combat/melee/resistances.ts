import type { Dimensions } from '../../geometry';
import { dictionary, getOwn, numberThat, optional, parseArgument } from '../../parsers';
import { block, type Entity } from '../../world';
import { asDamageStage, type AnyDamageStage } from '../any-world';
import { fieldOf, perEntity, type PerEntity } from '../values';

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

  return asDamageStage('resistances', (damage, { snapshot }) => {
    const target = snapshot.get(damage.target);
    const resisted = target && getOwn(tableOf(target), damage.damageType);
    if (resisted === 1) return block('immune');
    return resisted ? { ...damage, amount: damage.amount - damage.amount * resisted } : damage;
  });
}
