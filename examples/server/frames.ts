/**
 * Checks a client's frame before Colyseus decodes it. Colyseus reads the header without a guard, and its MessagePack
 * decoder makes room for as many items as the bytes claim to hold. Either could stop the whole process.
 *
 * A frame that passes decodes to no more values than it has bytes.
 */
import { Protocol } from '@colyseus/core';
import { PACKET } from '../arena/rules';
import { MAX_MESSAGE_BYTES } from './intents';

/** Why the server closed a socket. `ws` itself closes one whose frame is longer than any room takes. */
export const Close = { tooLong: 1009, undecodable: Protocol.WS_CLOSE_WITH_ERROR, badMessage: 4400, tooFast: 4429 };

export interface Refusal {
  readonly code: number;
  readonly reason: string;
}

const UNKNOWN: Refusal = { code: Close.badMessage, reason: 'The only message is "intent".' };
const NOT_A_PACKET: Refusal = { code: Close.badMessage, reason: 'The only message is a packet, as bytes.' };
const TOO_LONG: Refusal = { code: Close.tooLong, reason: `An intent takes at most ${MAX_MESSAGE_BYTES} bytes.` };
const EXOTIC: Refusal = { code: Close.badMessage, reason: 'An intent holds no binary data or extension types.' };
const CUT_SHORT: Refusal = { code: Close.undecodable, reason: 'The message claims to hold more than it does.' };

/** Colyseus's framing of `room.send('intent', …)`: a code, then the type as a short MessagePack string. */
const INTENT_HEADER = Buffer.from([Protocol.ROOM_DATA, 0xa0 + 'intent'.length, ...Buffer.from('intent')]);

/** What a MessagePack header says will follow it. */
interface Claim {
  /** Bytes that belong to this value. */
  readonly bytes: number;
  /** Values nested directly in it. */
  readonly items: number;
}

const plain = (bytes: number): Claim => ({ bytes, items: 0 });

/** The claim of the value at the start of `rest`, by the MessagePack specification, unless no intent has its type. */
function claimOf(rest: Buffer): Claim | undefined {
  const type = rest.readUInt8(0);
  const count = (width: number) => (rest.length > width ? rest.readUIntBE(1, width) : Infinity);
  const text = (width: number) => plain(width + count(width));
  const list = (width: number, itemsEach: number) => ({ bytes: width, items: itemsEach * count(width) });

  if (type < 0x80 || type >= 0xe0) return plain(0); // A small integer.
  if (type < 0x90) return { bytes: 0, items: 2 * (type - 0x80) }; // A short map.
  if (type < 0xa0) return { bytes: 0, items: type - 0x90 }; // A short array.
  if (type < 0xc0) return plain(type - 0xa0); // A short string.
  if (type === 0xc0 || type === 0xc2 || type === 0xc3) return plain(0); // Nil, false and true.
  if (type === 0xca || type === 0xcb) return plain(4 << (type - 0xca)); // Floats.
  if (type >= 0xcc && type <= 0xd3) return plain(1 << (type % 4)); // Integers.
  if (type >= 0xd9 && type <= 0xdb) return text(1 << (type - 0xd9));
  if (type === 0xdc || type === 0xdd) return list(2 << (type - 0xdc), 1); // Arrays.
  if (type === 0xde || type === 0xdf) return list(2 << (type - 0xde), 2); // Maps.
  // colyseus.js writes `undefined` as extension 0, and puts 0x72 before an object's keys and values. The other
  // extensions run code of their own: they build regular expressions, follow references and jump about the message.
  if (type === 0xd4 && (rest[1] === 0 || rest[1] === 0x72)) return plain(2);
  return undefined;
}

/** Visits the headers in the decoder's order. Every item takes a byte at least, which bounds the sum of their claims. */
function checkPayload(payload: Buffer): Refusal | undefined {
  let items = 0;
  for (let at = 0; at < payload.length;) {
    const claim = claimOf(payload.subarray(at));
    if (!claim) return EXOTIC;
    at += 1 + claim.bytes;
    items += claim.items;
    if (at > payload.length || items >= payload.length) return CUT_SHORT;
  }
  return undefined;
}

/** Nothing after the first byte of these is read. */
const isJoinOrLeave = (frame: Buffer): boolean => frame[0] === Protocol.JOIN_ROOM || frame[0] === Protocol.LEAVE_ROOM;

/** A packet of the library's, and the two bytes that Colyseus puts before it. */
export const MAX_FRAME_BYTES = 1200 + 2;

/** As `checkFrame`, for an arena. Colyseus decodes none of a packet, and the host checks all of it. */
export function checkPacketFrame(frame: Buffer): Refusal | undefined {
  const isPacket = frame[0] === Protocol.ROOM_DATA_BYTES && frame[1] === PACKET;
  return isPacket || isJoinOrLeave(frame) ? undefined : NOT_A_PACKET;
}

/** Why a frame must not reach Colyseus, or `undefined` if it may. */
export function checkFrame(frame: Buffer): Refusal | undefined {
  if (frame.length > MAX_MESSAGE_BYTES) return TOO_LONG;
  if (isJoinOrLeave(frame)) return undefined;
  if (!INTENT_HEADER.equals(frame.subarray(0, INTENT_HEADER.length))) return UNKNOWN;
  return checkPayload(frame.subarray(INTENT_HEADER.length));
}
