import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium } from '../../support/chromium';
import { findProgram } from '../../support/programs';
import type { fight } from './battle';

const folder = mkdtempSync(join(tmpdir(), 'rx-combat-engines-'));
const script = join(folder, 'battle.js');
const RUN = 'JSON.stringify([battle.fight(2, 10000), battle.fight(3, 10000)])';
let bundle: string;
let inNode: ReturnType<typeof fight>[];

async function runIn(program: string): Promise<typeof inNode> {
  return JSON.parse((await promisify(execFile)(program, [script], { timeout: 280_000 })).stdout);
}

beforeAll(async () => {
  const entryPoints = [join(import.meta.dirname, 'battle.ts')];
  const built = await build({ entryPoints, bundle: true, globalName: 'battle', target: 'es2022', write: false });
  bundle = built.outputFiles[0]!.text;
  writeFileSync(script, `${bundle}\n(globalThis.print ?? console.log)(${RUN});`);
  inNode = await runIn(process.execPath);
});

afterAll(() => rmSync(folder, { recursive: true }));

describe('a battle of 10,000 ticks, in 2D and in 3D,', { timeout: 300_000 }, () => {
  test('is a real fight to the end', () => {
    for (const { hashes, counts } of inNode) {
      expect(new Set(hashes).size).toBe(10);
      expect(Math.min(...Object.values(counts))).toBeGreaterThan(50);
    }
  });

  test.skipIf(!chromiumPath)('has the same hashes and the same save in Chromium as in Node', async () => {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: bundle });
      expect(JSON.parse(await page.evaluate<string>(RUN))).toEqual(inNode);
    } finally {
      await browser.close();
    }
  });

  for (const [engine, name] of Object.entries({ SpiderMonkey: 'js102', JavaScriptCore: 'jsc' })) {
    const program = findProgram(name);
    test.skipIf(!program)(`has the same hashes and the same save in ${engine} as in Node`, async () => {
      expect(await runIn(program!)).toEqual(inNode);
    });
  }
});
