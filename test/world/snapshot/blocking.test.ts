import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, createWorld, ray, sphere } from 'rx-combat';

const vectorOf = (dimensions: number, min: number, max: number) =>
  fc.array(fc.integer({ min, max }), { minLength: dimensions, maxLength: dimensions });

/** For boxes on a grid, a move is blocked exactly if at some moment they overlap deeper than they began. */
test.each([2, 3, 4] as const)(
  'in %iD a blocking cast finds what a box would dig into, and nothing else',
  (dimensions) => {
    const scene = fc.record({
      half: vectorOf(dimensions, 1, 3),
      at: vectorOf(dimensions, -4, 4),
      way: vectorOf(dimensions, -1, 1),
    });
    const check = ({ half, at, way }) => {
      const depth = (t: number) => Math.min(...at.map((part, i) => half[i] + 1 - Math.abs(part - way[i] * t)));
      const digs = Array.from({ length: 80 }, (_, i) => depth(i / 8)).some((d) => d > Math.max(0, depth(0)));
      const entities = [{ position: at, body: 'static' as const, shape: box(half.map((part) => part * 2)) }];
      const { snapshot } = createWorld({ dimensions, entities });
      const hit = snapshot.shapeCast(
        box(half.map(() => 2)),
        ray(
          at.map(() => 0),
          way,
        ),
        { blocking: true },
      );
      expect(hit !== undefined).toBe(digs);
    };
    fc.assert(
      fc.property(
        scene.filter(({ way }) => way.some(Boolean)),
        check,
      ),
      { seed: 15, numRuns: 300 },
    );
  },
);

test('with statics only static solids count', () => {
  const entities = [
    { position: [10, 0] as const, shape: sphere(1) },
    { id: 'rock', position: [20, 0] as const, shape: sphere(1), body: 'static' as const },
  ];
  const { snapshot } = createWorld({ dimensions: 2, entities });
  expect(snapshot.shapeCast(sphere(1), ray([0, 0], [1, 0]), { statics: true })).toMatchObject({
    entity: 'rock',
    distance: 18,
  });
});
