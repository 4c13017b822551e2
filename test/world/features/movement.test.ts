import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, cmd, createWorld, plane, polygon, sphere } from 'rx-combat';

const numbers = (min: number, max: number) => fc.array(fc.integer({ min, max }), { minLength: 4, maxLength: 4 });

test('a ball or a box that is sent to a box ends touching it, across a save', () => {
  const cases = fc.tuple(fc.constantFrom(2, 3, 4), numbers(2, 200), numbers(2, 30), numbers(150, 300), fc.boolean());
  fc.assert(
    fc.property(cases, ([dimensions, sizes, owns, places, isBall]) => {
      const [size, own, position] = [sizes, owns, places].map((all) => all.slice(0, dimensions));
      const gate = { id: 'gate', body: 'static', shape: box(size), position };
      const world = createWorld({
        dimensions,
        entities: [gate, { id: 'u', shape: isBall ? sphere(5) : box(own), speed: 700 }],
      });
      world.dispatch(cmd.moveTo('u', 'gate'));
      world.step();
      world.restore(world.save());
      world.step(60);
      const u = world.snapshot.get('u');
      const gaps = size.map((side, i) => Math.abs(u.position[i] - position[i]) - side / 2 - (isBall ? 0 : own[i] / 2));
      expect(isBall ? Math.hypot(...gaps.map((gap) => Math.max(0, gap))) - 5 : Math.max(...gaps)).toBeCloseTo(0, 5);
      expect(u.destination).toBeUndefined();
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  [
    'a polygon far from its position',
    {
      position: [0, -50],
      shape: polygon([
        [100, 0],
        [120, 0],
        [120, 99],
        [100, 99],
      ]),
    },
    undefined,
  ],
  ['a plane', { position: [100, 0], shape: plane({ normal: [-1, 0], distance: 0 }) }, undefined],
  ['a ledge overhead, under gravity', { position: [150, -90], shape: box([100, 4]) }, [0, 1e-9]],
])('a walker reaches %s', (_, goal, gravity) => {
  const world = createWorld({
    dimensions: 2,
    gravity,
    entities: [
      { id: 'goal', body: 'static', ...goal },
      { id: 'u', shape: sphere(5), speed: 300 },
    ],
  });
  world.dispatch(cmd.moveTo('u', 'goal'));
  world.step(60);
  expect(world.snapshot.get('u')).toMatchObject({
    position: [expect.closeTo(95), expect.closeTo(0)],
    destination: undefined,
  });
});

test.each([
  [{ speed: 1e15 }, {}, 1e30],
  [{ timeScale: 1000, push: [1e15, 0] }, {}, 1e30],
  [{ speed: 1e15 }, { speed: 0 }, 0],
  [{ timeScale: 1000 }, { timeScale: 0 }, 0],
])('many modifiers of %j and then %j leave a position that can be saved', (many, last, x) => {
  const entities = [
    { id: 'u', shape: sphere(5), velocity: [1e15, 0], gravityScale: 1e15 },
    { shape: sphere(5), position: [-50, 0] },
  ];
  const world = createWorld({ dimensions: 2, gravity: [0, 1e15], entities });
  world.dispatch([
    ...Array.from({ length: 110 }, (_, i) => cmd.modify('u', `k${i}`, many)),
    cmd.modify('u', 'z', last),
  ]);
  world.step(70);
  world.restore(world.save());
  expect(world.snapshot.get('u').position[0]).toBe(x);
});
