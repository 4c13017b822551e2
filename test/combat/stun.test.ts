import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, cmd, combatKit, createWorld } from 'rx-combat';
import { syncTest } from 'rx-combat/testing';
import { strike } from './dojo';

const hero = { id: 'hero', position: [0, 1], shape: box([1, 2]), character: {}, health: 10 };
const options = {
  dimensions: 2,
  gravity: [0, -40],
  entities: [hero, { id: 'floor', body: 'static', position: [0, -0.5], shape: box([100, 1]) }],
  ...combatKit({ clips: [strike('jab')] }),
};
const stun = (duration) => cmd.modify('hero', 'stun', { tags: ['stunned'], duration });

test('the stunned cannot jump, however long ago the stun began, but can be launched', () => {
  const world = createWorld(options);
  const peakAfter = (command) => {
    world.dispatch(command);
    return Math.max(...Array.from({ length: 40 }, () => (world.step(), world.snapshot.get('hero').position[1] - 1)));
  };
  expect(peakAfter(stun(2))).toBe(0);
  expect(peakAfter(cmd.jump('hero', { height: 1 }))).toBe(0);
  expect(peakAfter(cmd.setVelocity('hero', [0, 8]))).toBeCloseTo(0.8, 2);
  world.step(2);
  expect(peakAfter(cmd.jump('hero', { height: 1 }))).toBeCloseTo(1, 2);
});

test('what holds the stunned does the same after a restore', () => {
  const command = fc.constantFrom(
    stun(0.2),
    cmd.set('hero', { tags: ['stunned'] }),
    cmd.set('hero', { tags: [] }),
    cmd.jump('hero', { height: 0.1 }),
    cmd.setVelocity('hero', [0, 2]),
    cmd.modify('hero', 'stop', { timeScale: 0, duration: 0.05 }),
    cmd.play('hero', 'jab'),
    cmd.damage({ target: 'hero', amount: 6 }),
    cmd.revive('hero'),
    [cmd.despawn('hero'), cmd.spawn(hero)],
  );
  const ticks = fc.array(fc.option(command, { nil: [], freq: 2 }), { minLength: 40, maxLength: 40 });
  const survives = fc.property(ticks, (all) => {
    expect(() => syncTest(options, { ticks: all.length, script: ({ tick }) => all[tick] ?? [] })).not.toThrow();
  });
  fc.assert(survives, { seed: 19, numRuns: 20 });
});
