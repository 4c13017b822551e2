import { map, NEVER, Subject, type Observable } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, throttleTicks } from 'rx-combat';
import { arena, burn, collect, hero, lava } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (target: string) => cmd.damage({ target, amount: 1 });
const two = () => [hero(), hero({ id: 'ally', position: [50, 0] })];

spec('it lets a value through, then drops the others for a while', (marbles) => {
  const world = arena([hero()]);
  marbles(world, {
    input:     ['xxxx--x-xx', { x: hurt('hero') }],
    throttled: [world.damage$.pipe(throttleTicks(3, world)), 'x--x--x--x'],
    open:      [world.damage$.pipe(throttleTicks(0, world)), 'xxxx--x-xx'],
  });
});

spec('each group has a cooldown of its own, which holds within a round', (marbles) => {
  const world = arena(two(), {
    rules: {
      regrow: (rule) => rule.damage$.pipe(
        throttleTicks(3, rule, { key: 'regrow', by: (e) => e.target }),
        map((e) => cmd.heal({ target: e.target, amount: 1 })),
      ),
    },
  });
  marbles(world, {
    input: ['(hh)ahha', { h: hurt('hero'), a: hurt('ally') }],
    heal$: ['h   a-ha', { h: { target: 'hero' }, a: { target: 'ally' } }],
  });
});

spec('leaving the lava and coming back does not move the burns', (marbles) => {
  marbles(arena([hero({ position: [0, 90] }), lava()], { rules: { burn } }), {
    input:   ['---------o-i', { o: cmd.teleport('hero', [0, 0]), i: cmd.teleport('hero', [0, 90]) }],
    damage$: [`-${`d${'-'.repeat(29)}`.repeat(4)}`],
  });
});

test('cooldowns that have run out leave the snapshot', () => {
  const world = arena([hero({ position: [0, 90] }), lava()], { rules: { burn } });
  const cooldowns = () => world.snapshot.rows({ name: 'burn/burn', perEntity: false });
  world.step(64);
  world.dispatch(cmd.despawn('hero'));
  world.step(63);
  expect(cooldowns()).toEqual([['hero', 62]]);
  world.step();
  expect(cooldowns()).toEqual([]);
});

test('with a world for its clock, a value that a restore undid holds nothing up', () => {
  const world = arena(two());
  const start = world.snapshot;
  const ticks = collect(world.tick$.pipe(throttleTicks(70, world), map((e) => e.tick)));
  world.step(75);
  world.restore(start);
  world.step(2);
  expect(ticks).toEqual([1, 71, 1]);
});

test('a rule must pass itself, with a key', () => {
  const world = arena([]);
  const using = (clock: (rule) => typeof world) => () =>
    arena([], { rules: { r: (rule) => rule.tick$.pipe(throttleTicks(3, clock(rule))) as Observable<never> } });
  expect(using(() => world)).toThrow(/^throttleTicks: clock is a world, but this is inside a rule.* throttleTicks\(…, rule, \{ key: 'name' \}\)\.$/);
  expect(using((rule) => rule)).toThrow('throttleTicks: options.key is missing but must be a string that is not empty.');
  expect(using(() => undefined)).toThrow('throttleTicks: clock is missing but must be the rule that it is used in, or a world.');
  expect(() => throttleTicks(0.5, world)).toThrow('throttleTicks: ticks is 0.5 but must be a whole number, 0 or more.');
  expect(() => throttleTicks(1, world, { by: 'entity' })).toThrow('throttleTicks: options.by is "entity" but must be a function.');
});

test('it lets go of its clock when it is unsubscribed', () => {
  const tick$ = new Subject<{ tick: number }>();
  const subscription = NEVER.pipe(throttleTicks(3, { tick: 0, tick$ })).subscribe();
  expect(tick$.observed).toBe(true);
  subscription.unsubscribe();
  expect(tick$.observed).toBe(false);
});
