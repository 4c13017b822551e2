import { expect, test } from 'vitest';
import { Lists } from '../../src/world/store/lists';
import { NONE } from '../../src/world/store/lists';

function changesOf(after, before) {
  const changes = [];
  after.changesSince(before, (slot, list) => changes.push([slot, list]));
  return changes;
}

test('a fork keeps its lists when the original sets, replaces and empties them', () => {
  const lists = new Lists();
  lists.set(3, [1]);
  lists.set(4, [2]);
  const before = lists.fork();
  lists.set(3, []);
  lists.set(4, [2, 5]);
  lists.set(70_000, [6]);
  const slots = [3, 4, 69_999, 70_000];
  expect(slots.map((slot) => before.get(slot))).toEqual([[1], [2], [], []]);
  expect(slots.map((slot) => lists.get(slot))).toEqual([[], [2, 5], [], [6]]);
  expect(lists.sameAs(before)).toBe(false);
  expect(new Map(changesOf(lists.fork(), before))).toEqual(
    new Map([
      [3, undefined],
      [4, [2, 5]],
      [70_000, [6]],
    ]),
  );
});

test('emptying a list that is empty is no change', () => {
  const lists = new Lists();
  lists.set(0, [1]);
  const before = lists.fork();
  lists.set(1, []);
  expect(lists.get(1)).toBe(NONE);
  expect(lists.sameAs(before)).toBe(true);
});
