import { describe, test } from 'vitest';
import { chromiumPath } from '../../support/chromium';
import { eventually, usePlayground } from './visit';

describe.skipIf(!chromiumPath)('the clip editor', () => {
  const open = usePlayground();

  test('shows a move’s frame data, which follows each edit', async () => {
    const visit = await open('fighter');
    await visit.tab('Clip editor');
    const shown = async () => (await visit.field('Frame data').innerText()).replace(/\s+/g, ' ');
    await eventually(shown).toBe('Startup 4 Active 3 Recovery 11 On hit +5 On block −3');
    await visit.slider('hitbox fist').press('ArrowRight');
    await eventually(shown).toBe('Startup 5 Active 3 Recovery 10 On hit +6 On block −2');
  });
});
