import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cmd, createWorld, sphere } from 'rx-combat';

it('a touch lands on just the enemies that it overlaps, in a horde too', () => {
  const coordinate = fc.integer({ min: 0, max: 30 });
  const body = fc.record({
    position: fc.tuple(coordinate, coordinate),
    faction: fc.constantFrom('slimes', 'slimes', 'slimes', 'slimes', 'slimes', 'slimes', 'bats', 'players', undefined),
    reach: fc.constantFrom(undefined, undefined, 2.6),
    body: fc.constantFrom('kinematic', 'static'),
    trigger: fc.boolean(),
  });
  let landed = 0;
  const property = fc.property(
    fc.array(body, { minLength: 130, maxLength: 130 }),
    fc.boolean(),
    (bodies, friendlyFire) => {
      const all = bodies.map((one, i) => ({ ...one, id: `e${i}` }));
      const entities = all.map(({ reach, ...one }) => ({
        ...one,
        shape: sphere(0.8),
        health: 1,
        touch: { rehitEvery: 0.001, shape: reach && sphere(reach) },
      }));
      const world = createWorld({ dimensions: 2, friendlyFire, entities } as never);
      const hits: string[] = [];
      world.hit$.subscribe(({ source, target }) => hits.push(`${source} ${target}`));
      for (const defector of all.slice(0, 2)) {
        world.dispatch(cmd.set(defector.id, { faction: (defector.faction = 'players') }));
        world.step();
        const expected = all.flatMap((a) =>
          all
            .filter((b) => a !== b && (friendlyFire || a.faction === undefined || a.faction !== b.faction))
            .filter(
              (b) => Math.hypot(a.position[0] - b.position[0], a.position[1] - b.position[1]) < (a.reach ?? 0.8) + 0.8,
            )
            .map((b) => `${a.id} ${b.id}`),
        );
        landed += expected.length;
        expect(hits.splice(0).sort()).toEqual(expected.sort());
      }
    },
  );
  fc.assert(property, { seed: 52, numRuns: 15 });
  expect(landed).toBeGreaterThan(1000);
}, 60_000);
