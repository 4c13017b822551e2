import type { Locator } from 'playwright-core';
import { parseClips } from 'rx-combat/importers';
import { describe, expect, test } from 'vitest';
import { options } from '../../../examples/fighter/game';
import { chromiumPath } from '../../support/chromium';
import { clipsAs } from './fixtures';
import { eventually, PHONE, usePlayground, type Visit } from './visit';

/** From the middle of a grip to `ticks` further along. */
async function stroke(visit: Visit, grip: Locator, ticks: number) {
  await grip.scrollIntoViewIfNeeded();
  const box = (await grip.boundingBox())!;
  const tick = (await visit.slider('Playhead').boundingBox())!.width / Number(await visit.field('Length').inputValue());
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return [from, { ...from, x: from.x + ticks * tick }] as const;
}

async function drag(visit: Visit, name: string, ticks: number): Promise<void> {
  const [from, to] = await stroke(visit, visit.slider(name), ticks);
  const { mouse } = visit.page;
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 4 });
  await mouse.up();
}

const span = (visit: Visit, name: string) => () => visit.slider(name).getAttribute('aria-valuetext');
const verdict = (visit: Visit) => () => visit.page.locator('.outcome strong').innerText();

async function type(visit: Visit, field: string, text: string): Promise<void> {
  await visit.field(field).fill(text);
  await visit.field(field).press('Enter');
}

