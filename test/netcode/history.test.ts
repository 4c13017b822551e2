import { describe, expect, test } from 'vitest';
import { map } from 'rxjs';
import { block, cmd } from 'rx-combat';
import { createHistory } from 'rx-combat/netcode';
import { arena, collect, hero, orc } from '../fight';

/** The orc crosses the line of fire on tick 5, at 30 a tick. */
const range = (options?: Parameters<typeof arena>[1]) =>
  arena([hero(), orc({ position: [100, -150], velocity: [0, 1800] })], options);
const shot = { source: 'hero', origin: [0, 0], direction: [1, 0], damage: 7 } as const;

describe('a history', () => {
  test('keeps only its last ticks', () => {
    const world = range();
    const history = createHistory(world, { ticks: 4 });
    const snapshots = collect(world.snapshot$);
    expect(history.at(0)).toBe(world.snapshot);
    world.step(10);
    history.stop();
    world.step();
    expect([history.oldestTick, history.newestTick, history.at(6), history.at(11)]).toEqual([
      7,
      10,
      undefined,
      undefined,
    ]);
    expect(history.at(8)).toBe(snapshots[7]);
  });

  test('after a restore holds only what leads to the present', () => {
    const world = range();
    const history = createHistory(world, { ticks: 4 });
    const start = world.snapshot;
    const span = () => [history.oldestTick, history.newestTick];
    world.step(10);
    world.restore(history.at(8)!);
    expect(span()).toEqual([7, 8]);
    world.restore(world.save());
    expect(span()).toEqual([8, 8]);
    world.restore(start);
    world.step();
    expect(span()).toEqual([0, 1]);
  });
});

describe('lag compensation', () => {
  test('hits where the shooter saw the target, though it has moved on', () => {
    const world = range();
    const history = createHistory(world, { ticks: 12 });
    const [hits, damage] = [collect(world.hit$), collect(world.damage$)];
    world.step(11);
    world.dispatch(cmd.hitscan(shot), history.hitscan(4, shot), history.hitscan(5.3, shot));
    world.step();
    expect([hits, damage]).toMatchObject([[{ tick: 12, point: [88, 0] }], [{ target: 'orc', amount: 7 }]]);
  });

  test('reaches back no further than the history, and not into the future', () => {
    const world = range();
    const history = createHistory(world, { ticks: 3 });
    const hitsAt = (tick: number, seen: number) => (world.step(tick - world.tick), history.hitscan(seen, shot).length);
    expect([hitsAt(5, 99), hitsAt(7, -1), hitsAt(8, 5)]).toEqual([1, 1, 0]);
    expect(() => history.hitscan(NaN, shot)).toThrow('history.hitscan: seenTick is NaN');
  });

  test("leaves the last word to the present: a stage can block it, and the dead aren't hit", () => {
    const world = range({ resolve: { hit: { shield: () => block('shield') } } });
    const history = createHistory(world, { ticks: 12 });
    const [blocked, rejected] = [collect(world.hitBlocked$), collect(world.rejected$)];
    world.step(8);
    world.dispatch(history.hitscan(5, shot), cmd.damage({ target: 'orc', amount: 99 }));
    world.step();
    world.dispatch(history.hitscan(5, shot));
    world.step();
    expect([blocked, rejected]).toMatchObject([[{ reason: 'shield' }], [{ reason: 'dead' }]]);
  });
});

describe('a lagged shot and the next life', () => {
  const kill = cmd.damage({ target: 'orc', amount: 99 });
  const [revive, despawn] = [cmd.revive('orc'), cmd.despawn('orc')];
  const spawn = cmd.spawn(orc({ position: [100, 0] }));
  type Turn = Parameters<ReturnType<typeof arena>['dispatch']>[0];

  /** The orc stands in the line of fire, and the shooter saw tick 2. */
  function scene(options?: Parameters<typeof arena>[1]) {
    const world = arena([hero(), orc({ position: [100, 0] })], options);
    const history = createHistory(world, { ticks: 12 });
    const play = (...turns: Turn[]) => turns.forEach((turn) => (world.dispatch(turn), world.step()));
    const healthAfterShot = (seen = 2) => (
      play(history.hitscan(seen, shot)),
      world.snapshot.get('orc')?.health?.current
    );
    world.step(2);
    return { world, history, play, healthAfterShot };
  }

  test.each<[string, Turn[]]>([
    ['is revived', [kill, revive]],
    ['is spawned again', [despawn, spawn]],
    ['is despawned and spawned in one tick', [[despawn, spawn]]],
    ['is revived by a timer as the shot lands', [[kill, cmd.after(1 / 60, revive)]]],
    ['is revived by a timer within a timer', [[kill, cmd.after(1 / 60, cmd.after(0, revive))]]],
    ['is spawned by a timer as the shot lands', [[despawn, cmd.after(1 / 60, spawn)]]],
    ['is replaced by timers as the shot lands', [[cmd.after(1 / 60, despawn), cmd.after(1 / 60, spawn)]]],
  ])('it misses a target that %s, and a shot at the new life hits', (_, turns) => {
    const { world, play, healthAfterShot } = scene();
    play(...turns);
    expect([healthAfterShot(), healthAfterShot(world.tick)]).toEqual([30, 23]);
  });

  test('it misses a target that died and was revived in one tick, unless the shooter saw the end of that tick', () => {
    const { play, healthAfterShot } = scene({ rules: { again: (rule) => rule.death$.pipe(map(() => revive)) } });
    play(kill);
    expect([healthAfterShot(2), healthAfterShot(3)]).toEqual([30, 23]);
  });

  test('it hits the living in spite of timers that can do nothing', () => {
    const { play, healthAfterShot } = scene();
    play([cmd.after(1 / 60, revive), cmd.after(1 / 60, spawn), cmd.set('orc', { layer: 'elite' })]);
    expect(healthAfterShot()).toBe(23);
  });

  test('it goes on to the others that it pierces', () => {
    const { history, play } = scene();
    play(cmd.spawn(orc({ id: 'chief', position: [200, 0] })), kill, revive);
    const targets = (pierce: number) => history.hitscan(3, { ...shot, pierce }).map(({ target }) => target);
    expect([targets(0), targets(1)]).toEqual([[], ['chief']]);
  });

  test('a rollback undoes the deaths after it, and only those', () => {
    const { world, history, play, healthAfterShot } = scene();
    play([], kill, revive, []);
    world.restore(history.at(5)!);
    expect(healthAfterShot()).toBe(30);
    world.restore(history.at(3)!);
    play([], []);
    expect(healthAfterShot()).toBe(23);
  });

  test('after a load it hits what is there', () => {
    const { world, play, healthAfterShot } = scene();
    const saved = world.save();
    play(kill, revive);
    world.restore(saved);
    play([], []);
    expect(healthAfterShot()).toBe(23);
  });

  test('isSameLife answers for any other query', () => {
    const { world, history, play } = scene();
    play(kill, revive, [despawn, spawn], []);
    const answers = (id: string) => [2, 3, 4, 5, 6, 7].map((tick) => history.isSameLife(tick, id));
    expect(answers('orc')).toEqual([false, false, false, true, true, false]);
    expect(answers('hero')).toEqual([true, true, true, true, true, false]);
    expect(answers('nobody')).not.toContain(true);
    history.stop();
    world.restore(world.save());
    expect(answers('orc')).toEqual([false, false, false, true, true, false]);
    expect(() => history.isSameLife(2, 5 as never)).toThrow('history.isSameLife: id is 5');
  });
});
