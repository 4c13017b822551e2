import { map, scan, take, throwError } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd } from 'rx-combat';
import { expectMarbles } from 'rx-combat/testing';
import { arena, hero, orc } from '../fight';

const p = cmd.play('hero', 'slash');
const duel = () => arena([hero(), orc()]);
const swing = (row) => () => expectMarbles(duel(), { input: ['p', { p }], damage$: row });

test('a failure draws expected and actual, aligned, and says what came', () => {
  const world = duel();
  const amounts = world.damage$.pipe(map((e) => e.amount));
  expect(() => expectMarbles(world, { input: ['p', { p }], amounts: [amounts, '-(aa)---', { a: 10 }] })).toThrow(
    new Error(
      [
        'The marbles do not match.',
        'amounts',
        '  expected  -(aa)---',
        '  actual    --   -a-',
        '             ^    ^',
        '  tick 4: got 10',
      ].join('\n'),
    ),
  );
});

test.each([
  [{ amount: 11 }],
  [{ missing: {} }],
  [{ direction: [1] }],
  [{ health: { current: (n) => n > 25 } }],
  [{ source: expect.any(Number) }],
])('a value that differs fails: %j', (d) => {
  expect(swing(['---d', { d }])).toThrow(/actual {4}---\?\n.*\^\n {2}tick 4: got \{"kind":"damage".*expected/);
});

test('values match partially, numbers to 1e-9, and by predicate, matcher or error message', () => {
  expect(
    swing(['---d', { d: { amount: 10 + 1e-10, source: expect.any(String), health: (h) => h.max === 30 } }]),
  ).not.toThrow();
  const failing = () =>
    arena([], {
      rules: {
        a: (rule) =>
          rule.tick$.pipe(
            map(() => {
              throw new Error('no');
            }),
          ),
      },
    });
  expectMarbles(failing(), { error$: ['e', { e: { error: new Error('no') } }] });
  expect(() => expectMarbles(failing(), { error$: ['e', { e: { error: new Error('yes') } }] })).toThrow(
    '"error":"Error: no"',
  );
});

test('sets, maps, dates and patterns match by their contents', () => {
  const emits = (value, a) => () => {
    const world = duel();
    expectMarbles(world, { row: [world.tick$.pipe(map(() => value)), 'a', { a }] });
  };
  const health = (current) => new Map([['orc', { current }]]);
  expect(emits(new Set(['orc']), new Set(['orc']))).not.toThrow();
  expect(emits(health(30), health(30))).not.toThrow();
  expect(emits(new Set(['orc']), new Set(['hero']))).toThrow('got ["orc"], expected ["hero"]');
  expect(emits(health(30), health(20))).toThrow('do not match');
  expect(emits({}, new Set())).toThrow('do not match');
  for (const make of [(n) => new Date(n), (n) => new RegExp(`${n}`)]) {
    expect(emits(make(1), make(1))).not.toThrow();
    for (const other of [make(2), {}]) expect(emits(other, make(1))).toThrow('do not match');
  }
});

test('the end of a stream is a marble', () => {
  const world = duel();
  expect(() => expectMarbles(world, { once: [world.tick$.pipe(take(1)), 't'] })).toThrow('got the end of the stream');
});

test('a stream that fails, fails the spec', () => {
  expect(() => expectMarbles(duel(), { bad: [throwError(() => new Error('broken')), '-'] })).toThrow('broken');
});

test('ticksPerChar makes a character several ticks', () => {
  const world = duel();
  expectMarbles(world, { input: ['p', { p }], damage$: '-d-', hit$: undefined }, { ticksPerChar: 3 });
  expect(world.tick).toBe(9);
});

test('restoreEveryTick exposes state that a rule hides', () => {
  const hidden = (rule) =>
    rule.tick$.pipe(
      scan((n: number) => n + 1, 0),
      map((n) => (n === 2 ? cmd.spawn({}) : [])),
    );
  const run = (restoreEveryTick) => () =>
    expectMarbles(arena([], { rules: { hidden } }), { spawn$: '-s' }, { restoreEveryTick });
  expect(run(false)).not.toThrow();
  expect(run(true)).toThrow('The marbles do not match');
});

test.each([
  [{}, 'the spec expects nothing'],
  [{ damge$: '-' }, 'the row "damge$" has no stream'],
  [{ damage$: [] }, 'the row "damage$" has no diagram'],
  [{ damage$: '-(d' }, 'has an unmatched "("'],
  [{ damage$: ['d', {}] }, 'damage$ has the marble "d" but no value for it'],
  [{ input: ['x'], damage$: '-' }, 'input has the marble "x"'],
])('a spec that is not well formed says so: %j', (spec, message) => {
  expect(() => expectMarbles(duel(), spec)).toThrow(message);
});
