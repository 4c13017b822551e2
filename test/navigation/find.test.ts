import { box, capsule, cmd, createWorld, defineMesh, mesh, plane, sphere, vec } from 'rx-combat';
import type { EntityDefinition, Vec } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { describe, expect, it } from 'vitest';
import { balcony, block, bridge, doorway, floor, GRAVITY, levelLength, ramp, snapshotOf } from './levels';
import { turned, turnedPoint, WALKER } from './levels';

const paths = navigation(WALKER);
const WEST: Vec<3> = [-3, 0, 0];
const EAST: Vec<3> = [3, 0, 0];
const find = (solids: EntityDefinition<3>[], from = WEST, to = EAST) => paths.find(snapshotOf(solids), from, to);
const ground: EntityDefinition<3> = { shape: plane({ normal: [0, 1, 0] }) };

describe('a path on 3D floors', { timeout: 120_000 }, () => {
  it('is only its goal where nothing is in the way', () => {
    expect(find([floor])).toEqual([EAST]);
    expect(find([ground], [-5000, 1, 3], [9000, 2, -70_000])).toEqual([[9000, 2, -70_000]]);
    expect(find([])).toBeUndefined();
  });

  it.each([0, 17, 30, 45])('goes through a doorway 1 wide but not 0.79, turned by %i°', (degrees) => {
    const through = (width: number, height?: number) =>
      find(
        [floor, ...turned(doorway(width, height), degrees)],
        turnedPoint([-3, 0, 2], degrees),
        turnedPoint([3, 0, 2], degrees),
      );
    expect(through(1)).toBeDefined();
    expect(through(1, 0.35)).toBeDefined();
    expect(through(0.79)).toBeUndefined();
    expect(through(0.79, 0.35)).toBeUndefined();
  });

  it('keeps a radius clear of a pillar, whatever the order of the entities', () => {
    const solids = [floor, block([-1, -3, -1], [1, 3, 1])];
    const points = [WEST, ...find(solids)!];
    const snapshot = snapshotOf(solids.slice(1));
    points
      .slice(1)
      .forEach((to, i) =>
        expect(snapshot.overlap(capsule({ radius: 0.4, from: points[i]!, to }), [0, 0, 0])).toEqual([]),
      );
    expect(levelLength(points)).toBeGreaterThan(6.914);
    expect(levelLength(points)).toBeLessThan(7);
    expect(find(solids.reverse())).toEqual(points.slice(1));
  });

  it.each([false, true])('knows at once of a door that shuts, opens or dies (prepared: %s)', (isPrepared) => {
    const own = navigation(WALKER);
    const world = createWorld({ dimensions: 3, gravity: GRAVITY, entities: [floor, ...doorway(1.2)] });
    const ask = (snapshot = world.snapshot) => own.find(snapshot, [-3, 0, 3], EAST);
    const after = (...commands: Parameters<typeof world.dispatch>) => (
      world.dispatch(...commands),
      world.step(),
      ask()
    );
    const door = block([-0.1, 0, -0.6], [0.1, 3, 0.6], { id: 'door', health: 10 });
    if (isPrepared) own.prepare(world.snapshot);
    const [open, original] = [world.snapshot, ask()];
    expect(original!.length).toBeGreaterThan(1);
    expect(after(cmd.spawn(door))).toBeUndefined();
    expect(ask(open)).toEqual(original);
    expect(ask()).toBeUndefined();
    expect(after(cmd.despawn('door'))).toEqual(original);
    expect(after(cmd.spawn(door))).toBeUndefined();
    expect(after(cmd.teleport('door', [0, 9, 0]))).toEqual(original);
    expect(after(cmd.teleport('door', door.position!))).toBeUndefined();
    expect(after(cmd.damage({ target: 'door', amount: 10 }))).toEqual(original);
  });

  it('takes a point for the floor beneath it', () => {
    expect(find(balcony, [-5, 0.9, 0], [0, 2.5, 0])).toEqual([[0, 2.5, 0]]);
    for (const x of [0, -1.99]) {
      const upstairs = find(balcony, [0, 0.9, 0], [x, 3.9, 0])!;
      expect(Math.max(...upstairs.map((point) => point[0]))).toBeGreaterThan(9);
      expect(upstairs.at(-1)![1]).toBeGreaterThanOrEqual(3);
    }
  });

  it.each([0, 30])('passes only the steps, slopes and ceilings that it can, turned by %i°', (degrees) => {
    const passes = (solids: EntityDefinition<3>[], height: number) =>
      !!find([floor, ...turned(solids, degrees)], turnedPoint(WEST, degrees), turnedPoint([5, height, 0], degrees));
    const step = (height: number) => passes([block([0, 0, -30], [9, height, 30])], height);
    const ceiling = (height: number) => passes([block([0, height, -30], [1, 3, 30])], 0);
    const slope = (angle: number) => {
      const run = 2 / Math.tan((angle * Math.PI) / 180);
      return passes([ramp(0, run, 2, [-30, 30]), block([run, 0, -30], [9, 2, 30])], 2);
    };
    expect([step(0.3), slope(49), ceiling(1.9)]).toEqual([true, true, true]);
    expect([step(0.35), slope(51), ceiling(1.75)]).toEqual([false, false, false]);
  });

  it.each([0, 20, 45])('climbs stairs 1 wide whose treads are shorter than its radius, turned by %i°', (degrees) => {
    const steps = Array.from({ length: 8 }, (_, i) => block([0.3 * i, 0, -0.5], [6, 0.25 * (i + 1), 0.5]));
    const sides = [block([0, 0, 0.5], [6, 5, 1]), block([0, 0, -0.5], [6, 5, -1])];
    for (const stairs of [steps, [...steps, ...sides]])
      expect(
        find([floor, ...turned(stairs, degrees)], turnedPoint([-3, 0, 3], degrees), turnedPoint([5, 2, 0], degrees)),
      ).toBeDefined();
  });

  it('walks up a ramp with no stepHeight at all', () => {
    const snapshot = snapshotOf([
      floor,
      ...turned([ramp(0, 3, 2, [-2, 0]), ramp(0, 3, 2, [0, 2]), block([3, 0, -2], [9, 2, 2])], 25),
    ]);
    const top = turnedPoint([6, 2, 0], 25);
    expect(navigation({ radius: 0.4, height: 1.8 }).find(snapshot, turnedPoint(WEST, 25), top)).toEqual([top]);
  });

  it('starts and ends at the nearest standing place to a wall, and never inside or behind it', () => {
    const solids = [floor, block([-1, 0, -1], [1, 3, 1])];
    expect(find(solids, [-1.4, 0.9, 0])).toBeDefined();
    expect(vec.distance(find(solids, WEST, [1.05, 0, 0])!.at(-1)!, [1.4, 0, 0])).toBeLessThan(0.001);
    expect(find(solids, WEST, [0, 1, 0])).toBeUndefined();
    const slot = [floor, block([-0.1, 0, -9], [0, 3, 9]), block([0.3, 0, -9], [9, 3, 9])];
    expect(find(slot, WEST, [0.1, 1, 0])).toBeUndefined();
  });

  it('follows a bridge round its corner', () => {
    const points = find(bridge, [0, 0.9, 0], [10, 0.9, 10])!;
    expect(points).toHaveLength(2);
    expect(points[0]![0]).toBeGreaterThan(9.1);
    expect(points[0]![2]).toBeLessThan(0.9);
  });

  it('crosses a crack but not a chasm', () => {
    const across = (gap: number) => find([block([-9, -1, -2], [-gap / 2, 0, 2]), block([gap / 2, -1, -2], [9, 0, 2])]);
    expect(across(0.1)).toEqual([EAST]);
    expect(across(0.4)).toBeUndefined();
  });

  it('goes round boulders and logs, and stays between endless walls', () => {
    const fence = (z: number): EntityDefinition<3> => ({
      shape: plane({ normal: [0, 0, -Math.sign(z)] }),
      position: [0, 0, z],
    });
    const boulder: EntityDefinition<3> = { body: 'static', shape: sphere(2) };
    const log: EntityDefinition<3> = {
      body: 'static',
      shape: capsule({ radius: 0.3, from: [0, 0.3, -9], to: [0, 0.3, 1.7] }),
    };
    for (const solid of [boulder, log]) {
      expect(Math.max(...find([ground, solid, fence(3), fence(-2.5)])!.map((point) => point[2]))).toBeGreaterThan(2.3);
      expect(find([ground, solid, fence(2.6), fence(-2.5)])).toBeUndefined();
    }
  });

  it('walks a mesh however it is wound, and is stopped by a wall of no thickness', () => {
    const vertices = [-9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9, 0.05, 0, -9, 0.05, 3, -9, 0.05, 3, 2, 0.05, 0, 2];
    const meshes = { room: defineMesh({ vertices, indices: [0, 1, 2, 0, 3, 2, 4, 5, 6, 4, 6, 7] }) };
    const { snapshot } = createWorld({
      dimensions: 3,
      gravity: GRAVITY,
      meshes,
      entities: [{ body: 'static', shape: mesh('room') }],
    });
    expect(Math.max(...paths.find(snapshot, WEST, EAST)!.map((point) => point[2]))).toBeCloseTo(2.4, 2);
  });

  it('takes up from gravity, along any axis', () => {
    const entities = [block([-9, -9, 0], [9, 9, 1]), block([-1, -1, -3], [1, 2, 0])];
    const { snapshot } = createWorld({ dimensions: 3, up: [0, 0, 1], gravity: [0, 0, 20], entities });
    expect(Math.min(...paths.find(snapshot, WEST, EAST)!.map((point) => point[1]))).toBeCloseTo(-1.4, 2);
  });

  it('minds only the static solids on the layers of its mask', () => {
    const wall = (more: EntityDefinition<3>) => snapshotOf([floor, block([-1, 0, -30], [1, 3, 30], more)]);
    for (const more of [{ trigger: true }, { body: 'kinematic' }, { mask: [] }] as const)
      expect(paths.find(wall(more), WEST, EAST)).toEqual([EAST]);
    expect(paths.find(wall({ layer: 'glass' }), WEST, EAST)).toBeUndefined();
    expect(navigation({ ...WALKER, mask: ['default'] }).find(wall({ layer: 'glass' }), WEST, EAST)).toEqual([EAST]);
  });
});

