import { fileURLToPath } from 'node:url';
import type { Browser } from 'playwright-core';
import { createWorld } from 'rx-combat';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { scene as hillside } from '../../examples/phaser/scene';
import { playScript } from '../../examples/scene';
import { play, scene as courtyard } from '../../examples/three/scene';
import { chromiumPath, launchChromium } from '../support/chromium';

const examples = fileURLToPath(new URL('../../examples/', import.meta.url));

describe.skipIf(!chromiumPath)('in Chromium', { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  it.each(['phaser', 'three'])('%s: keys lead to a hit, a health bar falls, and R fills it again', async (name) => {
    const server = await createServer({
      root: examples + name,
      configFile: `${examples}engines/vite.config.ts`,
      logLevel: 'error',
      server: { port: 0, watch: null },
    });
    onTestFinished(() => server.close());
    await server.listen();

    // A small page, because WebGL is drawn in software here.
    const page = await browser.newPage({ viewport: { width: 520, height: 480 } });
    onTestFinished(() => page.close());
    page.setDefaultTimeout(200_000);
    const errors: string[] = [];
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(server.resolvedUrls.local[0]);

    const enemyBars = page.locator('[role=meter]:not([aria-label=hero])');
    const fallen = enemyBars.and(page.locator(':not([aria-valuenow="30"])'));
    await enemyBars.and(page.locator('[aria-valuenow="30"]')).first().waitFor();
    expect(await page.locator('#stage canvas').isVisible()).toBe(true);
    expect(await fallen.count()).toBe(0);

    // Nothing happens until the hero moves, and a hero who walks right while swinging cannot fail to hit somebody.
    await page.keyboard.down('Space');
    await page.keyboard.down('ArrowRight');
    await fallen.first().waitFor({ state: 'attached' });
    await page.keyboard.up('ArrowRight');
    await page.keyboard.up('Space');
    const filled = await fallen.first().evaluate((bar) => parseFloat(bar.style.getPropertyValue('--left')));
    expect(filled).toBeLessThan(70);

    await page.keyboard.press('KeyR');
    await fallen.first().waitFor({ state: 'detached' });
    expect(errors).toEqual([]);
  });
});

describe('without a browser', () => {
  it.each([
    [hillside, 'grunt'],
    [courtyard, 'west'],
  ])('the script of $title kills the first enemy, who fights back', (scene, enemy) => {
    const world = createWorld(scene.options);
    playScript(scene, world);
    const [hero, other] = [world.snapshot.get('hero'), world.snapshot.get(enemy)];
    expect([hero.alive, other.alive]).toEqual([true, false]);
    expect(hero.health.current).toBeLessThan(hero.health.max);
  });

  it('the keys that the browser test holds land a hit in the courtyard, however long the page took to get them', () => {
    const keys = { held: new Set(['Space', 'ArrowRight']), pressed: new Set<string>() };
    for (let wait = 0; wait < 400; wait += 37) {
      const world = createWorld(courtyard.options);
      world.step(wait);
      expect(world.snapshot.get('hero').health.current).toBe(100);
      const sources = new Set();
      world.hit$.subscribe(({ source }) => sources.add(source));
      while (!sources.has('hero') && world.tick < wait + 600) {
        world.dispatch(play(world.snapshot, keys));
        world.step();
      }
      expect(sources, `after ${wait} ticks`).toContain('hero');
    }
  });
});
