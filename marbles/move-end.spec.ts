import { map } from 'rxjs';
import { expect } from 'vitest';
import { cmd, sphere } from 'rx-combat';
import { arena, ball, crate, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const walker = (fields?: object) => ball({ speed: 600, health: 1, ...fields });

spec('moveTo turns, walks, and stops on the spot', (marbles) => {
  const world = arena([walker()]);
  marbles(world, {
    input:    ['m---', { m: cmd.moveTo('ball', [0, 25]) }],
    moveEnd$: ['--a-', { a: { entity: 'ball', reason: 'arrived' } }],
  });
  expect(world.snapshot.get('ball')).toMatchObject({ position: [0, 25], facing: [0, 1], velocity: [0, 0], destination: undefined });
});

spec('moveTo can keep its distance, its own pace and its facing', (marbles) => {
  const world = arena([walker()]);
  marbles(world, { input: ['m', { m: cmd.moveTo('ball', [0, 25], { within: 10, speed: 300, face: false }) }], moveEnd$: '--a' });
  expect(world.snapshot.get('ball')).toMatchObject({ position: [0, 15], facing: [1, 0] });
});

spec('a chase ends on touching, however the quarry moves', (marbles) => {
  marbles(arena([hero({ speed: 600 }), orc({ velocity: [120, 0] })]), {
    input:    ['m----', { m: cmd.moveTo('hero', 'orc') }],
    moveEnd$: ['---a-', { a: { reason: 'arrived' } }],
  });
});

spec('one who is there already arrives at once', (marbles) => {
  marbles(arena([walker()]), { input: ['m', { m: cmd.moveTo('ball', [0, 0]) }], moveEnd$: ['a', { a: { reason: 'arrived' } }] });
});

for (const [reason, end] of [
  ['lost', cmd.despawn('far')],
  ['interrupted', cmd.halt('ball')],
  ['interrupted', cmd.setVelocity('ball', [1, 0])],
  ['interrupted', cmd.moveTo('ball', [0, 900])],
  ['interrupted', cmd.set('ball', { body: 'static' })],
  ['died', cmd.damage({ target: 'ball', amount: 1 })],
  ['despawned', cmd.despawn('ball')],
] as const) {
  spec(`a ${end.type} ends an order as ${reason}`, (marbles) => {
    marbles(arena([walker(), { id: 'far', position: [900, 0] }]), {
      input:    ['m-x-', { m: cmd.moveTo('ball', 'far'), x: end }],
      moveEnd$: ['--e-', { e: { reason } }],
    });
  });
}

spec('under gravity it steers across the fall, which goes on after it arrives', (marbles) => {
  const world = arena([walker()], { gravity: [0, 3600] });
  marbles(world, { input: ['m--', { m: cmd.moveTo('ball', [20, -500]) }], moveEnd$: '-a-' });
  expect(world.snapshot.get('ball')).toMatchObject({ position: [20, 6], velocity: [0, 180] });
});

spec('modifiers multiply its pace and push it, for as long as they last', (marbles) => {
  const world = arena([walker({ velocity: [600, 0] })]);
  marbles(world, {
    input: ['sp-u-', {
      s: cmd.modify('ball', 'slow', { speed: 0.5 }),
      p: cmd.modify('ball', 'gust', { push: [60, 0], duration: 1 / 60 }),
      u: cmd.unmodify('ball', 'slow'),
    }],
    x: [world.snapshot$.pipe(map((s) => s.get('ball')?.position[0])), 'abcde', { a: 5, b: 11, c: 16, d: 26, e: 36 }],
  });
});

spec('an external body moves only when it is synced', (marbles) => {
  const world = arena([ball({ body: 'external', velocity: [60, 0] })]);
  marbles(world, {
    input: ['-s-t', {
      s: cmd.sync('ball', [9, 0], { velocity: [0, 5], facing: [0, 2] }),
      t: [cmd.sync('ball', [20, 0]), cmd.teleport('ball', [30, 0])],
    }],
    ball: [world.snapshot$.pipe(map((s) => s.get('ball'))), 'abbc', {
      a: { position: [0, 0] }, b: { position: [9, 0], velocity: [0, 5], facing: [0, 1] }, c: { position: [30, 0] },
    }],
  });
});

spec('an order that cannot be followed is rejected', (marbles) => {
  const world = arena([crate(), walker(), { id: 'idle', shape: sphere(1), position: [0, 99] }]);
  marbles(world, {
    input: ['12345', {
      1: cmd.moveTo('crate', [0, 0]),
      2: cmd.moveTo('idle', [0, 0]),
      3: cmd.moveTo('ball', 'nobody'),
      4: cmd.setVelocity('crate', [1, 0]),
      5: cmd.sync('ball', [1, 0]),
    }],
    reasons: [world.rejected$.pipe(map((e) => e.reason)), 'sngsx', { s: 'static', n: 'no speed', g: 'gone', x: 'not external' }],
  });
});

spec('with haltOnDeath the dead stop where they are, and still fall', (marbles) => {
  const world = arena([walker({ velocity: [60, 0], haltOnDeath: true })], { gravity: [0, 3600] });
  marbles(world, {
    input: ['-k-', { k: cmd.damage({ target: 'ball', amount: 1 }) }],
    at:    [world.snapshot$.pipe(map((s) => s.get('ball')?.position.join())), 'abc', { a: '1,1', b: '1,3', c: '1,6' }],
  });
  expect(arena([walker()]).snapshot.get('ball')).not.toHaveProperty('haltOnDeath');
});
