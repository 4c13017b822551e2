/**
 * Every `ts` block of the README and the docs is type-checked and run, and prints what its `// →` comments say.
 * `<!-- continued -->` joins a block to the one before, and `<!-- compile only -->` is for one that needs a browser.
 * One that is `<!-- in a page -->` runs with a simulated document.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { formatWithOptions } from 'node:util';
import { Window } from 'happy-dom';
import ts from 'typescript';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { entityFields } from '../src/world/features/entity';
import { ROUTES } from '../src/world/snapshot/events';
import { anchorsOf, blocksOf, GUIDES, promisedBy, SETUP } from './support/markdown';

const pages = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const folder = resolve('.docs-code');

const programs = pages.flatMap((page) => {
  const found: { name: string; code: string; runs: boolean; hasPage: boolean }[] = [];
  for (const { language, text, note, file } of [...(GUIDES.includes(page) ? blocksOf(SETUP) : []), ...blocksOf(page)]) {
    if (language !== 'ts') continue;
    const earlier = note?.includes('continued') ? found.at(-1) : undefined;
    const code = earlier ? `${earlier.code}\n${text}` : text;
    const runs = !note?.includes('compile only') && earlier?.runs !== false;
    found.push({
      name: `${basename(page, '.md')}/${file ?? `block-${found.length + 1}.ts`}`,
      code,
      runs,
      hasPage: note === 'in a page',
    });
  }
  return found;
});

beforeAll(() => {
  for (const { name, code } of programs) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `${code}\nexport {};\n`);
  }
});
afterAll(() => rmSync(folder, { recursive: true }));

test('the code in the docs compiles', () => {
  const { options } = ts.getParsedCommandLineOfConfigFile(
    'tsconfig.examples.json',
    {},
    { ...ts.sys, onUnRecoverableConfigFileDiagnostic: expect.unreachable },
  )!;
  const paths = programs.map(({ name }) => join(folder, name));
  const program = ts.createProgram(paths, options);
  const problems = paths.flatMap((path) => ts.getPreEmitDiagnostics(program, program.getSourceFile(path)));
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => folder, getNewLine: () => '\n' };
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});

test.each(programs.filter(({ runs }) => runs))('$name runs', async ({ name, code, hasPage }) => {
  if (hasPage) {
    const window = new Window();
    vi.stubGlobal('window', window).stubGlobal('document', window.document).stubGlobal('navigator', window.navigator);
    // React finishes its work in a later task.
    onTestFinished(async () => void (await setTimeout(100), vi.unstubAllGlobals()));
  }
  const printed: string[] = [];
  const log = vi.spyOn(console, 'log').mockImplementation((...values) => {
    printed.push(...formatWithOptions({ breakLength: Infinity, depth: 4 }, ...values).split('\n'));
  });
  // A test cannot be declared inside another, so those in the docs run on the spot.
  const runnable = join(folder, `${name}.run.ts`);
  const declaring = /^import \{([^}]*)\btest\b,?([^}]*)\} from 'vitest';/m;
  writeFileSync(runnable, code.replace(declaring, "import {$1$2} from 'vitest'; const test = (_, run) => run();"));
  await import(runnable).finally(() => log.mockRestore());
  const promised = promisedBy(code);
  if (promised.length > 0) expect(printed.map((line) => line.trim())).toEqual(promised);
});

test.each(pages)('the links of %s lead to a file, and to a heading if they name one', (page) => {
  const links = [...readFileSync(page, 'utf8').matchAll(/(?:\]\(|<img src=")(?!https?:)([^)"]+)/g)].map(
    ([, link]) => link!,
  );
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  expect(pages.slice(1).filter((page) => !readFileSync('README.md', 'utf8').includes(`(${page})`))).toEqual([]);
});

const queries = Object.getOwnPropertyNames(Object.getPrototypeOf(createWorld({ dimensions: 2 }).snapshot));
const warnings = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .flatMap((path) => [...readFileSync(join('src', path), 'utf8').matchAll(/\bwarn\(\s*'(\w+)',/g)])
  .map(([, code]) => code!);

test.each([
  ['stream', 'streams', Object.keys(ROUTES).map((kind) => `${kind}$`)],
  ['command', 'entities', Object.keys(cmd)],
  ['field of an entity', 'entities', Object.keys(entityFields)],
  ['query of a snapshot', 'entities', queries.filter((name) => name !== 'constructor')],
  ['warning', 'testing', warnings],
])('every %s is in %s.md', (_, page, names) => {
  const text = readFileSync(`docs/${page}.md`, 'utf8');
  expect(names.length).toBeGreaterThan(10);
  expect(names.filter((name) => !text.includes(`\`${name}\``) && !text.includes(`\`${name}(`))).toEqual([]);
});
