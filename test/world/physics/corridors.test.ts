import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, capsule, createWorld, sphere } from 'rx-combat';

const TILES = 7;

/** Every list of one item from each of the lists. */
const combinations = (lists: number[][]): number[][] =>
  lists.reduce<number[][]>((all, list) => all.flatMap((start) => list.map((item) => [...start, item])), [[]]);

const corridors = fc.record({
  dimensions: fc.constantFrom(2, 3, 4),
  axis: fc.nat(3),
  sign: fc.constantFrom(1, -1),
  kind: fc.constantFrom('box', 'box', 'capsule', 'sphere'),
  size: fc.constantFrom(16, 1, 0.3),
  /** The rest are in tiles. */
  length: fc.constantFrom(1, 0.5, 2),
  start: fc.constantFrom(0, 0.1875, 0.5, -1, -2),
  speed: fc.constantFrom(0.05, 0.25, 0.37, 1, 3),
  origin: fc.constantFrom(0, 1000.1),
  tickRate: fc.constantFrom(10, 60, 144),
  /** How hard gravity or its own velocity presses it against each side. */
  press: fc.array(fc.constantFrom(0, 0, 0.1, -0.1, 2, -2), { minLength: 4, maxLength: 4 }),
  drive: fc.constantFrom('velocity', 'gravity', 'ram'),
  order: fc.integer({ min: 1, max: 1008 }),
});

test('a body runs down a corridor of tiles that is exactly as wide as it, as if they were not there', () => {
  fc.assert(
    fc.property(corridors, (given) => {
      const { dimensions, sign, kind, size, length, start, speed, origin, tickRate, drive, order } = given;
      const axis = given.axis % dimensions;
      const vector = (along: number, across: (i: number) => number) =>
        Array.from({ length: dimensions }, (_, i) => (i === axis ? along : across(i)));
      const point = (along: number) => vector(origin + sign * along * size, () => origin);
      const cells = combinations(
        vector(0, () => 0).map((_, i) => (i === axis ? [...Array(TILES).keys()] : [-1, 0, 1])),
      );
      const tiles = cells
        .filter((cell) => cell.some((part, i) => i !== axis && part !== 0))
        .map((cell, n) => ({
          id: `tile ${((n + 1) * order) % 1009}`,
          body: 'static',
          shape: box(vector(size, () => size)),
          position: cell.map((part, i) => origin + part * size * (i === axis ? sign : 1)),
        }));
      const end = (side: number) => vector((side * size * length) / 2, () => 0);
      const shape =
        kind === 'box'
          ? box(vector(size * length, () => size))
          : kind === 'sphere'
            ? sphere(size / 2)
            : capsule({ radius: size / 2, from: end(-1), to: end(1) });
      // One that starts outside is lined up with the mouth, and so must not drift.
      const press = (i: number) => (start < 0 ? 0 : given.press[i]! * size * tickRate);
      const forward = sign * speed * size * tickRate;
      const gravity = vector(0, (i) => press(i) * tickRate);
      const half = kind === 'box' ? length / 2 : kind === 'sphere' ? 0.5 : length / 2 + 0.5;
      const ram = {
        id: 'ram',
        body: 'kinematic',
        shape: box(vector(size, () => size / 2)),
        position: point(start - half - 0.5),
        velocity: vector(forward, () => 0),
      };
      const velocity = vector(drive === 'ram' ? 0 : forward, (i) => (drive === 'velocity' ? press(i) : 0));
      const world = createWorld({
        dimensions,
        tickRate,
        gravity: drive !== 'velocity' && gravity.some(Boolean) ? gravity : undefined,
        entities: [...tiles, { id: 'u', shape, position: point(start), velocity }, ...(drive === 'ram' ? [ram] : [])],
      });
      const ticks = Math.min(25, Math.floor((TILES - 1 - start) / speed));
      world.step(ticks);
      expect(world.snapshot.get('u').position).toEqual(point(start + speed * ticks).map((x) => expect.closeTo(x, 5)));
    }),
    { seed: 1, numRuns: 150, endOnFailure: true },
  );
}, 120_000);

test('a box falls down a shaft as wide as it, and a wider one stands on its mouth', () => {
  const tiles = combinations([
    [-16, 16],
    [16, 32, 48],
  ]).map((position) => ({ position, shape: box([16, 16]), body: 'static' }));
  const depths = [16, 16.01].map((width) => {
    const floor = { position: [0, 64], shape: box([16, 16]), body: 'static' };
    const world = createWorld({
      dimensions: 2,
      gravity: [0, 900],
      entities: [...tiles, floor, { id: 'u', shape: box([width, 16]) }],
    });
    world.step(60);
    return world.snapshot.get('u').position;
  });
  expect(depths).toEqual([
    [0, 48],
    [0, 0],
  ]);
});
