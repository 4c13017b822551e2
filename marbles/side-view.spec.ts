import { expect, test } from 'vitest';
import { box, cmd, createWorld, plane, sphere } from 'rx-combat';
import { spec } from '../test/support/spec';

const high = { shape: sphere(0.1), offset: [1, 0.5] };
const kick = (more = {}) => ({ name: 'kick', duration: 0.5, hitboxes: [{ name: 'foot', from: 0, to: 0.5, ...high, ...more }] });
const stage = (clip: object, hero = {}) =>
  createWorld({
    dimensions: 2,
    tickRate: 10,
    gravity: [0, -20],
    clips: [clip],
    entities: [
      { id: 'floor', position: [0, -1], shape: plane({ normal: [0, 1] }) },
      { id: 'hero', facing: [-1, 0], shape: box([1, 2]), health: 1, character: {}, ...hero },
      ...[0.5, -0.5].map((y) => ({ id: y > 0 ? 'high' : 'low', position: [-1, y], body: 'static', health: 1 })),
    ],
  } as never);
const p = cmd.play('hero', 'kick');

spec('a 2D character that faces left keeps its high kick high', (marbles) => {
  for (const more of [{}, { keys: [{ at: 0 }] }]) {
    marbles(stage(kick(more)), {
      input:        ['p-', { p }],
      hitboxSpawn$: ['s-', { s: { position: [-1, 0.5] } }],
      hit$:         ['h-', { h: { target: 'high' } }],
    });
  }
});

spec('it rotates if it says so, as it does for one who is no character', (marbles) => {
  for (const world of [stage(kick({ turn: 'rotate' })), stage(kick(), { character: undefined })]) {
    marbles(world, {
      input: ['p-', { p }],
      hit$:  ['h-', { h: { target: 'low' } }],
    });
  }
});

test('its hurtboxes and its root motion mirror too', () => {
  const world = stage({ name: 'kick', duration: 1, motion: [{ from: 0, to: 1, move: [2, 0] }] }, { facing: [-3, 4], hurtboxes: { head: high } });
  const shot = world.snapshot.hitscan({ origin: [-0.8, 0.55], direction: [-1, 0] });
  expect([world.snapshot.hurtboxes('hero')[0]!.position, shot]).toMatchObject([[-1, 0.5], [{ hurtbox: 'head' }]]);
  world.dispatch(p);
  world.step(11);
  expect(world.snapshot.get('hero')!.position).toEqual([expect.closeTo(-2), expect.closeTo(0)]);
});
