import { map, take } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, delayTicks } from 'rx-combat';
import { arena, collect, hero } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (amount: number) => cmd.damage({ target: 'hero', amount });
const input = { a: hurt(1), b: hurt(3), c: hurt(2) };
const amounts = { a: { amount: 1 }, b: { amount: 3 }, c: { amount: 2 } };

spec('it puts each value off, in order, and ends after the last', (marbles) => {
  const world = arena([hero()]);
  marbles(world, {
    input: ['a-(bc)---', input],
    later: [world.damage$.pipe(delayTicks(3, world)),          '---a-(bc)-', amounts],
    first: [world.damage$.pipe(take(1), delayTicks(3, world)), '---(a|)', amounts],
    now:   [world.damage$.pipe(delayTicks(0, world)),          'a-(bc)', amounts],
  });
});

spec('in a rule the values wait in the snapshot, and an event comes back with that of its new tick', (marbles) => {
  const world = arena([hero()], {
    rules: {
      mend: (rule) => rule.damage$.pipe(
        delayTicks(2, rule, { key: 'mend' }),
        map((e) => cmd.heal({ target: e.target, amount: e.amount, data: [e.tick, e.snapshot.tick] })),
      ),
    },
  });
  marbles(world, {
    input: ['a-(bc)--', input],
    heal$: ['--a   -(bc)', { ...amounts, a: { amount: 1, data: [1, 3] } }],
  });
});

spec('in a rule it can also hold commands', (marbles) => {
  const world = arena([hero()], {
    rules: { echo: (rule) => rule.damage$.pipe(map(() => cmd.spawn({})), delayTicks(1, rule, { key: 'echo' })) },
  });
  marbles(world, { input: ['a--', input], spawn$: '-s-' });
});

spec('in a rule a value that is not JSON is an error', (marbles) => {
  const world = arena([hero()], {
    rules: { odd: (rule) => rule.damage$.pipe(map(() => new Map()), delayTicks(1, rule, { key: 'odd' }), map(() => [])) },
  });
  marbles(world, {
    input:  ['a-', input],
    error$: ['e-', { e: { rule: 'odd', error: { message: expect.stringMatching(/^odd: state.value is a Map object but must be plain JSON/) } } }],
  });
});

test('with a world for its clock, an event keeps its snapshot, and what still waits ends with the world', () => {
  const world = arena([hero()]);
  let isDone = false;
  const later = world.tick$.pipe(delayTicks(2, world));
  const ticks = collect(later.pipe(map((e) => e.snapshot.tick)));
  later.subscribe({ complete: () => (isDone = true) });
  world.step(4);
  world.dispose();
  expect([ticks, isDone]).toEqual([[1, 2], true]);
});

test('its arguments are checked', () => {
  expect(() => delayTicks(-1, arena([]))).toThrow('delayTicks: ticks is -1 but must be a whole number, 0 or more.');
  expect(() => delayTicks(1, arena([]), { key: 3 })).toThrow('delayTicks: options.key is 3');
  expect(() => delayTicks(1, {})).toThrow('delayTicks: clock is an object');
});

spec('a delay of 0 is none, and null is a value like any other', (marbles) => {
  const world = arena([]);
  const nulls = world.tick$.pipe(take(1), map(() => null));
  marbles(world, { now: [nulls.pipe(delayTicks(0, world)), '(n|)', { n: null }], later: [nulls.pipe(delayTicks(1, world)), '-(n|)', { n: null }] });
});
