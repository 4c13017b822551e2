/** Paths among random 2D solids, checked against the world's own casts and a flood fill of a fine grid. */
import fc from 'fast-check';
import { behavior, box, capsule, cmd, createWorld, polygon, sphere, vec } from 'rx-combat';
import type { EntityDefinition, Snapshot, Vec } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { describe, expect, it } from 'vitest';

const RADIUS = 0.5;
const SIDE = 16;
const runs = (numRuns: number) => ({ seed: 18, numRuns: numRuns * Number(process.env['RUNS'] ?? 1) });

/** Halves make edges coincide, as tiles do, and the rest makes them nearly miss. */
const between = (low: number, high: number) =>
  fc.oneof(
    fc.integer({ min: Math.ceil(low * 2), max: high * 2 }).map((n) => n / 2),
    fc.integer({ min: low * 997, max: high * 997 }).map((n) => n / 997),
  );
const point = fc.tuple(between(-SIDE / 2, SIDE / 2), between(-SIDE / 2, SIDE / 2));
const shape = fc.oneof(
  fc.tuple(between(1, 7), between(1, 2)).map((size) => box<2>(size)),
  fc.tuple(between(1, 2), between(1, 7)).map((size) => box<2>(size)),
  between(1, 2).map((radius) => sphere(radius)),
  point.map((to) => capsule<2>({ radius: 0.05, from: [0, 0], to })),
  fc.tuple(between(2, 5), between(2, 5)).map(([x, y]) =>
    polygon([
      [0, 0],
      [x, 0.3],
      [0.7, 0.7],
      [0.1, y],
    ]),
  ),
);
const solids = fc
  .array(fc.record({ position: point, shape }), { minLength: 4, maxLength: 24, size: 'max' })
  .map((all) => all.map((solid, i): EntityDefinition<2> => ({ ...solid, id: `solid ${i}`, body: 'static' })));
const trips = fc.array(fc.tuple(point, point), { minLength: 12, maxLength: 12 });

const snapshotOf = (entities: EntityDefinition<2>[]) => createWorld({ dimensions: 2, entities }).snapshot;
const fits = (snapshot: Snapshot<2>, at: Vec<2>, radius: number) => snapshot.overlap(sphere(radius), at).length === 0;

/** Numbers the regions of a grid in which a body of 1.25 radii fits, and gives the region of each point. */
function regionsOf(snapshot: Snapshot<2>): { at: Vec<2>; region: number }[] {
  const [step, count] = [0.25, 4 * (SIDE + 8)];
  const points = Array.from({ length: count * count }, (_, i) => {
    const at: Vec<2> = [((i % count) - count / 2) * step, (Math.floor(i / count) - count / 2) * step];
    // Between two such points there is still room for 1.25 radii.
    return { at, region: fits(snapshot, at, 1.25 * RADIUS + 0.013) ? 0 : -1 };
  });
  points.forEach((first, index) => {
    if (first.region !== 0) return;
    first.region = index + 1;
    for (const queue = [index]; queue.length > 0;) {
      const i = queue.pop()!;
      for (const next of [i - count, i + count, i % count > 0 ? i - 1 : -1, (i + 1) % count > 0 ? i + 1 : -1]) {
        if (points[next]?.region !== 0) continue;
        points[next].region = first.region;
        queue.push(next);
      }
    }
  });
  return points.filter(({ region }) => region > 0);
}

