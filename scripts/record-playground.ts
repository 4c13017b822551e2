/** Films a scene of the playground for the README, tick by tick. It needs Chromium and ImageMagick on the PATH. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveSite } from '../test/examples/playground/site';
import { launchChromium } from '../test/support/chromium';

const FILM = 'docs/images/playground.gif';
const [SCENE, FIRST_TICK, LAST_TICK] = ['fighter', 0, 360];
/** Three ticks are five hundredths of a second, which a GIF can show exactly. */
const [TICKS_A_FRAME, DELAY] = [3, '5'];

const folder = mkdtempSync(join(tmpdir(), 'rx-combat-film-'));
const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 640 } });
  page.setDefaultTimeout(120_000);
  const stage = page.getByRole('region', { name: 'Stage' });
  const step = (ticks: number) =>
    page.getByLabel('Next tick', { exact: true }).evaluate(async (button: HTMLElement, count) => {
      for (let i = 0; i < count; i++) button.click();
      await new Promise(requestAnimationFrame);
    }, ticks);

  await page.goto(`${site.url}#${SCENE}`);
  await stage.getByRole('button', { name: 'Pause', exact: true }).click();
  await page.getByRole('button', { name: 'Restart', exact: true }).click();
  await page.keyboard.press('F3');
  await page.mouse.move(0, 0);
  await step(FIRST_TICK);

  const frames: string[] = [];
  for (let tick = FIRST_TICK; tick < LAST_TICK; tick += TICKS_A_FRAME) {
    frames.push(join(folder, `${tick}.png`));
    await page.screenshot({ path: frames.at(-1)! });
    await step(TICKS_A_FRAME);
  }
  // With one palette and no dithering, what stands still is stored once.
  const palette = ['+dither', '-colors', '64', '+map'];
  execFileSync('convert', ['-delay', DELAY, ...frames, ...palette, '-layers', 'Optimize', FILM]);
  console.log(`${FILM}: ${frames.length} frames, ${Math.round(statSync(FILM).size / 1000)} KB`);
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(folder, { recursive: true });
}
