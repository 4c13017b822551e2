import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as rx from 'rx-combat';
import { box, cmd, createWorld, launch, projectileEnd, projectiles, ray, shotCaster, sphere, swarm } from 'rx-combat';
import { debugShapes } from 'rx-combat/debug';
import { syncTest } from 'rx-combat/testing';
import { seeded } from '../../bench/measure';
import { collect, hero, orc } from '../fight';

const spark = { name: 'spark', shape: sphere(1), speed: 60, lifetime: 1, damage: 1, swarm: true };
const sky = (definitions = [spark], entities = [hero()]) =>
  createWorld({ dimensions: 2, entities, rules: { shots: projectiles(definitions) } });

/** Walls, targets of two sides and a gun, strewn over a box. */
function strew(dimensions, seed) {
  const random = seeded(seed);
  const side = 80 / dimensions;
  const vector = (size, least = -size / 2) => Array.from({ length: dimensions }, () => least + size * random());
  const shape = (size) => (random() < 0.5 ? box(vector(size, 0.2)) : sphere(0.2 + (size / 2) * random()));
  const many = (count, fields) => Array.from({ length: count }, () => ({ position: vector(side), ...fields() }));
  const entities = [
    { id: 'gun', faction: 'red' },
    ...many(12, () => ({ body: 'static', shape: shape(3 * dimensions) })),
    ...many(30, () => ({
      body: 'kinematic',
      shape: shape(2 * dimensions),
      health: 9,
      faction: random() < 0.8 ? 'blue' : 'red',
    })),
  ];
  return { entities, vector, anywhere: () => vector(side) };
}

test.each([2, 3, 4])(
  'in %dD, among still targets, a swarm hits and ends just as entities do',
  (dimensions) => {
    let total = 0;
    const property = fc.property(fc.nat(), fc.nat(2), fc.constantFrom(0, 200), (seed, pierce, homing) => {
      const [exact, rows] = [false, true].map((isSwarm) => {
        const { entities, vector, anywhere } = strew(dimensions, seed);
        const shot = { ...spark, shape: sphere(0.3), speed: 90, lifetime: 0.3, pierce, homing, swarm: isSwarm };
        const world = createWorld({ dimensions, entities, rules: { shots: projectiles([shot]) } });
        const log = [];
        world.hit$.subscribe(({ tick, target, attack }) => log.push(`${tick} ${attack.data} hits ${target}`));
        world
          .on(projectileEnd)
          .subscribe(({ tick, reason, position }) =>
            log.push(`${tick} ${reason} ${position.map((part) => part.toFixed(1))}`),
          );
        for (let data = 0; data < 60; data++) {
          const position = anywhere();
          const isFree = world.snapshot.overlap(sphere(0.31), position).length === 0;
          if (isFree)
            world.dispatch(launch(shot, { source: 'gun', position, direction: vector(1), target: '#20', data }));
        }
        world.step(20);
        return log.sort();
      });
      total += exact.filter((line) => line.includes('hits')).length;
      expect(rows).toEqual(exact);
    });
    fc.assert(property, { seed: dimensions, numRuns: 5 });
    expect(total).toBeGreaterThan(30);
  },
  60_000,
);

