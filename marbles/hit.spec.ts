import { expect } from 'vitest';
import { block, box, cmd, createWorld, defineClip, sphere } from 'rx-combat';
import { arena, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const p = cmd.play('hero', 'slash');

spec('a swing hits each enemy once, and neither its owner nor its faction', (marbles) => {
  const world = arena([hero(), hero({ id: 'ally', position: [24, 30] }), orc(), orc({ id: 'imp', position: [24, -30] })]);
  marbles(world, {
    input: ['p---   ------', { p }],
    hit$:  ['---(io)------', {
      i: { target: 'imp' },
      o: { source: 'hero', target: 'orc', hurtbox: 'body', direction: [1, 0], attack: { damage: 10, damageType: 'physical', tags: [] } },
    }],
  });
});

spec('of two hurtboxes touched, the higher multiplier is hit', (marbles) => {
  const hurtboxes = { head: { shape: sphere(5), offset: [0, 8], multiplier: 2 }, torso: { shape: sphere(12) } } as const;
  marbles(arena([hero(), orc({ hurtboxes })]), {
    input:   ['p----', { p }],
    hit$:    ['---h-', { h: { hurtbox: 'head' } }],
    damage$: ['---d-', { d: { amount: 20 } }],
  });
});

const passerBy = () => arena([hero(), orc({ position: [170, 40] })]);

spec('a blade is swept along the move of its owner', (marbles) => {
  marbles(passerBy(), {
    input: ['p----rs---', { p, r: cmd.setVelocity('hero', [18_000, 0]), s: cmd.halt('hero') }],
    hit$:  ['-----h----'],
  });
});

spec('a blade is not swept along a teleport', (marbles) => {
  marbles(passerBy(), { input: ['p----t----', { p, t: cmd.teleport('hero', [300, 0]) }], hit$: '----------' });
});

spec('a blocked hit is reported with its reason, and is not tried again', (marbles) => {
  marbles(arena([hero(), orc()], { resolve: { hit: { shield: () => block('shield') } } }), {
    input:       ['p---------', { p }],
    hitBlocked$: ['---b------', { b: { target: 'orc', reason: 'shield' } }],
    hit$:        ['----------'],
    damage$:     ['----------'],
  });
});

spec('overlapping windows are one swing, unless their groups differ', (marbles) => {
  const window = (name: string, from: number, group?: string) => ({ name, from, to: 0.1, shape: sphere(60), group });
  const clips = [
    defineClip({ name: 'one', duration: 0.1, hitboxes: [window('tip', 0), window('hilt', 0.05)] }),
    defineClip({ name: 'two', duration: 0.1, hitboxes: [window('tip', 0, 'a'), window('hilt', 0.05, 'b')] }),
  ];
  marbles(arena([hero(), orc()], { clips }), {
    input: ['1------2------', { 1: cmd.play('hero', 'one'), 2: cmd.play('hero', 'two') }],
    hit$:  ['h------h--h---'],
  });
});

spec('a hitbox with a mask hits only those layers', (marbles) => {
  marbles(arena([hero(), orc(), orc({ id: 'bat', position: [0, 40], layer: 'air' })]), {
    input: ['o-', { o: cmd.spawnHitbox({ owner: 'hero', name: 'flak', shape: sphere(60), mask: ['air'] }) }],
    hit$:  ['h-', { h: { target: 'bat' } }],
  });
});

spec('an entity on the very spot of its attacker is hit along the facing', (marbles) => {
  marbles(arena([hero({ mask: [], facing: [0, 1] }), orc({ position: [0, 0] })]), {
    input: ['p---', { p }],
    hit$:  ['---h', { h: { direction: [0, 1] } }],
  });
});

spec('a box hitbox turns with its owner in 3D', (marbles) => {
  const world = createWorld({
    dimensions: 3,
    entities: [
      { id: 'hero', facing: [0, 0, 1] },
      { id: 'ahead', position: [0, 0, 9], health: 5 },
      { id: 'aside', position: [4, 0, 5], health: 5 },
    ],
  });
  marbles(world, {
    input: ['o-', { o: cmd.spawnHitbox({ owner: 'hero', name: 'spear', shape: box([10, 1, 1]), offset: [5, 0, 0], damage: 2 }) }],
    hit$:  ['h-', { h: { target: 'ahead' } }],
  });
  expect(world.snapshot.get('ahead')?.health?.current).toBe(3);
});
