/** What a host tells a client, in order. A stream begins with a welcome and a whole state. */
import { dictionary, flag, integerFrom, isPlainObject, list, mustBe, name, names, object } from '../../check';
import { optional, text, type Json, type Parser } from '../../check';
import type { Clip, Command } from '../../world';
import { hashText } from '../parsers';
import type { Content } from './content';
import { input } from './wire';

export interface Welcome {
  /** The client's name. */
  readonly welcome: string;
  readonly content: Content;
}

export interface Refusal {
  readonly refusal: string;
}

/** Who plays on one tick, sorted, and the input of each. */
export interface Inputs {
  readonly players: readonly string[];
  readonly inputs: readonly Json[];
}

/** The whole world, and the inputs of its last tick. */
export interface WholeState extends Inputs {
  readonly save: string;
  /** Those registered since the host was made. */
  readonly clips: readonly Clip[];
}

/** Whatever a tick has besides inputs. */
export interface Extras {
  readonly tick: number;
  /** Who plays from this tick on. A newcomer's input starts as `idle`. */
  readonly players?: readonly string[];
  /** They are registered before the tick. */
  readonly clips?: readonly Clip[];
  /** They come before the players'. */
  readonly commands?: readonly Command[];
  readonly hash?: string;
}

/** The ticks since the last message, up to `to`. */
export interface Ticks {
  readonly to: number;
  /** The inputs that changed: how many ticks before `to`, the player's place, and the input. */
  readonly inputs?: readonly (readonly [back: number, place: number, input: Json])[];
  readonly extras?: readonly Extras[];
}

/** With `visible`: what has changed in a client's view since the last message, and what has happened in it. */
export interface ViewChange {
  /** The tick. */
  readonly view: number;
  /** Whether the patch starts from nothing. */
  readonly isWhole?: boolean;
  readonly patch?: unknown;
  readonly events?: readonly unknown[];
  readonly clips?: readonly Clip[];
  readonly hash?: string;
}

export type Message = Welcome | Refusal | WholeState | Ticks | ViewChange;

const count = integerFrom(0);
/** A parser for a value that the world itself will check. */
const unchecked = <T>(value: unknown): T => value as T;

const change: Parser<readonly [number, number, Json]> = (value, reading) => {
  if (!Array.isArray(value)) throw mustBe(value, 'an array');
  return [count(value[0], reading), count(value[1], reading), input(value[2], reading)];
};

const clips = list<Clip>(unchecked);

/** By the field that only that kind has. */
const KINDS: Readonly<Record<string, Parser<Message>>> = {
  to: object<Ticks>({
    to: count,
    inputs: optional(list(change)),
    extras: optional(
      list(
        object<Extras>({
          tick: count,
          players: optional(names),
          clips: optional(clips),
          commands: optional(list<Command>(unchecked)),
          hash: optional(hashText),
        }),
      ),
    ),
  }),
  view: object<ViewChange>({
    view: count,
    isWhole: optional(flag),
    patch: unchecked,
    events: optional(list(unchecked)),
    clips: optional(clips),
    hash: optional(hashText),
  }),
  save: object<WholeState>({ save: text, clips, players: names, inputs: list(input) }),
  welcome: object<Welcome>({
    welcome: name,
    content: object<Content>({ settings: dictionary(text), clips: dictionary(hashText) }),
  }),
  refusal: object<Refusal>({ refusal: text }),
};

export const message: Parser<Message> = (value, reading) => {
  const kind = isPlainObject(value) && Object.keys(KINDS).find((field) => field in value);
  if (!kind) throw mustBe(value, "a host's message");
  return KINDS[kind]!(value, reading);
};
