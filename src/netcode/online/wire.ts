/**
 * The packets between a host and a client. Any of them may be lost, doubled or late, and none is trusted.
 *
 * A packet is a checksum and then a flat run of MessagePack numbers, strings and bytes. Arrays and maps are refused by
 * their headers, so nothing nests and no claimed length is allocated. The checksum, the protocol and the direction come
 * first in every version.
 */
import { Decoder, Encoder } from '@msgpack/msgpack';
import { integerBetween, integerFrom, mustBe, parseAt, Problem, text, type Json, type Parser } from '../../check';
import { input as anyInput } from '../packet';

/** It goes up whenever a client could misread a host, or would simulate otherwise. */
export const PROTOCOL = 1;

export const MAX_PACKET_BYTES = 1200;
/** What a host's packet has left for pieces, after the largest header. */
export const PIECES_BYTES = 1130;
/** A piece takes up to this much besides its bytes. */
export const PIECE_OVERHEAD = 12;
/** The host sends no piece further than this past the first that a client lacks. */
export const MAX_PIECES_AHEAD = 512;
/** How far past the host's tick an input may be, and the most ticks that one packet covers. */
export const MAX_INPUT_LEAD = 240;
export const MAX_INPUT_BYTES = 1024;

const CHECKSUM_BYTES = 4;
const [TO_CLIENT, TO_HOST] = [0, 1];

/** Part of a stream of messages. */
export interface Piece {
  readonly serial: number;
  /** Whether it ends a message. */
  readonly isLast: boolean;
  readonly bytes: Uint8Array;
}

const HOST_FIELDS = ['connection', 'stream', 'turn', 'acked', 'stamp', 'stampedAt'] as const;

export interface HostPacket {
  /** Each `join` has a higher number than the last. */
  readonly connection: number;
  /** Counts this connection's streams. Each begins with the whole state. */
  readonly stream: number;
  /** Counts the times that the host has sent. */
  readonly turn: number;
  /** The host has forgotten the pieces before this one. */
  readonly acked: number;
  /** The `stamp` of the client's last packet, or 0, and the host's tick when that arrived. */
  readonly stamp: number;
  readonly stampedAt: number;
  readonly pieces: readonly Piece[];
}

/** A client's input from one tick until the next change. */
export interface Change {
  readonly tick: number;
  readonly input: Json;
}

const CLIENT_FIELDS = ['connection', 'stream', 'turn', 'next', 'wrongState', 'isAdrift', 'stamp', 'lastTick'] as const;

export interface ClientPacket {
  /** The latest that it has heard of. All are 0 until it has heard from the host. */
  readonly connection: number;
  readonly stream: number;
  readonly turn: number;
  /** The first piece that it lacks, and a bit for each piece after that, set if it has it. */
  readonly next: number;
  readonly held: Uint8Array;
  /** If its hash has differed since it loaded a state, which of the stream's states that was, from 1. Otherwise 0. */
  readonly wrongState: number;
  /** 1 if it cannot follow this stream and needs another. */
  readonly isAdrift: number;
  /** Counts its steps. */
  readonly stamp: number;
  /** Its inputs, from the first change to `lastTick`. */
  readonly lastTick: number;
  readonly changes: readonly Change[];
}

/** A well-formed packet of another version. */
export class OtherProtocol extends Problem {}

const utf8 = /* @__PURE__ */ new TextEncoder();
const encoder = /* @__PURE__ */ new Encoder();
const FLAT = { maxArrayLength: 0, maxMapLength: 0, maxExtLength: 0 };

export const bytesOfInput = (value: Json): number => utf8.encode(JSON.stringify(value)).length;

/** An input that fits in a packet. */
export const input: Parser<Json> = (value, reading) => {
  const parsed = anyInput(value, reading);
  const size = bytesOfInput(parsed);
  if (size <= MAX_INPUT_BYTES) return parsed;
  const fix = 'Send what the player pressed, and build the commands in toCommands.';
  throw new Problem(`takes ${size} bytes as JSON, but the limit is ${MAX_INPUT_BYTES}. ${fix}`, RangeError);
};

/** FNV-1a, to tell a packet that was cut short or garbled on the way. It keeps out no forger. */
function checksumOf(packet: Uint8Array): number {
  let sum = 0x811c9dc5;
  for (let i = CHECKSUM_BYTES; i < packet.length; i++) sum = Math.imul(sum ^ packet[i]!, 0x01000193);
  return sum;
}

/** Writes the checksum into a packet's first bytes. */
export function seal(packet: Uint8Array): Uint8Array<ArrayBuffer> {
  new DataView(packet.buffer, packet.byteOffset).setInt32(0, checksumOf(packet));
  return packet as Uint8Array<ArrayBuffer>;
}