test.each([2, 3, 4])(
  'in %dD, a shot caster finds what a cast at each body does, however many shots it has had',
  (dimensions) => {
    const { entities, vector, anywhere } = strew(dimensions, 7);
    const { snapshot } = createWorld({ dimensions, entities });
    const shape = sphere(0.4);
    const cast = shotCaster(snapshot, { shape, faction: 'red' });
    const bodies = snapshot.entities().filter((body) => body.shape);
    const others = (id) => snapshot.ids().filter((other) => other !== id);
    const exclusions = new Map(bodies.map(({ id }) => [id, others(id)]));
    let met = 0;
    for (let i = 0; i < 400; i++) {
      const [position, travel] = [anywhere(), vector(i % 50 === 0 ? 400 : 5)];
      if (snapshot.overlap(shape, position).length > 0) continue;
      const maxDistance = rx.vec.length(travel);
      const reached = bodies
        .map((body) => ({
          body,
          hit: snapshot.shapeCast(shape, ray(position, travel), { maxDistance, exclude: exclusions.get(body.id) }),
        }))
        .filter(({ hit }) => hit)
        .sort((a, b) => a.hit.distance - b.hit.distance);
      const wall = reached.find(({ body }) => body.body === 'static')?.hit.distance;
      const targets = reached.filter(({ body, hit }) => body.faction === 'blue' && !(hit.distance > wall));
      const path = cast(position, travel);
      expect(path?.contacts.map(({ target }) => target) ?? []).toEqual(targets.map(({ body }) => body.id));
      expect(path?.wall).toEqual(wall && expect.closeTo(wall / maxDistance, 6));
      if (path) met++;
    }
    expect(met).toBeGreaterThan(15);
  },
  60_000,
);

test('a wall watch keeps a body only while it is sure to stay clear', () => {
  const dart = (id, fields) => ({
    id,
    shape: sphere(1),
    body: 'kinematic',
    trigger: true,
    velocity: [60, 0],
    ...fields,
  });
  const entities = [
    dart('far'),
    dart('near', { position: [17.5, 0] }),
    dart('gone'),
    dart('hasted', { timeScale: 2 }),
    dart('moved'),
  ];
  const world = createWorld({
    dimensions: 2,
    entities: [...entities, { body: 'static', shape: box([2, 9]), position: [21, 0] }],
  });
  const watch = rx.wallWatch({ shape: sphere(1) });
  for (const { id } of entities) watch.add(id);
  expect(watch.takeNear(world.snapshot)).toEqual(['hasted']);
  world.dispatch(cmd.despawn('gone'), cmd.teleport('moved', [20, 0]));
  world.step();
  expect(watch.takeNear(world.snapshot).sort()).toEqual(['gone', 'moved', 'near']);
  expect(watch.takeAll()).toEqual(['far']);
  expect(watch.takeAll()).toEqual([]);
});

test('swarm gives the shots in flight under the ids of their events, and an old snapshot keeps its own', () => {
  const world = sky([spark, { ...spark, name: 'other' }], [hero(), orc({ position: [0, 20] })]);
  const [ends, spawns] = [collect(world.on(projectileEnd)), collect(world.spawn$)];
  world.dispatch(launch(spark, { source: 'hero', count: 4 }), launch('other', { source: 'hero' }));
  world.step(2);
  const early = world.snapshot;
  world.step(8);
  const rounded = (column) => [...column].map((part) => Math.round(part) + 0);
  const [before, after] = [swarm(early, 'spark'), swarm(world.snapshot, spark)];
  expect(rounded(before.positions)).toEqual([2, 0, 0, 2, -2, 0, 0, -2]);
  expect([after.count, rounded(after.positions), rounded(after.velocities)]).toEqual([
    3,
    [10, 0, -10, 0, 0, -10],
    [60, 0, -60, 0, 0, -60],
  ]);
  expect(before.ids.filter((id) => !after.ids.includes(id))).toEqual(ends.map(({ entity }) => entity));
  expect([spawns, early.get(before.ids[0])]).toEqual([[], undefined]);
});

test('the overlay shows each shot as a dot', () => {
  const world = sky();
  world.dispatch(launch(spark, { source: 'hero' }));
  world.step(30);
  const dots = debugShapes(world.snapshot).filter(({ layer }) => layer === 'hitboxes');
  expect(dots).toMatchObject([{ entity: 'hero', name: 'spark', figure: { type: 'point', center: [30, 0] } }]);
});

test('a straight flight writes nothing, and a swarm that has ended leaves no rows', () => {
  const world = sky();
  world.dispatch(launch(spark, { source: 'hero', count: 100 }));
  world.step();
  const launched = world.snapshot;
  world.step(30);
  expect(rx.diffSnapshots(launched, world.snapshot)).toHaveLength(1);
  expect(world.save()).toContain('spark#');
  world.step(40);
  expect(world.save()).not.toContain('spark#');
});

