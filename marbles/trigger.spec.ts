import { expect } from 'vitest';
import { box, cmd, createWorld, sphere } from 'rx-combat';
import { arena, ball, burn, crate, hero, lava, zone } from '../test/fight';
import { spec } from '../test/support/spec';

const pair = { trigger: 'zone', entity: 'ball' };

spec('a body enters on first touch, stays from the next tick and exits once clear', (marbles) => {
  marbles(arena([ball({ velocity: [300, 0] }), zone()]), {
    triggerEnter$: ['------e--------', { e: pair }],
    triggerStay$:  ['-------ssssss--', { s: pair }],
    triggerExit$:  ['-------------x-', { x: { ...pair, reason: 'left' } }],
  });
});

spec('a body that crosses within a tick enters and then exits, with no stay', (marbles) => {
  marbles(arena([ball({ velocity: [6000, 0] }), zone()]), {
    events$: ['(ex)-', { e: { kind: 'triggerEnter', ...pair }, x: { kind: 'triggerExit', ...pair } }],
  });
});

spec('changes$ is events$ without the stays', (marbles) => {
  const world = arena([ball({ velocity: [1200, 0] }), zone()]);
  const kinds = { e: { kind: 'triggerEnter' }, s: { kind: 'triggerStay' }, x: { kind: 'triggerExit' } };
  marbles(world, { changes$: ['-e-x', kinds] });
  world.dispatch(cmd.setVelocity('ball', [-1200, 0]));
  marbles(world, { events$: ['esx', kinds], ball: [world.entity('ball').changes$, 'e-x', kinds] });
});

spec('a wall that stops a fast body keeps it from the trigger behind', (marbles) => {
  const world = arena([ball({ velocity: [6000, 0] }), zone(), crate({ position: [20, 0], shape: box([2, 100]) })]);
  marbles(world, { triggerEnter$: '---', triggerExit$: '---' });
  expect(world.snapshot.get('ball')?.position).toEqual([14, 0]);
});

spec('a teleport has no path', (marbles) => {
  const [over, into, within] = [100, 50, 55].map((x) => cmd.teleport('ball', [x, 0]));
  marbles(arena([ball(), zone()]), {
    input:         ['o-i-w-', { o: over, i: into, w: within }],
    triggerEnter$: ['--e---'],
    triggerExit$:  ['------'],
  });
});

for (const leaving of [['ball'], ['zone'], ['ball', 'zone'], ['zone', 'ball']]) {
  spec(`despawning ${leaving.join(' and ')} makes one exit and no stay`, (marbles) => {
    marbles(arena([ball({ position: [50, 0] }), zone()]), {
      input:         ['----d-', { d: leaving.map(cmd.despawn) }],
      triggerEnter$: ['e-----'],
      triggerStay$:  ['-sss--'],
      triggerExit$:  ['----x-', { x: { ...pair, reason: 'despawned' } }],
    });
  });
}

spec('the dead leave a trigger, and enter it again when revived', (marbles) => {
  marbles(arena([hero({ position: [0, 90], health: 5 }), lava()], { rules: { burn } }), {
    input:         ['--------r-', { r: cmd.revive('hero') }],
    triggerEnter$: ['e-------e-'],
    triggerStay$:  ['-s-------s'],
    triggerExit$:  ['-x--------', { x: { reason: 'died' } }],
    rejected$:     ['----------'],
  });
});

spec('only the mask of the trigger counts', (marbles) => {
  const world = arena([
    zone({ mask: ['player'] }),
    ball({ id: 'ghost', position: [45, 0], layer: 'player', mask: [] }),
    ball({ id: 'rat', position: [55, 0], layer: 'critter' }),
    zone({ id: 'off', mask: [] }),
  ]);
  marbles(world, { triggerEnter$: ['e-', { e: { trigger: 'zone', entity: 'ghost' } }] });
});

spec('a trigger sees points, but neither static bodies nor other triggers', (marbles) => {
  marbles(arena([zone(), zone({ id: 'other', position: [68, 0] }), crate(), { id: 'spark', position: [45, 0] }]), {
    triggerEnter$: ['e-', { e: { trigger: 'zone', entity: 'spark' } }],
  });
});

spec('a moving trigger sweeps over a body at rest', (marbles) => {
  marbles(arena([ball(), zone({ velocity: [-1200, 0] })]), {
    triggerEnter$: '-e---',
    triggerStay$:  '--s--',
    triggerExit$:  '---x-',
  });
});

spec('a body can be in several triggers, reported by id', (marbles) => {
  const values = { a: { trigger: 'a' }, b: { trigger: 'b' } };
  marbles(arena([zone({ id: 'b' }), zone({ id: 'a' }), ball({ position: [50, 0] })]), {
    input:         ['-   -   t', { t: cmd.teleport('ball', [0, 0]) }],
    triggerEnter$: ['(ab)-   -', values],
    triggerStay$:  ['-   (ab)-', values],
    triggerExit$:  ['-   -   (ab)', values],
  });
});

spec('changing a mask, or making a trigger solid, lets go of whoever is inside', (marbles) => {
  const changes = { m: { mask: [] }, u: { mask: null }, s: { trigger: false } };
  marbles(arena([ball({ position: [50, 0] }), zone()]), {
    input:         ['-m-u-s', Object.fromEntries(Object.entries(changes).map(([key, c]) => [key, cmd.set('zone', c)]))],
    triggerEnter$: ['e--e--'],
    triggerExit$:  ['-x---x'],
  });
});

spec('triggers work along the fourth axis', (marbles) => {
  const world = createWorld({
    dimensions: 4,
    entities: [
      { id: 'ball', shape: sphere(5), velocity: [0, 0, 0, 600] },
      { id: 'zone', shape: box([20, 20, 20, 20]), position: [0, 0, 0, 40], trigger: true },
    ],
  });
  marbles(world, { triggerEnter$: '--e----', triggerExit$: '-----x-' });
});