function write(direction: number, values: readonly (number | string | Uint8Array)[]): Uint8Array<ArrayBuffer> {
  const all = [PROTOCOL, direction, ...values];
  // The items of an array are a flat run, once its header is cut off.
  const run = encoder.encodeSharedRef(all).subarray(all.length < 16 ? 1 : 3);
  const packet = new Uint8Array(CHECKSUM_BYTES + run.length);
  packet.set(run, CHECKSUM_BYTES);
  return seal(packet);
}

/** Takes a packet's values one at a time. */
class Reader {
  readonly #values: unknown[];
  #at = 0;

  constructor(given: unknown, direction: number) {
    const packet = ArrayBuffer.isView(given)
      ? new Uint8Array(given.buffer, given.byteOffset, given.byteLength)
      : given instanceof ArrayBuffer && new Uint8Array(given);
    if (!packet) throw mustBe(given, 'the bytes that were given to send', 'Send packets as binary data.');
    if (packet.length > MAX_PACKET_BYTES)
      throw new Problem(`has ${packet.length} bytes, but the limit is ${MAX_PACKET_BYTES}.`, RangeError);
    const isWhole =
      packet.length > CHECKSUM_BYTES &&
      new DataView(packet.buffer, packet.byteOffset).getInt32(0) === checksumOf(packet);
    if (!isWhole) throw new Problem('is cut short or garbled. Pass on the bytes that were given to send, unchanged.');
    const protocol = packet[CHECKSUM_BYTES]!;
    if (protocol !== PROTOCOL) {
      throw new OtherProtocol(`is of protocol ${protocol}, not ${PROTOCOL}. Run one version of rx-combat everywhere.`);
    }
    try {
      // A copy, since pieces are views of it and the transport may use its buffer again.
      this.#values = [...new Decoder(FLAT).decodeMulti(packet.slice(CHECKSUM_BYTES + 1))];
    } catch (error) {
      throw new Problem(`cannot be decoded (${(error as Error).message}).`);
    }
    if (this.#values[this.#at++] !== direction) throw new Problem('was meant for the other side.');
  }

  get hasMore(): boolean {
    return this.#at < this.#values.length;
  }

  take<T>(field: string, parser: Parser<T>): T {
    return parseAt(field, parser, this.#values[this.#at++], { dimensions: 0 });
  }

  counts<Field extends string>(fields: readonly Field[]): Record<Field, number> {
    const counts = {} as Record<Field, number>;
    for (const field of fields) counts[field] = this.take(field, count);
    return counts;
  }
}

const count = /* @__PURE__ */ integerFrom(0);

function bytesUpTo(most: number): Parser<Uint8Array> {
  return (value) => {
    if (value instanceof Uint8Array && value.length <= most) return value;
    throw mustBe(value, `at most ${most} bytes`);
  };
}

const inputText: Parser<Json> = (value, reading) => {
  let parsed: unknown;
  try {
    parsed = JSON.parse(text(value, reading));
  } catch {
    throw mustBe(value, 'JSON text');
  }
  return input(parsed, reading);
};

export function writeHostPacket(packet: HostPacket): Uint8Array<ArrayBuffer> {
  const values: (number | Uint8Array)[] = HOST_FIELDS.map((field) => packet[field]);
  for (const { serial, isLast, bytes } of packet.pieces) values.push(2 * (serial - packet.acked) + +isLast, bytes);
  return write(TO_CLIENT, values);
}

/** @throws A problem, if no host would send this. */
export function readHostPacket(packet: unknown): HostPacket {
  const reader = new Reader(packet, TO_CLIENT);
  const header = reader.counts(HOST_FIELDS);
  const pieces: Piece[] = [];
  while (reader.hasMore) {
    const code = reader.take('pieces', integerBetween(0, 2 * MAX_PIECES_AHEAD + 1));
    const bytes = reader.take('pieces', bytesUpTo(PIECES_BYTES));
    pieces.push({ serial: header.acked + (code >> 1), isLast: code % 2 === 1, bytes });
  }
  return { ...header, pieces };
}

export function writeClientPacket(packet: ClientPacket): Uint8Array<ArrayBuffer> {
  const changes = packet.changes.flatMap(({ tick, input }) => [packet.lastTick - tick, JSON.stringify(input)]);
  return write(TO_HOST, [...CLIENT_FIELDS.map((field) => packet[field]), packet.held, ...changes]);
}

/** @throws A problem, if no client would send this. */
export function readClientPacket(packet: unknown): ClientPacket {
  const reader = new Reader(packet, TO_HOST);
  const header = reader.counts(CLIENT_FIELDS);
  const held = reader.take('held', bytesUpTo(MAX_PIECES_AHEAD / 8));
  const changes: Change[] = [];
  for (let back = MAX_INPUT_LEAD; reader.hasMore;) {
    back = reader.take('changes', integerBetween(0, back - 1));
    changes.push({ tick: header.lastTick - back, input: reader.take('input', inputText) });
  }
  return { ...header, held, changes };
}
