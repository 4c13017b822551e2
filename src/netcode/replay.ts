import { integerBetween, integerFrom, parseArgument } from '../check';
import type { World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import type { Snapshot } from '../world';
import { idleWorld } from './parsers';
import { readReplay, type ReplayInfo } from './replay-file';

/** Where a replay parted from its recording: after `lastGoodTick`, and by `tick`. */
export interface Divergence {
  /** The first tick whose hash differs. */
  readonly tick: number;
  /** The last tick before it whose hash was right, or else the replay's first. */
  readonly lastGoodTick: number;
  /** The recorded hash. */
  readonly expected: string;
  readonly actual: string;
}

/** Drives a world through a replay. The world's streams report each tick that it runs, as they did the first time. */
export interface Replay extends ReplayInfo {
  /** The tick it has reached. */
  readonly tick: number;
  /** The first divergence in the ticks played so far. Playing goes on regardless. */
  readonly divergence: Divergence | undefined;

  /** Plays some ticks, stopping at the end. Default: 1. */
  step(ticks?: number): void;

  /** Goes to a tick, by restoring the nearest snapshot that it has kept and playing on from there. */
  seek(tick: number): void;

  /** Plays on to the end, or until it has diverged, and returns `divergence`. */
  verify(): Divergence | undefined;
}

/** Snapshots are kept this many ticks apart at first. When there are too many, every other one goes. */
const KEYFRAME_TICKS = 120;
const MAX_KEYFRAMES = 64;

/**
 * Puts a world at the start of a recording, ready to play it.
 *
 * @param world - Made with the same clips, rules and behaviours as the recorded one. Its entities are replaced.
 * @throws If the text is damaged, is from a newer version or needs what the world lacks. Nothing changes then.
 */
export function replay<D extends Dimensions, Data>(world: World<D, Data>, text: string): Replay {
  const driven = parseArgument('replay', 'world', idleWorld, world);
  const { start, ticks, info } = readReplay('replay', text);
  const { firstTick, lastTick } = info;
  const entries = new Map(ticks.map((entry) => [entry.tick, entry]));
  driven.restore(JSON.stringify(start));

  let current = driven.snapshot;
  let keyframes = [current];
  let spacing = KEYFRAME_TICKS;
  let lastGoodTick = firstTick;
  let divergence: Divergence | undefined;

  function goTo(snapshot: Snapshot): void {
    driven.restore(snapshot);
    for (const clip of snapshot.clips()) if (driven.snapshot.clip(clip.name) !== clip) driven.registerClip(clip);
    current = driven.snapshot;
  }

  function note(snapshot: Snapshot): void {
    const { tick } = (current = snapshot);
    const expected = entries.get(tick)?.hash;
    if (expected && !divergence && tick > lastGoodTick) {
      const actual = snapshot.hash();
      if (actual === expected) lastGoodTick = tick;
      else divergence = Object.freeze({ tick, lastGoodTick, expected, actual });
    }
    if (tick !== firstTick + keyframes.length * spacing || keyframes.push(snapshot) <= MAX_KEYFRAMES) return;
    keyframes = keyframes.filter((_, i) => i % 2 === 0);
    spacing *= 2;
  }

  function playOne(): void {
    // Something else has stepped or restored the world.
    if (driven.snapshot !== current) goTo(current);
    const { clips = [], commands = [] } = entries.get(current.tick + 1) ?? {};
    for (const clip of clips) driven.registerClip(clip);
    driven.dispatch(commands);
    try {
      driven.step();
    } finally {
      note(driven.snapshot);
    }
  }

  return {
    ...info,
    get tick() {
      return current.tick;
    },
    get divergence() {
      return divergence;
    },
    step(count = 1) {
      const until = Math.min(lastTick, current.tick + parseArgument('replay.step', 'ticks', integerFrom(0), count));
      while (current.tick < until) playOne();
    },
    seek(tick) {
      const until = parseArgument('replay.seek', 'tick', integerBetween(firstTick, lastTick), tick);
      const nearest = keyframes[Math.min(keyframes.length - 1, Math.floor((until - firstTick) / spacing))]!;
      if (until < current.tick || nearest.tick > current.tick || driven.snapshot !== current) goTo(nearest);
      while (current.tick < until) playOne();
    },
    verify() {
      while (current.tick < lastTick && !divergence) playOne();
      return divergence;
    },
  };
}
