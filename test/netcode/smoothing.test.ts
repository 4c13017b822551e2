import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { createSmoothing, type SmoothingOptions } from 'rx-combat/netcode';
import { match, restless } from './online';

/** A runner at 1 a tick, drawn on tick 10. `correct` rolls back to tick 5 and moves it sideways there. */
function runner(options?: SmoothingOptions) {
  const world = createWorld({ dimensions: 2, entities: [{ id: 'ann', velocity: [60, 0] }] });
  const smoothing = createSmoothing(world, options);
  world.step(5);
  const early = world.snapshot;
  world.step(5);
  smoothing.position('ann');
  const correct = (y: number) => {
    world.restore(early);
    world.dispatch(cmd.teleport('ann', [5, y]));
    world.step(5);
  };
  return { world, smoothing, early, correct };
}

test('a position is blended between the last two ticks', () => {
  const { smoothing } = runner();
  expect([0, 0.25, 1].map((alpha) => smoothing.position('ann', alpha)![0])).toEqual([9, 9.25, 10]);
  expect(smoothing.position('nobody')).toBeUndefined();
  expect(() => smoothing.position('ann', 2)).toThrow('alpha is 2 but must be a number from 0 to 1');
});

test('a correction does not show at once, and fades to a third in about a tenth of a second', () => {
  const { world, smoothing, correct } = runner();
  correct(30);
  expect(smoothing.position('ann')).toEqual([10, 0]);
  world.step();
  expect(smoothing.position('ann', 0)![1]).toBeCloseTo(0);
  world.step(5);
  expect(smoothing.position('ann')![1]).toBeCloseTo(20, 0);
});

test.each([{ jump: 20 }, { seconds: 0 }])('with %o it shows at once', (options) => {
  const { smoothing, correct } = runner(options);
  correct(30);
  expect(smoothing.position('ann', 0.5)).toEqual([9.5, 30]);
});

test('a teleport is not blended, and nor is a restore that stays in the past', () => {
  const { world, smoothing, early } = runner({ jump: 20 });
  world.dispatch(cmd.teleport('ann', [500, 0]));
  world.step();
  expect(smoothing.position('ann', 0)).toEqual([501, 0]);
  world.restore(early);
  expect(smoothing.position('ann', 0)).toEqual([5, 0]);
});

test('on a poor link, another player is drawn with far smaller jolts than it is simulated with', () => {
  const { start, run } = match();
  const [ann, bob] = start('ann', 'bob');
  bob!.input = restless(0);
  const smoothing = createSmoothing(ann!.world);
  const [raw, drawn]: [number[], number[]] = [[], []];
  run(300, () => {
    raw.push(ann!.world.snapshot.get('bob')!.position[0]);
    drawn.push(smoothing.position('bob')![0]);
  });
  const worst = (xs: number[]) => Math.max(...xs.slice(1).map((x, i) => Math.abs(x - xs[i]!)));
  expect(worst(drawn)).toBeLessThan(worst(raw) / 3);
});
