import { expect, test } from 'vitest';
import { createSpace } from '../../../src/geometry/space';
import { ListPerEntity, WorldValue } from '../../../src/world/kernel/parts';
import { State } from '../../../src/world/kernel/state';

const [lists, score] = [new ListPerEntity(), new WorldValue(0)];
const create = () => new State({ space: createSpace(2), tickRate: 60, worldParts: [score], entityParts: [lists] });

test('a fork keeps its lists when the original sets, replaces and empties them', () => {
  const state = create();
  lists.set(state, 3, [1]);
  lists.set(state, 4, [2]);
  const before = state.fork();
  lists.set(state, 3, []);
  lists.set(state, 4, [2, 5]);
  lists.set(state, 70_000, [6]);
  const slots = [3, 4, 69_999, 70_000];
  expect(slots.map((slot) => lists.get(before, slot))).toEqual([[1], [2], [], []]);
  expect(slots.map((slot) => lists.get(state, slot))).toEqual([[], [2, 5], [], [6]]);
  expect(state.sameAs(before)).toBe(false);
  const changes = {};
  lists.of(state.fork()).changesSince(lists.of(before), (slot, list) => (changes[slot] = list));
  expect(changes).toStrictEqual({ 3: undefined, 4: [2, 5], 70_000: [6] });
});

test('emptying a list that is empty is no change', () => {
  const state = create();
  lists.set(state, 0, [1]);
  const before = state.fork();
  lists.set(state, 1, []);
  expect(state.sameAs(before)).toBe(true);
});

test('a fork shares with an earlier one only the parts that have not changed', () => {
  const state = create();
  const first = state.fork();
  score.set(state, 5);
  const second = state.fork(first);
  expect(lists.of(second)).toBe(lists.of(first));
  expect([score.get(first), score.get(second), state.hasEntitiesOf(first)]).toEqual([0, 5, true]);
});
