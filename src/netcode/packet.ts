/**
 * What one peer tells another. Every packet repeats all that has not been acknowledged, so any of them may be lost,
 * doubled or late.
 *
 * It travels as a JSON array in which ticks are differences and only the inputs that change are written:
 * `[2, start, tick - start, lead, ack - tick, tick - after, count, place, input, place, input…]`, and then a
 * checkpoint's hash and `tick - checkpoint.tick`, if it has one. Protocol 1, a `Packet` as it is, is still read.
 */
import { integerBetween, integerFrom, json, list, MAX_MAGNITUDE, mustBe, object, optional } from '../check';
import { parseAt, Problem, underPath, type Json, type Parser, type Reading } from '../check';
import { hashText } from './parsers';

const PROTOCOL = 1;
const COMPACT_PROTOCOL = 2;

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
  /** The sender's latest, until it is known to have arrived. */
  readonly checkpoint?: Checkpoint;
}

export const input: Parser<Json> = (value, reading) => {
  const parsed = json(value, reading);
  const { length } = JSON.stringify(parsed);
  if (length <= MAX_INPUT_LENGTH) return parsed;
  const fix = 'Send what the player pressed, and build the commands in toCommands.';
  throw new Problem(`takes ${length} characters as JSON, but the limit is ${MAX_INPUT_LENGTH}. ${fix}`, RangeError);
};

export function isSameInput(a: Json | undefined, b: Json | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function checkCount(count: number): void {
  if (count <= MAX_INPUTS) return;
  throw new Problem(`has ${count} items, but the limit is ${MAX_INPUTS}. ${AS_SENT}`, RangeError);
}

const inputs: Parser<readonly Json[]> = (value, reading) => {
  if (Array.isArray(value)) checkCount(value.length);
  // An input that is held is checked once.
  let last: readonly [given: unknown, checked: Json] | undefined;
  return list((given) => (last = last && last[0] === given ? last : [given, input(given, reading)])[1])(value, reading);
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
  checkpoint: optional(object<Checkpoint>({ tick, hash: hashText })),
});

function withShortNames(problem: Problem): Problem {
  const shorten = (key: string | number): string | number =>
    typeof key === 'string' && key.length > MAX_NAME_SHOWN ? `${key.slice(0, MAX_NAME_SHOWN)}…` : key;
  return new Problem(problem.complaint, problem.type).within(...problem.path.map(shorten));
}

/** @param held - The sender's input on tick `after`, if it still has it. */
export function writePacket(packet: Omit<Packet, 'protocol'>, held: Json | undefined): string {
  const { start, tick, lead, ack, after, inputs, checkpoint } = packet;
  const parts: Json[] = [COMPACT_PROTOCOL, start, tick - start, lead, ack - tick, tick - after, inputs.length];
  inputs.forEach((input, place) => {
    if (!isSameInput(input, place === 0 ? held : inputs[place - 1])) parts.push(place, input);
  });
  if (checkpoint) parts.push(checkpoint.hash, tick - checkpoint.tick);
  return JSON.stringify(parts);
}

const difference = integerBetween(-MAX_MAGNITUDE, MAX_MAGNITUDE);

function expand(parts: readonly unknown[], held: Json, reading: Reading): object {
  const numberAt = (place: number, field: string): number => parseAt(field, difference, parts[place], reading);
  const start = numberAt(1, 'start');
  const tick = start + numberAt(2, 'tick');
  const count = parseAt('inputs', integerFrom(0), parts[6], reading);
  underPath(['inputs'], () => checkCount(count));
  const inputs = new Array<unknown>(count).fill(held);
  let at = 7;
  for (let least = 0; typeof parts[at] === 'number'; at += 2) {
    const place = parseAt('inputs', integerBetween(least, count - 1), parts[at], reading);
    inputs.fill(parts[at + 1], place);
    least = place + 1;
  }
  if (parts.length > at + 2) throw new Problem(`goes on after its checkpoint. ${AS_SENT}`);
  const checkpoint = at < parts.length ? { hash: parts[at], tick: tick - numberAt(at + 1, 'checkpoint') } : undefined;
  const [ack, after] = [tick + numberAt(4, 'ack'), tick - numberAt(5, 'after')];
  return { protocol: PROTOCOL, start, tick, lead: parts[3], ack, after, inputs, checkpoint };
}

/**
 * Bounds a packet's size and each field alone. `Peer.check` holds the fields against each other and the match.
 *
 * @param held - The last input heard from the sender. It stands for those before the packet's first change.
 */
export function packet(held: Json): Parser<Packet> {
  return (text, reading) => {
    let value: Partial<Packet> | unknown[] | undefined;
    try {
      if (typeof text === 'string' && text.length <= MAX_PACKET_LENGTH) value = JSON.parse(text);
    } catch {
      // The message below covers this too.
    }
    const [protocol, known] = Array.isArray(value) ? [value[0], COMPACT_PROTOCOL] : [value?.protocol, PROTOCOL];
    if (protocol === undefined) {
      const expectation = `the whole text that a session gave to its peer's send, at most ${MAX_PACKET_LENGTH} characters`;
      throw mustBe(text, expectation);
    }
    if (protocol !== known) {
      throw mustBe(protocol, `${known}`, 'Run one version of rx-combat on every peer.').within('protocol');
    }
    try {
      return fields(Array.isArray(value) ? expand(value, held, reading) : value, reading);
    } catch (error) {
      throw error instanceof Problem ? withShortNames(error) : error;
    }
  };
}
