import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DECLINED, Grid } from '../../src/geometry/grid';
import { seeded } from '../../bench/measure';

/** A grid that has settled on a size of cell, or nothing if it refuses these boxes. Odd items are left out. */
function gridOf(boxes: number[][]) {
  const [grid, items] = [new Grid(), boxes.map((_, i) => 2 * i)];
  const flat = boxes.flatMap((box) => [...box, ...box]);
  const found = new Int32Array(boxes.length + 1);
  const query = ([minX, minY, maxX, maxY]: number[]) => {
    const count = grid.query([minX, minY], [maxX, maxY], found);
    return count === DECLINED ? undefined : [...found.subarray(0, count)].map((item) => item / 2).sort((a, b) => a - b);
  };
  const set = (i: number, box?: number[]) => {
    if (box) flat.splice(8 * i, 4, ...box);
    return box ? grid.set(2 * i, flat) : (grid.remove(2 * i), true);
  };
  const isLaidOut = Array.from({ length: 40 }, () => grid.layOut(items, flat)).at(-1);
  return isLaidOut ? Object.assign(query, { set }) : undefined;
}

const NOWHERE = [NaN, NaN, NaN, NaN];
const square = (x, y, side) => [x, y, x + side, y + side];
const lattice = (count, gap = 4) => Array.from({ length: count }, (_, i) => square((i % 40) * gap, (i / 40) * gap, 1));

it('agrees with brute force at any scale and distance and between edits, and answers most small searches', () => {
  let [asked, answered, filed] = [0, 0, 0];
  const [scales, origins] = [fc.constantFrom(1 / 1024, 1, 32), fc.constantFrom(0, -1e9, 2 ** 34, 1e15)];
  fc.assert(
    fc.property(fc.integer(), fc.integer({ min: 64, max: 400 }), scales, origins, (seed, count, scale, origin) => {
      const random = seeded(seed);
      // Whole numbers make grazes and ties common.
      const whole = (limit) => Math.round(random() * limit) * scale;
      const randomBox = (side) => {
        const [x, y] = [0, 1].map(() => whole(80) - 40 * scale + (random() < 0.5 ? origin : 0));
        return random() < 0.01 ? [-1e100, -1e100, 1e100, y] : [x, y, x + whole(side), y + whole(side)];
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
        const [minX, minY, maxX, maxY] = randomBox(round < 25 ? 10 : 100);
        const found = query([minX, minY, maxX, maxY]);
        if (!found) continue;
        answered++;
        const touching = boxes.map((box) => box[0] <= maxX && box[1] <= maxY && box[2] >= minX && box[3] >= minY);
        expect(found).toEqual([...boxes.keys()].filter((i) => touching[i]));
      }
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(answered / asked).toBeGreaterThan(0.6);
  expect(filed / asked).toBeGreaterThan(2);
});

it('declines a search of a pile or of everything, but not one beside them', () => {
  const query = gridOf([...lattice(1600), ...Array.from({ length: 300 }, () => square(-50, -50, 1))])!;
  expect([query(square(-50, -50, 1)), query(square(0, 0, 1000))]).toEqual([undefined, undefined]);
  expect(query(square(0, 0, 1))).toEqual([0]);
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
