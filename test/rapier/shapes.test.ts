import RAPIER2 from '@dimforge/rapier2d-compat';
import RAPIER3 from '@dimforge/rapier3d-simd-compat';
import { describe, expect, it } from 'vitest';
import { box, capsule, cmd, createWorld, hull, mesh, sphere } from 'rx-combat';
import { rapierPhysics } from 'rx-combat/rapier';
import { collect } from '../fight';
import { about, floor } from '../geometry/meshes';

await Promise.all([RAPIER2.init(), RAPIER3.init()]);

const near = (position) => position.map((x) => expect.closeTo(x, 1));
const ground = { id: 'ground', shape: mesh('floor') };

describe.each(['a private', "the game's own"])('in %s Rapier world', (kind) => {
  const make = (entities, options = {}) => {
    const world = kind === 'a private' ? undefined : new RAPIER3.World({ x: 0, y: 0, z: 0 });
    const physics = rapierPhysics(RAPIER3, { world });
    return createWorld({ dimensions: 3, physics, meshes: { floor }, entities, ...options });
  };

  it.each([
    [sphere(0.4), 0.4],
    [capsule({ radius: 0.4, height: 1.8 }), 0.9],
    [box([0.8, 1.8, 0.8]), 0.9],
  ])('a body crosses a mesh from either side (%#)', (shape, height) => {
    for (const side of [1, -1]) {
      const body = { id: 'a', position: [-2, side * height, 0.1], velocity: [4, 0, 1], shape };
      const world = make([ground, body], { gravity: [0, -20 * side, 0] });
      const ends = collect(world.collisionEnd$);
      world.step(60);
      expect([world.snapshot.get('a').position, ends]).toEqual([near([2, side * height, 1.1]), []]);
    }
  });

  it.each([
    ['mesh', mesh('floor'), 0.1],
    ['box', box([10, 1, 10]), 0.6],
    ['hull', hull([[-5, 1, -5], [5, 1, -5], [0, 1, 5], [0, -1, 0]]), 1.1], // prettier-ignore
  ])('a turned %s stops a fast ball', (_, shape, stop) => {
    const wall = { id: 'wall', body: 'static', shape, rotation: about([0, 0, 1], 90) };
    const world = make([wall, { id: 'ball', position: [-13, 0.3, 0.4], velocity: [300, 0, 0], shape: sphere(0.1) }]);
    const collisions = collect(world.collision$);
    world.step(6);
    expect(world.snapshot.get('ball').position).toEqual(near([-stop, 0.3, 0.4]));
    expect(collisions).toMatchObject([{ b: 'wall', normal: near([1, 0, 0]) }]);
  });
});

it.each([30, 3])('a door that turns over %i ticks pushes what is in its way', (ticks) => {
  const entities = [
    { id: 'door', body: 'kinematic', shape: box([8, 0.2]) },
    { id: 'ball', position: [2, 1], shape: sphere(0.3) },
  ];
  const world = createWorld({ dimensions: 2, physics: rapierPhysics(RAPIER2), entities });
  for (let tick = 1; tick <= ticks; tick++) {
    world.dispatch(cmd.set('door', { rotation: (0.8 * tick) / ticks }));
    world.step();
  }
  world.step(5);
  const [x, y] = world.snapshot.get('ball').position;
  expect(y * Math.cos(0.8) - x * Math.sin(0.8)).toBeCloseTo(0.4, 1);
});

it('a crowd needs the built-in physics', () => {
  const options = { dimensions: 2, physics: rapierPhysics(RAPIER2), entities: [{ shape: sphere(1), crowd: true }] };
  expect(() => createWorld(options)).toThrow(/entities\[0\].crowd is true, which needs the built-in physics/);
});
