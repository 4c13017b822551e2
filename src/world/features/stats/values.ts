/** The value of each stat. Values are worked out when something changes, so reading one costs a look-up. */
import { getOwn } from '../../../check';
import { PerEntity, traitsOf, type State } from '../../kernel';
import { evaluate, inFull, withinMagnitude, type Amount, type StatChange, type Stats } from '../../model';
import { healths } from '../health';
import { activeModifiers } from '../modifiers';
import type { StatTypes } from './types';

export const MAX_HEALTH = 'maxHealth';

export type Values = ReadonlyMap<string, number>;

/** Only for an entity that defines a stat, or has a modifier of one. */
export const values = new PerEntity<Values>();

/** The `health.max` that an entity was given, while the stat `maxHealth` has made it something else. */
export const givenMaxHealth = new PerEntity<number>();

export function givenMaxOf(state: State, slot: number): number {
  return givenMaxHealth.get(state, slot) ?? healths.get(state, slot)?.max ?? 0;
}

/** An entity that does not exist has 0 of everything. */
export function statOf(state: State, slot: number | undefined, stat: string): number {
  if (slot === undefined) return 0;
  return values.get(state, slot)?.get(stat) ?? (stat === MAX_HEALTH ? givenMaxOf(state, slot) : 0);
}

/** What an amount comes to with this entity as its source. Never below 0. */
export function amountOf(state: State, slot: number | undefined, amount: Amount): number {
  if (typeof amount === 'number') return amount;
  return Math.max(
    0,
    evaluate(amount, (stat) => statOf(state, slot, stat)),
  );
}

/** Rounding depends on the order, so it goes by size and not by the modifiers' keys. */
function inOrder(changes: readonly StatChange[], field: keyof StatChange): number[] {
  return changes.flatMap((change) => change[field] ?? []).sort((a, b) => a - b);
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, one) => total + one, 0);

function modified(base: number, changes: readonly StatChange[]): number {
  const [added, percent] = [base + sum(inOrder(changes, 'add')), sum(inOrder(changes, 'percent'))];
  const scaled = percent === 0 ? added : (added * (100 + percent)) / 100;
  return inOrder(changes, 'multiply').reduce((product, factor) => product * factor, scaled);
}

function changesOf(state: State, slot: number): Map<string, StatChange[]> | undefined {
  let byStat: Map<string, StatChange[]> | undefined;
  for (const { modifier } of activeModifiers.get(state, slot)) {
    for (const stat in modifier.stats) {
      byStat ??= new Map();
      byStat.set(stat, [...(byStat.get(stat) ?? []), modifier.stats[stat]!]);
    }
  }
  return byStat;
}

/** Works out all of an entity's stats afresh. */
export function valuesOf(state: State, slot: number): Values | undefined {
  const { stats } = traitsOf<StatTypes['traits']>(state.at(slot));
  const changes = changesOf(state, slot);
  if (!stats && !changes) return undefined;
  const definitions: Stats = stats ?? {};
  const found = new Map<string, number>();
  const valueOf = (stat: string): number => {
    const known = found.get(stat);
    if (known !== undefined) return known;
    const { base, min = -Infinity, max = Infinity } = inFull(getOwn(definitions, stat));
    const parts = [base ?? (stat === MAX_HEALTH ? givenMaxOf(state, slot) : 0)].flat();
    const own = sum(parts.map((part) => evaluate(part, valueOf)));
    const ownChanges = changes?.get(stat);
    const value = Math.max(min, Math.min(withinMagnitude(ownChanges ? modified(own, ownChanges) : own), max));
    found.set(stat, value);
    return value;
  };
  for (const stat of [MAX_HEALTH, ...Object.keys(definitions), ...(changes?.keys() ?? [])]) valueOf(stat);
  return found;
}
