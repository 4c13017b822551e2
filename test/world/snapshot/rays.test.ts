import { describe, expect, it } from 'vitest';
import { box, capsule, cmd, createWorld, plane, ray, sphere } from 'rx-combat';
import { arena, ball, crate, zone } from '../../fight';
import { axis } from '../../geometry/oracle';
import { point, wall } from './cast';

const east = ray([0, 0], [1, 0]);
const idsOf = (hits) => hits.map(({ entity }) => entity);

describe('snapshot.raycast', () => {
  const { snapshot } = arena([crate(), ball({ position: [100, 0], layer: 'toys' })]);

  it('gives the nearest entity, its kind of body, the distance, the point and the normal', () => {
    expect(snapshot.raycast(east)).toEqual({
      entity: 'crate',
      body: 'static',
      distance: 40,
      point: [40, 0],
      normal: [-1, 0],
    });
    expect(snapshot.raycast(ray([200, 0], [-3, 0]))).toEqual({
      entity: 'ball',
      body: 'dynamic',
      distance: 95,
      point: [105, 0],
      normal: [1, 0],
    });
  });

  it('misses what is beside it or behind it, and everything in an empty world', () => {
    expect(snapshot.raycast(ray([0, 10.001], [1, 0]))).toBeUndefined();
    expect(snapshot.raycast(ray([0, 0], [-1, 0]))).toBeUndefined();
    expect(arena([]).snapshot.raycast(east)).toBeUndefined();
  });

  it('grazes the top of a crate, even at exactly its maxDistance', () => {
    const along = ray([0, 10], [1, 0]);
    for (const maxDistance of [undefined, 40, Infinity]) {
      expect(snapshot.raycast(along, { maxDistance })).toMatchObject({
        distance: 40,
        point: [40, 10],
        normal: [-1, 0],
      });
    }
    expect(snapshot.raycast(along, { maxDistance: 39.999 })).toBeUndefined();
  });

  it('takes a plain object, typed arrays and a very short direction, and keeps none of them', () => {
    const origin: [number, number] = [0, 0];
    const typed = { origin: new Float32Array(2), direction: new Float32Array([2, 0]) };
    const rays = [ray(origin, [1, 0]), ray(origin, [1e-30, 0]), ray(typed.origin, typed.direction), typed];
    origin[0] = 9;
    for (const line of [...rays, { origin: [0, 0], direction: [5, 0] }])
      expect(snapshot.raycast(line)?.distance).toBe(40);
  });

  it('hits a sphere at a tangent', () => {
    expect(snapshot.raycast(ray([70, 5], [1, 0]))).toMatchObject({ entity: 'ball', distance: 30, normal: [0, 1] });
  });

  it('hits at 0 from inside a solid, and with solid: false where it leaves', () => {
    const inside = ray([50, 0], [1, 0]);
    expect(snapshot.raycast(inside, { maxDistance: 0 })).toMatchObject({ distance: 0, normal: [-1, 0] });
    expect(snapshot.raycast(inside, { solid: false })).toMatchObject({ entity: 'crate', distance: 10 });
  });

  it('passes through what a mask or exclude leaves out', () => {
    expect(snapshot.raycast(east, { mask: ['toys'] })?.entity).toBe('ball');
    expect(snapshot.raycast(east, { exclude: ['crate'] })?.entity).toBe('ball');
    expect(snapshot.raycast(east, { mask: [] })).toBeUndefined();
  });

  it('skips triggers and the dead unless it asks for them, and points always', () => {
    const corpse = ball({ position: [100, 0], health: { current: 0, max: 1 } });
    const { snapshot } = arena([point('dot', [10, 0]), zone(), corpse]);
    expect(snapshot.raycast(east)).toBeUndefined();
    expect(snapshot.raycast(east, { triggers: true })?.entity).toBe('zone');
    expect(snapshot.raycast(east, { dead: true })?.entity).toBe('ball');
  });

  it('hits a plane from either side, and misses it when parallel', () => {
    const { snapshot } = arena([{ id: 'ground', position: [0, -1], shape: plane({ normal: [0, 1] }) }]);
    expect(snapshot.raycast(ray([1e6, 3], [0, -1]))).toMatchObject({ distance: 4, normal: [0, 1] });
    expect(snapshot.raycast(ray([0, -5], [0, 1]))).toMatchObject({ distance: 4, normal: [0, -1] });
    expect(snapshot.raycast(east)).toBeUndefined();
  });

  it('hits all 8 faces of a 4D box', () => {
    const { snapshot } = createWorld({ dimensions: 4, entities: [{ shape: box([2, 4, 6, 8]), body: 'static' }] });
    for (let k = 0; k < 4; k++) {
      for (const side of [1, -1]) {
        const hit = snapshot.raycast(ray<4>(axis(4, k, 50 * side), axis(4, k, -side)));
        expect(hit).toMatchObject({ distance: 49 - k, point: axis(4, k, (k + 1) * side), normal: axis(4, k, side) });
      }
    }
  });

  it('hits bodies, not their hurtboxes', () => {
    const hurtboxes = { head: { shape: sphere(30) } };
    expect(arena([ball({ position: [50, 0], health: 1, hurtboxes })]).snapshot.raycast(east)?.distance).toBe(45);
  });
});

