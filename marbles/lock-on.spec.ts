import { expect, test } from 'vitest';
import { capsule, cmd, createWorld, defineClip, plane, sphere, vec } from 'rx-combat';
import { spec } from '../test/support/spec';

const pair = (hero = {}, options = {}) =>
  createWorld({
    dimensions: 2,
    tickRate: 10,
    entities: [{ id: 'hero', health: 1, speed: 1, ...hero }, { id: 'orc', position: [0, 5], health: 1 }, { id: 'imp' }],
    ...options,
  });

const degreesOf = (world) => Math.round((vec.toAngle(world.snapshot.get('hero').facing) * 180) / Math.PI);

test('a lock turns at its rate, whatever moveTo says, and then follows', () => {
  const world = pair();
  world.dispatch(cmd.lockOn('hero', 'orc', { turnRate: 400 }), cmd.moveTo('hero', [0, -9]));
  expect([1, 2, 3, 4].map(() => (world.step(), degreesOf(world)))).toEqual([40, 80, 90, 90]);
  expect(world.snapshot.get('hero').lockedOn).toBe('orc');
});

test('a character turns round about up alone, even to face straight behind and above', () => {
  const world = createWorld({
    dimensions: 3,
    tickRate: 10,
    gravity: [0, -20, 0],
    entities: [
      { id: 'hero', shape: capsule({ radius: 0.4, height: 2 }), position: [0, 1, 0], character: {} },
      { id: 'bat', position: [-3, 9, 0], gravityScale: 0 },
      { shape: plane({ normal: [0, 1, 0] }) },
    ],
  });
  world.dispatch(cmd.lockOn('hero', 'bat', { turnRate: 900 }));
  expect([1, 2].map(() => (world.step(), world.snapshot.get('hero').facing))).toEqual([[0, 0, 1], [-1, 0, 0]]);
  expect(world.snapshot.range('hero', 'bat')).toBeCloseTo(Math.hypot(3, 7), 9);
});

for (const [reason, end] of [
  ['released', cmd.lockOn('hero', null)],
  ['replaced', cmd.lockOn('hero', 'imp')],
  ['lost', cmd.despawn('orc')],
  ['lost', cmd.damage({ target: 'orc', amount: 1 })],
  ['died', cmd.damage({ target: 'hero', amount: 1 })],
  ['despawned', cmd.despawn('hero')],
]) {
  spec(`a lock ends once, as ${reason}`, (marbles) => {
    marbles(pair(), {
      input:    ['lle-', { l: cmd.lockOn('hero', 'orc'), e: end }],
      lockEnd$: ['--x-', { x: { entity: 'hero', target: 'orc', reason } }],
    });
  });
}

spec('knockback and root motion reach an external body as a value, and stay off events$', (marbles) => {
  const lunge = defineClip({ name: 'lunge', duration: 0.2, motion: [{ from: 0, to: 0.2, move: [4, 0] }] });
  const world = pair({ body: 'external', shape: sphere(1), facing: [-1, 0] }, { clips: [lunge] });
  const kinds = new Set();
  world.events$.subscribe(({ kind }) => kinds.add(kind));
  marbles(world, {
    input:         ['p-k--', { p: cmd.play('hero', 'lunge'), k: cmd.modify('hero', 'blow', { push: [0, 10], duration: 0.2 }) }],
    externalMove$: ['-abc-', { a: { entity: 'hero', by: [-2, 0] }, b: { by: [-2, 1] }, c: { by: [0, 1] } }],
  });
  expect([world.snapshot.get('hero').position, [...kinds]]).toEqual([[0, 0], ['animationEvent']]);
});
