import type { Dimensions } from '../../geometry';
import { amountOr, dictionary, getOwn, numberThat, optional, parseArgument } from '../../parsers';
import { block, type Entity, type StatAmount } from '../../world';
import { asDamageStage, type AnyDamageStage } from '../any-world';
import { fieldOf, perEntity, scaledBy, type PerEntity } from '../values';

/** By `damageType`, the share that is resisted: 0.25 takes a quarter off, 1 is immunity, and −0.5 adds a half. */
export type Resistances = Readonly<Record<string, number>>;

/**
 * The `damage` stage that scales damage by its type. Immunity blocks it, with the reason `'immune'`.
 *
 * @param table - A share that is read from the target's stats stops at 1. Default: the target's `data.resistances`,
 * plus its stat `resist:fire` for fire, and so on.
 * @example resolve: { damage: { resist: resistances((entity) => (entity.faction === 'demons' ? { fire: 1 } : {})) } }
 */
export function resistances<D extends Dimensions = Dimensions, Data = unknown>(
  table?: PerEntity<Readonly<Record<string, number | StatAmount>>, NoInfer<D>, NoInfer<Data>>,
): AnyDamageStage {
  const where = 'resistances';
  const shares = dictionary(amountOr(numberThat('a share, no more than 1', (share) => share <= 1)));
  const own = ({ data }: Entity) =>
    parseArgument(where, 'data.resistances', shares, fieldOf(data, 'resistances') ?? {});
  const tableOf = parseArgument(where, 'table', optional(perEntity(where, 'table', shares)), table) ?? own;

  return asDamageStage('resistances', (damage, { snapshot }) => {
    const target = snapshot.get(damage.target);
    if (!target) return damage;
    const given = getOwn(tableOf(target), damage.damageType) ?? 0;
    const statOf = (stat: string): number => snapshot.stat(target.id, stat);
    const listed = typeof given === 'number' ? given : scaledBy(statOf(given.stat), given);
    const resisted = Math.min(table ? listed : listed + statOf(`resist:${damage.damageType}`), 1);
    if (resisted === 1) return block('immune');
    return resisted ? { ...damage, amount: damage.amount - damage.amount * resisted } : damage;
  });
}
