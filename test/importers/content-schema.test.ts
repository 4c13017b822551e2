import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { parseContent } from 'rx-combat/importers';
import { Problem } from 'rx-combat/parsers';
import { contentSchema } from '../../scripts/content-schema';

const read = (path: string) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));
const isValid = new Ajv({ strict: true }).compile(contentSchema);

test('schema/content.json is what its script makes', async () => {
  const filepath = 'schema/content.json';
  const text = await format(JSON.stringify(contentSchema), { ...(await resolveConfig(filepath)), filepath });
  await expect(text).toMatchFileSnapshot('../../schema/content.json');
}, 60_000);

test.each(['../fixtures/content/version-1.json', '../../examples/raid/content.json'])('%s fits the schema', (path) => {
  expect(isValid(read(path)), JSON.stringify(isValid.errors)).toBe(true);
});

/** The fields that the parser knows, wherever this content has one that it does not. */
function knownFields(content: object): string[] {
  try {
    parseContent(content);
  } catch (error) {
    return [...(Problem.behind(error)!.unknown!.choices as string[])].sort();
  }
  return [];
}

const odd = { '?': 0 };
const { definitions, properties } = JSON.parse(JSON.stringify(contentSchema));
const fieldsOf = (schema: { anyOf?: object[]; properties?: object }): string[] =>
  schema.anyOf ? fieldsOf(schema.anyOf[0]!) : Object.keys(schema.properties!).sort();
const sections = [
  'guard',
  'parry',
  'criticalHits',
  'armour',
  'poise',
  'throws',
  'chipDamage',
  'combos',
  'comboScaling',
];
const actions: { required: [string] }[] = definitions.actions.items.anyOf;

test.each<[string, object, object]>([
  ['the file', contentSchema, odd],
  ['an effect', definitions.effect, { effects: [odd] }],
  ['an ability', definitions.ability, { abilities: [odd] }],
  ['a projectile', definitions.projectile, { projectiles: [odd] }],
  ['an archetype', definitions.archetype, { archetypes: { a: odd } }],
  ['moves', definitions.moves, { moves: odd }],
  ['reactions', definitions.reactions, { reactions: odd }],
  ...sections.map((name): [string, object, object] => [name, properties[name], { [name]: odd }]),
  ...actions.map((action): [string, object, object] => [
    `the action ${action.required[0]}`,
    action,
    { effects: [{ name: 'a', onStart: [{ [action.required[0]]: 0, ...odd }] }] },
  ]),
])('the schema and the parser know the same fields of %s', (_, schema, content) => {
  expect(fieldsOf(schema)).toEqual(knownFields(content));
});

test.each([
  { version: 2 },
  { effects: [{ duration: 1 }] },
  { effects: [{ name: 'a', duration: -1 }] },
  { effects: [{ name: 'a', onStart: [{ damage: { times: 2 } }] }] },
  { effects: [{ name: 'a', onStart: [{ damage: 1, heal: 1 }] }] },
  { abilities: [{ name: 'a', target: 'foe' }] },
  { archetypes: { a: { stats: { power: 'high' } } } },
])('both refuse %j', (content) => {
  expect(isValid(content)).toBe(false);
  expect(() => parseContent(content)).toThrow(/^parseContent: /);
});
