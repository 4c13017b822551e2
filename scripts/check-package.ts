/** Checks the package as a user gets it: packed or from git, installed in an empty folder, following the docs. */
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { blocksOf, promisedBy } from '../test/support/markdown';
import { followGuides } from './guides';
import { run } from './shell';

const root = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), 'rx-combat-'));

function emptyFolder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function runReadmeExample(name: string, source: string): string {
  const folder = emptyFolder(name);
  const { text } = blocksOf('README.md').find(({ language }) => language === 'ts')!;
  const { warnings } = run(`npm init -y && npm install --no-audit --no-fund --loglevel=warn "${source}" rxjs`, folder);
  assert.doesNotMatch(warnings, /install.scripts|allow-?scripts/i, `npm warned about install scripts:\n${warnings}`);
  // The example has no type annotations, so plain Node runs it.
  writeFileSync(join(folder, 'fight.mjs'), text);
  assert.deepEqual(run('node fight.mjs', folder).printed.split('\n'), promisedBy(text));
  return folder;
}

/** Both builds of every entry point load, export the same names and share one core. */
function checkEntryPoints(folder: string): void {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8')) as { exports: object };
  const names = Object.keys(exports).flatMap((path) => (path.endsWith('.json') ? [] : `rx-combat${path.slice(1)}`));
  writeFileSync(
    join(folder, 'entries.cjs'),
    `const assert = require('node:assert/strict');
     const replayed = ({ createWorld }, { record, replay }) =>
       replay(createWorld({ dimensions: 2 }), record(createWorld({ dimensions: 2 })).save());
     (async () => {
       for (const name of ${JSON.stringify(names)}) {
         assert.deepEqual(Object.keys(require(name)).sort(), Object.keys(await import(name)).sort());
       }
       replayed(require('rx-combat'), require('rx-combat/netcode'));
       replayed(await import('rx-combat'), await import('rx-combat/netcode'));
     })();`,
  );
  // It is an optional peer, which only rx-combat/gltf needs.
  run('npm install --no-audit --no-fund @gltf-transform/core', folder);
  run('node entries.cjs', folder);
}

/** The published chunks must let a bundler leave out what a game does not import. */
function checkBundle(folder: string): void {
  const bundle = (contents: string): string =>
    buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, format: 'esm', write: false }).outputFiles[0]!
      .text;
  const example = readFileSync(join(folder, 'fight.mjs'), 'utf8');
  const [combat, behaviors] = [/["`]combat\//, /b\.patrol/];
  assert.match(bundle(example), combat);
  assert.doesNotMatch(bundle(example), behaviors);
  assert.match(bundle(`export { behavior } from 'rx-combat';`), behaviors);
  assert.doesNotMatch(bundle(`export { cmd, createWorld, defineClip, sphere } from 'rx-combat';`), combat);
}

try {
  const tarball = join(
    scratch,
    run(`npm pack --loglevel=warn --pack-destination "${scratch}"`, root).printed.split('\n').at(-1)!,
  );
  run(`npx publint run --strict "${tarball}"`, root);
  run(`npx attw --profile node16 "${tarball}"`, root);
  const installed = runReadmeExample('packed', tarball);
  checkEntryPoints(installed);
  checkBundle(installed);
  runReadmeExample('git', `git+file://${root}`);
  await followGuides(tarball, emptyFolder('guides'));
  console.log('The package works.');
} finally {
  rmSync(scratch, { recursive: true });
}
