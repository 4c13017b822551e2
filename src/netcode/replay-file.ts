/** The stored form of a replay. docs/saves.md describes it. */
import {
  integerFrom,
  isPlainObject,
  json,
  list,
  mustBe,
  object,
  oneOf,
  optional,
  parse,
  parseAt,
  refine,
  type Json,
  type Parser,
} from '../check';
import type { Dimensions } from '../geometry/vector';
import type { Clip, Command } from '../world';
import { command } from '../world/features/cmd';
import { clip } from '../world/model/clip';
import { file } from '../world/save/file';
import { needs, type Needs } from '../world/save/schema';
import { hashText, MAX_TICKS_BETWEEN_HASHES } from './parsers';

/** A tick on which there was something to note. */
export interface Entry {
  readonly tick: number;
  /** Registered since the tick before. */
  readonly clips?: readonly Clip[];
  readonly commands?: readonly Command[];
  /** Of the snapshot at its end. */
  readonly hash?: string;
}

/** A whole save. Only these fields are read here; `world.restore` reads the rest. */
interface Start {
  readonly tick: number;
  readonly world: { readonly dimensions: Dimensions };
  readonly needs: Needs;
}

export interface ReplayFile {
  readonly meta?: Json;
  readonly start: Start;
  /** In order. The last has a hash, and ends the replay. */
  readonly ticks: readonly Entry[];
}

const start: Parser<Start> = (value, reading) => {
  if (!isPlainObject(value) || !isPlainObject(value['world'])) throw mustBe(value, 'a save');
  parseAt('tick', integerFrom(0), value['tick'], reading);
  parseAt('needs', needs, value['needs'], reading);
  reading.dimensions = parseAt('world.dimensions', oneOf(2, 3, 4), value['world']['dimensions'], reading);
  return value as unknown as Start;
};

const entry = object<Entry>({
  tick: integerFrom(1),
  clips: optional(list(clip)),
  commands: optional(list(command)),
  hash: optional(hashText),
});

function checkOrder({ start, ticks }: ReplayFile): void {
  let [previous, hashed] = [start.tick, start.tick];
  ticks.forEach(({ tick, hash }, i) => {
    if (tick <= previous || tick > hashed + MAX_TICKS_BETWEEN_HASHES) {
      const expectation = `after ${previous}, and within ${MAX_TICKS_BETWEEN_HASHES} ticks of the last hash`;
      throw mustBe(tick, expectation).within('ticks', i, 'tick');
    }
    previous = tick;
    if (hash) hashed = tick;
  });
  if (hashed < previous) throw mustBe(undefined, 'given on the last tick').within('ticks', ticks.length - 1, 'hash');
}

/** A world that accepts the start must accept every command too, or the replay would fail halfway through. */
function checkNames({ start, ticks }: ReplayFile): void {
  const clips = new Set(start.needs.clips);
  const check = (command: Command, ...path: (string | number)[]): void => {
    if (command.type === 'after') return check(command.command, ...path, 'command');
    if (command.type === 'play' && !clips.has(command.clip)) {
      throw mustBe(command.clip, 'a clip that the recorded world had').within(...path, 'clip');
    }
    const { behavior } = command.type === 'spawn' ? command.definition : command.type === 'set' ? command.fields : {};
    if (behavior && !start.needs.behaviors.includes(behavior)) {
      throw mustBe(behavior, 'a behaviour that the recorded world had').within(...path, 'behavior');
    }
  };
  ticks.forEach((entry, i) => {
    entry.clips?.forEach(({ name }) => clips.add(name));
    entry.commands?.forEach((command, j) => check(command, 'ticks', i, 'commands', j));
  });
}

const replayFile = file(
  'replay',
  refine(refine(object<ReplayFile>({ meta: optional(json), start, ticks: list(entry) }), checkOrder), checkNames),
);

/** What a replay says about itself. */
export interface ReplayInfo {
  /** What `record` was given. */
  readonly meta: Json | undefined;
  readonly dimensions: Dimensions;
  /** The tick of its starting save. */
  readonly firstTick: number;
  readonly lastTick: number;
}

export function readReplay(where: string, text: string): ReplayFile & { readonly info: ReplayInfo } {
  const read = parse(where, replayFile, text);
  const { meta, start, ticks } = read;
  const lastTick = (ticks[ticks.length - 1] ?? start).tick;
  return { ...read, info: { meta, dimensions: start.world.dimensions, firstTick: start.tick, lastTick } };
}

/**
 * Reads a replay without a world: to list it, or to choose the world that should play it.
 * @throws If the text is not a whole replay of a version that this library knows.
 */
export function inspectReplay(text: string): ReplayInfo {
  return readReplay('inspectReplay', text).info;
}
