/**
 * Follows the guides as a reader would: writes each file, runs each command, and compares what the page says it prints.
 * A comment before a command that does not end says what to do with it:
 *
 *     <!-- leave running until "Ready." -->
 *     <!-- play: hold KeyD and tap KeyJ until "hero hits orc" -->
 */
import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromiumPath, launchChromium } from '../test/support/chromium';
import { blocksOf, GUIDES, SETUP } from '../test/support/markdown';
import { PATIENCE, run, start, type Running } from './shell';

/** Presses keys in the page until it logs a line, and fails if it logs an error or a warning of the library's first. */
async function play(url: string, [hold, tap, expected]: string[]): Promise<void> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const logged: string[] = [];
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(String(error)));
    page.on('console', (message) => (message.text().startsWith('rx-combat:') ? faults : logged).push(message.text()));
    await page.goto(url, { timeout: PATIENCE });
    const deadline = Date.now() + PATIENCE;
    while (!logged.includes(expected!) && faults.length === 0) {
      assert.ok(Date.now() < deadline, `The page never logged "${expected}", only:\n${logged.join('\n')}`);
      await page.keyboard.down(hold!);
      await page.keyboard.press(tap!);
      await page.evaluate('new Promise(requestAnimationFrame)');
    }
    assert.deepEqual(faults, []);
    console.log(`Played until "${expected}".`);
  } finally {
    await browser.close();
  }
}

async function follow(page: string, tarball: string, folder: string): Promise<void> {
  console.log(`\n${page}`);
  const servers: Running[] = [];
  let printed = '';
  let isPlayable = false;
  try {
    for (const { language, text, note = '', file } of blocksOf(page)) {
      const keys = /^play: hold (\w+) and tap (\w+) until "(.+)"$/.exec(note)?.slice(1);
      const ready = /^leave running until "(.+)"$/.exec(note)?.[1];
      isPlayable ||= !!keys;
      if (file) writeFileSync(join(folder, file), text);
      else if (language === 'text') assert.equal(printed, text);
      else if (language !== 'sh') assert.fail(`${page} has a block that is no file, command or output:\n${text}`);
      else if (ready) servers.push(await start(text, folder, new RegExp(ready)));
      else if (keys && chromiumPath) {
        servers.push(await start(text, folder, /http:\/\/localhost:\d+\//));
        await play(servers.at(-1)!.ready, keys);
      } else if (keys) {
        console.warn('Chromium is not on the PATH, so this page is only built, and NOT played.');
        run(`${text} build`, folder);
      } else {
        for (const line of text.split('\n')) ({ printed } = run(line.replace(' rx-combat ', ` "${tarball}" `), folder));
      }
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
  assert.ok(isPlayable || page === SETUP, `${page} does not end in something to play.`);
}

/** The guides share one install, and each starts with none of the files of the one before. */
export async function followGuides(tarball: string, folder: string): Promise<void> {
  await follow(SETUP, tarball, folder);
  const prepared = readdirSync(folder);
  for (const page of GUIDES) {
    await follow(page, tarball, folder);
    for (const name of readdirSync(folder)) {
      if (!prepared.includes(name)) rmSync(join(folder, name), { recursive: true });
    }
  }
}
