import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { findProgram } from '../support/programs';

const folder = mkdtempSync(join(tmpdir(), 'rx-combat-paths-'));
const script = join(folder, 'journeys.js');
const runIn = async (program: string) => (await promisify(execFile)(program, [script], { timeout: 280_000 })).stdout;
let inNode: string;

beforeAll(async () => {
  const entryPoints = [join(import.meta.dirname, 'journeys.ts')];
  const built = await build({ entryPoints, bundle: true, globalName: 'game', target: 'es2022', write: false });
  const run = 'JSON.stringify([game.journeys(2), game.journeys(3)])';
  writeFileSync(script, `${built.outputFiles[0]!.text}\n(globalThis.print ?? console.log)(${run});`);
  inNode = await runIn(process.execPath);
}, 300_000);

afterAll(() => rmSync(folder, { recursive: true }));

describe('paths among turned solids, and a chase along them, in 2D and 3D,', { timeout: 300_000 }, () => {
  test('turn many corners', () => {
    for (const { paths } of JSON.parse(inNode))
      expect(paths.filter((path) => path?.length > 2).length).toBeGreaterThan(20);
  });

  for (const [engine, name] of Object.entries({ SpiderMonkey: 'js102', JavaScriptCore: 'jsc' })) {
    const program = findProgram(name);
    test.skipIf(!program)(`have the same bits in ${engine} as in V8`, async () => {
      expect(await runIn(program!)).toBe(inNode);
    });
  }
});
