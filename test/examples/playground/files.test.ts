import { NEVER } from 'rxjs';
import { createWorld } from 'rx-combat';
import { formatClips, parseClips } from 'rx-combat/importers';
import { record } from 'rx-combat/netcode';
import { describe, expect, test } from 'vitest';
import { scene as fighter } from '../../../examples/fighter/scene';
import { playScript } from '../../../examples/scene';
import { slash } from '../../fight';
import { chromiumPath } from '../../support/chromium';
import { clipsAs, map, MARKUP, sheet, tileset } from './fixtures';
import { eventually, usePlayground } from './visit';

/** A replay of the fighter's script, in a world with other rules if they are given. */
function bout(rules = fighter.options.rules, scene = 'fighter'): string {
  const world = createWorld({ ...fighter.options, rules });
  const recording = record(world, { meta: { scene } });
  playScript(fighter, world, 70);
  return recording.save();
}

describe.skipIf(!chromiumPath)('a file given to the playground', () => {
  const open = usePlayground();

  test('an Aseprite export becomes clips that hit a dummy', async () => {
    const visit = await open('fighter');
    const notice = await visit.drop({ 'knight.png': 'pixels', 'knight.json': sheet });
    expect(notice).toEqual({ role: 'status', text: 'Loaded knight.json 1 clip, in a practice yard.' });
    expect(await visit.slider('hitbox hitbox').getAttribute('aria-valuetext')).toBe('ticks 6 to 11');
    await eventually(() => visit.field('Last hit').textContent()).toContain('(clip tick 6)');
  });

  test('a Tiled map with its tileset becomes a level whose walls stop the hero', async () => {
    const visit = await open('fighter');
    expect(await visit.drop({ 'stone.tsx': tileset, 'cellar.tmx': map })).toMatchObject({ role: 'status' });
    expect(await visit.title()).toBe('cellar.tmx');
    await visit.rewind();
    await visit.page.keyboard.down('w');
    await visit.step(30);
    await visit.button('Copy as test').click();
    expect(await visit.page.getByRole('textbox', { name: 'Test' }).inputValue()).toMatch(/collision\$.*\n?.*hero/);
  });

  test('clips load however they were saved, and their names stay text', async () => {
    const visit = await open('duel-4d');
    const marked = { ...slash, name: MARKUP, markers: [{ name: MARKUP, at: 0.1 }] };
    for (const [name, data, clip] of [
      ['excel.csv', `\uFEFF${clipsAs('csv').replace(/\r?\n/g, '\r\n')}`, 'slash'],
      ['notepad.txt', Buffer.from(`\uFEFF${clipsAs('json')}`, 'utf16le'), 'slash'],
      ['marked.json', formatClips([marked], 'json'), MARKUP],
    ] as const) {
      expect(await visit.drop({ [name]: data })).toMatchObject({ role: 'status' });
      expect(await visit.field('Clip').locator(':checked').innerText()).toBe(clip);
    }
    expect(await visit.slider(`marker ${MARKUP}`).innerText()).toBe(MARKUP);
    expect(await visit.page.locator('img[src=x]').count()).toBe(0);
  });

  test("a chosen file of the scene's own clips replaces them there, as one step to undo", async () => {
    const visit = await open('fighter');
    const jab = { ...slash, name: 'jab' };
    const [chooser] = await Promise.all([visit.page.waitForEvent('filechooser'), visit.button('Open files').click()]);
    await chooser.setFiles({ name: 'jab.csv', mimeType: 'text/csv', buffer: Buffer.from(formatClips([jab], 'csv')) });
    await eventually(() => visit.button('Undo').isEnabled()).toBe(true);
    await visit.rewind();
    await visit.step(40);
    await eventually(() => visit.field('Last hit').textContent()).toContain('(clip tick 3)');
    expect(await visit.title()).toBe('Fighter');
    await visit.button('Undo').click();
    expect(parseClips((await visit.download('Export all clips as JSON')).text)).toEqual(fighter.options.clips);
  });

  test('a saved replay plays in a fresh page, with the edits it was made with, and stops at its end', async () => {
    const maker = await open('fighter');
    await maker.rewind();
    await maker.tab('Clip editor');
    await maker.slider('hitbox fist').press('ArrowRight');
    await maker.step(37);
    const [picture, { name, text }] = [await maker.picture(), await maker.download('Save replay')];

    const visit = await open('stealth');
    expect((await visit.drop({ [name]: text })).text).toBe(
      'Loaded fighter-replay.json 37 ticks of Fighter. Every hash matches.',
    );
    await visit.button('Play', visit.stage).waitFor();
    await eventually(visit.tick).toBe(37);
    await eventually(visit.picture).toBe(picture);
    await visit.button('Script').click();
    await visit.tab('Clip editor');
    await visit.rewind();
    await visit.step(40);
    expect(await visit.field('Last hit').textContent()).toContain('(clip tick 4)');
  });

  test('a bad one is refused with the reason, and changes nothing', async () => {
    const visit = await open('fighter');
    await visit.rewind();
    await visit.step(36);
    const state = async () => [await visit.title(), await visit.picture(), (await visit.download('Save replay')).text];
    const before = await state();
    const jab = { name: 'jab', duration: 1 };
    const solid = { name: 'solid', duration: 1, motion: [{ from: 0, to: 1, move: [1, 0, 0] }] };
    const refusals: [Record<string, string | Uint8Array>, RegExp][] = [
      [{ 'empty.json': '' }, /It is empty/],
      [{ 'notes.txt': 'Buy milk' }, /opens an Aseprite JSON export, a Tiled map/],
      [{ 'knight.aseprite': Uint8Array.of(9, 0, 0, 0, 0xe0, 0xa5) }, /export the sprite sheet with its JSON data/],
      [{ 'knight.json': sheet.slice(0, -30) }, /not valid JSON.*In Aseprite/],
      [{ 'knight.json': sheet.replace('"duration":100', '"duration":-5') }, /duration is -5/],
      [{ 'cellar.tmx': map }, /needs “stone.tsx”/],
      [{ 'stone.tsx': tileset }, /together with the map/],
      [{ 'cellar.tmx': map.slice(0, 300), 'stone.tsx': tileset }, /XML/],
      [{ 'moves.csv': clipsAs('csv').replace('0.15', 'soon') }, /row \d.*soon/],
      [{ 'moves.json': JSON.stringify([jab, solid]) }, /3D or 4D/],
      [{ 'moves.json': JSON.stringify([jab, { name: 'epic', duration: 1e6 }]) }, /60 seconds at most/],
      [{ 'a.json': sheet, 'b.csv': clipsAs('csv') }, /one at a time/],
      [{ 'cut.json': bout().slice(0, -200) }, /replay|JSON/],
      [{ 'other.json': bout(undefined, 'my-cellar') }, /recorded in “my-cellar”/],
      [{ 'modded.json': bout({ ...fighter.options.rules, reactions: () => NEVER }) }, /By tick 60/],
      [{ 'save.json': createWorld(fighter.options).save() }, /save/],
    ];
    for (const [files, reason] of refusals) {
      const { role, text } = await visit.drop(files);
      expect({ role, text }).toEqual({ role: 'alert', text: expect.stringMatching(reason) });
      expect(text).toContain(`Could not load ${Object.keys(files)[0]}`);
    }
    await visit.page.keyboard.press('Escape');
    expect(await state()).toEqual(before);
    await visit.tab('Clip editor');
    expect(await visit.button('Undo').isDisabled()).toBe(true);
  });
});
