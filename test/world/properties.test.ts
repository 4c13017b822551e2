import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cmd, ray, sphere, type Snapshot } from 'rx-combat';
import { collect } from '../fight';
import { fights, playOn, worldOf, type Fight } from './random-fights';

const json = (value: unknown) => JSON.stringify(value);

/** What an event opens (+1), continues (0) or closes (−1). */
function pairing(e): [key: unknown[], change: number] | undefined {
  const changes = { Enter: 1, Detect: 1, Spawn: 1, Stay: 0, Exit: -1, Lose: -1, Despawn: -1, End: -1, '': 1 };
  const [, family, suffix] = /^(trigger|sensor|hitbox|collision)(.*)$/.exec(e.kind) ?? [];
  if (family) return [[family, e.trigger, e.owner, e.sensor, e.entity, e.hitbox, [e.a, e.b].sort()], changes[suffix]];
  const change = { start: 1, hitboxEnable: 1, marker: 0, loop: 0, hitboxDisable: -1, end: -1 }[e.type];
  return e.kind === 'animationEvent' ? [['clip', e.entity, e.hitbox], change] : undefined;
}

/** Everything that a snapshot will say, through its spatial index too. */
function answers(snapshot: Snapshot): string {
  const origin = snapshot.up.map(() => 0);
  const each = snapshot.ids().map((id) => [snapshot.sensedBy(id), snapshot.threat(id), snapshot.touching(id)]);
  const near = [snapshot.overlap(sphere(15), origin), snapshot.raycastAll(ray(origin, snapshot.up))];
  return json([snapshot.entities(), snapshot.hitboxes(), each, near, snapshot.hash()]);
}

describe.each([2, 3, 4] as const)('in random %iD fights', (dimensions) => {
  const numRuns = Number(process.env.RUNS ?? 40);
  const always = (title: string, holds: (fight: Fight, tick: number) => void) =>
    test(title, () => fc.assert(fc.property(fights(dimensions), fc.nat(19), holds), { seed: dimensions, numRuns }));

  always('every enter has exactly one exit, and stays come between them', (fight) => {
    const world = worldOf(fight);
    const events = collect(world.events$);
    playOn(world, fight);
    world.step(4);
    world.dispatch(world.snapshot.ids().map(cmd.despawn));
    world.step();
    const open = new Set<string>();
    for (const event of events) {
      const [key, change] = pairing(event) ?? [];
      if (!key) continue;
      expect(open.has(json(key)), json(event)).toBe(change !== 1);
      if (change === 1) open.add(json(key));
      if (change === -1) open.delete(json(key));
    }
    expect([...open]).toEqual([]);
  });

  always('listing the entities in another order changes no event', (fight) => {
    const [listed, reversed] = [fight.entities, [...fight.entities].reverse()].map((entities) => {
      const world = worldOf({ ...fight, entities });
      const events = collect(world.events$);
      playOn(world, fight);
      return events.map(json);
    });
    expect(reversed).toEqual(listed);
  });

  always('subscribing, and asking questions, changes no snapshot', (fight) => {
    const [quiet, watched] = [worldOf(fight), worldOf(fight)];
    const start = watched.snapshot;
    watched.tick$.subscribe(({ events, snapshot }) => [events, answers(snapshot), answers(start)]);
    watched.events$.subscribe(({ snapshot }) => snapshot.overlap(sphere(9), snapshot.up));
    const [expected, actual] = [quiet, watched].map((world) => {
      const hashes: string[] = [];
      playOn(world, fight, () => hashes.push(world.snapshot.hash()));
      return hashes;
    });
    expect(actual).toEqual(expected);
  });

  always('old snapshots never change', (fight) => {
    const world = worldOf(fight);
    const past: [Snapshot, string][] = [];
    world.snapshot$.subscribe((snapshot) => past.push([snapshot, answers(snapshot)]));
    world.death$.subscribe(({ snapshot }) => past.push([snapshot, answers(snapshot)]));
    playOn(world, fight);
    world.restore(past[past.findIndex(([{ tick }]) => tick === 6) - 1][0]);
    world.step(3);
    for (const [snapshot, then] of past.reverse()) expect(answers(snapshot)).toBe(then);
  });

  always(
    'restoring a snapshot, or its save in a fresh world, and stepping again gives the same events',
    (fight, tick) => {
      const world = worldOf(fight);
      const [past, events] = [[world.snapshot], collect(world.events$)];
      playOn(world, fight, () => past.push(world.snapshot));
      const expected = events.filter((event) => event.tick > tick);
      for (const [again, from] of [
        [world, past[tick]],
        [worldOf(fight), world.save(past[tick])],
      ] as const) {
        again.restore(from);
        const repeated = collect(again.events$);
        playOn(again, fight);
        expect(repeated).toEqual(expected);
        expect(again.snapshot.hash()).toBe(past.at(-1)!.hash());
      }
    },
  );

  test('these fights reach every stream that they are meant to', () => {
    const kinds = new Set<string>();
    for (const fight of fc.sample(fights(dimensions), { seed: dimensions, numRuns: 40 })) {
      const world = worldOf(fight);
      world.events$.subscribe(({ kind }) => kinds.add(kind));
      playOn(world, fight);
    }
    expect([...kinds]).toEqual(
      expect.arrayContaining([
        'collisionEnd',
        'triggerExit',
        'sensorLose',
        'hit',
        'death',
        'revive',
        'aggro',
        'moveEnd',
      ]),
    );
  });
});
