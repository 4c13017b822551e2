import { cmd, createWorld, sphere } from 'rx-combat';
import { record, replay } from 'rx-combat/netcode';
import { describe, expect, test } from 'vitest';
import { scene as duel } from '../../../examples/duel-4d/scene';
import { scene as fighter } from '../../../examples/fighter/scene';
import { scene as raid } from '../../../examples/raid/scene';
import { playScript, type Scene } from '../../../examples/scene';
import { scene as stealth } from '../../../examples/stealth/scene';
import { chromiumPath } from '../../support/chromium';
import { clipsAs, MARKUP } from './fixtures';
import { runSpecs } from './run-specs';
import { eventually, PHONE, usePlayground, type Visit } from './visit';

const featured = [
  ['fighter', fighter, 'red'],
  ['raid', raid, 'tank'],
  ['stealth', stealth, 'thief'],
  ['duel-4d', duel, 'red'],
] as unknown as [string, Scene, string][];

/** The page's world, by way of the replay that it saves. */
async function snapshotOf(visit: Visit, scene: Scene) {
  const world = createWorld(scene.options);
  expect(replay(world, (await visit.download('Save replay')).text).verify()).toBeUndefined();
  return world.snapshot;
}

async function copyTest(visit: Visit): Promise<string> {
  await visit.button('Copy as test').click();
  // Until the inspector's next frame, the box still holds any test that was copied before.
  await visit.page.evaluate(() => new Promise(requestAnimationFrame));
  return visit.page.getByRole('textbox', { name: 'Test' }).inputValue();
}

