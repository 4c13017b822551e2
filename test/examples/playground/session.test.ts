import fc from 'fast-check';
import { createWorld, defineClip, sphere } from 'rx-combat';
import { inspectReplay, replay } from 'rx-combat/netcode';
import { expect, test } from 'vitest';
import { itemsOf, lengthOf, shifted } from '../../../examples/playground/editor/items';
import { hitTicks } from '../../../examples/playground/editor/rehearsal';
import { Session } from '../../../examples/playground/play/session';
import { yardFor } from '../../../examples/playground/sandbox/yard';
import { slash } from '../../fight';

test('at any tick rate, a window that is moved by whole ticks hits that much later, and stays in its clip', () => {
  const milliseconds = fc.integer({ min: 1, max: 300 });
  const rates = fc.constantFrom(7, 20, 30, 59.94, 60, 144, 240);
  fc.assert(
    fc.property(rates, milliseconds, milliseconds, fc.integer({ min: -40, max: 40 }), (tickRate, start, span, by) => {
      const window = { name: 'blade', from: start / 1000, to: (start + span) / 1000, shape: sphere(1) };
      const clip = defineClip({ name: 'cut', duration: 0.777, hitboxes: [window] });
      const venue = { dimensions: 2, tickRate, up: [0, 1], axes: [0, 1], body: sphere(1) } as const;
      const item = itemsOf(clip, 'hitboxes', tickRate)[0]!;
      const room = lengthOf(clip, tickRate) - (item.to - item.from);
      expect(hitTicks(clip, venue)).toEqual([item.from]);
      const moved = defineClip(shifted(clip, item, 'whole', by, tickRate));
      expect(hitTicks(moved, venue)).toEqual([Math.min(Math.max(item.from + by, 0), room)]);
    }),
    { seed: 7, numRuns: 150 },
  );
});

test('a long fight keeps only its last reels, and they replay with a clip that was edited before them', () => {
  const scene = yardFor('yard', [slash]);
  const session = new Session(scene, 'yard');
  session.useClips([{ ...slash, hitboxes: [{ ...slash.hitboxes![0]!, damage: 7 }] }]);
  session.hand('keyboard');
  for (let tick = 0; tick < 36_100; tick++) {
    if (tick % 2000 === 50) session.keyboard.down('KeyJ');
    session.keyboard.up('KeyJ');
    session.step();
  }
  const text = session.saveReplay();
  expect(inspectReplay(text)).toMatchObject({ firstTick: 18_000, lastTick: 36_100 });
  const world = createWorld(scene.options);
  const amounts = new Set<number>();
  world.damage$.subscribe(({ requested }) => amounts.add(requested));
  expect(replay(world, text).verify()).toBeUndefined();
  expect([...amounts]).toEqual([7]);
});
