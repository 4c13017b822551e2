import { describe, expect, test } from 'vitest';
import { createWorld } from 'rx-combat';
import { playScript, type Scene } from '../../../examples/scene';
import { collect } from '../../fight';

const scenes = Object.entries(import.meta.glob<Scene>('../../../examples/*/scene.ts', { import: 'scene' })).map(
  ([path, load]) => [path.split('/').at(-2), load] as const,
);

/** How many ticks of each example are also run on from to the very end. */
const FULL_RUNS = 6;

test('there are examples to save', () => expect(scenes.length).toBeGreaterThan(3));

describe.each(scenes)('the %s example', (_, load) => {
  test('saved at any tick and restored in a fresh world, goes on to the same hash with the same events', async () => {
    const scene = await load();
    const original = createWorld(scene.options);
    const events = collect(original.events$);
    const snapshots = [original.snapshot];
    original.snapshot$.subscribe((snapshot) => snapshots.push(snapshot));
    playScript(scene, original);

    // Each tick's save leads to the next tick's state, so by induction every one of them leads to the end.
    for (let saved = 0; saved < scene.ticks; saved++) {
      const until = saved % Math.ceil(scene.ticks / FULL_RUNS) === 1 ? scene.ticks : saved + 1;
      const world = createWorld({ ...scene.options, entities: [] });
      world.restore(original.save(snapshots[saved]));
      const actual = collect(world.events$);
      playScript(scene, world, until);
      expect(world.snapshot.hash(), `from tick ${saved}`).toBe(snapshots[until]!.hash());
      expect(JSON.stringify(actual)).toBe(JSON.stringify(events.filter(({ tick }) => tick > saved && tick <= until)));
      world.dispose();
    }
  });
});
