/** The rest of the library against a wall that is a mesh, a hull or a turned box. Its near side is at x = 5. */
import { describe, expect, test } from 'vitest';
import { box, cmd, combatKit, cone, createWorld, defineMesh, hull, launch, mesh, sphere } from 'rx-combat';
import { seeded } from '../../../bench/measure';
import { collect } from '../../fight';
import { about, floor, grid } from '../../geometry/meshes';

const corners = [-1, 1].flatMap((x) => [-3, 3].flatMap((y) => [-3, 3].map((z) => [x, y, z])));

describe.each([
  ['a mesh', { shape: mesh('floor'), position: [5, 0, 0], rotation: about([0, 0, 1], 90) }],
  ['a hull', { shape: hull(corners), position: [6, 0, 0], rotation: about([1, 0, 0], 30) }],
  ['a turned box', { shape: box([2, 6, 6]), position: [6, 0, 0], rotation: about([1, 0, 0], 30) }],
])('%s', (_, fields) => {
  const wall = { id: 'wall', body: 'static', ...fields };
  const orc = { id: 'orc', position: [10, 0, 0], shape: sphere(0.5), health: 10 };
  const make = (entities, options = {}) => createWorld({ dimensions: 3, meshes: { floor }, entities, ...options });

  test.each([false, true])('stops a shot until it is moved aside (swarm: %s)', (swarm) => {
    const projectiles = [{ name: 'arrow', shape: sphere(0.05), speed: 200, damage: 1, swarm }];
    const world = make([wall, orc, { id: 'archer' }], combatKit({ projectiles }));
    const healthAfter = (...commands) => {
      world.dispatch(...commands, launch('arrow', { source: 'archer', target: 'orc' }));
      world.step(10);
      return world.snapshot.get('orc').health.current;
    };
    expect([healthAfter(), healthAfter(cmd.teleport('wall', [5, 20, 0]))]).toEqual([10, 9]);
  });

  test('hides what is behind it from a sensor', () => {
    const sensors = { eyes: { shape: cone({ range: 20, fovDegrees: 170 }), lineOfSight: true } };
    const world = make([wall, orc, { id: 'guard', sensors }, { id: 'thief', position: [10, 0, 15] }]);
    world.step();
    expect(world.snapshot.sensed('guard')).toEqual(['thief']);
  });

  test('is struck on its surface by a hitbox, if it has health', () => {
    const world = make([{ ...wall, health: 10 }, { id: 'hero' }]);
    const healthAfter = (x) => {
      world.dispatch(
        cmd.spawnHitbox({
          owner: 'hero',
          name: 'fist',
          shape: sphere(0.5),
          offset: [x, 0, 0],
          damage: 1,
          duration: 0.02,
        }),
      );
      world.step(3);
      return world.snapshot.get('wall').health.current;
    };
    expect([healthAfter(4.49), healthAfter(4.51)]).toEqual([10, 9]);
  });

  test('is sensed, and enters a trigger, when it moves', () => {
    const zone = { id: 'zone', trigger: true, shape: hull(corners), position: [0, 0, 0] };
    const guard = { id: 'guard', sensors: { near: { shape: sphere(3) } } };
    const world = make([{ ...wall, body: 'kinematic', velocity: [-18, 0, 0] }, zone, guard]);
    const [enters, detects] = [collect(world.triggerEnter$), collect(world.sensorDetect$)];
    world.step(15);
    expect(enters.filter(({ entity }) => entity === 'wall')).toMatchObject([{ tick: 14 }]);
    expect(detects).toMatchObject([{ entity: 'wall', tick: 7 }]);
  });
});

test.each([1e-9, 1e-7, 1e-4])('a box keeps its speed over a floor that is uneven by %d', (noise) => {
  const random = seeded(1);
  const meshes = { floor: defineMesh(grid(10, 0.7, () => noise * random())) };
  const crate = { id: 'crate', position: [-2, 0.51, 0], velocity: [4, 0, 1], shape: box([1, 1, 1]) };
  const world = createWorld({
    dimensions: 3,
    gravity: [0, -20, 0],
    meshes,
    entities: [{ shape: mesh('floor') }, crate],
  });
  world.step(60);
  expect(world.snapshot.get('crate').position).toEqual([2, 0.5, 1].map((part) => expect.closeTo(part, 3)));
});
