/** The flat copies that the step reads hold short lists and few kinds. These go past them. */
import { expect, test, vi } from 'vitest';
import { cmd, defineEvent, sphere, vec } from 'rx-combat';
import { seeded } from '../../../bench/measure';
import { Grid } from '../../../src/geometry/spatial/grid';
import { arena, collect } from '../../fight';

const ring = Array.from({ length: 40 }, (_, i) => ({
  id: `imp ${10 + i}`,
  position: vec.scale(vec.fromAngle((i * Math.PI) / 20), 101),
  shape: sphere(1),
  faction: 'imps',
  health: 1,
}));
const ids = ring.map(({ id }) => id);

test('one who touches, senses, hates and is inside dozens lets go of each exactly once', () => {
  const zones = ring.map(({ id }) => ({ id: `zone of ${id}`, shape: sphere(1), trigger: true }));
  const giant = {
    id: 'giant',
    shape: sphere(100 + 1e-10),
    health: 9,
    sensors: { eyes: { shape: sphere(200) } },
    threat: {},
  };
  const world = arena([giant, ...ring, ...zones]);
  world.step(2);
  const { snapshot } = world;
  expect([snapshot.touching('giant'), snapshot.sensed('giant').sort()]).toEqual([ids, ids]);
  const about = (id: string) => [snapshot.touching(id), snapshot.engagedWith(id), snapshot.inside(`zone of ${id}`)];
  expect(about('imp 33')).toEqual([['giant'], ['giant'], ['giant']]);

  const changes = collect(world.changes$);
  world.step(2);
  world.dispatch(cmd.despawn('imp 33'), cmd.despawn('zone of imp 33'), cmd.teleport('zone of imp 34', [900, 0]));
  world.step(2);
  expect(changes.map(({ kind }) => kind).join(' ')).toBe(
    'collisionEnd sensorLose despawn triggerExit despawn triggerExit',
  );
  expect(world.snapshot.threat('giant')).toHaveLength(39);
});

test('a sensor can be resized on every tick', () => {
  const world = arena([
    { id: 'radar', sensors: { ping: { shape: sphere(1) } } },
    { id: 'ship', position: [280, 0] },
  ]);
  const ticks = collect(world.sensorDetect$);
  for (let radius = 1; radius <= 300; radius++) {
    world.dispatch(cmd.setSensor('radar', 'ping', { shape: sphere(radius) }));
    world.step();
  }
  expect(ticks).toMatchObject([{ tick: 280 }]);
});

test('a body that creeps is found on the very tick that it arrives, however seldom the index is refitted', () => {
  const world = arena([
    { id: 'snail', position: [-1005, 0], velocity: [30, 0] },
    { id: 'field', shape: sphere(1000), trigger: true, sensors: { all: { shape: sphere(990) } } },
  ]);
  const changes = collect(world.changes$);
  world.step(40);
  expect(changes).toMatchObject([
    { kind: 'triggerEnter', tick: 10 },
    { kind: 'sensorDetect', tick: 30 },
  ]);
});

test('in a world so large that sensors look in spatial order, they find the same and report by id', () => {
  const place = (i: number) => [(i * 7919) % 503, (i * 104_729) % 499] as const;
  const bodies = Array.from({ length: 17_000 }, (_, i) => ({ id: `body ${i}`, position: place(i) }));
  const sensors = { eyes: { shape: sphere(6.5), mask: ['default'] } };
  const owners = Array.from({ length: 50 }, (_, i) => ({
    id: `owner ${i}`,
    position: place(20_000 + 31 * i),
    body: i % 5 === 0 ? 'static' : 'dynamic',
    layer: 'owners',
    sensors,
  }));
  const world = arena([...bodies, ...owners]);
  world.step();
  world.dispatch(owners.map(({ id }) => cmd.clearSensor(id)));
  const seen = collect(world.sensorDetect$);
  world.step();
  const expected = owners.flatMap(({ id, position: [x, y] }) =>
    bodies
      .filter(({ position }) => Math.hypot(position[0] - x, position[1] - y) <= 6.5)
      .map((body) => `${id}\0${body.id}`),
  );
  expect(expected.length).toBeGreaterThan(100);
  expect(seen.map(({ owner, entity }) => `${owner}\0${entity}`)).toEqual(expected.sort());
});

test.each([2, 3])('in a %iD crowd that moves, respawns and is restored, each senses just those in range', (n) => {
  const random = seeded(1);
  const point = (size) => Array.from({ length: n }, () => (random() - 0.5) * size);
  const sensors = { near: { shape: sphere(4) }, far: { shape: sphere(7) } };
  const walker = (i) => ({ id: `${i}`, position: point(45), velocity: point(20), sensors });
  const world = arena(
    Array.from({ length: 200 }, (_, i) => walker(i)),
    { dimensions: n, clips: [] },
  );
  const kept = [world.snapshot];
  for (let round = 0; round < 90; round++) {
    const i = Math.floor(random() * 200);
    if (round % 20 === 19) world.restore(kept[Math.floor(random() * kept.length)]);
    if (round % 7 === 0) world.dispatch(cmd.despawn(`${i}`), cmd.spawn(walker(i)));
    if (round % 11 === 0) world.dispatch(cmd.teleport(`${i}`, point(45)));
    world.step();
    const { snapshot } = world;
    kept.push(snapshot);
    const all = snapshot.entities();
    for (const { id, position } of all.filter((_, k) => k % 5 === round % 5)) {
      const inRange = all.filter((e) => e.id !== id && vec.distance(e.position, position) <= 7).map((e) => e.id);
      const watchers = snapshot.sensedBy(id).flatMap(({ owner, sensor }) => (sensor === 'far' ? owner : []));
      expect([snapshot.sensed(id).sort(), watchers.sort()]).toEqual([inRange, inRange]);
    }
  }
});

test('an event can carry a list longer than the arguments of a call', () => {
  const world = arena([]);
  const events = collect(world.events$);
  const heights = Array.from({ length: 300_000 }, (_, i) => i / 2);
  world.dispatch(cmd.emit(defineEvent('survey'), { heights }));
  world.step();
  const [{ heights: heard }] = events.filter(({ kind }) => kind === 'survey');
  expect([heard.length, heard.at(-1), Object.isFrozen(heard)]).toEqual([300_000, 149_999.5, true]);
});

test('a crowd with too many giants for a grid seldom tries one, and has one again once they have gone', () => {
  const sensors = { eyes: { shape: sphere(5) } };
  const walkers = Array.from({ length: 400 }, (_, i) => ({
    position: [(i % 20) * 4, Math.floor(i / 20) * 4],
    velocity: [1, 0],
    sensors: i % 10 === 0 ? sensors : undefined,
  }));
  const giants = Array.from({ length: 20 }, (_, i) => ({ id: `giant ${i}`, shape: sphere(500), mask: [] }));
  const world = arena([...walkers, ...giants]);
  const layOut = vi.spyOn(Grid.prototype, 'layOut');
  world.step(120);
  expect(layOut).not.toHaveReturnedWith(true);
  expect(layOut.mock.calls.length).toBeLessThan(30);
  world.dispatch(giants.map(({ id }) => cmd.despawn(id)));
  world.step(120);
  expect(layOut).toHaveLastReturnedWith(true);
  layOut.mockRestore();
});
