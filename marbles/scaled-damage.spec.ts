import { cmd, createWorld, sphere } from 'rx-combat';
import { spec } from '../test/support/spec';

const damage = { stat: 'power', times: 2, plus: 1 };
const ring = cmd.modify('hero', 'ring', { stats: { power: { add: 5 } } });
const blade = { name: 'blade', shape: sphere(20), damage };
const arena = (hero = {}) =>
  createWorld({
    dimensions: 2,
    tickRate: 10,
    clips: [{ name: 'slash', duration: 0.4, hitboxes: [{ ...blade, from: 0.1, to: 0.4, rehitEvery: 0.2 }] }],
    entities: [
      { id: 'hero', stats: { power: 10 }, ...hero },
      { id: 'orc', position: [10, 0], shape: sphere(1), health: 1000 },
      { id: 'totem', position: [0, 5], stats: { power: 1 } },
    ],
  });
const amounts = { a: { amount: 21 }, b: { amount: 31 } };

spec('a hitbox reads its damage from its source as it opens, and keeps it', (marbles) => {
  marbles(arena(), {
    input:   ['p-r--p---', { p: cmd.play('hero', 'slash'), r: ring }],
    damage$: ['-a-a--b-b', amounts],
  });
});

spec('it is the source that counts, and not the one who carries it', (marbles) => {
  marbles(arena(), {
    input:   ['o', { o: cmd.spawnHitbox({ ...blade, owner: 'totem', source: 'hero' }) }],
    damage$: ['a', amounts],
  });
});

spec('a touch and a hitscan read it at each hit', (marbles) => {
  marbles(arena({ touch: { damage, shape: sphere(20), rehitEvery: 0.2 } }), {
    input:   ['-r-', { r: ring }],
    damage$: ['a-b', amounts],
  });
  marbles(arena(), {
    input:   ['srs', { s: cmd.hitscan({ source: 'hero', origin: [0, 0], direction: [1, 0], damage }), r: ring }],
    damage$: ['a-b', amounts],
  });
});
