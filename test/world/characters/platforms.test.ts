import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, sphere } from 'rx-combat';
import { floor, hero, near, slab, stage } from './stage';

const platform = (fields) => slab('lift', -5, 5, 0, { body: 'kinematic', ...fields });

describe('a platform', () => {
  test('carries without drift, also as it reverses', () => {
    const { world, at, heard } = stage([hero(), platform()]);
    for (const velocity of [
      [3, 9, 1],
      [-7, -30, 0],
      [2, 12, -4],
    ]) {
      world.dispatch(cmd.setVelocity('lift', velocity));
      world.step(200);
    }
    const [x, y, z] = at('lift');
    expect([at(), heard('takeOff'), heard('crush')]).toEqual([near([x, y + 1.4, z]), [], []]);
  });

  test('carries when the game moves it', () => {
    const { world, at } = stage([hero(), platform({ body: 'external' })]);
    world.dispatch(cmd.sync('lift', [3, 1.5, 0]));
    world.step();
    expect(at()).toEqual(near([3, 2.9, 0]));
  });

  test('takes its rider round as it turns', () => {
    const { world, at } = stage([hero({ position: [2, 0.9, 0] }), platform()]);
    for (let degrees = 1; degrees <= 90; degrees++) {
      const half = (degrees * Math.PI) / 360;
      world.dispatch(cmd.set('lift', { rotation: [0, Math.sin(half), 0, Math.cos(half)] }));
      world.step();
    }
    expect(at()).toEqual(near([0, 0.9, -2]));
  });

  test.each([0, 3, -3])('gives a jump its velocity, so one rising at %i catches it where it left', (rise) => {
    const { world, at, jump, heard } = stage([hero(), platform({ velocity: [6, rise, 0] })]);
    world.step();
    jump(1.2);
    const above = Array.from({ length: 60 }, () => (world.step(), at()[1] - at('lift')[1] - 1.4));
    expect(Math.max(...above)).toBeCloseTo(1.2, 3);
    expect([at()[0] - at('lift')[0], heard('land').length]).toEqual([...near([0]), 2]);
  });

  test('that slides under a wall crushes nobody', () => {
    const { world, at, heard } = stage([hero(), platform({ velocity: [2, 0, 0] }), slab('wall', 3, 4, 9, {}, 8.9)]);
    world.step(120);
    expect([at(), heard('crush')]).toEqual([near([2.6, 0.9, 0]), []]);
  });

  test('crushes against a ceiling from the tick on which there is no room', () => {
    const { world, heard, at } = stage([hero(), platform({ velocity: [0, 1, 0] }), slab('roof', -9, 9, 3.31)]);
    world.step(32);
    expect(heard('crush')).toMatchObject([{ tick: 31, by: 'lift', against: 'roof' }, { tick: 32 }]);
    expect(at()).toEqual(near([0, 1.41, 0]));
  });

  test.each([2, 600])('pushes a character ahead of it at %i, and crushes it against a wall', (speed) => {
    const ram = slab('ram', -1.1, -1, 3, { body: 'kinematic', velocity: [speed, 0, 0] }, 2.9);
    const { world, at, heard, until } = stage([hero(), floor, ram, slab('wall', 19, 20, 9, {}, 9)]);
    world.step(600 / speed);
    expect([at(), heard('crush')]).toEqual([near([9.4, 0.9, 0]), []]);
    until('crush');
    expect(heard('crush')[0]).toMatchObject({ by: 'ram', against: 'wall' });
    expect(at()[0]).toBeLessThan(18.601);
  });

  test('catches one who falls, however fast it rises', () => {
    const { world, at, ground } = stage([
      hero({ position: [0, 3, 0] }),
      platform({ velocity: [0, 600, 0], oneWay: true }),
    ]);
    world.step(2);
    expect([at(), ground()]).toEqual([near([0, 20.9, 0]), 'lift']);
  });

  test('that despawns or is teleported leaves its rider in the air', () => {
    for (const [command, reason] of [
      [cmd.despawn('lift'), 'despawned'],
      [cmd.teleport('lift', [40, 0, 0]), 'left'],
    ]) {
      const { world, at, heard } = stage([hero(), platform()]);
      world.step();
      world.dispatch(command);
      world.step(2);
      expect([heard('takeOff'), at()[0]]).toMatchObject([[{ tick: 2, ground: 'lift', reason }], 0]);
    }
  });
});

