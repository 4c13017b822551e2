/** Paths among random 3D solids, checked by having a real character walk them. */
import fc from 'fast-check';
import { behavior, behaviorState, box, capsule, createWorld, sphere, vec } from 'rx-combat';
import type { EntityDefinition, Vec } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { describe, expect, it } from 'vitest';
import { aboutY, block, doorway, GRAVITY, levelLength, ramp, snapshotOf, turned, turnedPoint, WALKER } from './levels';

const runs = (numRuns: number) => ({
  seed: 18,
  numRuns: numRuns * Number(process.env['RUNS'] ?? 1),
  endOnFailure: true,
});
const between = (low: number, high: number) =>
  fc.noBias(fc.integer({ min: low * 100, max: high * 100 })).map((n) => n / 100);
const degrees = fc.oneof(fc.constant(0), between(0, 360));
const floor = block([-9, -1, -9], [9, 0, 9]);

const solid = fc
  .tuple(
    fc.oneof(
      fc
        .tuple(between(0.1, 4), fc.constantFrom(0.2, 0.3, 0.5, 1, 3), between(0.1, 4))
        .map((size) => ({ shape: box<3>(size), height: size[1] / 2 })),
      fc
        .tuple(between(1, 4), fc.constantFrom(1, 1.6, 2.4))
        .map(([side, height]) => ({ shape: box<3>([side, 0.2, 2]), height })),
      fc
        .tuple(between(1, 4), between(0.5, 2.5))
        .map(([run, rise]) => ({ shape: ramp(0, run, rise, [-1, 1]).shape!, height: 0 })),
      between(0.3, 1.2).map((radius) => ({ shape: sphere(radius), height: radius / 2 })),
    ),
    between(-4, 4),
    between(-4, 4),
    degrees,
  )
  .map(([{ shape, height }, x, z, angle]): EntityDefinition<3> => ({
    body: 'static',
    shape,
    position: [x, height, z],
    rotation: aboutY(angle),
  }));
const solids = fc.array(solid, { minLength: 6, maxLength: 12 }).map((all) => [floor, ...all]);
const goals = fc.array(fc.tuple(between(-5, 5), fc.constantFrom(0.9, 9), between(-5, 5)), {
  minLength: 4,
  maxLength: 4,
});
const START: Vec<3> = [-8.2, 0.9, -8.2];

describe('paths among random 3D solids', { timeout: 900_000 }, () => {
  it('can be walked by a character of that size, who ends on the floor of the goal', () => {
    let walked = 0;
    fc.assert(
      fc.property(solids, goals, (level, ends) => {
        const paths = navigation(WALKER);
        const snapshot = snapshotOf(level);
        const routes = ends.flatMap((end) =>
          [paths.find(snapshot, START, end) ?? []].filter(({ length }) => length > 0),
        );
        // They walk the waypoints as they are, with no new plan, and pass through each other.
        const walk = (route: Vec<3>[]) =>
          behavior<3>((b) =>
            b.sequence(...route.map((point) => b.moveTo(point, { patience: 0.2 })), b.select({ arrived: b.idle() })),
          );
        const walkers = routes.map((_, i) => ({
          id: `walker${i}`,
          position: START,
          shape: capsule({ radius: WALKER.radius, height: WALKER.height }),
          character: { stepHeight: WALKER.stepHeight },
          speed: 8,
          layer: 'walkers',
          mask: ['default'],
          behavior: `walker${i}`,
        }));
        const behaviors = Object.fromEntries(routes.map((route, i) => [`walker${i}`, walk(route)]));
        const world = createWorld({ dimensions: 3, gravity: GRAVITY, behaviors, entities: [...level, ...walkers] });
        const ticks = Math.max(
          0,
          ...routes.map((route) => (60 * levelLength([START, ...route])) / 8 + 2 * route.length + 30),
        );
        while (world.snapshot.tick < ticks) world.step();
        walkers.forEach(({ id }, i) => {
          const { position } = world.snapshot.get(id)!;
          const goal = routes[i]!.at(-1)!;
          const beneath = snapshot.raycast({ origin: vec.add(goal, [0, 0.3, 0]), direction: [0, -1, 0] })!.point;
          const where = JSON.stringify({ position, route: routes[i] });
          expect(behaviorState(world.snapshot, id), where).toBe('arrived');
          expect(Math.abs(position[1] - 0.9 - beneath[1]), where).toBeLessThan(0.6);
          walked++;
        });
      }),
      runs(12),
    );
    expect(walked).toBeGreaterThan(25);
  });

  it('find a doorway of 2.5 radii and none under 2, wherever it is and however it is turned', () => {
    fc.assert(
      fc.property(degrees, between(-1, 1), between(-1, 1), fc.constantFrom(0.35, 3), (angle, x, z, height) => {
        const through = (width: number) => {
          const walls = turned(doorway(width, height), angle).map((wall) => ({
            ...wall,
            position: vec.add(wall.position!, [x, 0, z]),
          }));
          const ground = block([-4, -1, -4], [4, 0, 4]);
          return navigation(WALKER).find(
            snapshotOf([ground, ...walls]),
            turnedPoint([-2.5, 0, 1], angle),
            turnedPoint([2.5, 0, 1], angle),
          );
        };
        expect([!!through(1), !!through(0.799)]).toEqual([true, false]);
      }),
      runs(12),
    );
  });

  it('do not depend on the order of the solids or of the questions', () => {
    fc.assert(
      fc.property(solids, goals, (level, ends) => {
        const ask = (entities: typeof level, starts: typeof ends) => {
          const [snapshot, paths] = [snapshotOf(entities), navigation(WALKER)];
          return starts.map((from) => paths.find(snapshot, from, START));
        };
        expect(ask([...level].reverse(), [...ends].reverse()).reverse()).toEqual(ask(level, ends));
      }),
      runs(6),
    );
  });
});
