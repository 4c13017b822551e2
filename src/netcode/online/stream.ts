/**
 * Carries a host's messages to a client whole, in order and once, over packets that may be lost, doubled or late.
 *
 * A message goes in numbered pieces. Small ones are repeated in the next two turns, so that one lost packet delays
 * little. Otherwise a piece is sent again only when the client has heard a later turn and still lacks it.
 */
import { MAX_PIECES_AHEAD, PIECE_OVERHEAD, PIECES_BYTES, type ClientPacket, type Piece } from './wire';

const PIECE_BYTES = PIECES_BYTES - PIECE_OVERHEAD;

/** The most bytes that are repeated unasked: of the last turn's pieces, and of those of the last two turns. */
const REPEAT_BYTES = [500, 200];

/** The most that either end holds of a stream. */
export const MAX_STREAM_BYTES = 16 * 1024 * 1024;

interface Waiting extends Piece {
  /** The turns on which it was first and last sent, or 0. */
  firstTurn: number;
  lastTurn: number;
  isHeld: boolean;
}

export class Outbox {
  /** The serial of the first piece that the client may lack. */
  acked = 0;
  /** Of all the pieces from that one on. */
  bytes = 0;
  #waiting: Waiting[] = [];
  #heardTurn = 0;

  get length(): number {
    return this.#waiting.length;
  }

  add(message: Uint8Array): void {
    this.bytes += message.length;
    for (let at = 0; at < message.length; at += PIECE_BYTES) {
      const [serial, isLast] = [this.acked + this.length, at + PIECE_BYTES >= message.length];
      const bytes = message.subarray(at, at + PIECE_BYTES);
      this.#waiting.push({ serial, isLast, bytes, firstTurn: 0, lastTurn: 0, isHeld: false });
    }
  }

  /** Whether a client could have every piece before this one. */
  hasSentBefore(serial: number): boolean {
    return serial <= this.acked || !!this.#waiting[serial - 1 - this.acked]?.firstTurn;
  }

  acknowledge({ turn, next, held }: ClientPacket): void {
    if (next < this.acked || turn < this.#heardTurn) return;
    this.#heardTurn = turn;
    for (const { bytes } of this.#waiting.splice(0, next - this.acked)) this.bytes -= bytes.length;
    this.acked = next;
    for (let i = 0; i < this.length && i <= MAX_PIECES_AHEAD; i++) {
      this.#waiting[i]!.isHeld = i > 0 && !!((held[(i - 1) >> 3] ?? 0) & (1 << ((i - 1) & 7)));
    }
  }

  /** The pieces of each packet of one turn. There is always a packet, if only an empty one. */
  take(turn: number, mostPackets: number): Piece[][] {
    const lacked = this.#waiting.slice(0, MAX_PIECES_AHEAD).filter(({ isHeld }) => !isHeld);
    // Packets overtake each other, so a piece counts as lost only once a later turn has been heard.
    const due = lacked.filter(({ lastTurn }) => lastTurn === 0 || lastTurn < this.#heardTurn);
    let repeated = 0;
    REPEAT_BYTES.forEach((most, age) => {
      const recent = lacked.filter((piece) => piece.firstTurn > 0 && piece.firstTurn === turn - 1 - age);
      for (const { bytes } of recent) repeated += bytes.length;
      if (repeated <= most) due.push(...recent.filter((piece) => !due.includes(piece)));
    });

    const packets: Piece[][] = [[]];
    let room = PIECES_BYTES;
    for (const piece of due) {
      const size = piece.bytes.length + PIECE_OVERHEAD;
      if (size > room) {
        if (packets.length === mostPackets) break;
        packets.push([]);
        room = PIECES_BYTES;
      }
      room -= size;
      packets[packets.length - 1]!.push(piece);
      piece.firstTurn ||= turn;
      piece.lastTurn = turn;
    }
    return packets;
  }
}

export class Inbox {
  /** The serial of the first piece that has not arrived. */
  next = 0;
  /** Of the message that is arriving. */
  bytes = 0;
  readonly #early = new Map<number, Piece>();
  #parts: Uint8Array[] = [];

  /** A bit for each piece after `next`, set if it has arrived. */
  get held(): Uint8Array {
    const places = [...this.#early.keys()].map((serial) => serial - this.next - 1);
    const bits = new Uint8Array((Math.max(-1, ...places) >> 3) + 1);
    for (const place of places) bits[place >> 3]! |= 1 << (place & 7);
    return bits;
  }

  /** Returns the messages that these pieces complete. */
  add(pieces: readonly Piece[]): Uint8Array[] {
    for (const piece of pieces) {
      if (piece.serial >= this.next && piece.serial <= this.next + MAX_PIECES_AHEAD)
        this.#early.set(piece.serial, piece);
    }
    const messages: Uint8Array[] = [];
    for (let piece; (piece = this.#early.get(this.next)); this.#early.delete(this.next++)) {
      this.#parts.push(piece.bytes);
      this.bytes += piece.bytes.length;
      if (piece.isLast) messages.push(this.#join());
    }
    return messages;
  }

  #join(): Uint8Array {
    const message = new Uint8Array(this.bytes);
    this.#parts.reduce((at, part) => (message.set(part, at), at + part.length), 0);
    [this.#parts, this.bytes] = [[], 0];
    return message;
  }
}