describe('weight', () => {
  const other = (fields) => hero({ id: 'other', position: [0.8, 0.9, 0], ...fields });
  const afterASecond = (...entities) => {
    const { world, at, walk } = stage([...entities, floor]);
    walk();
    world.step(60);
    return [at()[0], at('other')[0]];
  };

  test('two share a push in inverse ratio to their weights', () => {
    expect(afterASecond(hero(), other({ weight: 240 }))).toEqual(near([1, 1.8]));
    const shape = box([0.8, 1.8, 0.8]);
    expect(afterASecond(hero({ shape }), other({ shape, weight: 240 }))).toEqual(near([1, 1.8]));
    expect(afterASecond(hero(), other({ shape, weight: 240, character: undefined }))).toEqual(near([1, 1.8]));
  });

  test('one that is not pushable is never moved, and two such stop each other', () => {
    expect(afterASecond(hero(), other({ pushable: false }))).toEqual(near([0, 0.8]));
    expect(afterASecond(hero({ pushable: false }), other())).toEqual(near([4, 4.8]));
    expect(afterASecond(hero({ pushable: false }), other({ pushable: false }))).toEqual(near([0, 0.8]));
  });

  test('one that is not pushable stops at what it has pressed against a wall', () => {
    expect(afterASecond(hero({ pushable: false }), other(), slab('wall', 3, 4, 9, {}, 9))).toEqual(near([1.8, 2.6]));
  });

  test('a horde does not shift a body that is not pushable, in a world without gravity too', () => {
    const horde = Array.from({ length: 30 }, (_, i) => ({
      id: `orc${i}`,
      shape: sphere(5),
      position: [20 + 11 * (i % 6), 11 * Math.floor(i / 6) - 20],
      speed: 200,
    }));
    const { world, at } = stage([{ id: 'hero', shape: sphere(5), pushable: false }, ...horde], {
      dimensions: 2,
      gravity: undefined,
    });
    world.dispatch(horde.map(({ id }) => cmd.moveTo(id, [0, 0])));
    world.step(120);
    expect(at()).toEqual([0, 0]);
    expect(Math.min(...horde.map(({ id }) => world.snapshot.distance('hero', id)))).toBeGreaterThan(9.9);
  });

  test('one who is shoved climbs a step', () => {
    const { world, at, walk, heard } = stage([hero(), other(), floor, slab('step', 2, 9, 0.3)]);
    walk();
    world.step(120);
    expect([at()[1], at('other')[1], heard('takeOff')]).toEqual([...near([1.2, 1.2]), []]);
    expect(at('other')[0] - at()[0]).toBeCloseTo(0.8, 3);
  });

  test.each([
    [hero().shape],
    [box([0.8, 1.8, 0.8])],
    [sphere(0.9)],
    [capsule({ radius: 0.4, from: [-0.3, -0.5, 0], to: [0.3, 0.5, 0.1] })],
  ])('characters do not stand on each other', (shape) => {
    const { world, run, feet, ground } = stage([hero({ shape }), other({ shape, position: [0, 4, 0] }), floor]);
    expect(new Set(run(120))).toEqual(new Set([0]));
    expect([feet('other'), ground('other')]).toEqual([...near([0]), 'floor']);
    expect(world.snapshot.distance('hero', 'other')).toBeGreaterThan(0.799);
  });

  test('a character stands on a crate, and rides it when it is pushed', () => {
    const crate = { id: 'crate', shape: box([1, 1, 1]), position: [0, 0.5, 0], weight: 80 };
    const { world, at, ground, heard } = stage([
      hero({ position: [0, 3, 0] }),
      other({ position: [-0.9, 0.9, 0], character: {} }),
      crate,
      floor,
    ]);
    world.step(60);
    expect([at(), ground()]).toEqual([near([0, 1.9, 0]), 'crate']);
    world.dispatch(cmd.walk('other', [2, 0, 0]));
    world.step(60);
    expect([at(), at('crate'), heard('takeOff')]).toEqual([near([1, 1.9, 0]), near([1, 0.5, 0]), []]);
  });
});
