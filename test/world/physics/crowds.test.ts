import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, createWorld, plane, polygon, sphere } from 'rx-combat';
import { seeded } from '../../../bench/measure';
import { meanOverlap } from '../../../bench/scenes/horde';
import { collect } from '../../fight';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const positionsOf = (world, ids) => ids.map((id) => world.snapshot.get(id).position);
const distance = (a, b) => Math.hypot(...a.map((part, i) => part - b[i]));
const nearestGaps = (places) => places.map((a, i) => Math.min(...places.map((b, j) => (i === j ? 9 : distance(a, b)))));
const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const wall = (id, position, size) => ({ id, position, body: 'static', shape: box(size) });

describe('a crowd', () => {
  const member = (id, position, fields = {}) => ({ id: `${id}`, position, shape: sphere(0.5), crowd: true, ...fields });

  function gather(dimensions, count, fields = {}) {
    const random = seeded(1);
    const bodies = many(count, (i) =>
      member(
        i,
        many(dimensions, () => 16 * (random() - 0.5)),
        fields,
      ),
    );
    const world = createWorld({ dimensions, entities: bodies });
    const collisions = collect(world.collision$);
    world.dispatch(
      bodies.map(({ id }) =>
        cmd.moveTo(
          id,
          many(dimensions, () => 0),
          { speed: 4 },
        ),
      ),
    );
    world.step(200);
    return { places: positionsOf(world, world.snapshot.ids()), collisions };
  }

  test.each([2, 3, 4])('that heads for one point in %iD keeps apart, and raises no collision', (dimensions) => {
    const { places, collisions } = gather(dimensions, 200);
    expect(collisions).toEqual([]);
    expect(mean(nearestGaps(places))).toBeGreaterThan(0.8);
    expect(mean(nearestGaps(places))).toBeLessThan(1.05);
  });

  test('of boxes keeps their corners apart too', () => {
    expect(meanOverlap('box', gather(2, 200, { shape: box([1, 1]) }).places)).toBeLessThan(0.2);
  });

  test('is as solid as ever against walls and other bodies', () => {
    const bodies = many(60, (i) => member(i, [-1 - (i % 10), Math.floor(i / 10) - 2.5], { velocity: [30, 0] }));
    const post = { id: 'post', position: [3, 0], shape: sphere(1), body: 'kinematic' };
    const world = createWorld({ dimensions: 2, entities: [wall('wall', [6, 0], [0.01, 900]), post, ...bodies] });
    const collisions = collect(world.collision$);
    for (let tick = 0; tick < 40; tick++) {
      world.step();
      const places = positionsOf(world, many(60, String));
      expect(Math.max(...places.map(([x]) => x))).toBeLessThan(5.4951);
      expect(Math.min(...places.map((place) => distance(place, [3, 0])))).toBeGreaterThan(1.499);
    }
    expect(new Set(collisions.map(({ b }) => b))).toEqual(new Set(['wall', 'post']));
  });

  test('spreads out from one spot, whatever the shapes and sizes, round a giant too', () => {
    const shapes = [
      sphere(0.5),
      box([1, 1]),
      capsule({ radius: 0.5, height: 1.2 }),
      polygon([
        [-0.6, -0.5],
        [0.6, -0.5],
        [0, 0.5],
      ]),
    ];
    const bodies = many(120, (i) => member(i, [0, 0], { shape: shapes[i % 4] }));
    const giants = [member('giant', [0, 0], { shape: sphere(4) }), member('twin', [1, 0], { shape: sphere(4) })];
    const world = createWorld({ dimensions: 2, entities: [...giants, ...bodies] });
    world.step(200);
    const [places, [giant, twin]] = [positionsOf(world, many(120, String)), positionsOf(world, ['giant', 'twin'])];
    expect(Math.min(...nearestGaps(places))).toBeGreaterThan(0.9);
    expect(Math.min(...places.map((place) => distance(place, giant)))).toBeGreaterThan(4.3);
    expect(distance(giant, twin)).toBeGreaterThan(7.9);
  });

  test('minds masks, weights and death, and can be left', () => {
    const after = (first, second, ...commands) => {
      const entities = [member('a', [0, 0], first), member('b', [0.6, 0], { health: 1, ...second })];
      const world = createWorld({ dimensions: 2, entities });
      const collisions = collect(world.collision$);
      world.dispatch(commands);
      world.step(5);
      return [...positionsOf(world, ['a', 'b']).map(([x]) => Math.round(x * 100) / 100 + 0), collisions.length];
    };
    expect(after({}, {})).toEqual([-0.2, 0.8, 0]);
    expect(after({ weight: 3 }, {})).toEqual([-0.1, 0.9, 0]);
    expect(after({ pushable: false }, {})).toEqual([0, 1, 0]);
    expect(after({ pushable: false }, { pushable: false })).toEqual([0, 0.6, 0]);
    expect(after({ mask: ['walls'] }, {})).toEqual([0, 0.6, 0]);
    expect(after({}, {}, cmd.damage({ target: 'b', amount: 1 }))).toEqual([0, 0.6, 0]);
    expect(after({}, {}, cmd.set('b', { crowd: false }))).toEqual([-0.2, 0.8, 1]);
  });

  test.each([undefined, {}])('under gravity stays on its ground and its own floor (character: %j)', (character) => {
    const shape = capsule({ radius: 0.4, height: 1.8 });
    const bodies = many(40, (i) => member(i, [(i % 7) - 3, 0.9 + (i % 2), i / 7 - 3], { shape, character, speed: 3 }));
    const upstairs = member('upstairs', [0, 5.9, 0], { shape, character });
    const floors = [{ shape: plane({ normal: [0, 1, 0] }) }, wall('loft', [0, 4.9, 0], [3, 0.2, 3])];
    const world = createWorld({ dimensions: 3, gravity: [0, -20, 0], entities: [...floors, upstairs, ...bodies] });
    world.dispatch(bodies.map(({ id }) => cmd.moveTo(id, 'upstairs', { within: 0 })));
    world.step(120);
    const places = positionsOf(world, many(40, String));
    expect(places.map(([, y]) => y)).toEqual(Array(40).fill(expect.closeTo(0.9, 2)));
    expect(mean(nearestGaps(places))).toBeGreaterThan(0.64);
    expect(positionsOf(world, ['upstairs'])).toEqual([[0, expect.closeTo(5.9, 2), 0]]);
  });
});

