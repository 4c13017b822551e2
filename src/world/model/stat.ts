/** How stats are defined and changed. */
import { dictionary, finite, isPlainObject, list, mustBe, object, optional, Problem, refine, show } from '../../check';
import { getOwn, type Parser } from '../../check';
import { amountOr, type Amount } from './amount';

/** A stat with limits, or with several parts. */
export interface StatDefinition {
  /** Its value before any modifier. A list is added up. Default: 0, or `health.max` for the stat `maxHealth`. */
  readonly base?: Amount | readonly Amount[];
  /** It stays within these, whatever its modifiers. Default: no limit. */
  readonly min?: number;
  readonly max?: number;
}

/** By name. `{ stat, times, plus }` derives one from another stat of the same entity. */
export type Stats = Readonly<Record<string, Amount | StatDefinition>>;

/** A stat is (base + every `add`) × (1 + every `percent` / 100) × every `multiply`. */
export interface StatChange {
  readonly add?: number;
  readonly percent?: number;
  readonly multiply?: number;
}

const MAX_STATS = 1000;

const term = amountOr(finite);
const terms = list(term);

const definition = refine(
  object<StatDefinition>({
    base: optional((value, reading) => (Array.isArray(value) ? terms : term)(value, reading)),
    min: optional(finite),
    max: optional(finite),
  }),
  ({ min = -Infinity, max = Infinity }) => {
    if (min > max) throw mustBe(min, `no more than max, ${max}`).within('min');
  },
);

const stat: Parser<Stats[string]> = (value, reading) => {
  if (!isPlainObject(value) || !('stat' in value)) return (isPlainObject(value) ? definition : finite)(value, reading);
  const limit = ['min', 'max'].find((field) => field in value);
  if (limit) throw new Problem(`cannot stand beside stat. Write { base: { stat, … }, ${limit} }.`).within(limit);
  return term(value, reading);
};

/** Any way of writing a stat, in the long form. */
export function inFull(given: Stats[string] | undefined): StatDefinition {
  return typeof given === 'number' || (given && 'stat' in given) ? { base: given } : (given ?? {});
}

function refuseCircles(all: Stats): void {
  const count = Object.keys(all).length;
  if (count > MAX_STATS) throw new Problem(`has ${count} stats, but an entity may have at most ${MAX_STATS}.`);
  const cleared = new Set<string>();
  const visit = (name: string, path: readonly string[]): void => {
    if (cleared.has(name)) return;
    if (path.includes(name)) {
      const circle = [...path.slice(path.indexOf(name)), name].map((one) => show(one)).join(' from ');
      throw new Problem(`is derived from itself: ${circle}. Give one of them a number.`).within(name);
    }
    for (const part of [inFull(getOwn(all, name)).base].flat()) {
      if (typeof part === 'object') visit(part.stat, [...path, name]);
    }
    cleared.add(name);
  };
  for (const name in all) if (typeof all[name] !== 'number') visit(name, []);
}

export const statDefinitions: Parser<Stats> = refine(dictionary(stat), refuseCircles);

const change = object<StatChange>({ add: optional(finite), percent: optional(finite), multiply: optional(finite) });

/** What a modifier does to each stat. */
export const statChanges: Parser<Readonly<Record<string, StatChange>>> = dictionary((value, reading) => {
  if (typeof value === 'number') throw mustBe(value, 'an object', `Write { add: ${value} }, or percent or multiply.`);
  return change(value, reading);
});
