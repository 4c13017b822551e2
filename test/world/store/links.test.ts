import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Links } from '../../../src/world/store/links';

const SLOTS = 12;
const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
const slot = fc.nat(SLOTS - 1);
const sorted = (list) => [...list].sort((a, b) => a - b);

test('links read the same forwards and backwards as plain lists, however long and whenever first read backwards', () => {
  const write = fc.record({ owner: slot, list: fc.array(slot, { maxLength: 16 }), stride: fc.constantFrom(1, 3) });
  const writes = fc.array(write, { maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(fc.constantFrom(2, 4, 16), writes, fc.nat(20), (width, writes, readsBackFrom) => {
      const links = new Links(width);
      links.grow(SLOTS);
      const plain = slots.map(() => []);
      const odd = Int32Array.from(slots, (slot) => slot % 2);
      writes.forEach(({ owner, list, stride }, step) => {
        const padded = list.flatMap((slot) => [slot, 0.5, 7].slice(0, stride));
        links.set(owner, padded, stride);
        plain[owner] = sorted(new Set(list));
        const { lists } = links;
        expect(slots.map((a) => sorted(lists.slotsOf(a)))).toEqual(plain);
        expect(slots.map((a) => slots.filter((b) => lists.has(a, b)))).toEqual(plain);
        expect(slots.map((a) => [lists.sizeOf(a), lists.countMarked(a, odd)])).toEqual(
          plain.map((list) => [list.length, list.filter((b) => b % 2).length]),
        );
        if (step < readsBackFrom) return;
        expect(slots.map((b) => sorted(links.holdersOf(b)))).toEqual(
          slots.map((b) => slots.filter((a) => plain[a].includes(b))),
        );
      });
    }),
    { seed: 8, numRuns: 100 },
  );
});