describe('an extreme', () => {
  const mixed = (i) => (i % 2 ? sphere(0.5) : box([1, 1]));

  test('pile bursts apart within a few ticks, and stays on its side of a wall', () => {
    const entities = [wall('wall', [30, 0], [0.1, 900]), ...many(1000, (i) => ({ id: `${i}`, shape: sphere(0.5) }))];
    const world = createWorld({ dimensions: 2, entities });
    world.step(3);
    expect(meanOverlap('circle', positionsOf(world, many(1000, String)))).toBe(0);
    const hemmed = createWorld({
      dimensions: 2,
      entities: [{ ...entities[0], position: [2, 0] }, ...entities.slice(1, 400)],
    });
    hemmed.step(40);
    const places = positionsOf(hemmed, many(399, String));
    expect(Math.max(...places.map(([x]) => x))).toBeLessThan(1.4501);
    expect(meanOverlap('circle', places)).toBeLessThan(0.2);
  }, 60_000);

  const rush = (walls) => {
    const bodies = many(64, (i) => ({
      id: `${i}`,
      position: [-1.3 * (i % 8), -1.3 * (i >> 3)],
      velocity: [12_000, 12_000],
      shape: mixed(i),
    }));
    const world = createWorld({ dimensions: 2, entities: [...walls, ...bodies] });
    world.step(10);
    return positionsOf(world, many(64, String));
  };

  test('rush into a corner ends packed there, with nobody through a wall or inside another', () => {
    const places = rush([wall('east', [15, 0], [1, 90]), wall('north', [0, 15], [90, 1])]);
    expect(Math.max(...places.flat())).toBeLessThan(14.0001);
    expect(Math.max(...places.map((place) => distance(place, [14, 14])))).toBeLessThan(14);
    expect(Math.min(...nearestGaps(places))).toBeGreaterThan(0.5);
  }, 60_000);

  test('rush across open ground slows nobody', () => {
    expect(rush([])[63]).toEqual([expect.closeTo(2000 - 9.1), expect.closeTo(2000 - 9.1)]);
  });
});

test.each([
  ['bodies that mostly sleep', 2, (i) => ({ shape: i % 3 ? sphere(0.5) : box([1, 1]) }), 9],
  ['bodies with room between them', 3, (i) => ({ shape: sphere(0.5), body: i % 9 ? 'dynamic' : 'kinematic' }), 7],
  ['a crowd among others', 2, (i) => ({ shape: sphere(0.3 + (i % 5) / 5), crowd: i % 4 > 0 }), 9],
  ['a pile', 2, (i) => ({ shape: sphere(0.5), ...(i > 20 && { position: [0, 0] }) }), 9, 160],
])(
  '%s move the same after any history as in a world that has just been loaded',
  (_, dimensions, fields, size, count = 40) => {
    const random = seeded(7);
    const vector = (length) => many(dimensions, () => length * (2 * random() - 1));
    const entities = many(count, (i) => ({ id: `${i}`, position: vector(size), ...fields(i) }));
    const world = createWorld({ dimensions, entities });
    const kept = [];
    for (let tick = 0; tick < (count > 40 ? 12 : 150); tick++) {
      const id = `${Math.floor(random() * count)}`;
      const changes = [
        [cmd.setVelocity(id, vector(random() < 0.2 ? 400 : 20)), cmd.after(0.05, cmd.halt(id))],
        cmd.teleport(id, vector(size)),
        cmd.spawn({ position: vector(size), body: 'static', shape: sphere(0.4) }),
        cmd.modify(id, 'shove', { push: vector(20), duration: 0.05 }),
        cmd.moveTo(
          id,
          world.snapshot.get(id).position.map((part) => part + 1),
          { speed: 30 },
        ),
      ];
      const change = changes[Math.floor(random() * 20)] ?? [];
      if (tick % 40 === 39) world.restore(kept[kept.length - 20]);
      const fresh = createWorld({ dimensions });
      fresh.restore(world.save());
      for (const each of [world, fresh]) {
        each.dispatch(change);
        each.step();
      }
      expect([tick, world.snapshot.hash()]).toEqual([tick, fresh.snapshot.hash()]);
      kept.push(world.snapshot);
    }
  },
  60_000,
);
