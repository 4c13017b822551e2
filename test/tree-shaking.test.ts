/**
 * Games are bundled against the library as one file, as it is published. There a bundler cannot drop whole modules on
 * the word of `sideEffects: false`, and must see for itself that each statement is unused.
 */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type BuildOptions } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';

const source = fileURLToPath(new URL('../src', import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'rx-combat-'));
const common = { bundle: true, format: 'esm', target: 'es2022', packages: 'external', write: false } as const;

async function bundle(options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({ ...options, ...common });
  return outputFiles[0]!.text;
}

/** A game that imports these names from one of the library files, without comments. */
function game(library: string, ...names: string[]): Promise<string> {
  const contents = `import { ${names} } from './${library}.js'; console.log(${names});`;
  return bundle({ stdin: { contents, resolveDir: folder }, minifyWhitespace: true });
}

/** Without what depends on the rest of the library: its imports of RxJS, and the numbers that keep names apart. */
function normalised(code: string): string {
  return code
    .replace(/import[^;(]*"[^"]+";/g, '')
    .replace(/([a-z_$])\d+\b/gi, '$1')
    .replace(/\b(\w+):\1\b/g, '$1');
}

beforeAll(async () => {
  writeFileSync(join(folder, 'whole.js'), await bundle({ entryPoints: [join(source, 'index.ts')] }));
  const core = await bundle({
    entryPoints: [join(source, 'index.ts')],
    plugins: [
      {
        name: 'without combat and ai',
        setup: (builder) => builder.onLoad({ filter: /src.(combat|ai).index\.ts$/ }, () => ({ contents: 'export {}' })),
      },
    ],
  });
  writeFileSync(join(folder, 'core.js'), core);
});

afterAll(() => rmSync(folder, { recursive: true }));

const PLAIN = ['createWorld', 'cmd', 'defineClip', 'sphere', 'throttleTicks'];

test('a game that imports no combat rule and no behaviour is the size it would be if they did not exist', async () => {
  const [whole, core] = await Promise.all([game('whole', ...PLAIN), game('core', ...PLAIN)]);
  expect(core).toContain('createWorld');
  expect(whole).not.toMatch(/["`]combat\/|hitstun|defineEffect/);
  expect(normalised(whole).length).toBe(normalised(core).length);
});

test('a game that defines no mesh carries none of the code for triangles', async () => {
  const [plain, level] = await Promise.all([game('whole', ...PLAIN, 'mesh'), game('whole', ...PLAIN, 'defineMesh')]);
  for (const name of ['createTriangle', 'BodyTriangles', 'passEdges', 'SLIVER', 'MAX_TRIANGLES']) {
    expect([name, plain.includes(name), level.includes(name)]).toEqual([name, false, true]);
  }
});

test('a game carries the rule or the behaviours that it does import, and not their neighbours', async () => {
  const [plain, brawler, raid] = await Promise.all([
    game('whole', ...PLAIN),
    game('whole', ...PLAIN, 'hitReactions'),
    game('whole', ...PLAIN, 'behavior'),
  ]);
  expect(brawler).toContain('combat/reeling');
  expect(brawler).not.toMatch(/combat\/(effects|flights|casts)|patrol/);
  expect(raid).toContain('patrol');
  expect(plain).not.toContain('patrol');
});

test('a game that lists its own rules does not carry the kit, or reload', async () => {
  const [own, kit] = await Promise.all([
    game('whole', ...PLAIN, 'effects', 'abilities', 'guard'),
    game('whole', ...PLAIN, 'combatKit', 'reload'),
  ]);
  for (const part of ['Did you mean', 'heldByStun', 'combat/poiseBreak', 'combat/reeling', 'made by createWorld']) {
    expect([part, own.includes(part), kit.includes(part)]).toEqual([part, false, true]);
  }
});
