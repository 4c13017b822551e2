import type { Browser } from 'playwright-core';
import { createWorld } from 'rx-combat';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { scene as courtyard } from '../../examples/courtyard/scene';
import { scene as hillside } from '../../examples/phaser/scene';
import { playScript } from '../../examples/scene';
import { chromiumPath, launchChromium } from '../support/chromium';
import { openExample } from './open-example';

describe.skipIf(!chromiumPath)('in Chromium', { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  it('in the Phaser example keys lead to a hit, a health bar falls, and R fills it again', async () => {
    const { page, errors } = await openExample(browser, 'phaser');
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
});