test('a fan is level in 3D, however it is aimed', () => {
  const world = createWorld({ dimensions: 3, entities: [{ id: 'gun' }], rules: { shots: projectiles([spark]) } });
  for (const direction of [
    [3, 0, 4],
    [0, 1, 0],
  ])
    world.dispatch(launch(spark, { source: 'gun', direction, count: 2, spreadDegrees: 180 }));
  world.step();
  const { velocities } = swarm(world.snapshot, spark);
  expect([...velocities].map((part) => Math.abs(Math.round(part)))).toEqual([48, 0, 36, 48, 0, 36, 60, 0, 0, 60, 0, 0]);
});

test('swarms that pierce, home and split survive every restore', () => {
  const { entities, anywhere } = strew(2, 3);
  const seeker = {
    ...spark,
    name: 'seeker',
    homing: 90,
    pierce: 1,
    lifetime: 0.2,
    onEnd: [{ launch: 'spark', count: 3 }],
  };
  const rules = { ...rx.standardRules, shots: projectiles([seeker, { ...spark, pierce: 2, lifetime: 0.2 }]) };
  const script = () => launch(seeker, { source: 'gun', position: anywhere(), target: '#20', count: 3 });
  syncTest({ dimensions: 2, entities, rules }, { ticks: 40, script, rollbackTicks: 4 });
}, 60_000);

test('a patch renames a swarm in flight, or removes it', () => {
  const old = sky([spark], [hero(), orc()]);
  old.dispatch(launch(spark, { source: 'hero', count: 2 }));
  old.step(5);
  const renamed = sky([{ ...spark, name: 'ember' }]);
  renamed.restore(old.save(), { rename: { projectiles: { spark: 'ember' } } });
  const hits = collect(renamed.hit$);
  renamed.step(40);
  expect([hits.length, swarm(renamed.snapshot, 'ember').count]).toEqual([1, 1]);
  const emptied = sky([]);
  emptied.restore(old.save(), { drop: { projectiles: ['spark'] } });
  expect(emptied.save()).not.toContain('spark#');
});

test('shots that leave the numbers that a world can hold are reported and removed', () => {
  const world = sky([{ ...spark, speed: 1e15, lifetime: 9 }]);
  const errors = collect(world.error$);
  world.dispatch(launch(spark, { source: 'hero' }));
  world.step(90);
  expect(errors.map(({ error }) => error.message)).toEqual([expect.stringMatching(/shots of "spark#1" were removed/)]);
  expect(swarm(world.snapshot, spark).count).toBe(0);
});

test('bad input names the field', () => {
  const { snapshot } = sky();
  expect(() => launch(spark, { source: 'hero', count: 10_001 })).toThrow(/count.*10001.*10,000/);
  expect(() => launch(spark, { source: 'hero', spreadDegrees: 400 })).toThrow(/spreadDegrees.*400/);
  expect(() => swarm(sky(), spark)).toThrow(/swarm: snapshot/);
  expect(() => shotCaster(snapshot, { shape: box([1, 1, 1]) })).toThrow(/shotCaster.*shape/);
  expect(() => shotCaster(snapshot, { shape: sphere(1) })([0, 0], [NaN, 0])).toThrow(/travel.*NaN/);
  expect(() => rx.wallWatch({ shape: sphere(1) }).add(7)).toThrow(/id.*7/);
});

test('a blast reads its radius and damage from its source', () => {
  const { snapshot } = sky([], [hero({ stats: { power: 10 } }), orc()]);
  const blast = (times) =>
    rx.areaDamage(snapshot, {
      source: 'hero',
      position: [0, 0],
      radius: { stat: 'power', times },
      damage: { stat: 'power', plus: 1 },
    });
  expect([blast(-1), blast(3), blast(4)]).toMatchObject([[], [], [{ target: 'orc', attack: { damage: 11 } }]]);
});
