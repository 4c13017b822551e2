import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { chromiumPath, launchChromium } from '../support/chromium';
import { MARKUP } from './cast';
import { serve } from './serve';

describe.skipIf(!chromiumPath)('in Chromium', () => {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serve>>;
  beforeAll(async () => void ([browser, server] = await Promise.all([launchChromium(), serve()])));
  afterAll(async () => {
    server?.close();
    await browser?.close();
  });

  const poll = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 20_000 });

  /** The skirmish, in which the orc dies on tick 51. Any error on the page fails the test. */
  async function open(
    game: { ticks?: number; runs?: boolean; scene?: 'nearMiss' },
    options?: BrowserContextOptions,
  ): Promise<Page> {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const page = await browser.newPage({ viewport: { width: 1280, height: 760 }, permissions, ...options });
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(server.url);
    await page.evaluate((settings) => {
      const { inspector, overlay } = window.start(settings.scene ?? 'skirmish', settings);
      for (const view of [inspector, overlay]) view.draw();
    }, game);
    return page;
  }

  const shownTick = (page: Page) => page.evaluate(() => window.game.inspector.snapshot.tick);
  const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

  /** How many pixels of the overlay are the red of a hitbox's outline. */
  const hitboxPixels = (page: Page) =>
    page.evaluate(() => {
      const { canvas, draw } = window.game.overlay;
      draw();
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((red, i) => i % 4 === 0 && red > 250 && Math.abs(data[i + 1]! - 84) < 4 && data[i + 3]! > 200)
        .length;
    });

  /** The middle of the first marble in the colour of `hit$`, found by looking. */
  const firstHitMarble = (page: Page) =>
    page.locator('.diagram canvas').evaluate((canvas: HTMLCanvasElement) => {
      const { data, width } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      let last = 0;
      for (let i = 0; i < data.length; i += 4) {
        const isPink = data[i] === 0xff && data[i + 1] === 0x8f && data[i + 2] === 0x9c;
        if (isPink && (i / 4) % width > 20 * devicePixelRatio) last = i / 4;
      }
      return { x: (last % width) / devicePixelRatio, y: last / width / devicePixelRatio - 3 };
    });

  test('a scene plays, pauses, steps, scrubs back to a swing and goes on', async () => {
    const page = await open({ runs: true });
    await poll(() => shownTick(page)).toBeGreaterThan(60);
    await button(page, 'Pause').click();
    const stoppedAt = await shownTick(page);
    await button(page, 'Step forward').click();
    await page.getByRole('slider', { name: 'Tick' }).fill('20');
    expect(await hitboxPixels(page)).toBe(0);
    await page.getByRole('slider', { name: 'Tick' }).press('ArrowRight');
    expect([await shownTick(page), await page.evaluate(() => window.game.world.tick)]).toEqual([21, stoppedAt + 1]);
    expect(await hitboxPixels(page)).toBeGreaterThan(100);
    await button(page, 'Resume').click();
    await poll(() => shownTick(page)).toBeGreaterThan(stoppedAt + 5);
  });

  test('choosing two entities shows why one missed the other, and the overlay draws the near miss', async () => {
    const page = await open({ scene: 'nearMiss', ticks: 30 });
    expect(await hitboxPixels(page)).toBe(0);
    await page.getByLabel('Filter by entity').selectOption('hero');
    await page.getByLabel('Ask why not').selectOption('orc');
    await poll(() => page.getByRole('region', { name: 'Details' }).innerText()).toMatch(/blade passed 6 short of orc/);
    expect(await hitboxPixels(page)).toBeGreaterThan(20);
    await button(page, 'Close').click();
    expect(await hitboxPixels(page)).toBe(0);
  });

  test("the overlay lies exactly on the game's canvas, sharp, through a resize and F3", async () => {
    const page = await open({ ticks: 21 }, { deviceScaleFactor: 2 });
    const [game, overlay] = [page.locator('main canvas').first(), page.locator('.rx-combat-overlay')];
    await game.evaluate(
      (canvas) => (canvas.style.cssText = 'position: fixed; left: 31px; top: 17px; width: 50%; height: 200px'),
    );
    await page.setViewportSize({ width: 900, height: 700 });
    await poll(() => overlay.boundingBox()).toEqual({ x: 31, y: 17, width: 450, height: 200 });
    expect(await overlay.evaluate((it: HTMLCanvasElement) => [it.width, getComputedStyle(it).backgroundColor])).toEqual(
      [900, 'rgba(0, 0, 0, 0)'],
    );
    await game.click();
    await page.keyboard.press('F3');
    expect(await overlay.isVisible()).toBe(false);
    await page.keyboard.press('F3');
    expect(await overlay.isVisible()).toBe(true);
  });

  test.each([
    ['a mouse on a laptop', {}],
    [
      'a finger on a phone',
      { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 3 },
    ],
  ])('%s opens a marble, and every control is on the screen', async (_, device: BrowserContextOptions) => {
    const page = await open({ ticks: 25 }, device);
    await page.locator('.diagram canvas')[device.hasTouch ? 'tap' : 'click']({ position: await firstHitMarble(page) });
    await poll(() => page.getByRole('region', { name: 'Details' }).innerText()).toMatch(
      /hit\$\s+tick 21.*hero hit orc for 10.*rule behaviors\.guard/s,
    );
    await page.getByLabel('Filter by entity').selectOption('hero');
    await page.getByLabel('Ask why not').waitFor();
    for (const control of await page.locator('.toolbar :is(button, select, input), header button').all()) {
      const { x, width, height } = (await control.boundingBox())!;
      expect([x >= 0, x + width <= page.viewportSize()!.width, Math.min(width, height) >= 28]).toEqual([
        true,
        true,
        true,
      ]);
    }
  });

  test('the keyboard alone reaches a marble', async () => {
    const page = await open({ ticks: 60 });
    await button(page, 'Copy as test').focus();
    for (const key of ['Tab', ...Array<string>(7).fill('ArrowDown'), '[']) await page.keyboard.press(key);
    await poll(() => page.locator('.summary').innerText()).toBe('orc was killed by hero');
  });

  test("the page's styles do not get in, and its own do not get out", async () => {
    const page = await open({ ticks: 1 });
    const style = await button(page, 'Copy as test').evaluate((it) => {
      const { fontSize, fontStyle, letterSpacing, textTransform, backgroundColor } = getComputedStyle(it);
      return [fontSize, fontStyle, letterSpacing, textTransform, backgroundColor === 'rgb(0, 255, 0)'];
    });
    expect(style).toEqual(['12px', 'normal', 'normal', 'none', false]);
    expect(await page.evaluate(() => [document.styleSheets.length, document.adoptedStyleSheets.length])).toEqual([
      1, 0,
    ]);
    await page.evaluate(() => document.body.style.setProperty('--rxc-accent', 'rgb(1, 2, 3)'));
    expect(await button(page, 'Pause').evaluate((it) => getComputedStyle(it).backgroundColor)).toBe('rgb(1, 2, 3)');
  });

  test('a name made of markup shows as text', async () => {
    const page = await open({ ticks: 5 });
    await page.getByRole('combobox', { name: 'Filter by entity' }).selectOption({ label: MARKUP });
    await page.getByRole('application').focus();
    for (const key of [...Array<string>(5).fill('ArrowDown'), '[']) await page.keyboard.press(key);
    await button(page, MARKUP).click();
    await button(page, 'Copy as test').click();
    expect(await page.getByRole('textbox', { name: 'Test' }).inputValue()).toContain(MARKUP);
    expect([await page.locator('img').count(), await page.evaluate(() => window.hacked)]).toEqual([0, undefined]);
  });

  test('the clipboard holds a test from mid-fight that Vitest passes', async () => {
    const page = await open({ ticks: 90 });
    await button(page, 'Copy as test').click();
    await poll(() => page.getByRole('status').innerText()).toMatch(/^Copied\. It covers ticks [1-4]\d to 90/);
    const source = await page.evaluate(() => navigator.clipboard.readText());
    expect(source).toContain("killer: 'hero'");

    const folder = mkdtempSync(join(tmpdir(), 'copied-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, 'test'));
    writeFileSync(join(folder, 'test/copied.test.ts'), source);
    writeFileSync(join(folder, 'test/cast.ts'), `export * from ${JSON.stringify(resolve('test/debug/cast.ts'))};`);
    const command = ['node_modules/vitest/vitest.mjs', 'run', '--dir', folder, '--reporter=json'];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    expect(JSON.parse(stdout)).toMatchObject({ numPassedTests: 1, numFailedTests: 0 });
  });
});
