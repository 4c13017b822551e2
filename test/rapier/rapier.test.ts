import RAPIER2 from '@dimforge/rapier2d-compat';
import OLD from '@dimforge/rapier2d-simd-compat';
import UNREADY from '@dimforge/rapier3d-compat';
import RAPIER3 from '@dimforge/rapier3d-simd-compat';
import { describe, expect, it } from 'vitest';
import { box, capsule, cmd, createWorld, polygon, sphere } from 'rx-combat';
import { rapierPhysics } from 'rx-combat/rapier';
import { arena, ball, collect, crate } from '../fight';
import { seeded } from '../../bench/measure';

await Promise.all([RAPIER2.init(), RAPIER3.init(), OLD.init()]);

const at = (world, id = 'ball') => world.snapshot.get(id).position;
const near = (position) => position.map((x) => expect.closeTo(x, 1));

describe.each([
  [2, RAPIER2],
  [2, OLD],
  [3, RAPIER3],
])('a private Rapier world in %iD', (dimensions, rapier) => {
  const v = (x, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const make = (entities) => createWorld({ dimensions, physics: rapierPhysics(rapier, { lengthUnit: 10 }), entities });
  const wall = crate({ position: v(50), shape: box(v(20, 200, 200)) });

  it('stops a dash from rest', () => {
    const world = make([ball(), wall]);
    const collisions = collect(world.collision$);
    world.step(2);
    world.dispatch(cmd.setVelocity('ball', v(6000)));
    world.step(3);
    expect(at(world)).toEqual(near(v(35)));
    expect(collisions).toHaveLength(1);
  });

  it('holds a queue still against a wall', () => {
    const ids = [0, 1, 2, 3];
    const world = make([wall, ...ids.map((i) => ball({ id: `${i}`, position: v(-12 * i), velocity: v(240) }))]);
    const ends = collect(world.collisionEnd$);
    world.step(60);
    expect(ids.map((i) => at(world, `${i}`))).toEqual(ids.map((i) => near(v(35 - 10 * i))));
    expect(ends).toEqual([]);
  });

  it.each([1, -1])('lays a capsule along its own axis, with y going by %i', (sign) => {
    const rail = capsule({ radius: 2, from: v(0, 0, 0), to: v(40, 20 * sign, 30) });
    const world = make([crate({ position: v(0), shape: rail }), ball({ position: v(60, 30 * sign, 45) })]);
    world.dispatch(cmd.moveTo('ball', v(0), { speed: 120 }));
    world.step(20);
    expect(Math.hypot(...at(world))).toBeCloseTo(Math.hypot(...v(40, 20, 30)) + 7, 0);
  });

  it('reports a fast body that glances off, and not one that passes by', () => {
    const others = [ball({ id: 'pin', position: v(50, 9) }), ball({ id: 'spectator', position: v(20, -11) })];
    const world = make([ball({ velocity: v(6000) }), ...others]);
    const collisions = collect(world.collision$);
    world.step();
    expect(collisions.map(({ b }) => b)).toEqual(['pin']);
  });

  it('gives the same bits for the same commands, in any listing order', () => {
    const random = seeded(1);
    const spread = (size) => v(random(), random(), random()).map((x) => (x - 0.5) * size);
    const crowd = Array.from({ length: 30 }, (_, i) =>
      ball({ id: `${i}`, position: spread(60), velocity: spread(200) }),
    );
    const [first, second] = [crowd, crowd.toReversed()].map((entities) => {
      const world = make(entities);
      const collisions = collect(world.collision$);
      world.step(30);
      expect(collisions.length).toBeGreaterThan(10);
      return world.snapshot.hash();
    });
    expect(second).toBe(first);
  });

  it('carries on from a restore, with the bodies of that time', () => {
    const world = make([ball({ velocity: v(240) }), wall]);
    const start = world.snapshot;
    world.step(12);
    world.dispatch(cmd.despawn('crate'));
    world.step(12);
    world.restore(start);
    const collisions = collect(world.collision$);
    world.step(12);
    expect(collisions.map(({ tick }) => tick)).toEqual([9]);
    expect(at(world)).toEqual(near(v(35)));
  });
});

it('keeps the hollow of a concave polygon', () => {
  const cup = polygon([
    [0, -20],
    [30, -20],
    [30, 20],
    [0, 20],
    [0, 10],
    [20, 10],
    [20, -10],
    [0, -10],
  ]);
  const world = arena([ball({ velocity: [240, 0] }), crate({ shape: cup })], { physics: rapierPhysics(RAPIER2) });
  world.step(30);
  expect(at(world)).toEqual(near([65, 0]));
});

describe("the game's own Rapier world", () => {
  const { ColliderDesc, RigidBodyDesc } = RAPIER2;
  const create = (entities, options?) => {
    const own = new RAPIER2.World({ x: 0, y: 0 });
    return [own, arena(entities, { physics: rapierPhysics(RAPIER2, { world: own, ...options }) })];
  };

  it('blocks entities with its colliders, and has its bodies pushed by them', () => {
    const [own, world] = create([ball({ velocity: [60, 0] })], { lengthUnit: 10 });
    own.createCollider(ColliderDesc.cuboid(10, 10).setTranslation(50, 0));
    const barrel = own.createRigidBody(RigidBodyDesc.dynamic().setTranslation(20, 0));
    own.createCollider(ColliderDesc.ball(5).setMass(1), barrel);
    const collisions = collect(world.collision$);
    world.step(90);
    expect(barrel.translation().x).toBeCloseTo(35, 0);
    expect(Math.round(at(world)[0])).toBe(25);
    expect(collisions).toEqual([]);
  });

  it('is stepped once a tick, with its own gravity, which entities ignore', () => {
    const [own, world] = create([ball()]);
    own.gravity.y = -10;
    const stone = own.createRigidBody(RigidBodyDesc.dynamic().setTranslation(100, 0));
    own.createCollider(ColliderDesc.ball(1), stone);
    world.step(60);
    expect(stone.linvel().y).toBeCloseTo(-10, 3);
    expect(at(world)).toEqual([0, 0]);
  });

  it('keeps its events and its hooks', () => {
    const events = new RAPIER2.EventQueue(false);
    const hooks = { filterContactPair: () => null, filterIntersectionPair: (a, b) => ![a, b].includes(deaf.handle) };
    const [own, world] = create([ball({ velocity: [120, 0] }), crate()], { events, hooks, lengthUnit: 10 });
    const sensor = () =>
      ColliderDesc.ball(1).setSensor(true).setActiveEvents(RAPIER2.ActiveEvents.COLLISION_EVENTS).setTranslation(35, 0);
    const deaf = own.createCollider(sensor().setActiveHooks(RAPIER2.ActiveHooks.FILTER_INTERSECTION_PAIRS));
    const alert = own.createCollider(sensor().setActiveHooks(RAPIER2.ActiveHooks.FILTER_INTERSECTION_PAIRS));
    own.createCollider(ColliderDesc.cuboid(1, 10).setTranslation(15, 0));
    world.step(30);
    world.dispose();
    const handles = [];
    events.drainCollisionEvents((first, second) => handles.push(first, second));
    expect(handles).toContain(alert.handle);
    expect(handles).not.toContain(deaf.handle);
    expect(Math.round(at(world)[0])).toBe(35);
  });

  it('is handed each rigid body, which lasts until its shape changes', () => {
    const bodies = [];
    const [, world] = create([ball({ health: 1 })], { onBody: (id, body) => bodies.push([id, body]) });
    world.step();
    world.dispatch([cmd.set('ball', { mask: [] }), cmd.damage({ target: 'ball', amount: 1 })]);
    world.step();
    expect(bodies.map(([id, body]) => [id, body.isValid()])).toEqual([['ball', true]]);
    world.dispatch(cmd.set('ball', { shape: sphere(1) }));
    world.step();
    expect(bodies.map(([, body]) => body.isValid())).toEqual([false, true]);
  });

  it('squashes a queue less with a higher contact frequency', () => {
    const [soft, stiff] = [30, 600].map((frequency) => {
      const queue = [0, 1, 2].map((i) => ball({ id: `${i}`, position: [35 - 10 * i, 0], velocity: [60, 0] }));
      const [own, world] = create([...queue, crate()], { lengthUnit: 10 });
      own.integrationParameters.contact_natural_frequency = frequency;
      world.step(60);
      return Math.abs(at(world, '2')[0] - 15);
    });
    expect(stiff).toBeLessThan(soft / 2);
  });

  it('outlives dispose, without the entities', () => {
    const [own, world] = create([ball(), crate()]);
    own.createRigidBody(RigidBodyDesc.dynamic());
    world.step();
    expect(own.bodies.len()).toBe(3);
    world.dispose();
    own.step();
    expect(own.bodies.len()).toBe(1);
  });
});

it('frees a private world on dispose, and leaves its snapshots readable', () => {
  const made = [];
  class World extends RAPIER2.World {
    constructor(gravity) {
      super(gravity);
      made.push(this);
    }
  }
  const world = arena([ball(), crate()], { physics: rapierPhysics({ ...RAPIER2, World }) });
  world.dispose();
  expect(made.map(({ bodies }) => bodies)).toEqual([undefined]);
  expect(world.snapshot.overlap(sphere(1), [0, 0])).toEqual(['ball']);
});

it.each([
  [() => rapierPhysics(undefined), /rapier is missing but must be the module of a Rapier package/],
  [() => rapierPhysics(RAPIER2, { lengthUnit: 0 }), /options.lengthUnit is 0 but must be a number above 0/],
  [() => rapierPhysics(RAPIER2, { world: {} }), /options.world is an object but must be a Rapier World/],
  [() => rapierPhysics(RAPIER2, { hooks: { filterContactPair: () => null } }), /hooks is .* filterIntersectionPair/],
  [() => createWorld({ dimensions: 3, physics: rapierPhysics(UNREADY) }), /Call await RAPIER.init\(\) first/],
  [() => createWorld({ dimensions: 3, physics: rapierPhysics(RAPIER2) }), /is 2D but the world is 3D. Pass a rapier3d/],
  [() => createWorld({ dimensions: 4, physics: rapierPhysics(RAPIER3) }), /the world is 4D. Use the built-in physics/],
])('refuses a mistake and names the fix: %#', (call, message) => {
  expect(call).toThrow(message);
});
