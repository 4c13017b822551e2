/**
 * A stat that nobody has is 0, and a cost that nobody can pay is refused, so a slip in such a name would pass in
 * silence. A game's code may give others, so only a name that is one letter away from an archetype's is refused.
 */
import { isPlainObject, Problem, show } from '../../check';
import { nearest } from '../../combat/kit/nearest-name';
import type { EntityDefinition } from '../../world';

type Kind = 'stats' | 'pools';
type Path = readonly (string | number)[];

/** Short names are often one letter apart on purpose. */
const SHORTEST = 4;

/** By field, what its keys name. */
const KEYED = new Map<string, Kind>([
  ['stats', 'stats'],
  ['cost', 'pools'],
  ['drain', 'pools'],
  ['restore', 'pools'],
]);

function* mentionsIn(value: unknown, path: Path): Generator<[Kind, string, Path]> {
  if (Array.isArray(value)) {
    for (const [i, item] of value.entries()) yield* mentionsIn(item, [...path, path.length === 1 ? item.name : i]);
  } else if (isPlainObject(value)) {
    if (typeof value['stat'] === 'string') yield ['stats', value['stat'], [...path, 'stat']];
    for (const [field, part] of Object.entries(value)) {
      if (field === 'data' || field === 'fields') continue;
      const kind = KEYED.get(field);
      if (kind && isPlainObject(part)) for (const key of Object.keys(part)) yield [kind, key, [...path, field]];
      yield* mentionsIn(part, [...path, field]);
    }
  }
}

export function refuseSlips(content: { readonly archetypes: Readonly<Record<string, EntityDefinition>> }): void {
  const entities = Object.values(content.archetypes);
  const keysOf = (field: Kind | 'data'): string[] =>
    entities.flatMap((entity) => (isPlainObject(entity[field]) ? Object.keys(entity[field]) : []));
  const known = { stats: [...new Set(['maxHealth', ...keysOf('stats')])], pools: [...new Set(keysOf('pools'))] };
  const cleared = { stats: new Set(known.stats), pools: new Set([...known.pools, ...keysOf('data')]) };
  for (const [kind, given, path] of mentionsIn(content, [])) {
    if (cleared[kind].has(given) || given.length < SHORTEST || /\d/.test(given)) continue;
    cleared[kind].add(given);
    const meant = nearest(given, known[kind], 1);
    if (meant === undefined) continue;
    const fix = `Did you mean ${show(meant)}? If it is right, add it to the ${kind} of an archetype.`;
    throw new Problem(`names ${show(given)}, which no archetype has. ${fix}`).within(...path);
  }
}
