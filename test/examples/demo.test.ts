import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromAseprite } from 'rx-combat/importers';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { map, objectLayer, sheet, slice, tag, tileLayer } from '../importers/builders';
import { hasSamples, MAPS, sample, samplePath, SHEETS } from '../importers/samples';

const folder = mkdtempSync(join(tmpdir(), 'rx-combat-demo-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, contents: object | string): string {
  writeFileSync(join(folder, name), typeof contents === 'string' ? contents : JSON.stringify(contents));
  return join(folder, name);
}

let runs = 0;

/** Runs the command in this process, which is far quicker than starting one for every clip of every sample. */
async function demo(...flags: string[]) {
  const spies = [vi.spyOn(console, 'log'), vi.spyOn(console, 'error')].map((spy) => spy.mockImplementation(() => {}));
  const { argv } = process;
  process.argv = ['node', 'main.ts', ...flags];
  try {
    await import(/* @vite-ignore */ `../../examples/demo/main.ts?run=${++runs}`);
    const [out, error] = spies.map((spy) => spy.mock.calls.join('\n'));
    return { out, error, status: process.exitCode ?? 0 };
  } finally {
    Object.assign(process, { argv, exitCode: undefined });
    for (const spy of spies) spy.mockRestore();
  }
}

const inOrder = (...phrases: string[]) => new RegExp(phrases.join('[^]*'));

const STORY = inOrder(
  'hero enters lava',
  'hero takes 5 fire.*triggerStay\\$ → burn',
  'hero heals 10.*triggerEnter\\$ → pickup',
  'guard spots hero',
  'guard starts to chase',
  'guard swings',
  'hero takes 12 physical.*hit\\$ → damage',
  'guard dies, killed by hero',
  'The hero wins',
);

describe('npm run demo', () => {
  const npmRunDemo = (...flags: string[]) =>
    spawnSync('npm', ['--prefix', process.cwd(), 'run', '--silent', 'demo', '--', ...flags], {
      cwd: folder,
      encoding: 'utf8',
    });

  it('tells the skirmish with its causes, in plain text when it is piped', () => {
    const { stdout, stderr, status } = npmRunDemo();
    expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
    expect(stdout).toMatch(STORY);
    expect(stdout).not.toContain('\x1b');
  });

  it('looks for a file where it was called, and fails in one line if that is no map', () => {
    save('notes.tmx', 'To do:\nwalls');
    expect(npmRunDemo('--map', 'notes.tmx')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^demo: .*"To do:" is out of place.*\n$/),
    });
  });

  it('ends quietly when its reader closes the pipe', () => {
    const { stdout, stderr } = spawnSync('npm run --silent demo | head -n 1', { shell: true, encoding: 'utf8' });
    expect({ stdout, stderr }).toEqual({ stdout: expect.stringMatching(/^The hero .*\n$/), stderr: '' });
  });

  it('lists its options', async () => {
    expect(await demo('--help')).toEqual({
      status: 0,
      error: '',
      out: expect.stringMatching(inOrder('--sheet', '--clip', '--frames', '--map')),
    });
  });

  const jab = save('jab.json', sheet(3, [tag('jab', 0, 2)]));
  const gappy = save('gappy.json', sheet(['hero 0.aseprite', 'hero 2.aseprite'], [tag('jab', 0, 2)]));

  it.each([
    [['--shet', jab], /Unknown option '--shet'. For the options/],
    [['--sheet'], /'--sheet <value>' argument missing/],
    [['--sheet', '--map'], /'--sheet' argument is ambiguous/],
    [[jab], /Unexpected argument/],
    [['--frames', '1'], /Add --sheet FILE/],
    [['--sheet', 'nowhere.json'], /nowhere.json does not exist/],
    [['--map', folder], /is not a file/],
    [['--map', jab], /not a Tiled map/],
    [['--sheet', save('map.json', map([]))], /not an Aseprite export/],
    [['--sheet', jab, '--clip', 'hook'], /--clip is "hook", but the sheet has "jab"/],
    [['--sheet', gappy, '--frames', '1'], /leaves out those frames of "jab"/],
    [
      ['--map', save('outer.json', map([tileLayer([[1]])], { tilesets: [{ firstgid: 1, source: 'lost.tsx' }] }))],
      /lost.tsx does not exist/,
    ],
    ...['3', '2-1', 'one', '', '0-99999999999'].map((frames) => [
      ['--sheet', jab, '--frames', frames],
      /"jab" has frames 0 to 2/,
    ]),
  ])('refuses %j in one line', async (flags, message) => {
    const { out, error, status } = await demo(...flags);
    expect({ out, status }).toEqual({ out: '', status: 1 });
    expect(error).toMatch(message);
    expect(error).toMatch(/^demo: .*$/);
  });

  it('lets no control character in a name reach the terminal', async () => {
    const name = 'hit\x1b[2J\x9b\x07\r\u202e';
    const sheetFile = save('loud.json', sheet(1, [tag(name, 0, 0)], [slice(name, { 0: [20, 4, 8, 8] })]));
    const mapFile = save('loud.tmj', map([objectLayer([{ type: name, width: 300, height: 50 }])]));
    const { out } = await demo('--sheet', sheetFile, '--map', mapFile);
    const { error } = await demo('--sheet', sheetFile, '--clip', 'other');
    expect(out).toMatch(inOrder('hero enters tiled:1 \\(hit\\\\u\\{1b\\}', "hero's hit\\\\u\\{1b\\}"));
    expect(error).toContain('hit\\u{1b}[2J');
    expect((out + error).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});

describe('--sheet', () => {
  it('makes the chosen frames live, timed by the sheet', async () => {
    const { out } = await demo(
      '--sheet',
      save('two.json', sheet(6, [tag('a', 0, 1), tag('b', 2, 5)])),
      '--clip',
      'b',
      '--frames',
      '0,2-3',
    );
    expect(out).toMatch(
      inOrder('"b" from two.json: 0.18 s', 'from 0 to 0.03 s', 'from 0.07 to 0.18 s', 'hero hits guard'),
    );
  });

  it.each([
    ['far ahead', [500, 0, 2, 2]],
    ['behind', [0, 6, 4, 4]],
    ['high above', [16, -300, 1, 1]],
  ])("lands a blow that is drawn %s, even with the name of the guard's clip", async (_, bounds) => {
    const { out } = await demo(
      '--sheet',
      save('odd.json', sheet(1, [tag('smash', 0, 0)], [slice('hitbox', { 0: bounds })])),
    );
    expect(out).toMatch(STORY);
  });

  describe.skipIf(!hasSamples).each(SHEETS)('%s', (path) => {
    it('plays the whole story with no other flag', async () => {
      expect((await demo('--sheet', samplePath(path))).out).toMatch(STORY);
    });

    it('lands hits with every clip', async () => {
      for (const { name } of fromAseprite(sample(path))) {
        const { out, error } = await demo('--sheet', samplePath(path), '--clip', name);
        expect(out, name + error).toMatch(inOrder(`hero swings: ${name}`, 'hero hits guard', 'guard takes 10', 'dies'));
      }
    });
  });

  it.skipIf(!hasSamples)('reports the times and the box that the sheet has', async () => {
    const { out } = await demo('--sheet', samplePath('aseprite/made-swordsman.json'));
    expect(out).toMatch(inOrder('"slash" .* 0.35 s', 'from 0.08 to 0.2 s: 14 × 12 px'));
  });
});

describe('--map', () => {
  const column = (row: number[]) => map([tileLayer(Array(12).fill(row))]);

  it.each([
    ['a shaft', column([1, 0, 0, 1]), '(32, 31)'],
    ['solid rock', column([1, 1, 1, 1]), '(-33, -12)'],
    ['nothing', map([]), '(-65, 0)'],
  ])('finds room for the fight in a map of %s', async (_, file, start) => {
    const { out } = await demo('--map', save('room.json', file));
    expect(out).toContain(`The hero starts at ${start}`);
    expect(out).toMatch(STORY);
  });

  it.skipIf(!hasSamples).each(Object.values(MAPS))('plays the whole story in %s', async (path) => {
    const { out, error } = await demo('--map', samplePath(path));
    expect(out, error).toMatch(STORY);
  });
});
