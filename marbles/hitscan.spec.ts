import { describe, expect, test } from 'vitest';
import { block, box, cmd, plane, polygon, sphere, type HitscanOptions } from 'rx-combat';
import { arena, crate, hero, zone } from '../test/fight';
import { spec } from '../test/support/spec';
import { point, wall } from '../test/world/snapshot/cast';

const target = (id: string, x: number, fields = {}) => point(id, [x, 0], { shape: sphere(5), health: 30, ...fields });
const aim = (options?: Partial<HitscanOptions<2>>): HitscanOptions<2> => ({ source: 'hero', origin: [0, 0], direction: [1, 0], damage: 10, ...options });
const shot = (options?: Partial<HitscanOptions<2>>) => cmd.hitscan(aim(options));
const on = { a: { target: 'a' }, b: { target: 'b' }, c: { target: 'c' } };
const row = [hero(), target('c', 100), target('b', 200), target('a', 300)];

describe('cmd.hitscan', () => {
  spec('a shot hits the nearest target and hurts it on the same tick, but never the shooter', (marbles) =>
    marbles(arena(row), {
      input:   ['-s-', { s: shot({ direction: [7, 0], damageType: 'laser', tags: ['ranged'], priority: 2, data: { gun: 1 } }) }],
      hit$:    ['-h-', { h: {
        source: 'hero', target: 'c', hitbox: null, hurtbox: 'body', point: [95, 0], direction: [1, 0],
        attack: { damage: 10, damageType: 'laser', tags: ['ranged'], priority: 2, data: { gun: 1 } },
      } }],
      damage$: ['-d-', { d: { source: 'hero', target: 'c', amount: 10, damageType: 'laser', point: [95, 0] } }],
    }));

  spec('a miss is silent', (marbles) =>
    marbles(arena(row), { input: ['s', { s: shot({ direction: [0, 1] }) }], events$: '-' }));

  spec('a target at exactly its range is hit', (marbles) =>
    marbles(arena(row), {
      input: ['se', { s: shot({ range: 94.99 }), e: shot({ range: 95 }) }],
      hit$:  ['-c', on],
    }));

  spec('pierce is how many targets it passes through, nearest first', (marbles) =>
    marbles(arena(row), {
      input: ['1    9    ', { 1: shot({ pierce: 1 }), 9: shot({ pierce: 9 }) }],
      hit$:  ['(cb) (cba)', on],
    }));

  spec('of two targets at one distance, the lower id is hit', (marbles) =>
    marbles(arena([hero(), target('b', 100, { body: 'kinematic' }), target('a', 100, { body: 'kinematic' })]), {
      input: ['s', { s: shot() }],
      hit$:  ['a', on],
    }));

  spec('allies, the dead, triggers and movers with no health neither take a shot nor stop it', (marbles) =>
    marbles(
      arena([hero(), zone(), target('ally', 80, { faction: 'players' }), target('corpse', 100, { health: { current: 0, max: 1 } }), crate({ position: [150, 0], body: 'dynamic' }), target('a', 200)]),
      { input: ['s', { s: shot() }], hit$: ['a', on] },
    ));

  spec('friendly fire hits an ally, and still not the shooter', (marbles) =>
    marbles(arena([hero(), target('a', 80, { faction: 'players' })], { friendlyFire: true }), {
      input: ['s', { s: shot() }],
      hit$:  ['a', on],
    }));

  spec('a shot with no source hits anybody', (marbles) =>
    marbles(arena(row), {
      input: ['s', { s: shot({ source: undefined, origin: [-50, 0] }) }],
      hit$:  ['h', { h: { source: null, target: 'hero' } }],
    }));

  spec('two who shoot each other dead in one round both die', (marbles) =>
    marbles(arena([hero({ health: 10 }), target('a', 100, { health: 10 })]), {
      input:  ['s   ', { s: [shot(), shot({ source: 'a', origin: [100, 0], direction: [-1, 0] })] }],
      death$: ['(ah)', { a: { entity: 'a', killer: 'hero' }, h: { entity: 'hero', killer: 'a' } }],
    }));

  test('a zero direction is an error', () => {
    expect(() => shot({ direction: [0, 0] })).toThrow('cmd.hitscan: direction is [0, 0] but must be a direction');
  });
});