describe('snapshot.raycastAll', () => {
  const entities = [
    crate({ id: 'c' }),
    crate({ id: 'b', body: 'kinematic' }),
    crate({ id: 'a', position: [90, 0] }),
    zone({ id: 'B' }),
  ];

  it.each([[entities], [entities.toReversed()]])(
    'sorts by distance, then by id, and raycast gives the first',
    (listed) => {
      const { snapshot } = arena(listed);
      expect(idsOf(snapshot.raycastAll(east, { triggers: true }))).toEqual(['B', 'b', 'c', 'a']);
      expect(idsOf(snapshot.raycastAll(east, { maxDistance: 79, exclude: ['b'] }))).toEqual(['c']);
      expect(snapshot.raycast(east)?.entity).toBe('b');
    },
  );
});

describe('snapshot.shapeCast', () => {
  const { snapshot } = arena([crate(), point('dot', [20, 0])]);

  it('gives how far the shape travels, where it touches, and the normal of what it touches', () => {
    expect(snapshot.shapeCast(sphere(5), east)).toEqual({
      entity: 'crate',
      body: 'static',
      distance: 35,
      point: [40, 0],
      normal: [-1, 0],
    });
  });

  it('hits what a ray would pass', () => {
    expect(snapshot.shapeCast(sphere(5), ray([0, 13], [1, 0]))).toMatchObject({
      distance: 36,
      point: [40, 10],
      normal: [-0.8, 0.6],
    });
    expect(snapshot.shapeCast(sphere(5), ray([0, 15.001], [1, 0]))).toBeUndefined();
  });

  it('counts a touch at exactly its maxDistance, and one at its start', () => {
    expect(snapshot.shapeCast(sphere(5), east, { maxDistance: 35 })?.distance).toBe(35);
    expect(snapshot.shapeCast(sphere(5), ray([0, 13], [1, 0]), { maxDistance: 35.5 })).toBeUndefined();
    expect(snapshot.shapeCast(sphere(45), east, { maxDistance: 0 })?.distance).toBe(0);
  });

  it('turns the shape to a facing', () => {
    const spear = capsule({ radius: 1, from: [0, 0], to: [30, 0] });
    expect(snapshot.shapeCast(spear, east)?.distance).toBe(9);
    expect(snapshot.shapeCast(spear, east, { facing: [-1, 0] })?.distance).toBe(39);
  });

  it('gives a tie to the lower id, whatever the sizes', () => {
    for (let size = 2; size < 40; size += 2) {
      const { snapshot } = arena([wall('a', [40 + size / 2, 0], [size, 7]), crate({ id: 'b' })]);
      expect(snapshot.shapeCast(sphere(3), east)).toMatchObject({ entity: 'a', distance: 37 });
    }
  });

  it('finds the ground from far above', () => {
    const { snapshot } = arena([{ shape: plane({ normal: [0, 1] }) }]);
    expect(snapshot.shapeCast(box([2, 2]), ray([0, 5000], [0, -1]))).toMatchObject({ distance: 4999, normal: [0, 1] });
  });
});

describe('snapshot.lineOfSight', () => {
  it('does not pass between tiles that share only a corner', () => {
    const { snapshot } = arena([wall('a', [5, -5], [10, 10]), wall('b', [-5, 5], [10, 10])]);
    expect(snapshot.lineOfSight([-20, -20], [20, 20])).toBe(false);
    expect(snapshot.lineOfSight([-20, -20], [0, 0])).toBe(true);
  });

  it('is blocked by static solids alone', () => {
    const line = [
      [0, 0],
      [100, 0],
    ] as const;
    const clear = [zone({ body: 'static' }), crate({ body: 'kinematic' }), point('post', [50, 0], { body: 'static' })];
    expect(arena(clear).snapshot.lineOfSight(...line)).toBe(true);
    expect(arena([crate()]).snapshot.lineOfSight(...line)).toBe(false);
  });

  it('takes ids, whose own shapes do not block', () => {
    const { snapshot } = arena([crate(), crate({ id: 'turret', position: [0, 0] }), ball({ position: [100, 0] })]);
    expect([snapshot.lineOfSight('turret', 'crate'), snapshot.lineOfSight('crate', [100, 0])]).toEqual([true, true]);
    expect([snapshot.lineOfSight('turret', 'ball'), snapshot.lineOfSight('turret', 'nobody')]).toEqual([false, false]);
  });

  it('holds from a point to itself', () => {
    expect(arena([crate()]).snapshot.lineOfSight([50, 0], [50, 0])).toBe(true);
  });

  it('opens when a door is moved, and stays shut in the snapshot from before', () => {
    const world = arena([crate()]);
    const before = world.snapshot;
    expect(before.lineOfSight([0, 0], [100, 0])).toBe(false);
    world.dispatch(cmd.teleport('crate', [50, 50]));
    world.step();
    expect([world.snapshot, before].map((snapshot) => snapshot.lineOfSight([0, 0], [100, 0]))).toEqual([true, false]);
  });
});
