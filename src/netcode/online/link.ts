/** A client's end of its connection: the host's messages in order, and the packets that answer them. */
import { Clock } from './clock';
import { message as messageParser, type Message } from './messages';
import { Packer } from './packing';
import { Inbox, MAX_STREAM_BYTES } from './stream';
import { MAX_PACKET_BYTES, writeClientPacket, type Change, type HostPacket } from './wire';

/** Inputs that are too large for one packet go in up to this many. */
const MAX_PACKETS_A_TURN = 6;

/** What a client knows of one of the host's streams. */
class Stream {
  readonly inbox = new Inbox();
  readonly packer = new Packer();
  /** They are unpacked only when the client steps, so one that has stopped holds little. */
  readonly unread: Uint8Array[] = [];
  unreadBytes = 0;
  next: Message | undefined;
  turn = 0;
  statesLoaded = 0;
  isStateWrong = false;
  isAdrift = false;

  constructor(
    readonly connection: number,
    readonly number: number,
  ) {}
}

export class Link {
  readonly clock: Clock;
  /** The step on which the host was last heard. */
  heardAt = 0;
  #stream = new Stream(0, 0);

  constructor(turnTicks: number) {
    this.clock = new Clock(turnTicks);
  }

  get hasHeard(): boolean {
    return this.#stream.connection > 0;
  }

  /** Whether the client has a state from the stream that the host is sending. */
  get isFollowing(): boolean {
    return this.#stream.statesLoaded > 0 && !this.#stream.isAdrift;
  }

  get isStateWrong(): boolean {
    return this.#stream.isStateWrong;
  }

  accept(packet: HostPacket): void {
    const age = packet.connection - this.#stream.connection || packet.stream - this.#stream.number;
    if (age < 0) return;
    if (age > 0) {
      this.#stream = new Stream(packet.connection, packet.stream);
      this.clock.reset();
    }
    const stream = this.#stream;
    this.heardAt = this.clock.steps;
    this.clock.note(packet);
    stream.turn = Math.max(stream.turn, packet.turn);
    // The host has forgotten pieces that never came here: another client had them, under the same connection.
    if (packet.acked > stream.inbox.next) this.abandon();
    if (stream.isAdrift) return;
    for (const bytes of stream.inbox.add(packet.pieces)) {
      stream.unread.push(bytes);
      stream.unreadBytes += bytes.length;
    }
    if (stream.unreadBytes + stream.inbox.bytes > MAX_STREAM_BYTES) this.abandon();
  }

  /**
   * The next message, which stays the next until `shift`.
   * @throws A problem, if it cannot be read.
   */
  peek(): Message | undefined {
    const stream = this.#stream;
    if (stream.isAdrift) return undefined;
    const bytes = stream.next ? undefined : stream.unread.shift();
    if (bytes) {
      stream.unreadBytes -= bytes.length;
      stream.next = messageParser(stream.packer.unpack(bytes), { dimensions: 0 });
    }
    return stream.next;
  }

  shift(): void {
    this.#stream.next = undefined;
  }

  noteState(): void {
    this.#stream.statesLoaded++;
    this.#stream.isStateWrong = false;
  }

  /** Asks for the state again, after the ticks that are on their way. */
  noteWrongHash(): void {
    this.#stream.isStateWrong = this.isFollowing;
  }

  /** Asks for a new stream. */
  abandon(): void {
    this.#stream.isAdrift = true;
  }

  /** The packets of one turn, with these inputs. If they do not all fit, the oldest are left out. */
  packets(changes: readonly Change[], lastTick: number): Uint8Array<ArrayBuffer>[] {
    const { connection, number, turn, inbox, statesLoaded, isStateWrong, isAdrift } = this.#stream;
    const header = {
      ...{ connection, stream: number, turn, next: inbox.next, held: inbox.held, stamp: this.clock.steps },
      ...{ wrongState: isStateWrong ? statesLoaded : 0, isAdrift: +isAdrift },
    };
    const write = (part: readonly Change[], until: number): Uint8Array<ArrayBuffer>[] => {
      const packet = writeClientPacket({ ...header, changes: part, lastTick: until });
      if (packet.length <= MAX_PACKET_BYTES) return [packet];
      const half = part.length >> 1;
      return [...write(part.slice(0, half), part[half]!.tick - 1), ...write(part.slice(half), until)];
    };
    return write(changes, lastTick).slice(-MAX_PACKETS_A_TURN);
  }
}
