/** Cooldowns, as deadlines. Charges come back one at a time. */
import { getOwn } from '../../parsers';
import { defineTable, ticksFor, type Snapshot } from '../../world';
import type { AbilityDefinition } from './ability';

/**
 * The tick on which an ability has all its charges again. If its cooldown comes from a stat, each charge may take a
 * different time, so it is the tick on which each comes back.
 */
type Recharge = number | readonly number[];

/** By ability. */
export type Recharges = Readonly<Record<string, Recharge>>;

export const recharges = /* @__PURE__ */ defineTable<Recharges>('combat/recharges', { perEntity: true });

export function fullOn(recharge: Recharge = 0): number {
  return typeof recharge === 'number' ? recharge : (recharge.at(-1) ?? 0);
}

/** The ticks that one charge would take if it were spent now. */
function eachOf(snapshot: Snapshot, id: string, { cooldown = 0 }: AbilityDefinition): number {
  return ticksFor(snapshot.amount(id, cooldown), snapshot.tickRate);
}

/** How many charges an entity has, and the ticks until the next is back, or 0 if all are. */
export function chargesOf(
  snapshot: Snapshot,
  id: string,
  row: Recharges = {},
  ability: AbilityDefinition,
): { charges: number; wait: number } {
  const { tick } = snapshot;
  const most = Math.floor(snapshot.amount(id, ability.charges ?? 1));
  const recharge = getOwn(row, ability.name) ?? 0;
  if (fullOn(recharge) <= tick) return { charges: most, wait: 0 };
  if (typeof recharge !== 'number') {
    const coming = recharge.filter((due) => due > tick);
    return { charges: Math.max(0, most - coming.length), wait: coming[0]! - tick };
  }
  const left = recharge - tick;
  // Changed content may have shortened a cooldown that is under way, even to nothing.
  const each = eachOf(snapshot, id, ability) || left;
  const charges = most - Math.ceil(left / each);
  return charges < 0
    ? { charges: 0, wait: left - Math.max(0, most - 1) * each }
    : { charges, wait: left % each || each };
}

/** An entity's row once it has spent a charge, or `undefined` if that changes nothing. */
export function spendCharge(
  snapshot: Snapshot,
  id: string,
  row: Recharges = {},
  ability: AbilityDefinition,
): Recharges | undefined {
  const { tick } = snapshot;
  const each = eachOf(snapshot, id, ability);
  if (each === 0) return undefined;
  const recharge = getOwn(row, ability.name) ?? 0;
  const due = Math.max(tick, fullOn(recharge)) + each;
  if (typeof ability.cooldown === 'number') return { ...row, [ability.name]: due };
  return { ...row, [ability.name]: [...[recharge].flat().filter((other) => other > tick), due] };
}
