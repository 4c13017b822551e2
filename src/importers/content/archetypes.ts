/** Entity definitions that inherit from each other. `extends` merges objects and replaces lists. */
import { dictionary, getOwn, isPlainObject, listOf, mustBe, name, names, parseAt, Problem } from '../../check';
import { setOwn, show, underPath, type Parser } from '../../check';
import type { EntityDefinition } from '../../world';
import { entityDefinition } from '../../world/features/entity';
import { Budget } from '../input/budget';

type Fields = Readonly<Record<string, unknown>>;

const MAX_GENERATIONS = 64;
const MAX_CHARACTERS = 16_000_000;

/** A shape of another `type` has other fields, so it replaces the one that it would have inherited. */
function merged(parent: unknown, child: unknown, field?: string): unknown {
  if (!isPlainObject(parent) || !isPlainObject(child)) return child;
  if (field === 'shape' && 'type' in child && child['type'] !== parent['type']) return child;
  const all = { ...parent };
  for (const key of Object.keys(child)) setOwn(all, key, merged(getOwn(parent, key), child[key], key));
  return all;
}

const archetype: Parser<Fields> = (value) => {
  if (!isPlainObject(value)) throw mustBe(value, 'an entity\'s fields, such as { "health": 100 }');
  return value;
};

export const archetypes: Parser<Readonly<Record<string, EntityDefinition>>> = (value, reading) => {
  const given = dictionary(archetype)(value, reading);
  const resolved = new Map<string, Fields>();
  const budget = new Budget(MAX_CHARACTERS, 'characters of archetypes, with what they inherit', 'Inherit less.');

  function parentsOf(child: string, line: readonly string[]): readonly string[] {
    const { extends: named = [] } = given[child]!;
    const parents = Array.isArray(named) ? names(named, reading) : [name(named, reading)];
    if (line.length > MAX_GENERATIONS) throw new Problem(`goes back more than ${MAX_GENERATIONS} generations.`);
    for (const parent of parents) {
      const all = Object.hasOwn(given, parent) ? undefined : Object.keys(given);
      if (all) throw mustBe(parent, 'the name of an archetype', `There are ${listOf(all)}.`).among(parent, all);
      if (!line.includes(parent)) continue;
      const circle = [...line.slice(line.indexOf(parent)), parent].map((one) => show(one)).join(' extends ');
      throw new Problem(`goes round in a circle: ${circle}. Remove one of these.`);
    }
    return parents;
  }

  function resolve(child: string, descendants: readonly string[]): Fields {
    const known = resolved.get(child);
    if (known) return known;
    const line = [...descendants, child];
    const parents = underPath([child, 'extends'], () => parentsOf(child, line));
    const { extends: _parents, ...own } = given[child]!;
    const all = [...parents.map((parent) => resolve(parent, line)), own].reduce((sum, next) => {
      budget.spend(JSON.stringify(next).length);
      return merged(sum, next) as Fields;
    }, {});
    const kept = Object.fromEntries(Object.entries(all).filter(([, field]) => field !== null));
    resolved.set(child, parseAt(child, withExtends, kept, reading) as Fields);
    return resolved.get(child)!;
  }

  const all = Object.keys(given).map((one) => [one, resolve(one, []) as EntityDefinition]);
  return Object.freeze(Object.fromEntries(all));
};

/** So that a misspelt `extends` is recognised as one. */
const withExtends: Parser<EntityDefinition> = (value, reading) => {
  try {
    return entityDefinition(value, reading);
  } catch (error) {
    if (!(error instanceof Problem) || !error.unknown || error.path.length !== 1) throw error;
    throw error.among(error.unknown.given, [...error.unknown.choices, 'extends']);
  }
};
