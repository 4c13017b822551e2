import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findProgram } from './programs';

/**
 * Declares tests that a program prints the same in SpiderMonkey and JavaScriptCore as in Node.
 *
 * @param source - A module that calls `report` once, with a value that is JSON. Its imports start from `resolveDir`.
 * @param check - Given that value, to show that it is worth comparing.
 */
export function sameOnEveryEngine(what: string, source: string, resolveDir: string, check: (value) => void): void {
  const folder = mkdtempSync(join(tmpdir(), 'rx-combat-engines-'));
  const file = join(folder, 'program.js');
  const runIn = async (engine: string) => (await promisify(execFile)(engine, [file], { timeout: 280_000 })).stdout;
  let inNode: string;

  beforeAll(async () => {
    const contents = `const report = (value) => (globalThis.print ?? console.log)(JSON.stringify(value));\n${source}`;
    const stdin = { contents, resolveDir };
    const { outputFiles } = await build({ stdin, bundle: true, external: ['node:*'], target: 'es2022', write: false });
    writeFileSync(file, outputFiles[0].text);
    inNode = await runIn(process.execPath);
  }, 300_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  for (const [engine, name] of Object.entries({ SpiderMonkey: 'js102', JavaScriptCore: 'jsc' })) {
    const path = findProgram(name);
    test.skipIf(!path)(`${what} in ${engine} as in Node`, { timeout: 300_000 }, async () => {
      check(JSON.parse(inNode));
      expect(await runIn(path)).toBe(inNode);
    });
  }
}
