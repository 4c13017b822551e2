import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { fromAseprite, fromTiled, parseClips } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { parse } from '../../src/check';
import { clip } from '../../src/world/model/clip';
import { entityDefinition } from '../../src/world/features/entity';
import { map, objectLayer, points, props, shapedTile, sheet, slice, tag, tileLayer, tileset } from './builders';
import { hasSamples, MAPS, sample, SHEETS } from './samples';

const RUNS = Number(process.env.MUTATIONS ?? 150);

const SCRAPS = [
  '',
  '"',
  ',',
  '\n',
  '<',
  '/>',
  '{',
  ']',
  '-',
  '0',
  '9',
  'A',
  '.',
  'e99',
  '99999999',
  '&',
  '\0',
  'é',
  '__proto__',
];
const VALUES = [
  undefined,
  null,
  true,
  '',
  'text',
  '__proto__',
  -1,
  0,
  1,
  0.5,
  1e-300,
  7,
  2 ** 31,
  1e15,
  [],
  [null],
  {},
];

/** Replaces a stretch of text with a scrap, or a number with another. */
function editText(text, [place, kind, choice]) {
  const at = place % text.length;
  if (kind % 2) return text.slice(0, at) + SCRAPS[choice % SCRAPS.length] + text.slice(at + (kind % 7));
  return text.slice(0, at) + text.slice(at).replace(/-?\d[\d.]*/, String(VALUES[6 + (choice % 8)]));
}

/** Replaces one value anywhere in a tree. */
function editTree(root, [place, , choice]) {
  const slots = [];
  const visit = (holder) => {
    for (const key of Object.keys(holder).slice(0, 20)) {
      slots.push([holder, key]);
      if (holder[key] && typeof holder[key] === 'object') visit(holder[key]);
    }
  };
  visit(root);
  const [holder, key] = slots[place % slots.length];
  holder[key] = structuredClone(VALUES[choice % VALUES.length]);
  return root;
}

function survives(reader, text, options = {}) {
  const whole = fc.noBias(fc.nat());
  const parser = reader === fromTiled ? entityDefinition : clip;
  const outcomes = new Set();
  fc.assert(
    fc.property(
      fc.array(fc.tuple(whole, whole, whole), { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      (edits, asTree) => {
        const file =
          asTree && /^\s*\{/.test(text) ? edits.reduce(editTree, JSON.parse(text)) : edits.reduce(editText, text);
        let results;
        try {
          results = reader(file, options);
        } catch (error) {
          expect(error.message).toMatch(new RegExp(`^${reader.name}: `));
          expect(error.message).not.toMatch(/the argument|Cannot read|is not a function|not iterable/);
          return void outcomes.add('refused');
        }
        for (const result of results) parse('result', parser, JSON.parse(JSON.stringify(result)));
        outcomes.add('read');
      },
    ),
    { seed: 7, numRuns: RUNS, endOnFailure: true },
  );
  expect(outcomes.size).toBe(2);
}

describe('a damaged file gives valid definitions or an error of our own', () => {
  it.each(['json', 'csv'])('clips as %s', (format) => {
    survives(parseClips, readFileSync(new URL(`../fixtures/clips/version-1.${format}`, import.meta.url), 'utf8'));
  });

  it('a sheet of two sprites', () => {
    const names = ['bat #fly 0', 'bat #fly 1', 'orc #run 0'];
    const slices = [slice('bat hitbox', { 1: [0, 0, 4, 4] }), slice('orc hurtbox', { 0: [1, 1, 2, 2] })];
    survives(fromAseprite, JSON.stringify(sheet(names, [tag('fly', 0, 1), tag('run', 0, 0)], slices)));
  });

  it.each(['orthogonal', 'isometric', 'staggered', 'hexagonal'])('a map that is %s', (orientation) => {
    const figures = [
      { ellipse: true, width: 9, height: 4, rotation: 20 },
      { capsule: true, width: 3, height: 8 },
      { polygon: points([0, 0], [5, 1], [2, 7]) },
    ];
    const layers = [
      tileLayer([
        [1, 2],
        [2, 2],
      ]),
      objectLayer([...figures, { gid: 1, width: 8, height: 20, properties: props({ a: 1 }) }]),
    ];
    const tilesets = [tileset({ tiles: [shapedTile(0, figures)] })];
    survives(fromTiled, JSON.stringify(map(layers, { orientation, hexsidelength: 8, tilesets })));
  });

  it.skipIf(!hasSamples).each(SHEETS)('%s', (path) => survives(fromAseprite, sample(path)));

  it.skipIf(!hasSamples).each(Object.values(MAPS))('%s', (path) =>
    survives(fromTiled, sample(path), { path, read: sample }),
  );
});