describe('paths among random 2D solids', { timeout: 300_000 }, () => {
  it('keep a radius clear on every leg', () => {
    let bends = 0;
    fc.assert(
      fc.property(solids, trips, (entities, ends) => {
        const [snapshot, paths] = [snapshotOf(entities), navigation({ radius: RADIUS })];
        for (const [from, to] of ends) {
          const found = paths.find(snapshot, from, to) ?? [];
          const points = fits(snapshot, from, 1.2 * RADIUS) ? [from, ...found] : found;
          bends += Math.max(0, found.length - 1);
          points.slice(1).forEach((end, i) => {
            const leg = capsule<2>({ radius: 0.998 * RADIUS, from: points[i]!, to: end });
            expect(snapshot.overlap(leg, [0, 0])).toEqual([]);
          });
          if (found.length > 0 && fits(snapshot, to, 1.2 * RADIUS)) expect(found.at(-1)).toEqual(vec.add(to, [0, 0]));
        }
      }),
      runs(150),
    );
    expect(bends).toBeGreaterThan(1000);
  });

  it('are found wherever there is a gap of 2.5 radii', () => {
    fc.assert(
      fc.property(solids, fc.array(fc.nat(), { minLength: 30, maxLength: 30 }), (entities, picks) => {
        const [snapshot, paths] = [snapshotOf(entities), navigation({ radius: RADIUS })];
        const free = regionsOf(snapshot);
        const ends = picks.map((pick) => free[pick % free.length]!);
        for (const from of ends)
          for (const to of ends.filter(({ region }) => region === from.region).slice(0, 4))
            expect(paths.find(snapshot, from.at, to.at)).toBeDefined();
      }),
      runs(20),
    );
  });

  it('bring a chaser to its quarry without doubling back, however often it plans again', () => {
    let chases = 0;
    fc.assert(
      fc.property(solids, trips, point, (entities, ends, goal) => {
        const [snapshot, path] = [snapshotOf(entities), navigation({ radius: RADIUS })];
        const chasers = ends.flatMap(([position], i) => {
          const found =
            fits(snapshot, position, RADIUS) &&
            fits(snapshot, goal, 1.2 * RADIUS) &&
            path.find(snapshot, position, goal);
          const length = found && found.reduce((sum, to, k) => sum + vec.distance(found[k - 1] ?? position, to), 0);
          // They are points, so that they do not get in each other's way.
          return found
            ? [
                {
                  ticks: 8 * length! + 2 * found.length + 20,
                  entity: { id: `chaser ${i}`, position, speed: 10, behavior: 'chase' },
                },
              ]
            : [];
        });
        const chase = behavior<2>((b) => b.sequence(b.moveTo('quarry', { path, replan: 0.01 }), b.idle()));
        const all = [...entities, { id: 'quarry', position: goal }, ...chasers.map(({ entity }) => entity)];
        const world = createWorld({ dimensions: 2, behaviors: { chase }, entities: all });
        for (const { ticks, entity } of chasers.sort((a, b) => a.ticks - b.ticks)) {
          while (world.tick < ticks) world.step();
          expect(world.snapshot.distance(entity.id, goal)).toBeLessThan(1e-5);
          chases++;
        }
      }),
      { ...runs(15), endOnFailure: true },
    );
    expect(chases).toBeGreaterThan(10);
  });

  it('do not depend on the order of the solids, on earlier questions or on earlier snapshots', () => {
    fc.assert(
      fc.property(solids, trips, point, (entities, ends, moved) => {
        const world = createWorld({ dimensions: 2, entities: entities.slice(2) });
        const used = navigation({ radius: RADIUS });
        used.prepare(world.snapshot);
        const goal = ends[0]![1];
        const ask = (snapshot: Snapshot<2>, paths = used) => ends.map(([from]) => paths.find(snapshot, from, goal));
        const [first, before] = [world.snapshot, ask(world.snapshot)];

        world.dispatch([cmd.spawn(entities[0]!), cmd.despawn('solid 2'), cmd.teleport('solid 3', moved)]);
        world.step();
        const same = snapshotOf([entities[0]!, { ...entities[3]!, position: moved }, ...entities.slice(4)].reverse());
        const fresh = ends.map(([from]) => navigation({ radius: RADIUS }).find(same, from, goal));
        expect(ask(world.snapshot)).toEqual(fresh);
        expect(ask(first)).toEqual(before);
      }),
      runs(40),
    );
  });
});
