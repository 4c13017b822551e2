import { expect } from 'vitest';
import { cmd } from 'rx-combat';
import { arena, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (amount: number) => cmd.damage({ target: 'orc', source: 'hero', amount });

spec('a command with no owner outlives its source, and then adds no threat', (marbles) => {
  const world = arena([hero(), orc()]);
  marbles(world, {
    input:   ['a--------x---------------------', { a: cmd.after(0.5, hurt(5)), x: cmd.despawn('hero') }],
    damage$: ['------------------------------d', { d: { source: 'hero' } }],
  });
  expect(world.snapshot.threat('orc')).toEqual([]);
});

for (const end of [cmd.despawn('hero'), cmd.damage({ target: 'hero', amount: 100 })]) {
  spec(`an owned command is dropped by a ${end.type} that ends its owner`, (marbles) => {
    const world = arena([hero(), orc()]);
    marbles(world, {
      input: ['aaa-x---', { a: cmd.after(0.05, hurt(5), { owner: 'hero' }), x: end }],
      orc:   [world.entity('orc').damage$, '---dd---'],
    });
  });
}

spec('a key replaces the waiting command, or cancels it', (marbles) => {
  const fuse = (amount: number) => cmd.after(0.05, hurt(amount), { key: 'fuse', owner: 'hero' });
  marbles(arena([hero(), orc()]), {
    input:   ['ab---ac----', { a: fuse(1), b: fuse(2), c: cmd.cancel('fuse') }],
    damage$: ['----d------', { d: { amount: 2 } }],
  });
});

spec('due commands apply in the order they were scheduled, before the dispatched ones', (marbles) => {
  const spawn = (id: string) => cmd.spawn({ id });
  marbles(arena([]), {
    input:  ['zy-x', { z: cmd.after(0.05, spawn('z')), y: cmd.after(0.03, spawn('y')), x: cmd.after(0, spawn('x')) }],
    spawn$: ['---(zyx)', { z: { entity: 'z' }, y: { entity: 'y' }, x: { entity: 'x' } }],
  });
});

spec('an owner that is not there is rejected', (marbles) => {
  marbles(arena([orc()]), {
    input:     ['a', { a: cmd.after(1, hurt(1), { owner: 'hero' }) }],
    rejected$: ['r', { r: { reason: 'gone' } }],
  });
});
