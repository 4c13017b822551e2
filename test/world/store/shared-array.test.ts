import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seeded } from '../../../bench/measure';
import { SharedArray } from '../../../src/world/store/shared-array';

test('forks of a shared array agree with plain copies, whichever of them is written and however far apart', () => {
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom(5, 60, 700), (seed, length) => {
      const random = seeded(seed);
      const below = (limit) => Math.floor(random() * limit);
      const indexes = Array.from({ length }, (_, i) => i);
      const forkOf = ({ array, copy }) => ({ array: array.fork(), copy: [...copy] });
      const writers = [0, 1].map(() => ({ array: new SharedArray(), copy: indexes.map(() => undefined) }));
      const frozen = writers.map(forkOf);
      const any = () => frozen[random() < 0.6 ? Math.max(0, frozen.length - 1 - below(6)) : below(frozen.length)];
      for (let round = 0; round < 60; round++) {
        const side = Number(random() < 0.15);
        // As a restore does, perhaps from another world.
        if (random() < 0.1) writers[side] = forkOf(any());
        const { array, copy } = writers[side];
        for (let writes = below(random() < 0.1 ? length : 4); writes > 0; writes--) {
          const index = below(length);
          array.set(index, (copy[index] = random() < 0.2 ? undefined : { round }));
          expect(array.getIfOwn(index)).toBe(copy[index]);
        }
        const [before, after] = [any(), any()];
        for (const version of [...writers, before, after]) {
          expect(indexes.filter((i) => version.array.get(i) !== version.copy[i])).toEqual([]);
        }
        const followed = [...before.copy];
        after.array.changesSince(before.array, (index, item) => (followed[index] = item));
        expect(indexes.filter((i) => followed[i] !== after.copy[i])).toEqual([]);
        frozen.push(forkOf(writers[side]));
        expect(indexes.filter((i) => array.getIfOwn(i))).toEqual([]);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
