import type { State } from '../../kernel';
import type { Amount, AttackDefinition } from '../../model';
import { amountOf } from '../stats';

/** An attack with its damage as a number, read from its source's stats as they are now. */
export function scaled<A extends AttackDefinition<Amount>>(
  state: State,
  source: string | null,
  attack: A,
): A & AttackDefinition {
  const { damage } = attack;
  if (typeof damage !== 'object') return attack as A & AttackDefinition;
  return { ...attack, damage: amountOf(state, source === null ? undefined : state.slotOf(source), damage) };
}
