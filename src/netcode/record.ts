import { json, object, optional, parseArgument, type Json } from '../check';
import type { World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import type { Clip, Command, Snapshot } from '../world';
import { writeFile } from '../world/save/file';
import { hashInterval, idleWorld } from './parsers';
import type { Entry } from './replay-file';
import { followTimeline } from './timeline';

export interface RecordOptions {
  /** From 1 to 3,600. With 1, a replay finds the very tick on which it diverges. Default: 60. */
  readonly hashEveryTicks?: number;
  /** Anything that the game wants to keep with it, such as the level and the players. */
  readonly meta?: Json;
}

export interface Recording {
  /** Everything up to the last finished tick, as JSON text for `replay`. The recording goes on. */
  save(): string;
  /** Records no more. `save` still works. */
  stop(): void;
}

const recordOptions = object<RecordOptions>({ hashEveryTicks: optional(hashInterval), meta: optional(json) });

/**
 * Records a world from now on: where it starts, the commands dispatched for each tick, the clips registered on the
 * way, and periodic hashes.
 *
 * It holds the one timeline that leads to the present. Restoring one of its own snapshots, as a rollback does, cuts it
 * back to that tick. Any other restore starts it afresh.
 */
export function record<D extends Dimensions, Data>(world: World<D, Data>, options: RecordOptions = {}): Recording {
  const followed = parseArgument('record', 'world', idleWorld, world);
  const { hashEveryTicks = 60, meta } = parseArgument('record', 'options', recordOptions, options);
  let [first, last] = [followed.snapshot, followed.snapshot];
  let entries: Entry[] = [];
  let commands: readonly Command[] = [];
  /** The clips that a replay will have by the end of `last`. */
  let known = new Set<Clip>();

  const advanced = (snapshot: Snapshot): void => {
    const { tick } = (last = snapshot);
    const clips = snapshot.clips().filter((clip) => !known.has(clip));
    if (clips.length > 0) known = new Set(snapshot.clips());
    const hash = (tick - first.tick) % hashEveryTicks === 0 ? snapshot.hash() : undefined;
    if (!hash && clips.length + commands.length === 0) return;
    const unlessEmpty = <T>(items: readonly T[]): readonly T[] | undefined => (items.length > 0 ? items : undefined);
    entries.push({ tick, clips: unlessEmpty(clips), commands: unlessEmpty(commands), hash });
  };

  const subscription = followTimeline(followed, Infinity, {
    advanced,
    rewound(snapshot) {
      last = snapshot;
      // A restore does not undo `registerClip`, so those that are cut off here are noted again on the next tick.
      while ((entries[entries.length - 1]?.tick ?? 0) > snapshot.tick) {
        entries.pop()!.clips?.forEach((clip) => known.delete(clip));
      }
    },
    jumped(snapshot) {
      first = last = snapshot;
      entries = [];
      known = new Set(snapshot.clips());
    },
  });
  subscription.add(followed.input$.subscribe((input) => (commands = input.commands)));

  return {
    save() {
      const ticks = entries.filter(({ tick }) => tick < last.tick);
      if (last.tick > first.tick) ticks.push({ ...entries[ticks.length], tick: last.tick, hash: last.hash() });
      return writeFile('replay', { meta, start: JSON.parse(followed.save(first)), ticks });
    },
    stop: () => subscription.unsubscribe(),
  };
}