describe('walls', () => {
  spec('a wall stops a shot, however much it pierces', (marbles) =>
    marbles(arena([...row, wall('wall', [150, 0], [2, 50])]), {
      input: ['s', { s: shot({ pierce: 9 }) }],
      hit$:  ['c', on],
    }));

  spec('a wall with health takes the shot and stops it, until it is destroyed', (marbles) =>
    marbles(arena([hero(), wall('b', [50, 0], [2, 50], { health: 20 }), target('a', 100)]), {
      input: ['sss', { s: shot({ pierce: 9 }) }],
      hit$:  ['bba', on],
    }));

  spec('a mask picks both the targets and the walls', (marbles) =>
    marbles(arena([hero(), crate({ layer: 'glass' }), target('b', 80, { layer: 'ghosts' }), target('a', 100)]), {
      input: ['sm', { s: shot(), m: shot({ mask: ['default'] }) }],
      hit$:  ['-a', on],
    }));

  spec('a static turret shoots out of its own shape, but nobody shoots out of a wall', (marbles) =>
    marbles(arena([hero(), crate(), target('a', 100)]), {
      input: ['th', { t: shot({ source: 'crate', origin: [50, 0] }), h: shot({ origin: [50, 0] }) }],
      hit$:  ['a-', on],
    }));

  spec('a muzzle on a wall can fire away from it, and not through it', (marbles) =>
    marbles(arena([crate(), target('a', 100), target('b', 0)]), {
      input: ['ab', { a: shot({ origin: [60, 0] }), b: shot({ origin: [60, 0], direction: [-1, 0] }) }],
      hit$:  ['a-', on],
    }));

  spec('a muzzle on the ground can fire along it', (marbles) =>
    marbles(arena([{ shape: plane({ normal: [0, 1] }) }, target('a', 100, { body: 'kinematic' })]), {
      input: ['s', { s: shot() }],
      hit$:  ['a', on],
    }));

  spec('a muzzle on one arm of a concave wall is still stopped by the other', (marbles) => {
    const trough = polygon([[-10, -20], [60, -20], [60, 10], [50, 10], [50, -10], [0, -10], [0, 10], [-10, 10]]);
    marbles(arena([{ shape: trough, body: 'static' }, target('a', 30), target('b', 100)]), {
      input: ['s', { s: shot({ pierce: 9 }) }],
      hit$:  ['a', on],
    });
  });
});

describe('hurtboxes', () => {
  const hurtboxes = {
    head: { shape: sphere(4), offset: [0, 20], multiplier: 3 },
    torso: { shape: box([10, 36]) },
  };

  spec('a shot names the hurtbox that it struck, and takes its multiplier', (marbles) =>
    marbles(arena([hero(), target('a', 100, { hurtboxes, health: 99 })]), {
      input: ['tho', { t: shot(), h: shot({ origin: [0, 20] }), o: shot({ origin: [0, 25] }) }],
      hit$:  ['th-', {
        t: { hurtbox: 'torso', point: [95, 0], attack: { damage: 10 } },
        h: { hurtbox: 'head', point: [96, 20], attack: { damage: 30 } },
      }],
    }));

  spec('hurtboxes turn with their owner', (marbles) =>
    marbles(arena([hero(), target('a', 100, { hurtboxes, facing: [-1, 0] })]), {
      input: ['ud', { u: shot({ origin: [0, 20] }), d: shot({ origin: [0, -20] }) }],
      hit$:  ['-h', { h: { hurtbox: 'head' } }],
    }));

  spec('of the hurtboxes on its line the highest multiplier is hit, unless a wall is in between', (marbles) =>
    marbles(arena([hero(), target('a', 100, { hurtboxes, facing: [0, -1], health: 99 })]), {
      input: ['sw', { s: shot(), w: [cmd.spawn(wall('wall', [110, 0], [1, 50])), shot()] }],
      hit$:  ['ht', { h: { hurtbox: 'head', point: [116, 0] }, t: { hurtbox: 'torso', point: [82, 0] } }],
    }));

  spec('of equal multipliers, the nearest is hit', (marbles) =>
    marbles(arena([hero(), target('a', 100, { hurtboxes: { back: { shape: sphere(4), offset: [9, 0] }, front: { shape: sphere(4) }, tail: { shape: sphere(4), offset: [20, 0] } } })]), {
      input: ['s', { s: shot() }],
      hit$:  ['f', { f: { hurtbox: 'front', point: [96, 0] } }],
    }));

  spec('the target that is met first stops the shot, even if its weak spot lies behind another', (marbles) =>
    marbles(arena([hero(), target('b', 100, { hurtboxes, facing: [0, -1] }), target('a', 112, { shape: sphere(1) })]), {
      input: ['s', { s: shot() }],
      hit$:  ['b', on],
    }));
});

describe('resolve stages', () => {
  spec('a shot passes through the hit stages and then the damage stages', (marbles) => {
    const world = arena(row, {
      resolve: {
        hit: { dodge: (hit) => (hit.target === 'c' ? block('dodged') : hit) },
        damage: { armour: (damage) => ({ ...damage, amount: damage.amount - 2 }) },
      },
    });
    marbles(world, {
      input:       ['s', { s: shot({ pierce: 1 }) }],
      hitBlocked$: ['c', { c: { target: 'c', reason: 'dodged' } }],
      hit$:        ['b', on],
      damage$:     ['d', { d: { target: 'b', amount: 8, requested: 10 } }],
    });
  });

  spec('a shot judged on an old snapshot lands now, though the target has moved on', (marbles) => {
    const world = arena([hero(), target('a', 100, { velocity: [0, 600] })]);
    const past = world.snapshot;
    world.step(5);
    marbles(world, {
      input: ['np', { n: shot(), p: past.hitscan(aim()).map((hit) => cmd.hit(hit)) }],
      hit$:  ['-h', { h: { target: 'a', point: [95, 0] } }],
    });
  });
});
