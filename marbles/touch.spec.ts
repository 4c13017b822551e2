import { expect, test } from 'vitest';
import { box, cmd, createWorld, invulnerability, invulnerableAfterHit, plane, sphere } from 'rx-combat';
import { spec } from '../test/support/spec';

const hero = { id: 'hero', shape: sphere(10), health: 100, faction: 'players' };
const slime = (touch = {}, more = {}) => ({ id: 'slime', position: [20, 0], shape: sphere(10), health: 5, touch: { damage: 10, ...touch }, ...more });
const arena = (entities: object[], options = {}) => createWorld({ dimensions: 2, tickRate: 10, entities, ...options } as never);

spec('a body that hurts on touch hits at once, and again every half second', (marbles) => {
  const h = { source: 'slime', target: 'hero', hitbox: 'slime/touch', direction: [-1, 0], attack: { damage: 10 } };
  marbles(arena([hero, slime()]), {
    hit$:    ['h----h----h', { h }],
    damage$: ['d----d----d'],
  });
});

for (const rehitEvery of [undefined, 0.01]) {
  test(`half a second of invulnerability lets damage land on ticks 1, 31 and 61, with rehitEvery ${rehitEvery}`, () => {
    const options = { tickRate: 60, rules: { mercy: invulnerableAfterHit(0.5) }, resolve: { hit: { dodge: invulnerability() } } };
    const world = arena([hero, slime({ rehitEvery }, { velocity: [-50, 0] })], options);
    const ticks: number[] = [];
    world.damage$.subscribe(({ tick }) => ticks.push(tick));
    world.step(90);
    expect(ticks).toEqual([1, 31, 61]);
  });
}

spec('it spares its allies, and the layers outside its mask', (marbles) => {
  marbles(arena([hero, slime({}, { faction: 'players' })]), { hit$: ['---'] });
  marbles(arena([hero, slime({ mask: ['ghosts'] })]), { hit$: ['---'] });
});

spec('it stops with death, returns with life, and cmd.set takes it away', (marbles) => {
  const input = { k: cmd.damage({ target: 'slime', amount: 5 }), r: cmd.revive('slime'), s: cmd.set('slime', { touch: null }) };
  marbles(arena([hero, slime({ rehitEvery: 0.1 })]), {
    input: ['--k-r-s-', input],
    hit$:  ['hh--hh--'],
  });
});

spec('a shape of its own reaches further than the body', (marbles) => {
  marbles(arena([hero, slime({}, { position: [25, 0] })]), { hit$: ['--'] });
  marbles(arena([hero, slime({ shape: sphere(15) }, { position: [25, 0] })]), { hit$: ['h-'] });
});

spec('spikes and lava push away from their surface, wherever their middle is', (marbles) => {
  for (const floor of [{ shape: box([400, 4]), position: [150, -12] }, { shape: plane({ normal: [0, 1] }), position: [0, -10] }]) {
    marbles(arena([hero, { id: 'floor', body: 'static', touch: { damage: 1 }, ...floor }]), {
      hit$: ['h-', { h: { direction: [0, 1] } }],
    });
  }
});

spec('one who dashes through it within a tick is hit', (marbles) => {
  marbles(arena([{ ...hero, velocity: [2000, 0] }, slime({}, { position: [100, 0], trigger: true })]), { hit$: ['h-'] });
});

test('it shows among the hitboxes, and warns if it has no shape', () => {
  expect(arena([slime()]).snapshot.hitboxes()).toMatchObject([{ owner: 'slime', name: 'touch', position: [20, 0] }]);
  expect(() => arena([slime({}, { shape: undefined })], { strict: true })).toThrow(/touch but no shape/);
});

const gong = { id: 'gong', position: [30, 0], body: 'static', shape: sphere(5), hittable: true };
const punch = cmd.spawnHitbox({ owner: 'hero', name: 'fist', shape: sphere(30), damage: 5, duration: 0 });

spec('hittable scenery is hit by hitboxes and shots, and takes no damage', (marbles) => {
  marbles(arena([hero, gong]), {
    input:     ['p-s-', { p: punch, s: cmd.hitscan({ source: 'hero', origin: [0, 0], direction: [1, 0], damage: 5 }) }],
    hit$:      ['h-h-', { h: { target: 'gong' } }],
    damage$:   ['----'],
    rejected$: ['----'],
  });
});

spec('other scenery is not, until it is made hittable', (marbles) => {
  marbles(arena([hero, { ...gong, hittable: undefined }]), {
    input: ['p-sp', { p: punch, s: cmd.set('gong', { hittable: true }) }],
    hit$:  ['---h'],
  });
});

test('hittable scenery is nobody’s enemy', () => {
  const { snapshot } = arena([hero, gong]);
  expect([snapshot.canHurt('hero', 'gong'), snapshot.isEnemy('hero', 'gong')]).toEqual([true, false]);
});

spec('a body that turns is swept along its turn', (marbles) => {
  const saw = { id: 'saw', body: 'kinematic', trigger: true, position: [-40, -40], shape: box([200, 2]), touch: { damage: 1 } };
  marbles(arena([hero, saw]), {
    input: ['-t-', { t: cmd.set('saw', { rotation: 1.5 }) }],
    hit$:  ['-h-'],
  });
});
