import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  cmd,
  cone,
  createWorld,
  defineMesh,
  hull,
  mesh,
  plane,
  polygon,
  ray,
  sphere,
} from '../../../src';
import { debugShapes, entityAt, fitView } from '../../../src/debug';
import { about, floor, grid, soup } from '../../geometry/meshes';

const near = (numbers, digits = 3) => numbers.map((number) => expect.closeTo(number, digits));
const gravity = [0, -20, 0];
const ground = { id: 'ground', shape: mesh('floor') };
const world3 = (entities, options = {}) => createWorld({ dimensions: 3, meshes: { floor }, entities, ...options });
const collect = (stream) => {
  const seen = [];
  stream.subscribe((event) => seen.push(event));
  return seen;
};
// prettier-ignore
const wedge = hull([[0, 0, -1], [0, 0, 1], [4, 0, -1], [4, 0, 1], [4, 2, -1], [4, 2, 1], [3, 0.5, 0]]);
const BODIES = {
  sphere: [sphere(0.4), 0.4],
  capsule: [capsule({ radius: 0.4, height: 1.8 }), 0.9],
  box: [box([0.8, 1.8, 0.8]), 0.9],
};

describe('rotation', () => {
  test('a ray meets a turned 2D box on its slanted side', () => {
    const entities = [{ body: 'static', shape: box([4, 2]), rotation: Math.PI / 6 }];
    const hit = createWorld({ dimensions: 2, entities }).snapshot.raycast(ray([1, 10], [0, -1]));
    expect([hit.distance, ...hit.normal]).toEqual(near([8.268, -0.5, 0.866]));
  });

  test.each([1, -1])('a static turns at once, and older snapshots stay as they were (sign %i)', (sign) => {
    const world = world3([{ id: 'wall', body: 'static', shape: box([8, 3, 0.3]) }]);
    const [before, line] = [world.snapshot, ray([0, 1, -10], [0, 0, 1])];
    world.dispatch(cmd.set('wall', { rotation: about([0, 1, 0], 90).map((part) => part * sign) }));
    world.step();
    expect([world.snapshot.raycast(line).distance, before.raycast(line).distance]).toEqual([6, 9.85]);
    world.dispatch(cmd.set('wall', { rotation: null }));
    world.step();
    expect(world.snapshot.raycast(line).distance).toBe(9.85);
  });

  test('planes, capsules, concave polygons and wide cones turn too', () => {
    const rotation = Math.PI / 2;
    const hook = polygon([[0, 0], [4, 0], [4, 3], [3, 3], [3, 1], [0, 1]]); // prettier-ignore
    const distanceTo = (shape) =>
      createWorld({ dimensions: 2, entities: [{ body: 'static', shape, rotation }] }).snapshot.raycast(
        ray([-10, 0.25], [1, 0]),
      ).distance;
    expect(distanceTo(plane({ normal: [0, 1], distance: 2 }))).toBe(8);
    expect(distanceTo(capsule({ radius: 0.25, height: 6.5 }))).toBeCloseTo(7);
    expect(distanceTo(hook)).toBeCloseTo(9);
    const zone = {
      id: 'zone',
      trigger: true,
      shape: cone({ range: 5, fovDegrees: 270 }),
      rotation: about([0, 1, 0], 90),
    };
    const { snapshot } = world3([zone]);
    const holds = (position) => snapshot.overlap(box([1, 1, 1]), position, { triggers: true }).length === 1;
    expect([holds([0, 0, 3]), holds([-3, 0, 0]), holds([0, 0, -3])]).toEqual([false, true, true]);
  });

  test('it turns neither the facing nor a sensor', () => {
    const sensors = { eyes: { shape: cone({ range: 5, fovDegrees: 30 }) } };
    const entities = [
      { id: 'guard', shape: box([1, 1]), rotation: 2, sensors },
      { id: 'thief', position: [3, 0] },
    ];
    const world = createWorld({ dimensions: 2, entities });
    world.step();
    expect(world.snapshot.sensed('guard')).toEqual(['thief']);
  });

  const turns = {
    kinematic: (rotation) => cmd.set('door', { rotation }),
    external: (rotation) => cmd.sync('door', [0, 0], { rotation }),
  };
  test.each(Object.keys(turns))('a %s door sweeps what is in its arc, the shorter way', (body) => {
    const entities = [
      { id: 'door', body, shape: capsule({ radius: 0.05, from: [0, 0], to: [4, 0] }) },
      { id: 'ahead', position: [1, 1], shape: sphere(0.2) },
      { id: 'behind', position: [-1, -1], shape: sphere(0.2) },
    ];
    const world = createWorld({ dimensions: 2, entities });
    const collisions = collect(world.collision$);
    world.dispatch(turns[body](-1.5 * Math.PI));
    world.step();
    expect(world.snapshot.get('ahead').position[0]).toBeCloseTo(-0.25, 2);
    expect(world.snapshot.get('behind').position).toEqual([-1, -1]);
    expect(world.snapshot.get('door').rotation).toBe(-1.5 * Math.PI);
    expect(collisions).toMatchObject([{ a: 'ahead', b: 'door' }]);
  });

  test('a turning trigger reports what it swept past', () => {
    const entities = [
      { id: 'beam', body: 'kinematic', trigger: true, shape: box([8, 0.01]) },
      { id: 'swept', position: [2, 2] },
      { id: 'spared', position: [2, -2] },
    ];
    const world = createWorld({ dimensions: 2, entities });
    const [enters, exits] = [collect(world.triggerEnter$), collect(world.triggerExit$)];
    world.dispatch(cmd.set('beam', { rotation: 1.5 }));
    world.step(2);
    expect([enters, exits]).toMatchObject([[{ entity: 'swept', tick: 1 }], [{ entity: 'swept', tick: 1 }]]);
  });

  test('a turn that is asked for after the move survives a save, and happens in the next', () => {
    const options = {
      dimensions: 2,
      entities: [{ id: 'door', body: 'kinematic', shape: box([4, 1]) }],
      rules: { open: ({ think$ }) => think$.pipe(map(({ tick }) => cmd.set('door', { rotation: tick }))) },
    };
    const [world, other] = [createWorld(options), createWorld(options)];
    world.step(2);
    expect(world.snapshot.get('door').rotation).toBe(1);
    other.restore(world.save());
    for (const each of [world, other]) each.step();
    expect([other.snapshot.get('door').rotation, other.snapshot.hash()]).toEqual([2, world.snapshot.hash()]);
  });

  test.each([
    [2, [0, 0, 0, 1], /rotation is \[0, 0, 0, 1\] but must be an angle/],
    [3, 1, /rotation is 1 but must be a quaternion/],
    [3, [0, 0, 0, 0], /not all zeros/],
    [3, [0, NaN, 0, 1], /rotation\[1\] is NaN/],
    [4, 1, /nothing can be turned in 4D/],
  ])('in %iD, %j is refused', (dimensions, rotation, message) => {
    expect(() => createWorld({ dimensions, entities: [{ rotation }] })).toThrow(message);
    const world = createWorld({ dimensions, entities: [{ id: 'a' }] });
    expect(() => world.dispatch(cmd.set('a', { rotation }))).toThrow(/rotation/);
  });
});

