import { describe, expect, test } from 'vitest';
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
