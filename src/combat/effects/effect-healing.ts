import { asDamageStage, type AnyDamageStage } from '../any-world';
import { multiplierOf } from '../values';

/**
 * The `heal` stage that applies effects: `healingDealt` and `healingTaken` multiply. It also honours those two in the
 * `data` of any `cmd.modify`.
 *
 * @example resolve: { heal: { effects: effectHealing() } }
 */
export function effectHealing(): AnyDamageStage {
  const where = 'effectHealing';
  return asDamageStage(
    where,
    (heal, { snapshot }) => {
      const dealt = multiplierOf(where, snapshot.get(heal.source), 'healingDealt');
      const factor = dealt * multiplierOf(where, snapshot.get(heal.target), 'healingTaken');
      return factor === 1 ? heal : { ...heal, amount: heal.amount * factor };
    },
    'heal',
  );
}
