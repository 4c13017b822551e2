import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, defineClip, defineMesh, hull, mesh, plane, polygon, sphere } from 'rx-combat';
import { floor, hero, near, onSlope, slab, slope, stage } from './stage';

describe('slopes', () => {
  test('at rest on a slope within the limit, a character keeps its position bit for bit', () => {
    const { world, at, heard } = stage([hero({ position: onSlope(49) }), slope(49)]);
    world.step(600);
    expect(at()).toEqual(onSlope(49));
    expect(heard('land')).toMatchObject([{ tick: 1, ground: 'slope', speed: 0 }]);
    expect(world.snapshot.ground('hero').normal).toEqual(near([-0.7547, 0.6561, 0]));
  });

  test('on a steeper one it slides, and neither walking nor jumping gains height', () => {
    const { world, run, walk, jump, ground, heard } = stage([hero({ position: onSlope(51) }), slope(51)]);
    walk();
    const heights = Array.from({ length: 60 }, () => (jump(1), run(1)[0]));
    expect(heights).toEqual([...heights].sort((a, b) => b - a));
    expect(heights[59]).toBeLessThan(-3);
    world.step(7);
    expect([ground(), heard('land'), heard('rejected')[0].reason]).toEqual([undefined, [], 'airborne']);
  });

  test.each([1, -1])('the level speed holds on a slope, in sense %i', (sense) => {
    const { world, at, walk, heard } = stage([hero({ position: onSlope(30) }), slope(30)]);
    walk([3 * sense, 0, 4]);
    world.step(60);
    expect(at()).toEqual(near([3 * sense, onSlope(30)[1] + 1.732 * sense, 4]));
    expect(heard('takeOff')).toEqual([]);
  });

  const roof = {
    id: 'roof',
    body: 'static',
    shape: hull(
      [
        [2, 0],
        [10, 0],
        [6, 4],
      ].flatMap((xy) => [
        [...xy, -5],
        [...xy, 5],
      ]),
    ),
  };
  const shapes = [
    ['capsule', hero().shape],
    ['box', box([0.8, 1.8, 0.8])],
  ];

  test.each(shapes.flatMap((one) => [0, 0.3].map((step) => [...one, step])))(
    'a %s keeps its ground over a ridge',
    (_, shape, stepHeight) => {
      const { world, at, walk, heard } = stage([hero({ shape, character: { stepHeight } }), floor, roof]);
      walk([12, 0, 0]);
      world.step(60);
      expect(at()).toEqual(near([12, 0.9, 0]));
      expect(heard('takeOff')).toEqual([]);
    },
  );

  const stairs = (riser) => Array.from({ length: 8 }, (_, i) => slab(`stair${i}`, 1 + 0.3 * i, 40, riser * (i + 1)));

  test.each(
    shapes.flatMap((one) =>
      [0.5, 4, 12, 60].flatMap((speed) => [0.25, 0.3].map((riser) => [one[0], speed, riser, one[1]])),
    ),
  )('a %s goes up and down stairs at a steady %d, with risers of %d', (_, speed, riser, shape) => {
    const { world, at, walk, heard } = stage([hero({ shape }), floor, ...stairs(riser)]);
    walk([speed, 0, 0]);
    world.step((6 / speed) * 60);
    expect(at()).toEqual(near([6, 0.9 + 8 * riser, 0]));
    walk([-speed, 0, 0]);
    world.step((6 / speed) * 60);
    expect(heard('takeOff')).toEqual([]);
    expect(at()).toEqual(near([0, 0.9, 0]));
  });

  test.each([
    ['a slope', slope(60, 2)],
    ['a boulder', { id: 'rock', body: 'static', shape: sphere(2), position: [4, 0, 0] }],
  ])('pressing into %s that is too steep gains no height', (_, obstacle) => {
    const { run, walk, ground, heard } = stage([hero(), floor, obstacle]);
    walk();
    expect(new Set(run(120))).toEqual(new Set([0]));
    expect([ground(), heard('takeOff')]).toEqual(['floor', []]);
  });

  test('wedged between steep faces, it stands and can jump', () => {
    const faces = [-1, 1].map((x) => ({ id: `face${x}`, shape: plane({ normal: [x * 3, 1, 0] }) }));
    const { world, at, jump, run } = stage([hero({ position: [0.2, 4, 0] }), ...faces]);
    world.step(90);
    const rest = at();
    expect(world.snapshot.ground('hero').normal).toEqual(near([0, 1, 0]));
    world.step(60);
    expect(at()).toEqual(rest);
    jump(1);
    expect(Math.max(...run(30)) + 0.9 - rest[1]).toBeCloseTo(1, 3);
  });
});

