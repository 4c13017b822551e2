import { compareText } from './order';
import type { EntityRecord } from './record';
import type { Relations } from './state';

/** Whether two entities are one, share a faction or belong to allied factions. */
export function areAllies({ alliances }: Relations, a: EntityRecord, b: EntityRecord): boolean {
  if (a.birth === b.birth) return true;
  const ours = a.traits.faction;
  const theirs = b.traits.faction;
  if (ours === undefined || theirs === undefined) return false;
  if (ours === theirs) return true;
  for (const pair of alliances) if (pair.includes(ours) && pair.includes(theirs)) return true;
  return false;
}

/** An enemy is anything alive, with health, that is not an ally. */
export function isEnemy(relations: Relations, of: EntityRecord, other: EntityRecord): boolean {
  return !areAllies(relations, of, other) && !!other.health?.current;
}

/** Whether an attack may land: on an enemy, or with friendly fire on anyone alive but the attacker. */
export function canHurt(relations: Relations, attacker: EntityRecord | undefined, target: EntityRecord): boolean {
  const isSpared = relations.friendlyFire
    ? attacker?.birth === target.birth
    : attacker && areAllies(relations, attacker, target);
  return !isSpared && !!target.health?.current;
}

export function withAlliance(relations: Relations, a: string, b: string, allied: boolean): Relations {
  const pair: [string, string] = a < b ? [a, b] : [b, a];
  const alliances = relations.alliances.filter(([first, second]) => first !== pair[0] || second !== pair[1]);
  if (allied) alliances.push(pair);
  alliances.sort((x, y) => compareText(x[0], y[0]) || compareText(x[1], y[1]));
  return { ...relations, alliances };
}
