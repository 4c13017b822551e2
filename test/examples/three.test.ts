import type { Browser, Page } from 'playwright-core';
import { cmd, createWorld } from 'rx-combat';
import { readGltf } from 'rx-combat/gltf';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { duel } from '../../examples/three/game';
import { exportDuellist } from '../../examples/three/models/duellist';
import { exportYard } from '../../examples/three/models/yard';
import { play } from '../../examples/three/player';
import { about, drafted } from '../gltf/draft';
import { chromiumPath, launchChromium } from '../support/chromium';
import { openExample } from './open-example';

const options = duel(await readGltf(await exportYard()), await readGltf(await exportDuellist()));

/** The duel with some fields of its fighters changed, and a way to hold keys for some ticks. */
function begin(changes: { hero?: object; rival?: object } = {}) {
  const entities = options.entities.map((entity) => ({ ...entity, ...changes[entity.id] }));
  const world = createWorld({ ...options, entities, strict: true });
  const log: string[] = [];
  world.hit$.subscribe(({ source, hurtbox, snapshot }) =>
    log.push(`${source} ${snapshot.get(source).clip?.name} ${hurtbox}`),
  );
  world.hitBlocked$.subscribe(({ target, reason }) => log.push(`${target} ${reason}`));
  function hold(ticks: number, ...codes: string[]): void {
    for (let i = 0; i < ticks; i++) {
      world.dispatch(play(world.snapshot, { held: new Set(codes), pressed: new Set(i === 0 ? codes : []) }));
      world.step();
    }
  }
  return { world, log, hold, hero: () => world.snapshot.get('hero') };
}

const dummy = { behavior: undefined, position: [-4.5, 0.9, 2.4], facing: [0, 0, 1] };

describe('in the duel', () => {
  it.each([
    ['stairs', -4.5],
    ['ramp', 4],
  ])('the hero walks up the %s without leaving the ground', (_, x) => {
    const { world, hold, hero } = begin({ hero: { position: [x, 0.9, 2] }, rival: { behavior: undefined } });
    const takeOffs = [];
    world.takeOff$.subscribe((event) => takeOffs.push(event));
    hold(60, 'KeyW');
    expect([world.snapshot.ground('hero').entity, hero().position[1], takeOffs]).toEqual([
      'gltf:Terrace',
      expect.closeTo(2.4),
      [],
    ]);
  });

  it('the rival waits, then finds its way down from the terrace and kills a hero who does nothing', () => {
    const { world, log, hold, hero } = begin();
    hold(200);
    expect(log).toEqual([]);
    world.dispatch(cmd.teleport('hero', [-2, 0.9, -1]));
    while (hero().alive && world.tick < 2000) hold(1);
    expect([hero().alive, world.snapshot.get('rival').position[1]]).toEqual([false, expect.closeTo(0.9)]);
  });

  it('a slash leads into a backslash, and the chop comes down on the head', () => {
    const [combo, heavy] = [begin({ rival: dummy }), begin({ rival: dummy })];
    combo.hold(14, 'Space');
    combo.hold(30);
    heavy.hold(30, 'KeyE');
    expect([...combo.log, ...heavy.log]).toEqual(['hero slash trunk', 'hero backslash trunk', 'hero chop head']);
  });

  it.each([
    ['KeyF', 'slash', ['hero guard']],
    ['KeyF', 'chop', ['rival chop head']],
    ['KeyQ', 'chop', []],
  ])('%s against a %s leads to %j', (key, attack, outcome) => {
    const { world, log, hold } = begin({ rival: dummy });
    world.dispatch(cmd.play('rival', attack));
    hold(30, key);
    expect(log).toEqual(outcome);
  });

  it('a hero who is locked on faces the rival while walking, until L turns that off', () => {
    const { hold, hero } = begin({ rival: dummy });
    hold(20, 'KeyD');
    expect(hero().facing[0]).toBeLessThan(-0.5);
    hold(5, 'KeyD', 'KeyL');
    expect(hero().facing).toEqual([1, 0, 0]);
  });

  it('a fight on the stairs goes the same way when it is saved and opened on every tick', () => {
    const [straight, reopened] = [begin(), begin()];
    for (let tick = 0; tick < 120; tick++) {
      for (const { hold } of [straight, reopened]) hold(1, tick < 45 ? 'KeyW' : 'Space');
      reopened.world.restore(reopened.world.save());
    }
    expect(straight.log.length).toBeGreaterThan(0);
    expect([reopened.log, reopened.world.save()]).toEqual([straight.log, straight.world.save()]);
  });

  it('the keys that the browser test holds land a hit, however long the page took to get them', () => {
    for (let wait = 0; wait < 60; wait += 37) {
      const { world, hold } = begin();
      hold(wait);
      while (world.snapshot.get('rival').health.current === 100 && world.tick < 900) hold(1, 'ArrowUp', 'Space');
      expect(world.snapshot.get('rival').health.current, `after ${wait} ticks`).toBeLessThan(100);
    }
  });
});

describe.skipIf(!chromiumPath)('in Chromium', { timeout: 300_000 }, () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  async function drop(page: Page, name: string, bytes: Uint8Array): Promise<void> {
    await page.evaluate(
      ([name, numbers]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(numbers)], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, [...bytes]] as const,
    );
  }

  it('keys lead to a hit, R starts again, and a dropped model shows its arc', async () => {
    const { page, errors } = await openExample(browser, 'three');
    const unhurt = page.locator('[role=meter][aria-label=rival][aria-valuenow="100"]');
    await unhurt.waitFor({ state: 'attached' });
    for (const key of ['Space', 'ArrowUp']) await page.keyboard.down(key);
    await unhurt.waitFor({ state: 'detached' });
    for (const key of ['Space', 'ArrowUp']) await page.keyboard.up(key);
    await page.keyboard.press('KeyR');
    await unhurt.waitFor({ state: 'attached' });

    const model = drafted((d) => {
      const node = d.node({ name: '<b>arm</b>', mesh: d.cube() });
      d.node({ name: 'still' });
      d.animation('rest', [{ node, path: 'rotation', times: [0], values: about('x', 0) }]);
      d.animation('swing', [{ node, path: 'rotation', times: [0, 1], values: [about('x', 0), about('x', 150)] }]);
    }).glb();
    await drop(page, 'cut.glb', model.subarray(0, 99));
    await page.getByRole('alert').getByText('cut.glb: readGltf: the file is cut short').waitFor();

    await drop(page, 'arm.glb', model);
    await page.getByLabel('Animation').selectOption('swing');
    expect(await page.locator('output').textContent()).toMatch(/"swing", \{ \/\/ 2 keys.*bone: "<b>arm<\/b>"/s);
    /** How many pixels of the next frame have the red of the arc and the blade. */
    const redPixels = () =>
      page.evaluate(async () => {
        await new Promise(requestAnimationFrame);
        const canvas = document.querySelector('canvas');
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((red, i) => i % 4 === 0 && red > data[i + 2] + 20).length;
      });
    await page.getByLabel('Length').fill('1.5');
    const swept = await redPixels();
    await page.getByLabel('Bone').selectOption('still');
    expect(swept).toBeGreaterThan(3 * (await redPixels()));

    await page.getByText('Back to the duel').click();
    await unhurt.waitFor();
    expect(errors).toEqual([]);
  });
});