describe.skipIf(!chromiumPath)('the playground', () => {
  const open = usePlayground();

  test.each(featured)('%s plays its script as Node does, and a key takes over', async (id, scene, player) => {
    const visit = await open(id);
    expect(await visit.title()).toBe(scene.title);
    expect(await visit.field('Rule code').innerText()).toMatch(/rules: \{|combatKit/);
    expect(await visit.field('Rule code').locator('.keyword').first().innerText()).toMatch(/const|export/);
    await eventually(visit.tick).toBeGreaterThan(5);

    await visit.rewind();
    await visit.step(40);
    const world = createWorld(scene.options);
    playScript(scene, world, 40);
    expect((await snapshotOf(visit, scene)).hash()).toBe(world.snapshot.hash());

    await visit.rewind();
    await visit.page.keyboard.down('a');
    await visit.step(10);
    expect(await visit.button('You').getAttribute('aria-pressed')).toBe('true');
    const { position, home } = (await snapshotOf(visit, scene)).get(player)!;
    expect(position[0]).toBeLessThan(home[0]);
  });

  test('every scene in the menu runs, with the overlay on', async () => {
    const visit = await open('fighter');
    await visit.page.keyboard.press('F3');
    await visit.tab('Clip editor');
    const [, ...titles] = await visit.field('More scenes').getByRole('option').allInnerTexts();
    expect(titles).toContain('Battle of 500');
    for (const title of titles) {
      await visit.field('More scenes').selectOption({ label: title });
      await eventually(visit.title).toBe(title);
      await visit.rewind();
      await visit.step(20);
      expect(await visit.page.getByRole('alert').count()).toBe(0);
    }
    expect(await visit.page.locator('.rx-combat-overlay:visible').count()).toBe(1);
  });

  test('F3 shows and hides the overlay, which has something on it', async () => {
    const visit = await open('stealth');
    const overlay = visit.page.locator('.rx-combat-overlay');
    const isInked = () =>
      overlay.evaluate((canvas: HTMLCanvasElement) =>
        canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      );
    expect(await overlay.isVisible()).toBe(false);
    await visit.page.keyboard.press('F3');
    await overlay.waitFor();
    await eventually(isInked).toBe(true);
    expect(await visit.button('Overlay').getAttribute('aria-pressed')).toBe('true');
    await visit.page.keyboard.press('F3');
    await overlay.waitFor({ state: 'hidden' });
  });

  test('scrubbing back shows a tick exactly as it was, and the fight can go on from there', async () => {
    const visit = await open('fighter');
    await visit.rewind();
    await visit.step(36);
    const justAfterTheJab = await visit.picture();
    await visit.step(60);
    expect(await visit.picture()).not.toBe(justAfterTheJab);

    await visit.slider('Tick').fill('36');
    await eventually(visit.tick).toBe(36);
    expect(await visit.picture()).toBe(justAfterTheJab);
    expect((await snapshotOf(visit, fighter as unknown as Scene)).tick).toBe(96);

    // In one task, so that no frame runs in between.
    await visit.button('Play from here').evaluate(async (button: HTMLElement) => {
      button.click();
      document.querySelector<HTMLElement>('.stage .toolbar button')!.click();
    });
    expect((await snapshotOf(visit, fighter as unknown as Scene)).tick).toBe(36);
  });

  test('a click on a body filters the inspector by it', async () => {
    const visit = await open('duel-4d');
    await visit.rewind();
    const canvas = visit.page.getByRole('img', { name: 'The fight' });
    const { width, height } = (await canvas.boundingBox())!;
    // The arena is 14 high, less the padding, and blue stands 6 to the right of its middle.
    await canvas.click({ position: { x: width / 2 + (6 * (height - 28)) / 14, y: height / 2 } });
    await eventually(() => visit.field('Filter by entity').locator(':checked').innerText()).toBe('blue');
  });

  test('a copied test passes as it stands, even after an edit or for a dropped file, and can fail', async () => {
    const visit = await open('fighter');
    await visit.rewind();
    await visit.step(50);
    const plain = await copyTest(visit);
    expect(plain).toContain('damage$');

    await visit.tab('Clip editor');
    await visit.slider('hitbox fist').press('ArrowRight');
    await visit.tab('Inspector');
    await visit.step(100);
    const edited = await copyTest(visit);
    expect(edited).toContain('registerClip');

    await visit.drop({ 'slash.json': clipsAs('json') });
    await visit.tab('Inspector');
    await visit.rewind();
    await visit.step(45);
    const dropped = await copyTest(visit);

    const wrong = plain.replace('amount: 10', 'amount: 11');
    expect(await runSpecs({ plain, edited, dropped, wrong })).toEqual({
      plain: 'passed',
      edited: 'passed',
      dropped: 'passed',
      wrong: 'failed',
    });
  });

  test('an entity named like markup shows as text', async () => {
    const world = createWorld(fighter.options);
    const recording = record(world, { meta: { scene: 'fighter' } });
    world.dispatch(cmd.spawn({ id: MARKUP, position: [0, -100], shape: sphere(10), health: 5 }));
    world.step(2);
    world.dispatch(cmd.damage({ target: MARKUP, amount: 1 }));
    world.step();

    const visit = await open('raid');
    await visit.page.keyboard.press('F3');
    expect((await visit.drop({ [`${MARKUP}.json`]: recording.save() })).text).toContain(`Loaded ${MARKUP}.json`);
    await eventually(visit.tick).toBe(3);
    await visit.field('Filter by entity').focus();
    await visit.field('Filter by entity').selectOption({ label: MARKUP });
    for (const key of ['Home', 'ArrowDown', ']']) await visit.page.getByRole('application').press(key);
    await eventually(() => visit.field('Details').innerText()).toContain(MARKUP);
    expect(await visit.page.locator('img[src=x]').count()).toBe(0);
  });

  test('on a phone the buttons on the screen play the scene', async () => {
    const visit = await open('stealth', PHONE);
    await visit.rewind();
    await visit.button('D: sneak').tap();
    await visit.step(5);
    const { position, home } = (await snapshotOf(visit, stealth as unknown as Scene)).get('thief')!;
    // One tap is one tick of walking: the key did not stick.
    expect(position[0] - home[0]).toBeCloseTo(70 / 60);
  });

  test.each([320, 390, 768, 900])('at a width of %i, nothing in any view sticks out or is cut off', async (width) => {
    const visit = await open('fighter', { ...PHONE, viewport: { width, height: 740 } });
    const sticksOut = () =>
      visit.page.evaluate(
        (width) =>
          [document.documentElement, ...document.querySelectorAll('header, .panel, .toolbar, .controls, .form')]
            .filter((part) => part.scrollWidth > Math.min(part.clientWidth, width))
            .map((part) => part.className || part.tagName),
        width,
      );
    for (const [, { title }] of featured) {
      await visit.field('Scene').selectOption({ label: title });
      await visit.rewind();
      for (const tab of await visit.page.getByRole('tab').all()) {
        await tab.click();
        expect(await sticksOut(), `${title}: ${await tab.innerText()}`).toEqual([]);
      }
    }
  });
});