describe('steps', () => {
  test.each([[hero().shape], [box([0.8, 1.8, 0.8])], [capsule({ radius: 0.2, height: 1.8 })]])(
    'a step is climbed even at a crawl',
    (shape) => {
      const { world, walk, at, heard } = stage([hero({ shape }), floor, slab('step', 0.5, 9, 0.3)]);
      walk([0.1, 0, 0]);
      world.step(600);
      expect(at()).toEqual(near([1, 1.2, 0]));
      expect(heard('takeOff')).toEqual([]);
    },
  );

  test('a higher one stops it', () => {
    const { world, walk, at } = stage([hero(), floor, slab('step', 2, 9, 0.35)]);
    walk();
    world.step(60);
    expect(at()).toEqual(near([1.603, 0.9, 0]));
    expect(world.snapshot.touching('hero')).toEqual(['floor', 'step']);
  });

  test.each([[hero().shape], [box([0.8, 1.8, 0.8])]])('a drop deeper than a step is a fall', (shape) => {
    const { world, walk, heard } = stage([hero({ shape }), slab('top', -9, 1, 0), slab('below', -9, 50, -0.4)]);
    walk();
    world.step(60);
    expect(heard('takeOff')).toMatchObject([{ ground: 'top', reason: 'left' }]);
    expect(heard('land')).toMatchObject([{ ground: 'top' }, { ground: 'below' }]);
  });

  test('a step under a ceiling too low for it is a wall', () => {
    const { world, walk, at } = stage([
      hero({ shape: box([0.8, 1.8, 0.8]) }),
      floor,
      slab('step', 2, 9, 0.3),
      slab('roof', -9, 9, 3),
    ]);
    walk();
    world.step(60);
    expect(at()).toEqual(near([1.6, 0.9, 0]));
  });

  test('moveTo and root motion walk as well', () => {
    const lunge = defineClip({ name: 'lunge', duration: 0.5, motion: [{ from: 0, to: 0.5, move: [2, 0, 0] }] });
    const { world, at, heard } = stage([hero({ speed: 4 }), floor, slab('one', 1, 9, 0.3), slab('two', 3, 9, 0.6)], {
      clips: [lunge],
    });
    world.dispatch(cmd.moveTo('hero', [2, 0, 0]));
    world.step(31);
    expect(at()).toEqual(near([2, 1.2, 0]));
    world.dispatch(cmd.play('hero', 'lunge'));
    world.step(40);
    expect([at(), heard('takeOff')]).toEqual([near([4, 1.5, 0]), []]);
  });
});

describe('seams', () => {
  test('a box crosses a mesh of mixed winding at one height, with every normal upwards', () => {
    const vertices = Array.from({ length: 121 }, (_, i) => [(i % 11) - 5, 0, Math.floor(i / 11) - 5]).flat();
    const corners = Array.from({ length: 100 }, (_, i) => i + Math.floor(i / 10));
    const indices = corners.flatMap((c) => [c, c + 1, c + 11, c + 1, c + 11, c + 12]);
    const { world, at, walk } = stage([hero({ shape: box([0.8, 1.8, 0.8]) }), { id: 'floor', shape: mesh('floor') }], {
      meshes: { floor: defineMesh({ vertices, indices }) },
    });
    walk();
    for (let tick = 0; tick < 60; tick++) {
      world.step();
      expect(at()[1]).toBe(0.9);
      expect(world.snapshot.contacts('hero')).toMatchObject([{ entity: 'floor', normal: [0, 1, 0] }]);
    }
    expect(at()).toEqual(near([4, 0.9, 0]));
  });

  test('with no step height, a box runs along tiles and falls along a wall of them, with y downwards', () => {
    const tile = (x, y) => ({ body: 'static', shape: box([16, 16]), position: [x * 16, y * 16] });
    const tiles = Array.from({ length: 20 }, (_, i) => [tile(i, 1), tile(19, -i)]).flat();
    const { world, at } = stage([hero({ shape: box([12, 16]), character: {}, position: [0, 0] }), ...tiles], {
      dimensions: 2,
      gravity: [0, 900],
    });
    world.dispatch(cmd.walk('hero', [120, 0]));
    world.step(120);
    expect(at()).toEqual(near([240, 0]));
    world.step(40);
    world.dispatch(cmd.jump('hero', { height: 100 }));
    const heights = Array.from({ length: 70 }, () => (world.step(), at()[1]));
    expect(Math.min(...heights)).toBeCloseTo(-100, 6);
    expect(at()).toEqual(near([290, 0]));
  });
});

