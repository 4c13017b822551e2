import RAPIER2 from '@dimforge/rapier2d-compat';
import OLD from '@dimforge/rapier2d-simd-compat';
import RAPIER3 from '@dimforge/rapier3d-simd-compat';
import { describe, expect, it } from 'vitest';
import { box, capsule, cmd, createWorld, plane, sphere } from 'rx-combat';
import { rapierPhysics } from 'rx-combat/rapier';
import { collect } from '../fight';

await Promise.all([RAPIER2.init(), RAPIER3.init(), OLD.init()]);

const at = (world, id = 'ball') => world.snapshot.get(id).position;
const near = (position) => position.map((x) => expect.closeTo(x, 1));

describe.each([
  ['0.21 in 2D', 2, RAPIER2],
  ['0.19 in 2D', 2, OLD],
  ['0.21 in 3D', 3, RAPIER3],
])('Rapier %s', (_, dimensions, rapier) => {
  const v = (x, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const ball = (fields?) => ({ id: 'ball', shape: sphere(1), velocity: v(6000), ...fields });
  const wall = (fields?) => ({ id: 'wall', body: 'static', shape: box(v(1, 400, 400)), position: v(50), ...fields });
  const slab = () => rapier.ColliderDesc.cuboid(0.5, 200, 200).setTranslation(50, 0, 0);
  const create = (isOwn, entities, options?) => {
    const own = isOwn ? new rapier.World({ x: 0, y: 0, z: 0 }) : undefined;
    const physics = rapierPhysics(rapier, { world: own, lengthUnit: 32, ...options });
    return { own, world: createWorld({ dimensions, entities, physics }) };
  };

  describe.each([
    ['a private world', false],
    ["the game's world", true],
  ])('in %s, a fast body', (_, isOwn) => {
    it.each([
      ['its own mask', { mask: [] }, {}],
      ["the wall's mask", {}, { mask: [] }],
      ['the mask of a kinematic wall', {}, { mask: [], body: 'kinematic' }],
      ['the mask of a dynamic body', {}, { mask: [], body: 'dynamic' }],
      ['the mask of a plane', {}, { mask: [], shape: plane({ normal: v(-1), distance: 0 }) }],
    ])('is not slowed by what %s excludes', (_, mover, other) => {
      const { world } = create(isOwn, [ball({ velocity: v(1200), ...mover }), wall(other)]);
      world.step(6);
      expect(at(world)).toEqual(v(120));
    });

    it('passes a ghost on the first tick of a dash, and stops at the wall behind it', () => {
      const { world } = create(isOwn, [ball({ velocity: v(0) }), wall(), wall({ id: 'a', position: v(20), mask: [] })]);
      const collisions = collect(world.collision$);
      world.step(2);
      world.dispatch(cmd.setVelocity('ball', v(6000)));
      world.step();
      expect(at(world)).toEqual(near(v(48.5)));
      expect(collisions.map(({ b }) => b)).toEqual(['wall']);
    });

    it('passes a ghost, and pushes the body behind it', () => {
      const crate = wall({ id: 'crate', body: 'dynamic', shape: box(v(4, 4, 4)) });
      const { world } = create(isOwn, [ball({ velocity: v(0) }), crate, wall({ position: v(20), mask: [] })]);
      world.step(2);
      world.dispatch(cmd.setVelocity('ball', v(6000)));
      world.step(3);
      expect(at(world, 'crate')[0]).toBeGreaterThan(Math.max(100, at(world)[0]));
    });
  });

  describe("in the game's world, a fast body", () => {
    const shapes = [sphere(1), box(v(2, 2, 2)), capsule({ radius: 1, from: v(0), to: v(0, 2) })];

    it.each(['static', 'kinematic', 'collider'])('stops at a thin %s wall and stays there', (body) => {
      for (const shape of shapes) {
        for (const [speed, lengthUnit] of [1200, 6000].flatMap((speed) => [1, 32].map((unit) => [speed, unit]))) {
          const walls = body === 'collider' ? [] : [wall({ body })];
          const { own, world } = create(true, [ball({ shape, velocity: v(speed) }), ...walls], { lengthUnit });
          if (body === 'collider') own.createCollider(slab());
          const path = collect(world.snapshot$);
          world.step(20);
          const furthest = Math.max(...path.map((snapshot) => snapshot.get('ball').position[0]));
          expect([furthest, ...at(world)], `${shape.type} at ${speed}`).toEqual(near([48.5, ...v(48.5)]));
        }
      }
    });

    it('stops at a turned cuboid', () => {
      const { own, world } = create(true, [ball({ velocity: v(3600, 4800) })]);
      const angle = Math.atan2(4, 3);
      const turn = dimensions === 2 ? angle : { x: 0, y: 0, z: Math.sin(angle / 2), w: Math.cos(angle / 2) };
      own.createCollider(slab().setTranslation(30, 40, 0).setRotation(turn));
      world.step(5);
      expect(at(world)).toEqual(near(v(0.6 * 48.5, 0.8 * 48.5)));
    });

    it('stops at a mesh of no thickness', () => {
      const { own, world } = create(true, [ball()]);
      const { polyline, trimesh } = rapier.ColliderDesc;
      own.createCollider(
        dimensions === 2
          ? polyline(Float32Array.of(50, -40, 50, 40))
          : trimesh(Float32Array.of(50, -40, -40, 50, 40, -40, 50, 0, 40), Uint32Array.of(0, 1, 2)),
      );
      world.step(10);
      expect(at(world)[0]).toBeCloseTo(49, 0);
    });

    it('runs along a mesh floor and over its seam, up to a wall in the same mesh', () => {
      const own = new rapier.World({ x: 0, y: 0, z: 0 });
      const outline = [-20, -1, 20, -1, 80, -1, 80, 20];
      const corners = [0, 2, 4, 6].flatMap((i) => [-9, 9].flatMap((z) => [outline[i], outline[i + 1], z]));
      const faces = [0, 2, 4].flatMap((i) => [i, i + 1, i + 2, i + 2, i + 1, i + 3]);
      own.createCollider(
        dimensions === 2
          ? rapier.ColliderDesc.polyline(Float32Array.from(outline))
          : rapier.ColliderDesc.trimesh(Float32Array.from(corners), Uint32Array.from(faces)),
      );
      const entities = [ball({ velocity: v(300) })];
      const world = createWorld({
        dimensions,
        gravity: v(0, -20),
        entities,
        physics: rapierPhysics(rapier, { world: own }),
      });
      world.step(25);
      expect(at(world)[0]).toBeCloseTo(79, 0);
    });

    it('slides along a wall into a corner', () => {
      const ceiling = wall({ id: 'ceiling', shape: box(v(400, 1, 400)), position: v(0, 90) });
      const { world } = create(true, [ball({ velocity: v(6000, 3600) }), wall(), ceiling]);
      world.step();
      expect(at(world)).toEqual(near(v(48.5, 60)));
      world.step(5);
      expect(at(world)).toEqual(near(v(48.5, 88.5)));
    });

    it('reports a wall that it slides off within the tick', () => {
      const { world } = create(true, [ball({ velocity: v(6000, 1200) }), wall({ shape: box(v(1, 24, 24)) })]);
      const collisions = collect(world.collision$);
      world.step();
      expect(collisions.map(({ b }) => b)).toEqual(['wall']);
    });

    it('does not shove another through a wall', () => {
      const other = ball({ id: 'other', position: v(20), velocity: v(0), shape: box(v(2, 2, 2)) });
      const { world } = create(true, [ball(), other, wall()]);
      world.step(20);
      expect(at(world, 'other')[0]).toBeLessThan(49.5);
      expect(at(world)[0]).toBeLessThan(49.5);
    });

    it('stops at a wall where it has been moved, and not at one that has gone', () => {
      const { world } = create(true, [ball(), wall(), wall({ id: 'gate', position: v(20) })]);
      world.step();
      world.dispatch([cmd.despawn('gate'), cmd.teleport('wall', v(80))]);
      world.step(3);
      expect(at(world)).toEqual(near(v(78.5)));
    });

    it.each([
      ['is a sensor', (collider) => collider.setSensor(true)],
      ['is disabled', (collider) => collider.setEnabled(false)],
      ['is in no collision group', (collider) => collider.setCollisionGroups(0)],
      [
        'a hook filters out',
        (collider) => collider,
        { filterContactPair: () => null, filterIntersectionPair: () => true },
      ],
    ])('passes a collider that %s', (_, change, hooks?) => {
      const { own, world } = create(true, [ball({ velocity: v(1200) })], { hooks });
      own.createCollider(change(slab()));
      world.step(6);
      expect(at(world)).toEqual(near(v(120)));
    });
  });
});

it("a fast box on Rapier 0.19 is not stopped by the seams of the game's floor", () => {
  const own = new OLD.World({ x: 0, y: 0 });
  for (let i = -2; i < 40; i++) own.createCollider(OLD.ColliderDesc.cuboid(1, 1).setTranslation(2 * i, -1));
  const entities = [{ id: 'ball', shape: box([1, 1]), position: [0, 0.5], velocity: [50, 0] }];
  const world = createWorld({
    dimensions: 2,
    gravity: [0, -20],
    entities,
    physics: rapierPhysics(OLD, { world: own }),
  });
  world.step(60);
  expect(at(world)[0]).toBeGreaterThan(35);
});
