/** Checks the package as a user gets it: packed or from git, installed in an empty folder, following the docs. */
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { blocksOf, promisedBy } from '../test/support/markdown';

const root = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), 'rx-combat-'));

function run(command: string, cwd: string): string {
  console.log(`$ ${command}`);
  try {
    return execSync(command, { cwd, encoding: 'utf8', env: { ...process.env, NO_COLOR: '1' } }).trim();
  } catch (error) {
    console.error((error as { stdout?: string }).stdout);
    throw error;
  }
}

function emptyFolder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function runReadmeExample(name: string, source: string): string {
  const folder = emptyFolder(name);
  const { text } = blocksOf('README.md').find(({ language }) => language === 'ts')!;
  run(`npm init -y && npm install --no-audit --no-fund "${source}" rxjs`, folder);
  // The example has no type annotations, so plain Node runs it.
  writeFileSync(join(folder, 'fight.mjs'), text);
  assert.deepEqual(run('node fight.mjs', folder).split('\n'), promisedBy(text));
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
  run('node entries.cjs', folder);
}

/** The published chunks must let a bundler leave out what the example does not import. */
function checkBundle(folder: string): void {
  const bundle = (contents: string): string =>
    buildSync({ stdin: { contents, resolveDir: folder }, bundle: true, format: 'esm', write: false }).outputFiles[0]!
      .text;
  const example = readFileSync(join(folder, 'fight.mjs'), 'utf8');
  const optIn = /["`]combat\/|b\.patrol/;
  assert.doesNotMatch(bundle(example), optIn);
  for (const name of ['hitReactions', 'behavior']) assert.match(bundle(`export { ${name} } from 'rx-combat';`), optIn);
}

/** Writes each file, runs each command, and compares what the page says that it prints. */
function followTutorial(tarball: string): void {
  const folder = emptyFolder('tutorial');
  let printed = '';
  for (const { language, text, file } of blocksOf('docs/tutorial.md')) {
    if (file) writeFileSync(join(folder, file), text);
    else if (language === 'text') assert.equal(printed, text);
    else if (language === 'sh') {
      for (const line of text.split('\n')) printed = run(line.replace(' rx-combat ', ` "${tarball}" `), folder);
    }
  }
}

try {
  const tarball = join(
    scratch,
    run(`npm pack --loglevel=warn --pack-destination "${scratch}"`, root).split('\n').at(-1)!,
  );
  run(`npx publint run --strict "${tarball}"`, root);
  run(`npx attw --profile node16 "${tarball}"`, root);
  const installed = runReadmeExample('packed', tarball);
  checkEntryPoints(installed);
  checkBundle(installed);
  runReadmeExample('git', `git+file://${root}`);
  followTutorial(tarball);
  console.log('The package works.');
} finally {
  rmSync(scratch, { recursive: true });
}