test('it walks a concave polygon in 2D', () => {
  const hill = {
    id: 'hill',
    body: 'static',
    shape: polygon([
      [-9, 0],
      [2, 0],
      [4, 1],
      [6, 1],
      [8, 0],
      [20, 0],
      [20, -1],
      [-9, -1],
    ]),
  };
  const { world, at, heard } = stage([hero({ position: [0, 0.9] }), hill], { dimensions: 2, gravity: [0, -20] });
  world.dispatch(cmd.walk('hero', [5, 0]));
  world.step(60);
  expect(at()).toEqual(near([5, 1.9]));
  world.step(60);
  expect([at(), heard('takeOff')]).toEqual([near([10, 0.9]), []]);
});

test('it climbs a step that lies along w in 4D', () => {
  const block = (id, top, w) => ({ id, body: 'static', shape: box([20, 1, 20, 20]), position: [0, top - 0.5, 0, w] });
  const { world, at } = stage([hero({ position: [0, 0.9, 0, 0] }), block('floor', 0, 0), block('step', 0.3, 11)], {
    dimensions: 4,
    gravity: [0, -20, 0, 0],
  });
  world.dispatch(cmd.walk('hero', [1, 0, 0, 3]));
  world.step(60);
  expect(at()).toEqual(near([1, 1.2, 0, 3]));
});

test('up may be slanted', () => {
  const up = [0.6, 0.8];
  const { world, at } = stage([hero({ position: [0.54, 0.72] }), { id: 'floor', shape: plane({ normal: up }) }], {
    dimensions: 2,
    up,
    gravity: [-12, -16],
  });
  world.dispatch(cmd.walk('hero', [4, -3]));
  world.step(60);
  expect(at()).toEqual(near([4.54, -2.28]));
  expect(world.snapshot.get('hero').facing).toEqual(near([0.8, -0.6]));
});

test('one spawned inside the floor comes out and lands', () => {
  const { world, at, ground } = stage([hero({ position: [0, 0.5, 0] }), floor]);
  world.step(2);
  expect([at(), ground()]).toEqual([near([0, 0.9, 0]), 'floor']);
});

test('acceleration eases a walk in and out, and moveTo hands over its speed', () => {
  const { world } = stage([hero({ speed: 2 }), floor]);
  const speed = () => world.snapshot.get('hero').velocity[0];
  world.dispatch(cmd.moveTo('hero', [9, 0, 0]));
  world.step();
  world.dispatch(cmd.walk('hero', [4, 9, 0], { acceleration: 40 }));
  expect([1, 2, 3, 4].map(() => (world.step(), speed()))).toEqual(near([2.667, 3.333, 4, 4]));
  world.dispatch(cmd.halt('hero'));
  world.step(2);
  expect(speed()).toBe(0);
});

test('stopAtLedges holds its middle above the ground, until knockback takes it over', () => {
  const { world, at, walk, heard } = stage([
    hero({ character: { stepHeight: 0.3, stopAtLedges: true } }),
    slab('top', -9, 1, 0),
    slab('stair', -9, 2, -0.25),
  ]);
  walk();
  world.step(60);
  expect(at()[0]).toBeGreaterThan(1.9);
  expect([at()[0] <= 2.001, heard('takeOff'), heard('ledge').at(-1)]).toMatchObject([
    true,
    [],
    { tick: 60, ground: 'stair' },
  ]);
  world.dispatch(cmd.modify('hero', 'blow', { push: [5, 0, 0], duration: 0.2 }));
  world.step(20);
  expect(heard('takeOff')).toMatchObject([{ reason: 'left' }]);
});
