/** The playground as a place to work: nothing is lost, keys go where they are expected, and what shows is what plays. */
import { createWorld } from 'rx-combat';
import { formatClips, parseClips } from 'rx-combat/importers';
import { inspectReplay, replay } from 'rx-combat/netcode';
import { describe, expect, test } from 'vitest';
import { scene as duel } from '../../../examples/duel-4d/scene';
import { chromiumPath } from '../../support/chromium';
import { map, sheet, tileset } from './fixtures';
import { eventually, PHONE, usePlayground, type Visit } from './visit';

async function type(visit: Visit, field: string, text: string): Promise<void> {
  await visit.field(field).fill(text);
  await visit.field(field).press('Enter');
}

const valueOf = (visit: Visit, field: string) => () => visit.field(field).inputValue();
const exported = async (visit: Visit) => parseClips((await visit.download('Export all clips as JSON')).text);
const isPaused = (visit: Visit) => () => visit.button('Play', visit.stage).isVisible();
const isPressed = (visit: Visit, name: string) => visit.button(name).getAttribute('aria-pressed');

describe.skipIf(!chromiumPath)('working in the playground', () => {
  const open = usePlayground();

  async function openEditor(scene: string): Promise<Visit> {
    const visit = await open(scene);
    await visit.rewind();
    await visit.tab('Clip editor');
    return visit;
  }

  test('opening a sheet again, or a map of its name, leaves an edit one undo away', async () => {
    const visit = await open('room');
    await visit.drop({ 'knight.json': sheet });
    await type(visit, 'Damage', '88');
    await visit.drop({ 'knight.tmx': map, 'stone.tsx': tileset });
    await type(visit, 'Damage', '33');
    await visit.drop({ 'knight.tmx': map, 'stone.tsx': tileset });
    await eventually(valueOf(visit, 'Damage')).toBe('33');
    expect((await visit.drop({ 'knight.json': sheet })).text).toContain('Undo brings those back');
    await eventually(valueOf(visit, 'Damage')).not.toBe('88');
    await visit.button('Undo').click();
    await eventually(valueOf(visit, 'Damage')).toBe('88');
  });

  test('a script stops at its end and says so, and its replay is whole', async () => {
    const visit = await open('room');
    await eventually(() => visit.field('Ending').innerText()).toContain('The script is over.');
    expect(inspectReplay((await visit.download('Save replay')).text)).toMatchObject({ firstTick: 0, lastTick: 200 });
    expect(await visit.page.locator('.notice').innerText()).toContain('200 ticks');
    await visit.button('Restart').click();
    await visit.button('Save replay').click();
    await eventually(() => visit.page.getByRole('alert').innerText()).toContain('Nothing has happened');
  });

  test('after a click on a tab, a button or a menu, Space pauses and the arrows step', async () => {
    const visit = await open('room');
    const { keyboard } = visit.page;
    await visit.button('Raid').click();
    await eventually(visit.tick).toBeGreaterThan(10);
    await keyboard.press('Space');
    await eventually(isPaused(visit)).toBe(true);
    const tick = await visit.tick();
    expect(tick).toBeGreaterThan(10);

    await visit.field('More scenes').click();
    await keyboard.press('Escape');
    await keyboard.press('ArrowLeft');
    await keyboard.press('ArrowDown');
    await eventually(visit.tick).toBe(tick - 1);
    expect(await visit.title()).toBe('Raid');
  });

  test('after a click in the inspector, ← steps back and does not take over from the script', async () => {
    const visit = await open('fighter');
    await visit.rewind();
    await visit.step(20);
    await visit.panel.getByRole('button', { name: 'Step back' }).click();
    await eventually(visit.tick).toBe(19);
    await visit.page.keyboard.press('ArrowLeft');
    await eventually(visit.tick).toBe(18);
    expect(await isPressed(visit, 'Script')).toBe('true');
  });

  test('the editor works from the keyboard: Tab keeps the selection, undo works in a field, and a delete keeps the focus', async () => {
    const visit = await openEditor('fighter');
    const { keyboard } = visit.page;
    const focused = () =>
      visit.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.localName);
    await visit.slider('hitbox fist').click();
    for (let presses = 0; presses < 12 && (await focused()) !== 'input'; presses++) await keyboard.press('Tab');
    expect([await focused(), await visit.field('Name').inputValue()]).toEqual(['input', 'fist']);

    await type(visit, 'Damage', '88');
    await eventually(() => visit.button('Undo').isEnabled()).toBe(true);
    await keyboard.press('Control+Z');
    await eventually(valueOf(visit, 'Damage')).toBe('10');

    await visit.slider('hitbox fist').press('ArrowDown');
    await eventually(valueOf(visit, 'Into')).toBe('cross');
    await keyboard.press('Delete');
    await eventually(focused).toBe('Playhead');
  });

  test('a new hitbox turns as the scene’s others do and has a name of its own, and a refusal is in plain words', async () => {
    const visit = await openEditor('fighter');
    await visit.button('Add a hitbox').click();
    await visit.slider('hitbox fist').press('Delete');
    await visit.button('Add a hitbox').click();
    await visit.page.getByRole('combobox', { name: 'Turn' }).selectOption({ label: 'rotate' });
    expect((await exported(visit))[0]!.hitboxes).toMatchObject([
      { name: 'hitbox 2', turn: 'mirror' },
      { name: 'hitbox 3', turn: 'rotate' },
    ]);
    await type(visit, 'Radius', '-1');
    await eventually(() => visit.page.getByRole('alert').innerText()).toMatch(/^In hitbox 2, radius is -1 /);
  });

  test('a yard’s replay opens in a fresh page, and the editor shows and edits the clips that it plays', async () => {
    const maker = await open('room');
    await maker.drop({ 'knight.json': sheet });
    await maker.rewind();
    await type(maker, 'Damage', '88');
    await maker.step(50);
    const { name, text } = await maker.download('Save replay');

    const visit = await openEditor('fighter');
    expect((await visit.drop({ [name]: text })).text).toContain('Every hash matches');
    await eventually(valueOf(visit, 'Damage')).toBe('88');
    expect((await exported(visit))[0]!.hitboxes![0]!.damage).toBe(88);
    await type(visit, 'First tick', '2');
    await eventually(() => isPressed(visit, 'Script')).toBe('true');
    expect((await exported(visit))[0]!.hitboxes).toMatchObject([{ damage: 88, from: 0.0333 }]);
  });

  test('a hitbox added to a sheet without one is in pixels, and P plays any clip', async () => {
    const { frames } = JSON.parse(sheet) as { frames: unknown };
    const frameTags = ['a', 'b', 'c', 'd'].map((name) => ({ name, from: 0, to: 2, direction: 'forward' }));
    const visit = await open('room');
    await visit.drop({ 'plain.json': JSON.stringify({ frames, meta: { frameTags } }) });
    await visit.field('Clip').selectOption({ label: 'd' });
    await visit.rewind();
    await visit.button('Add a hitbox').click();
    expect(await visit.field('Radius').inputValue()).toBe('12');
    await visit.page.keyboard.press('p');
    await eventually(() => visit.field('Last hit').textContent()).toContain('(clip tick 0)');
  });

  test('clips that were exported from a map go back into it', async () => {
    const visit = await openEditor('fighter');
    await visit.drop({ 'cellar.tmx': map, 'stone.tsx': tileset });
    const [slash] = await exported(visit);
    const { text } = await visit.drop({ 'mine.json': formatClips([{ ...slash!, duration: 1 }], 'json') });
    expect(text).toContain('now in cellar.tmx');
    await eventually(valueOf(visit, 'Length')).toBe('60');
  });

  test('in a turned view of the duel the keys follow the picture, nobody leaves along w, and a death is told', async () => {
    const visit = await open('duel-4d');
    const red = async () => {
      const world = createWorld(duel.options);
      replay(world, (await visit.download('Save replay')).text).verify();
      return world.snapshot.get('red')!;
    };
    await visit.rewind();
    await visit.field('Axes').selectOption({ label: 'x · w' });
    await visit.page.keyboard.down('s');
    await visit.step(100);
    const [x, y, z, w] = (await red()).position;
    expect([x, y, z, Math.round(w)]).toEqual([-6, 0, 0, 5]);

    await visit.page.keyboard.down('a');
    await visit.step(90);
    await eventually(() => visit.field('Ending').innerText()).toContain('red is down.');
    expect((await red()).velocity).toEqual([0, 0, 0, 0]);
  });

  test('a demonstration says that it has no keys and how things stand, and the tower can be clicked', async () => {
    const visit = await open('radar');
    await visit.rewind();
    expect(await visit.stage.innerText()).toContain('no keys');
    expect(await visit.field('Status').innerText()).toBe('On the radar: sniper at 12 m.');
    const groups = visit.field('More scenes').locator('optgroup');
    expect(await groups.evaluateAll((all) => all.map((group) => group.getAttribute('label')))).toEqual([
      'Games to play',
      'Small demonstrations',
    ]);

    await visit.field('More scenes').selectOption({ label: 'Tower' });
    await visit.rewind();
    const canvas = visit.page.getByRole('img', { name: 'The fight' });
    const { width, height } = (await canvas.boundingBox())!;
    const chosen = () => visit.field('Filter by entity').locator(':checked').innerText();
    // The scene is 22 across. The tower is 1.5 to the right of its middle, and 1.25 above it.
    const metre = (width - 28) / 22;
    await canvas.click({ position: { x: width / 2 + 1.5 * metre, y: height / 2 - 1.25 * metre } });
    await eventually(chosen).toBe('tower');
  });

  test.each([
    [320, 568],
    [844, 390],
  ])('at %i by %i no button is cut off or covers another, and a copied test comes into view', async (width, height) => {
    const visit = await open('fighter', { ...PHONE, viewport: { width, height } });
    for (const title of ['Fighter', '4D duel', 'Raid']) {
      await visit.field('Scene').selectOption({ label: title });
      await visit.rewind();
      const faults = await visit.page.locator('button:visible, select:visible').evaluateAll((controls) => {
        const boxes = controls.map((one) => ({
          name: one.ariaLabel ?? one.textContent,
          box: one.getBoundingClientRect(),
        }));
        return boxes.flatMap(({ name, box }, i) => [
          ...(box.left < 0 || box.right > innerWidth ? [`${name} is cut off`] : []),
          ...boxes
            .slice(0, i)
            .filter(
              ({ box: other }) =>
                Math.min(
                  box.right - other.left,
                  other.right - box.left,
                  box.bottom - other.top,
                  other.bottom - box.top,
                ) > 1,
            )
            .map((other) => `${name} covers ${other.name}`),
        ]);
      });
      expect(faults, title).toEqual([]);
      await visit.page.evaluate(() => scrollTo(0, 0));
      const pad = (await visit.field('Controls').boundingBox())!;
      expect(pad.y + pad.height, title).toBeLessThanOrEqual(height);
    }
    await visit.step(30);
    await visit.button('Copy as test').tap();
    const note = visit.panel.getByText(/Copied|clipboard is closed/);
    await eventually(async () => {
      const box = (await note.boundingBox())!;
      return box.y >= 0 && box.y + box.height <= height;
    }).toBe(true);
  });
});