describe('a path in 2D', () => {
  const flat = (entities: EntityDefinition<2>[]) => createWorld({ dimensions: 2, entities }).snapshot;

  it.each([0, 30])('goes through a doorway 1 wide but not 0.79, turned by %i°', (degrees) => {
    const rotation = (degrees * Math.PI) / 180;
    const at = (x: number, y: number): Vec<2> => [
      x * Math.cos(rotation) - y * Math.sin(rotation),
      x * Math.sin(rotation) + y * Math.cos(rotation),
    ];
    const through = (width: number) => {
      const walls = [1, -1].flatMap((side): EntityDefinition<2>[] => [
        { body: 'static', shape: box([0.2, 10]), position: at(0, side * (5 + width / 2)), rotation },
        { shape: plane({ normal: [0, -side], distance: -9 }), rotation },
      ]);
      return paths.find(flat(walls), at(-3, 2), at(3, 2));
    };
    expect(through(1)).toBeDefined();
    expect(through(0.79)).toBeUndefined();
  });

  it('costs no more for solids that are far apart', () => {
    const posts = [-1e6, 0, 1e6].map((x): EntityDefinition<2> => ({
      body: 'static',
      shape: box([2, 2]),
      position: [x, 0],
    }));
    const points = paths.find(flat(posts), [-2e6, 0], [2e6, 0])!;
    expect(points.at(-1)).toEqual([2e6, 0]);
    expect(Math.min(...points.slice(0, -1).map(([, y]) => Math.abs(y)))).toBeGreaterThan(1.3);
  });
});

