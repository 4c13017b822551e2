import { finite, integerFrom, name, object, parseArgument } from '../check';
import type { World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import { cmd, type CommandOf, type HitscanOptions, type Snapshot } from '../world';
import { Lives } from './lives';
import { idleWorld } from './parsers';
import { followTimeline } from './timeline';

export interface HistoryOptions {
  /** How many snapshots to keep, the present one included. It is also the most lag that `hitscan` makes up for. */
  readonly ticks: number;
}

/** The last few snapshots of a world. After a restore it holds only those that lead to the new present. */
export interface History<D extends Dimensions = Dimensions, Data = unknown> {
  readonly oldestTick: number;
  readonly newestTick: number;

  /** The world at the end of a tick, if that is still kept. */
  at(tick: number): Snapshot<D, Data> | undefined;

  /**
   * Whether an entity was alive at the end of a tick, and has neither died nor despawned since. Ask this before acting
   * on what a query of `at(tick)` found, since its id may now name another life. False for a tick that is not kept.
   */
  isSameLife(tick: number, id: string): boolean;

  /**
   * Lag compensation: judges a shot against the world that the shooter saw, and returns the hits, to be dispatched.
   * They land on the next tick, through the resolve stages. One whose target has since died goes to `rejected$`.
   * One whose target has been revived or spawned again, or is about to be by `cmd.after`, is left out.
   *
   * @param seenTick - The tick on the shooter's screen. It is rounded, then moved to the nearest tick that is kept.
   * @example world.dispatch(history.hitscan(shot.tick, { source: 'ann', origin, direction, damage: 25 }))
   */
  hitscan(seenTick: number, options: HitscanOptions<D>): CommandOf<'hit', D, Data>[];

  /** Stops following the world. What is kept can still be read, and the newest of it counts as the present. */
  stop(): void;
}

/** Keeps a world's last snapshots, from the present one on. They share whatever did not change between them. */
export function createHistory<D extends Dimensions, Data>(
  world: World<D, Data>,
  options: HistoryOptions,
): History<D, Data> {
  const followed = parseArgument('createHistory', 'world', idleWorld, world);
  const parser = object<HistoryOptions>({ ticks: integerFrom(1) });
  const { ticks } = parseArgument('createHistory', 'options', parser, options);
  /** Oldest first, and never empty. */
  let kept: Snapshot[] = [];
  const lives = new Lives();
  const keep = (snapshots: Snapshot[]): void => {
    kept = snapshots;
    lives.keepBetween(kept[0]!.tick, kept[kept.length - 1]!.tick);
  };
  const subscription = followTimeline(followed, ticks, {
    advanced(snapshot) {
      if (kept.push(snapshot) > ticks) kept.shift();
      keep(kept);
    },
    rewound: (snapshot) => keep([...kept.filter(({ tick }) => tick < snapshot.tick), snapshot]),
    jumped: (snapshot) => keep([snapshot]),
  });
  subscription.add(followed.death$.subscribe(({ tick, entity }) => lives.noteDeath(tick, entity)));
  const present = (): Snapshot => (subscription.closed ? kept[kept.length - 1]! : followed.snapshot);

  const history: History = {
    get oldestTick() {
      return kept[0]!.tick;
    },
    get newestTick() {
      return kept[kept.length - 1]!.tick;
    },
    at: (tick) => kept[parseArgument('history.at', 'tick', finite, tick) - history.oldestTick],
    isSameLife(tick, id) {
      const past = history.at(parseArgument('history.isSameLife', 'tick', finite, tick));
      const entity = parseArgument('history.isSameLife', 'id', name, id);
      return !!past && lives.isSame(entity, past, present());
    },
    hitscan(seenTick, shot) {
      const seen = Math.round(parseArgument('history.hitscan', 'seenTick', finite, seenTick));
      const snapshot = history.at(Math.min(Math.max(seen, history.oldestTick), history.newestTick))!;
      return snapshot
        .hitscan(shot)
        .filter(({ target }) => !lives.wouldHitAnother(target, snapshot, present()))
        .map((hit) => cmd.hit(hit));
    },
    stop: () => subscription.unsubscribe(),
  };
  return history as unknown as History<D, Data>;
}