describe('a hull', () => {
  test('is a ramp that a ball is driven up', () => {
    const ball = { id: 'ball', position: [-1, 0.4, 0], velocity: [4, 0, 0], shape: sphere(0.4) };
    const world = world3([ground, { body: 'static', shape: wedge }, ball], { gravity });
    world.step(60);
    const [x, y] = world.snapshot.get('ball').position;
    expect(x).toBeGreaterThan(1);
    expect(y).toBeCloseTo(x / 2 + 0.4 * Math.hypot(1, 0.5), 6);
  });

  test('in 2D is a polygon', () => {
    expect(hull([[0, 0], [2, 2], [1, 0.5], [2, 0]])).toEqual(polygon([[0, 0], [2, 0], [2, 2]])); // prettier-ignore
  });

  test('needs volume, and has a limit', () => {
    expect(() => hull([[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]])).toThrow(/not all in one plane/); // prettier-ignore
    expect(() => hull(Array(5000).fill([0, 0, 0]))).toThrow(/5000 points but can have 4096/);
    expect(() => createWorld({ dimensions: 2, entities: [{ shape: wedge }] })).toThrow(/3D hull/);
  });
});

describe('a mesh', () => {
  test('gives a ray one hit at a shared edge or vertex, with the normal facing it', () => {
    const { snapshot } = world3([ground]);
    for (const [x, z] of [
      [0, 0],
      [1, 0.5],
      [0.5, 0.5],
      [-2, 3],
      [5, 5],
    ]) {
      // prettier-ignore
      for (const side of [1, -1]) {
        const hits = snapshot.raycastAll(ray([x, 5 * side, z], [0, -side, 0]));
        expect(hits).toMatchObject([{ entity: 'ground', body: 'static', distance: 5, normal: [0, side, 0] }]);
      }
    }
  });

  describe.each(['static', 'kinematic'])('that is %s', (body) => {
    test.each(Object.keys(BODIES))('lets a %s cross its inner edges without a bump', (kind) => {
      const [shape, height] = BODIES[kind];
      for (const [z, velocity] of [
        [0, [4, 0, 0]],
        [0.4, [4, 0, 0]],
        [-2, [4, 0, 4]],
        [0.123, [4, 0, 1.7]],
      ]) {
        // prettier-ignore
        const world = world3([{ ...ground, body }, { id: 'a', position: [-2, height, z], velocity, shape }], { gravity });
        const [collisions, ends] = [collect(world.collision$), collect(world.collisionEnd$)];
        for (let tick = 1; tick <= 60; tick++) {
          world.step();
          const expected = [-2 + tick / 15, height, z + (velocity[2] * tick) / 60];
          expect(world.snapshot.get('a').position).toEqual(near(expected, 8));
        }
        expect([collisions, ends]).toMatchObject([[{ normal: near([0, -1, 0], 8) }], []]);
      }
    });

    test.each([1, -1])('stops a fast ball from side %i, whatever triangles have no area', (side) => {
      const triangle = [0, -1, -1, 0, -1, 1, 0, 1, 0];
      for (const corners of [triangle, [...triangle, 5, 0, 0, 5, 1, 1, 5, 2, 2]]) {
        const ball = { id: 'ball', position: [-13 * side, 0, 0], velocity: [600 * side, 0, 0], shape: sphere(0.1) };
        const world = world3([{ ...ground, body }, ball], { meshes: { floor: defineMesh(soup(corners)) } });
        world.step(5);
        expect(world.snapshot.get('ball').position).toEqual(near([-0.1 * side, 0, 0], 8));
      }
    });
  });

  test.each(Object.keys(BODIES))('as a lift with a wall, carries a %s that runs into the corner', (kind) => {
    const [shape, height] = BODIES[kind];
    const cabin = defineMesh(grid(8, 1, (x) => (x > 2.5 ? 300 : 0)));
    const lift = { ...ground, body: 'kinematic', velocity: [0, 2, 0] };
    const rider = { id: 'rider', position: [0, height, 0.3], velocity: [4, 0, 0], shape };
    const world = world3([lift, rider], { gravity, meshes: { floor: cabin } });
    world.step(60);
    expect(world.snapshot.get('rider').position).toEqual(near([1.6, 2 + height, 0.3], 1));
  });

  test('that moves reports the statics that it touches', () => {
    const lift = { ...ground, body: 'kinematic', velocity: [0, 60, 0] };
    const world = world3([lift, { id: 'roof', position: [0, 2.5, 0], shape: mesh('floor') }]);
    const [collisions, ends] = [collect(world.collision$), collect(world.collisionEnd$)];
    world.step(6);
    expect([collisions, ends]).toMatchObject([[{ tick: 3, a: 'ground', b: 'roof' }], [{ tick: 4 }]]);
  });

  test('blocks sight and hitscans through it, but not along it', () => {
    const { snapshot } = world3([ground, { id: 'orc', position: [1, -2, 1], shape: sphere(0.5), health: 10 }]);
    expect(snapshot.lineOfSight([1, 2, 1], 'orc')).toBe(false);
    expect(snapshot.lineOfSight([-3, 0, 0], [3, 0, 1])).toBe(true);
    expect(snapshot.lineOfSight([-3, 0, 0], [3, 1e-6, 1])).toBe(true);
    const shot = (y) => snapshot.hitscan({ origin: [1, y, 1], direction: [0, -1, 0], damage: 1 }).length;
    expect([shot(2), shot(-0.1)]).toEqual([0, 1]);
  });

  test.each(Object.keys(BODIES))('shows a blocking cast of a %s its wall, and not the floor that it is on', (kind) => {
    const [shape, height] = BODIES[kind];
    const { vertices, indices } = grid();
    const wall = [3, 0, -5, 3, 0, 5, 3, 9, 0];
    const room = defineMesh({ vertices: [...vertices, ...wall], indices: [...indices, 121, 122, 123] });
    const { snapshot } = world3([ground], { meshes: { floor: room } });
    for (const sunk of [0, 0.01]) {
      const cast = (x) => snapshot.shapeCast(shape, ray([0, height - sunk, 0], [x, 0, 0]), { blocking: true });
      expect([cast(1), cast(-1)]).toMatchObject([
        { distance: expect.closeTo(2.6), normal: near([-1, 0, 0]) },
        undefined,
      ]);
    }
  });

  test('adds only a digest to a save, which a world with other triangles refuses', () => {
    const moved = grid();
    moved.vertices[40] += 0.01;
    const [world, large] = [world3([ground]), world3([ground], { meshes: { floor: defineMesh(grid(60)) } })];
    expect(large.save().length).toBe(world.save().length);
    expect(large.snapshot.hash()).not.toBe(world.snapshot.hash());
    const other = world3([], { meshes: { floor: defineMesh(moved) } });
    for (const saved of [world.save(), world.snapshot]) {
      expect(() => other.restore(saved)).toThrow(/mesh "floor" has other triangles/);
      expect(() => createWorld({ dimensions: 3 }).restore(saved)).toThrow(/"floor" but must be the name of one/);
    }
    const same = world3([], { meshes: { floor: defineMesh(JSON.parse(JSON.stringify(floor))), spare: floor } });
    same.restore(world.save());
    expect(same.snapshot.hash()).toBe(world.snapshot.hash());
  });

  test.each([
    [{ vertices: [0, 0], indices: [0, 0, 0] }, /vertices has 2 items but must have 3 numbers for each vertex/],
    [{ vertices: [0, 0, NaN], indices: [0, 0, 0] }, /vertices\[2\] is NaN/],
    [{ vertices: [[0, 0, 0], 0, 0], indices: [0, 0, 0] }, /vertices\[0\] is \[0, 0, 0\]/],
    [{ vertices: [0, 0, 0], indices: [0, 0, 1] }, /indices\[2\] is 1 but must be a whole number from 0 to 0/],
    [{ vertices: [0, 0, 0], indices: [0, 0, 0] }, /indices make no triangle/],
    [{ vertices: [0, 0, 0] }, /indices is missing/],
    [{ vertices: [0, 0, 0], indices: new Uint8Array(6_000_003) }, /2,000,000 at most/],
  ])('bad triangles are refused (%#)', (triangles, message) => {
    expect(() => defineMesh(triangles)).toThrow(message);
  });

  test('is refused where it cannot work', () => {
    expect(() => world3([{ ...ground, body: 'dynamic' }])).toThrow(/nothing can push a mesh/);
    expect(() => world3([{ ...ground, trigger: true }])).toThrow(/cannot be a trigger/);
    expect(() => world3([{ hurtboxes: { all: { shape: mesh('floor') } } }])).toThrow(/only be a body's own shape/);
    expect(() => world3([{ shape: mesh('flor') }])).toThrow(/"flor" but must be .* It has "floor"/);
    expect(() => world3([]).dispatch(cmd.spawn({ shape: mesh('flor') }))).toThrow(/shape.name is "flor"/);
    expect(() => world3([], { meshes: { floor: grid() } })).toThrow(/meshes.floor .* made by defineMesh/);
    expect(() => createWorld({ dimensions: 2, entities: [ground] })).toThrow(/mesh, which is 3D/);
  });
});

test("a game's own physics gets the new shapes only if it supports them", () => {
  const bodies = [];
  const physics = (supports) => () => ({ supports, setBody: (_, body) => bodies.push(body), step() {}, dispose() {} });
  const turned = { id: 'turned', shape: box([1, 1, 1]), rotation: about([1, 0, 0], 10) };
  for (const [entity, support] of [
    [ground, 'mesh'],
    [{ shape: wedge }, 'hull'],
    [turned, 'rotation'],
  ]) {
    // prettier-ignore
    expect(() => world3([entity], { physics: physics() })).toThrow(`list "${support}" in its supports`);
    expect(() => world3([], { physics: physics() }).restore(world3([entity]).save())).toThrow(/does not support/);
    world3([entity], { physics: physics([support]) }).step();
  }
  expect(bodies).toMatchObject([{ mesh: floor }, { shape: wedge }, { rotation: near(turned.rotation) }]);

  const world = world3([{ ...turned, trigger: true }], { physics: physics() });
  const rejected = collect(world.rejected$);
  world.dispatch(cmd.set('turned', { trigger: false }));
  world.step();
  expect(rejected).toMatchObject([{ reason: expect.stringContaining('does not support') }]);
});

test("a snapshot gives a body's triangles where they are in the world", () => {
  const crate = {
    id: 'crate',
    body: 'static',
    position: [10, 0, 0],
    shape: box([2, 2, 2]),
    rotation: about([0, 1, 0], 45),
  };
  const { snapshot } = world3([{ ...ground, position: [0, 3, 0] }, crate, { id: 'ball', shape: sphere(1) }]);
  const along = (id, axis) => snapshot.triangles(id).filter((_, i) => i % 3 === axis);
  expect([along('crate', 0).length, Math.max(...along('crate', 0))]).toEqual([36, expect.closeTo(10 + Math.SQRT2)]);
  expect(along('ground', 1)).toEqual(Array(600).fill(3));
  expect([snapshot.triangles('ball'), snapshot.triangles('nobody'), snapshot.mesh('floor')]).toEqual([
    undefined,
    undefined,
    floor,
  ]);
});

test('the overlay outlines a hull as it is turned, and a mesh where it ends or folds', () => {
  const ramp = { id: 'ramp', body: 'static', shape: wedge, rotation: about([0, 1, 0], 90) };
  const { snapshot } = world3([ground, ramp]);
  const figures = (id) => debugShapes(snapshot).flatMap(({ entity, figure }) => (entity === id ? figure : []));
  expect(figures('ramp')).toEqual([{ type: 'polygon', points: [[-1, -4], [1, -4], [1, 0], [-1, 0]] }]); // prettier-ignore
  expect(figures('ground').map(({ from }) => Math.max(...from.map(Math.abs)))).toEqual(Array(40).fill(5));
  const size = { width: 100, height: 100 };
  const view = fitView(snapshot, size, { padding: 0 });
  expect([view.zoom, entityAt(snapshot, view, size, [1, 50])]).toEqual([10, 'ground']);
});
