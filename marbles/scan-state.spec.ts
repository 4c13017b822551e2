import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, scanState, type ScanStateOptions } from 'rx-combat';
import { arena, hero } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (target: string) => cmd.damage({ target, amount: 1 });
const counts = { 1: { requested: 1 }, 2: { requested: 2 }, 3: { requested: 3 } };
const counting = (options: ScanStateOptions<{ target: string }>) =>
  arena([hero(), hero({ id: 'ally', position: [50, 0] })], {
    rules: {
      count: (rule) => rule.damage$.pipe(
        scanState((n) => n + 1, 0, rule, options),
        map((amount) => cmd.heal({ target: 'ally', amount })),
      ),
    },
  });

spec('each event sees the state that the one before it left, even within a round', (marbles) => {
  marbles(counting({ key: 'blows' }), {
    input: ['-x-(xx)', { x: hurt('hero') }],
    heal$: ['-1-(32)', counts],
  });
});

for (const perEntity of [false, true]) {
  spec(`each group has its own state, which ${perEntity ? 'goes with' : 'outlives'} its entity`, (marbles) => {
    marbles(counting({ key: 'blows', by: (e) => e.target, perEntity }), {
      input: ['hahrh', { h: hurt('hero'), a: hurt('ally'), r: [cmd.despawn('hero'), cmd.spawn(hero())] }],
      heal$: [perEntity ? '112-1' : '112-3', counts],
    });
  });
}

spec('with a world for its clock, each subscription has its own state', (marbles) => {
  const world = arena([hero()]);
  const total$ = world.damage$.pipe(scanState((sum, e) => sum + e.amount, 10, world));
  marbles(world, {
    input: ['x-x', { x: hurt('hero') }],
    one:   [total$, 'a-b', { a: 11, b: 12 }],
    other: [total$, 'a-b', { a: 11, b: 12 }],
  });
});

test('its arguments are checked', () => {
  expect(() => scanState(0, 0, arena([]))).toThrow('scanState: reduce is 0 but must be a function.');
  expect(() => scanState(Math.max, 0, arena([]), { perEntity: 1 })).toThrow('scanState: options.perEntity is 1');
  expect(() => scanState(Math.max, 0, null)).toThrow('scanState: clock is null');
});
