/** Films a scene of the playground for the README, tick by tick. It needs Chromium and ImageMagick on the PATH. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveSite } from '../test/examples/playground/site';
import { launchChromium } from '../test/support/chromium';

const FILM = 'docs/images/playground.gif';
const [SCENE, FIRST_TICK, LAST_TICK] = ['fighter', 15, 171];
/** Three ticks are five hundredths of a second, which a GIF can show exactly. */
const [TICKS_A_FRAME, DELAY] = [3, '5'];

/** The ruler and the first few streams of the inspector's diagram, in pixels. */
const DIAGRAM_HEIGHT = 140;

const folder = mkdtempSync(join(tmpdir(), 'rx-combat-film-'));
const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
try {
  const page = await browser.newPage({ viewport: { width: 1000, height: 740 } });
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

  const fight = (await page.getByRole('img', { name: 'The fight' }).boundingBox())!;
  const diagram = { ...(await page.locator('.inspector canvas').boundingBox())!, height: DIAGRAM_HEIGHT };
  const frames: string[][] = [];
  for (let tick = FIRST_TICK; tick < LAST_TICK; tick += TICKS_A_FRAME) {
    const path = join(folder, `${tick}.png`);
    await page.screenshot({ path });
    const parts = [fight, diagram].map(({ x, y, width, height }) => `${path}[${width}x${height}+${x}+${y}]`);
    frames.push(['(', ...parts, '+repage', '-append', ')']);
    await step(TICKS_A_FRAME);
  }
  const layout = ['-delay', DELAY, '-background', '#0f1117', '-gravity', 'center'];
  // With one palette and no dithering, what stands still is stored once.
  const packing = ['+dither', '+map', '-fuzz', '1%', '-layers', 'OptimizeFrame', '-layers', 'OptimizeTransparency'];
  execFileSync('convert', [...layout, ...frames.flat(), ...packing, FILM]);
  console.log(`${FILM}: ${frames.length} frames, ${Math.round(statSync(FILM).size / 1000)} KB`);
} finally {
  await Promise.all([browser.close(), site.close()]);
  rmSync(folder, { recursive: true });
}
