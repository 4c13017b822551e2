import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DECLINED, Grid } from '../../../src/geometry/spatial/grid';
import { seeded } from '../../../bench/measure';

/** A grid that has settled on a size of cell, or nothing if it refuses these boxes. Odd items are left out. */
function gridOf(boxes: number[][]) {
  const n = boxes[0].length / 2;
  const [grid, items] = [new Grid(n), boxes.map((_, i) => 2 * i)];
  const flat = boxes.flatMap((box) => [...box, ...box]);
  const found = new Int32Array(boxes.length + 1);
  const query = (box: number[]) => {
    const count = grid.query(box.slice(0, n), box.slice(n), found);
    return count === DECLINED ? undefined : [...found.subarray(0, count)].map((item) => item / 2).sort((a, b) => a - b);
  };
  const set = (i: number, box?: number[]) => {
    if (box) flat.splice(4 * n * i, 2 * n, ...box);
    return box ? grid.set(2 * i, flat) : (grid.remove(2 * i), true);
  };
  const isLaidOut = Array.from({ length: 40 }, () => grid.layOut(items, flat)).at(-1);
  return isLaidOut ? Object.assign(query, { set }) : undefined;
}

const NOWHERE = [NaN, NaN, NaN, NaN];
const square = (x, y, side) => [x, y, x + side, y + side];
const lattice = (count, gap = 4) => Array.from({ length: count }, (_, i) => square((i % 40) * gap, (i / 40) * gap, 1));

it.each([2, 3])(
  'agrees with brute force in %iD at any scale and between edits, and answers most small searches',
  (n) => {
    const axes = [0, 1, 2].slice(0, n);
    const span = n === 2 ? 80 : 32;
    let [asked, answered, filed] = [0, 0, 0];
    const [scales, origins] = [fc.constantFrom(1 / 1024, 1, 32), fc.constantFrom(0, -1e9, 2 ** 34, 1e15)];
    fc.assert(
      fc.property(fc.integer(), fc.integer({ min: 64, max: 400 }), scales, origins, (seed, count, scale, origin) => {
        const random = seeded(seed);
        // Whole numbers make grazes and ties common.
        const whole = (limit) => Math.round(random() * limit) * scale;
        const randomBox = (side) => {
          const min = axes.map(() => whole(span) - (span / 2) * scale + (random() < 0.5 ? origin : 0));
          if (random() < 0.01) return [...axes.map(() => -1e100), ...axes.map((axis) => (axis === 1 ? min[1] : 1e100))];
          return [...min, ...min.map((part) => part + whole(side))];
        };
        const boxes = Array.from({ length: count }, () => randomBox(3));
        const query = gridOf(boxes)!;
        for (let round = 0; round < 30; round++, asked++) {
          for (let edits = 0; edits < 5; edits++) {
            const [i, box] = [Math.floor(random() * count), random() < 0.7 ? randomBox(5) : undefined];
            const isFiled = query.set(i, box);
            boxes[i] = box && isFiled ? box : NOWHERE;
            if (box) filed += isFiled ? 1 : -1;
          }
          const wanted = randomBox(round < 25 ? 10 : 100);
          const found = query(wanted);
          if (!found) continue;
          answered++;
          const touching = boxes.map((box) => axes.every((i) => box[i] <= wanted[n + i] && box[n + i] >= wanted[i]));
          expect(found).toEqual([...boxes.keys()].filter((i) => touching[i]));
        }
      }),
      { seed: 1, numRuns: 150 },
    );
    expect(answered / asked).toBeGreaterThan(0.6);
    expect(filed / asked).toBeGreaterThan(2);
  },
);

it('declines a search of a pile or of everything, but not one beside them', () => {
  const query = gridOf([...lattice(1600), ...Array.from({ length: 300 }, () => square(-50, -50, 1))])!;
  expect([query(square(-50, -50, 1)), query(square(0, 0, 1000))]).toEqual([undefined, undefined]);
  expect(query(square(0, 0, 1))).toEqual([0]);
});

it('in 3D, answers a tall search of a flat world until something flies', () => {
  const query = gridOf(lattice(1600).map(([x, z]) => [x, 0, z, x + 1, 1, z + 1]))!;
  const tall = [0, -30, 0, 1, 30, 1];
  expect([query(tall), query([0, 500, 0, 1, 1e15, 1])]).toEqual([[0], []]);
  expect(query.set(9, [0, 500, 0, 1, 501, 1])).toBe(true);
  expect([query([0, -30, 0, 1, 600, 1]), query([0, 500, 0, 1, 1e15, 1])]).toEqual([undefined, [9]]);
});

it('takes 16 giants, and refuses more', () => {
  const giants = (count) => Array.from({ length: count }, () => square(-500, -500, 1000));
  expect(gridOf([...lattice(400), ...giants(16)])!(square(-9, -9, 1))).toHaveLength(16);
  expect(gridOf([...lattice(400), ...giants(17)])).toBeUndefined();
});

it('refuses a late giant, and a late box once the spare places near it are taken', () => {
  const query = gridOf(lattice(1600))!;
  expect(query.set(0, square(0, 0, 1000))).toBe(false);
  const taken = lattice(1600).findIndex((_, i) => !query.set(i, square(80, 80, 1)));
  expect(taken).toBeGreaterThan(4);
  expect(taken).toBeLessThan(300);
});
