/**
 * What one peer tells another. Every packet repeats all that has not been acknowledged, so any of them may be lost,
 * doubled or late.
 */
import { integerBetween, integerFrom, json, list, mustBe, object, Problem, type Json, type Parser } from '../check';
import { hashText } from './parsers';

export const PROTOCOL = 1;

/** The most characters that one tick's input may take as JSON. */
const MAX_INPUT_LENGTH = 1024;

/** The limit of both `inputDelayTicks` and `maxPredictionTicks`. */
export const MAX_WINDOW_TICKS = 240;

/** How far one peer's inputs can run ahead of what it knows of another's. */
export const MAX_LEAD_TICKS = 2 * MAX_WINDOW_TICKS + 1;

/** The sender's inputs lead the receiver's, and those lead what the receiver has acknowledged. */
const MAX_INPUTS = 2 * MAX_LEAD_TICKS;

/** Enough for the most inputs, each of the greatest length. */
const MAX_PACKET_LENGTH = 1024 * 1024;

/** A message names the field at fault, and the sender chooses the names. */
const MAX_NAME_SHOWN = 60;

/** The fix for a packet that no session would send. */
export const AS_SENT = "Pass on the text from the peer's send unchanged, or drop this packet.";

export interface Checkpoint {
  readonly tick: number;
  readonly hash: string;
}

export interface Packet {
  readonly protocol: number;
  /** The tick on which the sender's session began. */
  readonly start: number;
  /** The sender's tick, and how far that is past the last tick it has heard from the receiver. */
  readonly tick: number;
  readonly lead: number;
  /** The sender has the receiver's inputs up to this tick. */
  readonly ack: number;
  /** The sender's inputs for the ticks that follow `after`. */
  readonly after: number;
  readonly inputs: readonly Json[];
  /** The sender's latest. */
  readonly checkpoint: Checkpoint;
}

export const input: Parser<Json> = (value, reading) => {
  const parsed = json(value, reading);
  const { length } = JSON.stringify(parsed);
  if (length <= MAX_INPUT_LENGTH) return parsed;
  const fix = 'Send what the player pressed, and build the commands in toCommands.';
  throw new Problem(`takes ${length} characters as JSON, but the limit is ${MAX_INPUT_LENGTH}. ${fix}`, RangeError);
};

const inputs: Parser<readonly Json[]> = (value, reading) => {
  if (!Array.isArray(value) || value.length <= MAX_INPUTS) return list(input)(value, reading);
  throw new Problem(`has ${value.length} items, but the limit is ${MAX_INPUTS}. ${AS_SENT}`, RangeError);
};

const tick = integerFrom(0);

const fields = object<Packet>({
  protocol: tick,
  start: tick,
  tick,
  lead: integerBetween(-MAX_LEAD_TICKS, MAX_LEAD_TICKS),
  ack: tick,
  after: tick,
  inputs,
  checkpoint: object<Checkpoint>({ tick, hash: hashText }),
});

function withShortNames(problem: Problem): Problem {
  const shorten = (key: string | number): string | number =>
    typeof key === 'string' && key.length > MAX_NAME_SHOWN ? `${key.slice(0, MAX_NAME_SHOWN)}…` : key;
  return new Problem(problem.complaint, problem.type).within(...problem.path.map(shorten));
}

/** Bounds a packet's size and each field alone. `Peer.check` holds the fields against each other and the match. */
export const packet: Parser<Packet> = (text, reading) => {
  let value: Partial<Packet> | undefined;
  try {
    if (typeof text === 'string' && text.length <= MAX_PACKET_LENGTH) value = JSON.parse(text);
  } catch {
    // The message below covers this too.
  }
  if (value?.protocol === undefined) {
    throw mustBe(
      text,
      `the whole text that a session gave to its peer's send, at most ${MAX_PACKET_LENGTH} characters`,
    );
  }
  if (value.protocol !== PROTOCOL) {
    throw mustBe(value.protocol, `${PROTOCOL}`, 'Run one version of rx-combat on every peer.').within('protocol');
  }
  try {
    return fields(value, reading);
  } catch (error) {
    throw error instanceof Problem ? withShortNames(error) : error;
  }
};
