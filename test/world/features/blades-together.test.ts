import RAPIER from '@dimforge/rapier2d-compat';
import { expect, it } from 'vitest';
import { box, capsule, cmd, createWorld, defineMesh, hitReactions, hull, mesh, sphere } from 'rx-combat';
import { askWhy } from 'rx-combat/debug';
import { rapierPhysics } from 'rx-combat/rapier';
import { syncTest } from 'rx-combat/testing';
import { seeded } from '../../../bench/measure';
import { collect } from '../../fight';

await RAPIER.init();

it.each([
  ['the built-in physics', undefined],
  ['Rapier', rapierPhysics(RAPIER)],
])('a body that presses against another goes on hurting it under %s', (_, physics) => {
  for (const shape of [sphere(0.4), box([0.8, 0.8])]) {
    const slime = { id: 'slime', position: [1, 0], velocity: [-1, 0], shape, touch: { damage: 1 } };
    const entities = [{ id: 'hero', body: 'static', shape, health: 100 }, slime];
    const world = createWorld({ dimensions: 2, physics, entities } as never);
    const hits = collect(world.hit$);
    world.step(100);
    expect(hits.map(({ tick }) => tick - hits[0]!.tick)).toEqual([0, 30, 60]);
  }
});

it('a keyed hull strikes sparks from a hittable mesh, and a mesh gives cover', () => {
  const screen = defineMesh({ vertices: [1, -5, -5, 1, 5, -5, 1, 0, 5], indices: [0, 1, 2] });
  const half = Math.SQRT1_2;
  const keys = [
    { at: 0, rotation: [0, -0.6, 0, 0.8] },
    { at: 0.01, rotation: [0, half, 0, half] },
  ];
  const shape = hull([
    [0, 0.1, 0],
    [0, -0.1, 0.1],
    [0, -0.1, -0.1],
    [2, 0, 0],
  ]);
  const world = createWorld({
    dimensions: 3,
    meshes: { screen },
    clips: [
      {
        name: 'cut',
        duration: 0.1,
        hitboxes: [{ name: 'blade', from: 0, to: 0.1, shape, keys, stoppedBy: ['walls'] }],
      },
    ],
    entities: [
      { id: 'hero' },
      { id: 'screen', body: 'static', layer: 'walls', shape: mesh('screen'), hittable: true },
      { id: 'orc', position: [1.6, 0, 0], shape: sphere(0.2), health: 1 },
    ],
  } as never);
  const [hits, why] = [collect(world.hit$), askWhy(world)];
  world.dispatch(cmd.play('hero', 'cut'));
  world.step(10);
  expect(hits).toMatchObject([
    { target: 'screen', point: [expect.closeTo(1, 3), expect.closeTo(0, 3), expect.closeTo(Math.sqrt(3), 2)] },
  ]);
  expect(why.missed('hero', 'orc')).toMatchObject({ reason: 'covered', by: 'screen' });
  world.dispose();
});

it(
  'a brawl with keys, clashes, touches and reactions survives saves and rollbacks, in any listing order',
  { timeout: 120_000 },
  () => {
    const random = seeded(3);
    const keys = [
      { at: 0, rotation: -1.4 },
      { at: 0.2, rotation: 1.4 },
    ];
    const blade = {
      name: 'blade',
      from: 0.03,
      to: 0.17,
      shape: capsule({ radius: 0.1, from: [0.3, 0], to: [2, 0] }),
      keys,
    };
    const arm = { name: 'arm', from: 0, to: 0.3, shape: box([1, 0.4]), keys };
    const clips = [
      {
        name: 'cut',
        duration: 0.3,
        hitboxes: [{ ...blade, damage: { stat: 'power' }, clashes: true }],
        hurtboxes: [arm],
      },
    ];
    const entities = Array.from({ length: 8 }, (_, i) => ({
      id: `f${i}`,
      position: [4 * random(), 4 * random()],
      shape: sphere(0.4),
      health: 12,
      stats: { power: 2 + i },
      touch: i % 4 === 0 ? { damage: 1 } : undefined,
    }));
    const script = (snapshot) =>
      entities.flatMap(({ id }, i) => {
        const [roll, x, y] = [0, 1, 2].map((key) => snapshot.random(id, key));
        if (roll < 0.1) return cmd.play(id, 'cut');
        return roll < 0.2
          ? cmd.face(id, [x - 0.5, y - 0.5])
          : roll < 0.25
            ? cmd.moveTo(id, `f${(i + 1) % 8}`, { speed: 3 })
            : [];
      });
    const rules = { reactions: hitReactions({ knockback: 0.3, hitstop: 0.05 }) };
    const options = (list) => ({ dimensions: 2, entities: list, clips, rules }) as never;
    syncTest(options(entities), { ticks: 45, script, rollbackTicks: 2 });

    const [log, reversed] = [entities, [...entities].reverse()].map((list) => {
      const world = createWorld(options(list));
      const events = collect(world.changes$);
      for (let tick = 0; tick < 200; tick++) {
        world.dispatch(script(world.snapshot));
        world.step();
      }
      return events;
    });
    expect(reversed).toEqual(log);
    expect(log!.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['hitboxClash', 'hit', 'death']));
  },
);
