import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { combatKit, createWorld, useAbility } from 'rx-combat';
import { parseContent } from 'rx-combat/importers';
import { collect } from '../fight';

const text = readFileSync(new URL('../fixtures/content/version-1.json', import.meta.url), 'utf8');
const changed = (from: string, to: string) => () => combatKit(parseContent(text.replace(from, to)));

test('a file of version 1 is a whole combat system', () => {
  const content = parseContent(text);
  const { mage, human } = content.archetypes;
  const entities = [
    { ...mage, id: 'ann' },
    { ...human, id: 'bandit', position: [100, 0] as const },
  ];
  const world = createWorld({ dimensions: 2, strict: true, entities, ...combatKit(content) });
  const damage = collect(world.damage$);
  world.dispatch(useAbility('ann', 'cast', { target: 'bandit' }));
  world.step(180);
  expect(damage.map(({ source, amount }) => `${source} ${amount}`)).toEqual(['ann 20', ...Array(4).fill('ann 3')]);
  expect(world.snapshot.pool('ann', 'mana')).toEqual({ current: 80, max: 100 });
});

test.each<[string, string | Uint8Array | object]>([
  ['with a byte-order mark and Windows line endings', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['as Windows-1252', Buffer.from(text, 'latin1')],
  ['already parsed', JSON.parse(text)],
  ['without a version', text.replace('"version": 1,', '')],
])('it reads the same %s', (_, file) => {
  expect(parseContent(file)).toEqual(parseContent(text));
});

describe('archetypes', () => {
  const archetypesOf = (archetypes: object) => parseContent({ archetypes }).archetypes;

  test('one extends a later one: objects merge, lists are replaced, and the parent is left alone', () => {
    const { knight, squire } = archetypesOf({
      knight: { extends: 'squire', stats: { power: 10 }, tags: ['noble'] },
      squire: { stats: { power: 1, armour: 5 }, tags: ['young'] },
    });
    expect(knight).toEqual({ stats: { power: 10, armour: 5 }, tags: ['noble'] });
    expect(squire).toEqual({ stats: { power: 1, armour: 5 }, tags: ['young'] });
  });

  test('of several parents the later wins, a shape of another type replaces, and null removes', () => {
    const { crate } = archetypesOf({
      ball: { shape: { type: 'sphere', radius: 1 }, health: 1, speed: 3 },
      tough: { health: 9 },
      crate: { extends: ['ball', 'tough'], shape: { type: 'box', size: [1, 1] }, speed: null },
    });
    expect(crate).toEqual({ shape: { type: 'box', size: [1, 1] }, health: 9 });
  });

  test('two that extend each other are refused by name', () => {
    expect(() => archetypesOf({ hen: { extends: 'egg' }, egg: { extends: 'hen' } })).toThrow(
      'archetypes.egg.extends goes round in a circle: "hen" extends "egg" extends "hen".',
    );
  });

  test('names such as constructor and __proto__ are names like any other', () => {
    const { archetypes } = parseContent(
      '{ "archetypes": { "__proto__": { "stats": { "__proto__": 2 } }, "constructor": { "extends": "__proto__" } } }',
    );
    const world = createWorld({ dimensions: 2, entities: [{ ...Object.values(archetypes)[1], id: 'a' }] });
    expect(['__proto__', 'toString'].map((stat) => world.snapshot.stat('a', stat))).toEqual([2, 0]);
    expect(() => archetypesOf({ a: { extends: 'toString' } })).toThrow('must be the name of an archetype');
  });

  test('a line of descent that is too long, or that multiplies a large parent, is refused', () => {
    const line = Array.from({ length: 5000 }, (_, i) => [`a${i}`, i < 4999 ? { extends: `a${i + 1}` } : {}]);
    expect(() => archetypesOf(Object.fromEntries(line))).toThrow('more than 64 generations');
    const heirs = line.map(([name]) => [name, { extends: 'large' }]);
    const large = { data: 'x'.repeat(1_000_000) };
    expect(() => archetypesOf({ large, ...Object.fromEntries(heirs) })).toThrow('passes the limit');
  });
});

test.each([
  [
    '"apply": "burn"',
    '"apply": "brun"',
    /projectiles\.fireball\.onHit\[0\]\.apply is "brun" .* Did you mean "burn"\?$/,
  ],
  ['"launch": "fireball"', '"launch": "Fireball"', /abilities\.cast\.onFinish\[0\]\.launch .* Did you mean "fireball"/],
  ['"clip": "wave"', '"clip": "wav"', /abilities\.cast\.clip is "wav" .* Did you mean "wave"/],
  ['"duration": 2', '"duraton": 2', /^parseContent: effects\.burn\.duraton .* Did you mean "duration"/],
  ['"duration": 0.5', '"duration": 0.5, "hitboxs": []', /clips\.wave\.hitboxs .* Did you mean "hitboxes"/],
  ['{ "damage": 3 }', '{ "damge": 3 }', /effects\.burn\.onPeriod\[0\] does nothing.* Did you mean "damage"/],
  ['"target": "enemy"', '"target": "enemey"', /abilities\.cast\.target .* Did you mean "enemy"/],
  ['"abilities"', '"abilites"', /Did you mean "abilities"/],
  ['"extends": "human"', '"extends": "humna"', /archetypes\.mage\.extends is "humna" .* Did you mean "human"/],
  ['"extends": "human"', '"extend": "human"', /archetypes\.mage\.extend .* Did you mean "extends"/],
  ['"health": 100', '"health": "100"', /archetypes\.human\.health is "100" but must be a number above 0/],
  ['"power", "times": 2', '"powr", "times": 2', /projectiles\.fireball\.damage\.stat names "powr".* "power"\?/],
  ['"mana": 20', '"mnaa": 20', /abilities\.cast\.cost names "mnaa".* Did you mean "mana"/],
  ['"onHit"', '"onEnd"', /projectiles\.fireball\.onEnd\[0\] has no target/],
  ['"élan"', '"burn"', /effects\[1\]\.name is "burn", as another's is/],
  ['"mage":', '"human":', /archetypes\.human is there twice/],
  ['"version": 1', '"version": 2, "spells": []', /version is 2 but must be 1. The file comes from a newer rx-combat/],
  ['"speed": 300,', '"speed": 300, // fast', /not valid JSON at line 13: "\/\/ fast" is out of place/],
  ['"version": 1', '"reactions": { "hitstunn": 1 }', /^parseContent: reactions\.hitstunn .* Did you mean "hitstun"/],
])('with %s written as %s, the error says where and what was meant', (from, to, message) => {
  expect(changed(from, to)).toThrow(message);
});

test.each([['[]'], ['null'], ['3'], ['']])('a file that holds only %j is refused', (file) => {
  expect(() => parseContent(file)).toThrow(/^parseContent: the file /);
});

test('content may be spread over files, since the kit checks what they mention', () => {
  const { effects, ...rest } = JSON.parse(text);
  const [first, second] = [parseContent({ effects }), parseContent(rest)];
  expect(() => combatKit(second)).toThrow('is "burn" but must be the name of one of the effects. There are none.');
  expect(Object.keys(combatKit({ ...first, ...second }).rules)).toContain('effects');
});
