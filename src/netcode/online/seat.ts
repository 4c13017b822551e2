/** What a host keeps for one client: its connection, and the inputs that wait for their ticks. */
import { mustBe, Problem, type Json } from '../../check';
import { isSameInput } from '../packet';
import { MAX_STREAM_BYTES, Outbox } from './stream';
import { bytesOfInput, MAX_INPUT_LEAD, writeHostPacket, type ClientPacket } from './wire';

/** What one client may send in a second, and at once. A client sends `sendRate` packets, or a few times that. */
const PACKETS = { perSecond: 480, burst: 960 };
/** The bytes of changed input that the host passes on for one client, so that none can flood the others. */
const INPUT_BYTES = { perSecond: 16_384, burst: 16_384 };

/** The most packets that one client is sent in a second, when it has a large state to come. */
const PACKETS_OUT = 480;
/** A stream is given up when its client has acknowledged nothing for this many seconds, or lacks this many pieces. */
const SILENT_SECONDS = 5;
const MAX_WAITING_PIECES = 16_384;

/** A token bucket, filled by the host's ticks. */
class Allowance {
  #left: number;

  constructor(private readonly limit: { readonly perSecond: number; readonly burst: number }) {
    this.#left = limit.burst;
  }

  refill(seconds: number): void {
    this.#left = Math.min(this.limit.burst, this.#left + seconds * this.limit.perSecond);
  }

  spend(amount: number): boolean {
    if (amount > this.#left) return false;
    this.#left -= amount;
    return true;
  }
}

export class Seat {
  isSpectator = false;
  /** The stream to the client, while there is one. */
  outbox: Outbox | undefined;
  /** Whether it should be sent the whole state as soon as it may be. */
  needsState = false;
  #connection = 0;
  #stream = 0;
  #statesInStream = 0;
  #turn = 0;
  #stamp = { stamp: 0, stampedAt: 0 };
  /** Ticks since it was last sent the state, and since its stream last moved on. */
  #sinceState = Infinity;
  #sinceProgress = 0;
  readonly #packets = new Allowance(PACKETS);
  readonly #inputBytes = new Allowance(INPUT_BYTES);
  readonly #inputs = new Map<number, Json>();
  #held: Json;
  #heldSince = -Infinity;

  constructor(
    readonly name: string,
    private readonly idle: Json,
    private readonly tickRate: number,
  ) {
    this.#held = idle;
  }

  get mayHaveState(): boolean {
    return this.needsState && this.#sinceState >= this.tickRate;
  }

  /** From now on, only packets that answer this connection count. */
  connect(connection: number): void {
    this.endStream();
    this.#connection = connection;
    this.#stream = 1;
    this.forgetInputs();
  }

  /** The client gets a new stream, and the whole state, when it is next heard from. */
  endStream(): void {
    if (this.outbox) this.#stream++;
    this.outbox = undefined;
    this.needsState = false;
    this.#statesInStream = 0;
    this.#stamp = { stamp: 0, stampedAt: 0 };
  }

  forgetInputs(): void {
    this.#inputs.clear();
    this.#heldSince = -Infinity;
  }

  /** Adds the whole state to its stream, after `welcome` if the stream is new. */
  sendState(welcome: () => Uint8Array, state: Uint8Array): void {
    if (!this.outbox) (this.outbox = new Outbox()).add(welcome());
    this.outbox.add(state);
    this.#statesInStream++;
    this.needsState = false;
    this.#sinceState = this.#sinceProgress = 0;
  }

  /** @throws A problem, if the client has sent too many. Call it before reading the packet. */
  admitPacket(): void {
    if (!this.#packets.spend(1)) throw new Problem(`is one of over ${PACKETS.perSecond} a second.`, RangeError);
  }

  /** @throws A problem, and changes nothing, if no honest client could have sent this on the host's `tick`. */
  accept(packet: ClientPacket, tick: number): void {
    const isHello = packet.connection === 0 && this.#stream === 1 && !this.outbox;
    // One that was on its way when the client joined again, or was first answered, is no fault.
    if (packet.connection !== this.#connection && !isHello) return;
    const outbox = packet.stream === this.#stream ? this.outbox : undefined;
    if (packet.turn > this.#turn) throw mustBe(packet.turn, `no later than ${this.#turn}`).within('turn');
    if (outbox && !outbox.hasSentBefore(packet.next))
      throw mustBe(packet.next, 'a piece that has been sent').within('next');
    if (outbox && packet.lastTick > tick + MAX_INPUT_LEAD)
      throw mustBe(packet.lastTick, `no later than ${tick + MAX_INPUT_LEAD}`).within('lastTick');

    if (outbox && packet.isAdrift) this.endStream();
    this.#stamp = { stamp: packet.stamp, stampedAt: tick };
    if (!this.outbox) this.needsState = true;
    else if (outbox) {
      const { acked } = outbox;
      outbox.acknowledge(packet);
      if (outbox.acked > acked) this.#sinceProgress = 0;
      if (packet.wrongState === this.#statesInStream) this.needsState = true;
      if (!this.isSpectator) this.#keepInputs(packet, tick);
    }
  }

  /** The first input for a tick is kept, and one for a tick that has run is discarded. */
  #keepInputs({ changes, lastTick }: ClientPacket, now: number): void {
    changes.forEach(({ tick: from, input }, i) => {
      const until = changes[i + 1]?.tick ?? lastTick + 1;
      for (let tick = Math.max(from, now + 1); tick < until; tick++)
        if (!this.#inputs.has(tick)) this.#inputs.set(tick, input);
    });
  }

  /**
   * Its input for the tick that is about to run: the real one, or else the last for `silentTicks`, or else `idle`.
   * `onFlood` is called when a change is put off, because the client has had its share.
   */
  takeInput(tick: number, silentTicks: number, onFlood: (problem: Problem) => void): Json {
    const input = this.#inputs.get(tick);
    if (input === undefined) return tick - this.#heldSince > silentTicks ? this.idle : this.#held;
    this.#inputs.delete(tick);
    const held = tick - 1 - this.#heldSince > silentTicks ? this.idle : this.#held;
    this.#heldSince = tick;
    if (isSameInput(input, held)) return (this.#held = held);
    if (this.#inputBytes.spend(bytesOfInput(input))) return (this.#held = input);
    onFlood(new Problem(`changes by over ${INPUT_BYTES.perSecond} bytes a second. Make it smaller.`, RangeError));
    return (this.#held = held);
  }

  /** Lets one tick pass. */
  age(): void {
    this.#packets.refill(1 / this.tickRate);
    this.#inputBytes.refill(1 / this.tickRate);
    this.#sinceState++;
    this.#sinceProgress++;
  }

  /** The packets of one turn, of which there is one in every `ticks`. */
  takePackets(ticks: number): Uint8Array<ArrayBuffer>[] {
    const turnsPerSecond = this.tickRate / ticks;
    const isHopeless = (outbox: Outbox): boolean =>
      this.#sinceProgress > SILENT_SECONDS * this.tickRate ||
      outbox.bytes > MAX_STREAM_BYTES ||
      outbox.length > MAX_WAITING_PIECES;
    if (this.outbox && isHopeless(this.outbox)) this.endStream();
    const { outbox } = this;
    const turn = ++this.#turn;
    const header = { connection: this.#connection, stream: this.#stream, turn, acked: outbox?.acked ?? 0 };
    return (outbox?.take(turn, Math.ceil(PACKETS_OUT / turnsPerSecond)) ?? [[]]).map((pieces) =>
      writeHostPacket({ ...header, ...this.#stamp, pieces }),
    );
  }
}
