import { expect, test } from 'vitest';
import { box, capsule, cmd, createWorld, sphere } from 'rx-combat';
import { seeded } from '../../../bench/measure';

const SHAPES = [
  (less) => capsule({ radius: 0.4 - less, height: 1.8 - 2 * less }),
  (less) => sphere(0.5 - less),
  (less) => box([0.8, 1.6, 0.8].map((side) => side - 2 * less)),
];

/** A walled yard full of tilted rubble, with a lift and a crate. */
function yard(random, crowd) {
  const between = (low, high) => low + (high - low) * random();
  const walls = [0, 1, 2, 3].map((i) => ({
    shape: box(i & 1 ? [0.2, 60, 14] : [14, 60, 0.2]),
    position: i & 1 ? [(i - 2) * 6, 0, 0] : [0, 0, (i - 1) * 6],
  }));
  const rubble = Array.from({ length: 14 }, () => ({
    shape: box([between(0.3, 4), between(0.1, 1.5), between(0.3, 4)]),
    position: [between(-6, 6), between(-0.3, 0.8), between(-6, 6)],
    rotation: [between(-0.5, 0.5), between(-1, 1), between(-0.5, 0.5), 1],
  }));
  const statics = [{ shape: box([30, 1, 30]), position: [0, -0.5, 0] }, ...walls, ...rubble].map((one) => ({
    ...one,
    body: 'static',
    layer: 'yard',
  }));
  const walkers = Array.from({ length: 9 }, (_, i) => ({
    id: `walker${i}`,
    shape: SHAPES[i % 3](0),
    character: { stepHeight: i % 2 ? 0.3 : 0 },
    position: [between(-2, 2), 5 + 2 * i, between(-2, 2)],
    weight: between(1, 5),
    pushable: i > 0,
    crowd,
  }));
  const others = [
    { id: 'lift', body: 'kinematic', shape: box([3, 0.4, 3]), position: [-3, 1, 0], velocity: [1.5, 0.2, 0.5] },
    { id: 'crate', shape: box([1, 1, 1]), position: [2, 4, 2] },
  ];
  return {
    walkers,
    between,
    world: createWorld({ dimensions: 3, gravity: [0, -20, 0], entities: [...statics, ...walkers, ...others] }),
  };
}

test.each([1, 2, 3, 4, 5, 6])('nobody in scrum %i is ever pushed into the rubble', { timeout: 120_000 }, (seed) => {
  const { world, walkers, between } = yard(seeded(seed), seed === 6);
  for (let tick = 0; tick < 240; tick++) {
    for (const { id } of tick % 20 === 0 ? walkers : []) {
      world.dispatch(
        cmd.moveTo(id, [between(-2, 2), 0, between(-2, 2)], { speed: between(1, 9) }),
        cmd.jump(id, { height: between(0.2, 2) }),
      );
    }
    world.step();
    const { snapshot } = world;
    const sunk = walkers.filter(
      ({ id }, i) => snapshot.overlap(SHAPES[i % 3](0.001), snapshot.get(id).position, { mask: ['yard'] }).length > 0,
    );
    expect(sunk).toEqual([]);
  }
});

test('a hundred who spawn on one spot spread out and all come to stand', { timeout: 120_000 }, () => {
  const walkers = Array.from({ length: 100 }, (_, i) => ({
    id: `walker${i}`,
    shape: SHAPES[0](0),
    character: {},
    position: [0, 0.9, 0],
  }));
  const world = createWorld({
    dimensions: 3,
    gravity: [0, -20, 0],
    entities: [...walkers, { id: 'floor', body: 'static', shape: box([90, 1, 90]), position: [0, -0.5, 0] }],
  });
  world.step(60);
  const { snapshot } = world;
  expect(new Set(walkers.map(({ id }) => snapshot.ground(id)?.entity))).toEqual(new Set(['floor']));
  const gaps = walkers.map(({ id }) =>
    Math.min(...walkers.map((other) => (other.id === id ? 9 : snapshot.distance(id, other.id)))),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(0.7);
});

test('a crowd that is driven into a corner at any speed stays on its feet', { timeout: 120_000 }, () => {
  const walkers = Array.from({ length: 100 }, (_, i) => ({
    id: `walker${i}`,
    shape: SHAPES[i % 2 ? 0 : 2](0),
    character: {},
    position: [-(i % 10) - 1, i % 2 ? 0.9 : 0.8, -Math.floor(i / 10) - 1],
  }));
  const walls = [
    [
      [90, 1, 90],
      [0, -0.5, 0],
    ],
    [
      [1, 9, 90],
      [0.5, 0, 0],
    ],
    [
      [90, 9, 1],
      [0, 0, 0.5],
    ],
  ].map(([size, position]) => ({ body: 'static', shape: box(size), position }));
  const world = createWorld({ dimensions: 3, gravity: [0, -20, 0], entities: [...walkers, ...walls] });
  world.step();
  const takeOffs = [];
  world.takeOff$.subscribe((event) => takeOffs.push(event));
  world.dispatch(walkers.map(({ id }) => cmd.walk(id, [600, 0, 600])));
  world.step(5);
  const places = walkers.map(({ id }) => world.snapshot.get(id).position);
  expect([takeOffs, places.filter(([x, y, z]) => x > -0.399 || z > -0.399 || y > 0.901)]).toEqual([[], []]);
  expect(
    walkers.filter(({ id }) => new Set(world.snapshot.touching(id)).size < world.snapshot.touching(id).length),
  ).toEqual([]);
});
