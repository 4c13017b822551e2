import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Bvh } from '../../../src/geometry/spatial/bvh';
import { seeded } from '../../../bench/measure';

const ascending = (a, b) => a - b;
const query = (bvh, min, max) => {
  const count = bvh.query(min, max);
  return [...bvh.found.subarray(0, count)].sort(ascending);
};
const visited = (search, limit) => {
  const items = [];
  search((item) => (items.push(item), limit));
  return items.sort(ascending);
};

function rayDistance({ min, max }, origin, direction, extent) {
  let [near, far] = [0, Infinity];
  for (const [i, step] of direction.entries()) {
    const [low, high] = [min[i] - extent[i] - origin[i], max[i] + extent[i] - origin[i]];
    if (step === 0 && (low > 0 || high < 0)) return Infinity;
    if (step === 0) continue;
    near = Math.max(near, Math.min(low / step, high / step));
    far = Math.min(far, Math.max(low / step, high / step));
  }
  return near <= far ? near : Infinity;
}
const pointDistance = ({ min, max }, point) =>
  Math.sqrt(point.reduce((sum, x, i) => sum + Math.max(0, min[i] - x, x - max[i]) ** 2, 0));

describe.each([2, 3, 4])('the index in %iD', (dimensions) => {
  const vector = (make) => Array.from({ length: dimensions }, (_, axis) => make(axis));
  const all = (x) => vector(() => x);

  it('agrees with brute force through any run of sets, removals, nudges and refits', () => {
    fc.assert(
      fc.property(fc.integer(), fc.constantFrom(3, 40, 400), (seed, items) => {
        const random = seeded(seed);
        // Whole numbers make grazes and ties common.
        const whole = (limit) => Math.round((random() * 2 - 1) * limit);
        const randomBox = () => {
          const kind = random();
          if (kind < 0.01) return { min: all(-1e100), max: vector((axis) => (axis === 1 ? 0 : 1e100)) };
          const min = kind < 0.02 ? all(1e9) : kind < 0.1 ? all(0) : vector(() => whole(12));
          return { min, max: min.map((x) => x + Math.abs(whole(kind > 0.97 ? 1000 : 4))) };
        };
        const bvh = new Bvh(dimensions);
        const boxes = new Map();
        const where = (test) => [...boxes.keys()].filter((item) => test(boxes.get(item))).sort(ascending);
        for (let round = 0; round < 25; round++) {
          const removals = random();
          for (let edits = random() * random() * items; edits > 0; edits--) {
            const item = Math.floor(random() * items);
            if (random() < removals) {
              boxes.delete(item);
              bvh.remove(item);
            } else {
              const isNudge = boxes.has(item) && random() < 0.7;
              boxes.set(item, randomBox());
              bvh[isNudge ? 'nudge' : 'set'](item, boxes.get(item).min, boxes.get(item).max);
            }
          }
          if (random() < 0.4) {
            for (const [item, box] of boxes) {
              const shift = vector(() => whole(2));
              box.min = box.min.map((x, i) => x + shift[i]);
              box.max = box.max.map((x, i) => x + shift[i]);
              bvh.boxes.splice(item * 2 * dimensions, 2 * dimensions, ...box.min, ...box.max);
            }
            bvh.refit();
          }
          if (random() < 0.2) continue;
          expect(bvh.size).toBe(boxes.size);
          const { min, max } = randomBox();
          expect(query(bvh, min, max)).toEqual(
            where((box) => min.every((x, i) => x <= box.max[i] && max[i] >= box.min[i])),
          );
          const [origin, direction, limit] = [vector(() => whole(12)), vector(() => whole(2)), Math.abs(whole(12))];
          const extent = random() < 0.5 ? undefined : vector(() => Math.abs(whole(3)));
          expect(visited((visit) => bvh.cast(origin, direction, limit, visit, extent), limit)).toEqual(
            where((box) => rayDistance(box, origin, direction, extent ?? all(0)) <= limit),
          );
          expect(visited((visit) => bvh.nearest(origin, limit, visit), limit)).toEqual(
            where((box) => pointDistance(box, origin) <= limit),
          );
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  const row = (count) => {
    const bvh = new Bvh(dimensions);
    for (let i = 0; i < count; i++) place(bvh, i);
    return bvh;
  };
  const onAxis = (x) => vector((axis) => (axis === 0 ? x : 0));
  const place = (bvh, item, x = item * 2) => bvh.set(item, onAxis(x), onAxis(x + 1));

  it('visits near boxes first, keeps ties and stops on a negative distance', () => {
    const bvh = row(1000);
    place(bvh, 1000, 1000);
    const within = (limit) => visited((visit) => bvh.cast(onAxis(1001.5), onAxis(-1), Infinity, visit), limit);
    expect(within(0.5)).toEqual([500, 1000]);
    expect(within(-1)).toHaveLength(1);
    expect(visited((visit) => bvh.nearest(onAxis(21.5), Infinity, visit), 0.5)).toEqual([10, 11]);
  });

  it('lets a visit search the same tree, or throw', () => {
    const bvh = row(200);
    const nested = (depth) =>
      visited((visit) => {
        bvh.cast(onAxis(depth * 2), onAxis(1), 20, (item) => {
          if (depth < 20 && item === depth) expect(nested(depth + 1)).toHaveLength(11);
          expect(() => bvh.nearest(all(0), 9, () => JSON.parse('!'))).toThrow(SyntaxError);
          return visit(item);
        });
      }, 20);
    expect(nested(0)).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  });

  it('holds a long row that grows at one end, a pile on one point and ever wider gaps', () => {
    for (const at of [(i) => i * 2, () => 7, (i) => 1.02 ** i]) {
      const bvh = new Bvh(dimensions);
      for (let i = 0; i < 9000; i++) {
        place(bvh, i, at(i));
        if (i % 50 === 0) expect(query(bvh, onAxis(at(i)), onAxis(at(i))).at(-1)).toBe(i);
      }
      expect(new Set(query(bvh, all(-1e100), all(1e100))).size).toBe(9000);
    }
  });
});