describe.skipIf(!chromiumPath)('the clip editor', () => {
  const open = usePlayground();
  const openEditor = async (...where: Parameters<typeof open>): Promise<Visit> => {
    const visit = await open(...where);
    await visit.rewind();
    await visit.tab('Clip editor');
    return visit;
  };

  test('dragging a hitbox window moves the hit to another tick of the running fight, and undo moves it back', async () => {
    const visit = await openEditor('fighter');
    const hitInTheFight = async (): Promise<string | null> => {
      await visit.rewind();
      await visit.step(40);
      return visit.field('Last hit').textContent();
    };
    expect(await verdict(visit)()).toBe('Hits on tick 4');
    expect(await hitInTheFight()).toContain('tick 34 (clip tick 4)');

    await drag(visit, 'hitbox fist', 3.3);
    await eventually(verdict(visit)).toBe('Hits on tick 7');
    expect(await span(visit, 'hitbox fist')()).toBe('ticks 7 to 9');
    expect(await hitInTheFight()).toContain('tick 37 (clip tick 7)');

    await visit.button('Undo').click();
    expect(await visit.button('Undo').isDisabled()).toBe(true);
    expect(await hitInTheFight()).toContain('tick 34 (clip tick 4)');
    await visit.page.keyboard.press('Control+Shift+Z');
    await eventually(verdict(visit)).toBe('Hits on tick 7');

    await visit.button('Raid').click();
    await visit.button('Fighter').click();
    expect(await hitInTheFight()).toContain('tick 37 (clip tick 7)');
  });

  test('ends, cancel windows and markers drag too, and stop at the ends of the clip', async () => {
    const visit = await openEditor('fighter');
    await drag(visit, 'End of hitbox fist', 2);
    await drag(visit, 'Start of hitbox fist', -1);
    await eventually(span(visit, 'hitbox fist')).toBe('ticks 3 to 8');
    await drag(visit, 'End of hitbox fist', -8);
    await eventually(span(visit, 'hitbox fist')).toBe('ticks 3 to 3');
    await drag(visit, 'cancel window into cross, on block', 7);
    await eventually(span(visit, 'cancel window into cross, on block')).toBe('ticks 8 to 17');
    await visit.button('Add a marker').click();
    await drag(visit, 'marker marker', -2);
    await eventually(span(visit, 'marker marker')).toBe('tick 6');
  });

  test('a finger drags a window', async () => {
    const visit = await openEditor('fighter', PHONE);
    const [from, to] = await stroke(visit, visit.slider('hitbox fist'), 5);
    const session = await visit.page.context().newCDPSession(visit.page);
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await eventually(verdict(visit)).toBe('Hits on tick 9');
  });

  test('the keyboard moves, resizes and deletes a window, and the fighters do not take those keys', async () => {
    const visit = await openEditor('fighter');
    await visit.slider('hitbox fist').press('ArrowLeft');
    await visit.slider('hitbox fist').press('Shift+ArrowRight');
    await visit.slider('Start of hitbox fist').press('ArrowLeft');
    await eventually(span(visit, 'hitbox fist')).toBe('ticks 2 to 6');
    expect(await visit.button('Script').getAttribute('aria-pressed')).toBe('true');
    await visit.slider('hitbox fist').press('Delete');
    await visit.page.getByText('No hitboxes, so it never hits').waitFor();
    await visit.page.keyboard.press('Control+Z');
    await eventually(span(visit, 'hitbox fist')).toBe('ticks 2 to 6');
  });

  test('what is typed and added is exported, alike as JSON and as CSV', async () => {
    const visit = await openEditor('fighter');
    await type(visit, 'Damage', '12.5');
    await type(visit, 'First tick', '6');
    await type(visit, 'Length', '30');
    await visit.button('Add a marker').click();
    await type(visit, 'Name', 'swish, "loud"');
    await visit.slider('cancel window into cross, on block').click();
    await visit.button('Delete this cancel window').click();

    const [json, csv] = [
      await visit.download('Export all clips as JSON'),
      await visit.download('Export all clips as CSV'),
    ];
    expect([json.name, csv.name]).toEqual(['fighter-clips.json', 'fighter-clips.csv']);
    const [jab, ...rest] = parseClips(json.text);
    expect(jab).toMatchObject({
      duration: 0.5,
      hitboxes: [{ name: 'fist', from: 0.1, to: 0.15, damage: 12.5 }],
      markers: [{ name: 'swish, "loud"', at: 0.1 }],
      cancels: [{ on: 'hit' }],
    });
    expect(rest).toEqual(options.clips!.slice(1));
    expect(parseClips(csv.text)).toEqual([jab, ...rest]);
  });

  test('a bad value is refused with the reason, and changes nothing', async () => {
    const visit = await openEditor('fighter');
    for (const [field, text, reason] of [
      ['Damage', '-3', 'damage is -3'],
      ['Size x', '', 'Size x must be a number'],
      ['Ticks', '99', 'from 1 to 14'],
      ['Length', '5', 'does not fit in 5 ticks'],
    ] as const) {
      const before = await visit.field(field).inputValue();
      await type(visit, field, text);
      await eventually(() => visit.page.getByRole('alert').innerText()).toContain(reason);
      expect(await visit.field(field).inputValue()).toBe(before);
    }
    expect(await visit.button('Undo').isDisabled()).toBe(true);
  });

  test('the preview shows the hitbox in all eight facings, while its window is open', async () => {
    const visit = await open('fighter');
    await visit.drop({ 'slash.json': clipsAs('json') });
    /** For each cell of the grid that has pink in it, which way the pink lies from the cell's middle. */
    const leanings = () =>
      visit.page.getByRole('img', { name: 'The clip in eight facings' }).evaluate((canvas: HTMLCanvasElement) => {
        const side = Math.floor(Math.min(canvas.width, canvas.height) / 3);
        return [-1, 0, 1].flatMap((row) =>
          [-1, 0, 1].flatMap((column) => {
            const [left, top] = [canvas.width / 2 + (column - 0.5) * side, canvas.height / 2 + (row - 0.5) * side];
            const { data } = canvas.getContext('2d')!.getImageData(left, top, side, side);
            const pink = [...Array(side * side).keys()].filter((i) => data[4 * i]! > data[4 * i + 1]! + 30);
            const lean = (along: (i: number) => number): number => {
              const mean = pink.reduce((sum, i) => sum + along(i), 0) / pink.length - side / 2;
              return Math.abs(mean) < 4 ? 0 : Math.sign(mean);
            };
            return pink.length > 0 ? `${lean((i) => i % side)},${lean((i) => Math.floor(i / side))}` : [];
          }),
        );
      });
    await eventually(leanings).toEqual(['-1,-1', '0,-1', '1,-1', '-1,0', '1,0', '-1,1', '0,1', '1,1']);
    await visit.slider('Playhead').press('ArrowLeft');
    await eventually(leanings).toEqual([]);
  });
});