describe('navigation refuses', () => {
  it.each([
    [{}, 'navigation: radius is missing but must be a number from 0.000001'],
    [{ radius: 0 }, 'navigation: radius is 0'],
    [{ radius: 1, height: 1, stepHeight: 1 }, 'stepHeight is 1 but must be less than the height, 1'],
    [{ radius: 1, maxSlopeDegrees: 90 }, 'maxSlopeDegrees is 90'],
    [{ radius: 1, slope: 9 }, 'slope'],
  ])('the options %j', (options, message) => {
    expect(() => navigation(options as never)).toThrow(message);
  });

  it('a 4D world, and a 2D one with gravity', () => {
    expect(() => paths.prepare(createWorld({ dimensions: 4 }).snapshot)).toThrow('this world has 4 dimensions');
    expect(() => paths.find(createWorld({ dimensions: 2, gravity: [0, 9] }).snapshot, [0, 0], [1, 0])).toThrow(
      'is 2D with the gravity [0, 9]',
    );
  });

  it('ends that are not points of the world', () => {
    expect(() => paths.find(snapshotOf([]), [0, 0] as never, EAST)).toThrow(
      'paths.find: from is [0, 0] but must be an array of 3',
    );
    expect(() => paths.find(snapshotOf([ground]), WEST, [1e12, 0, 0])).toThrow('too far out');
    expect(() => paths.find({} as never, WEST, EAST)).toThrow('must be a snapshot');
  });

  it('a level that is vast for its radius, each time that it is asked', () => {
    const [tiny, snapshot] = [navigation({ radius: 1e-6 }), snapshotOf([floor])];
    for (let i = 0; i < 2; i++) expect(() => tiny.prepare(snapshot)).toThrow('too large for a radius of 0.000001');
  }, 60_000);
});
