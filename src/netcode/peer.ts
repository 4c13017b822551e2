/** What a session knows of each player. */
import { mustBe, type Json } from '../check';
import { AS_SENT, MAX_LEAD_TICKS, MAX_WINDOW_TICKS, type Packet } from './packet';

/** One player's inputs, without gaps, from the oldest that is still needed. */
export class Inputs {
  readonly #byTick = new Map<number, Json>();

  /** @param last - The input on `lastTick`, which stays for predictions after the others are forgotten. */
  constructor(
    public lastTick: number,
    public last: Json,
  ) {}

  add(input: Json): void {
    this.#byTick.set(++this.lastTick, (this.last = input));
  }

  at(tick: number): Json | undefined {
    return this.#byTick.get(tick);
  }

  after(tick: number): Json[] {
    return Array.from({ length: this.lastTick - tick }, (_, i) => this.at(tick + 1 + i)!);
  }

  forgetThrough(tick: number): void {
    for (let old = Math.min(tick, this.lastTick); this.#byTick.delete(old); old--);
  }
}

function assertBetween(value: number, least: number, most: number, why: string, ...path: string[]): void {
  if (value < least || value > most) throw mustBe(value, `from ${least} to ${most}, ${why}`, AS_SENT).within(...path);
}

export class Peer {
  /** It says that it has our inputs up to this tick. A later packet may take that back. */
  ack: number;
  /** Its latest tick, and how far ahead of us it then took itself to be. */
  tick: number;
  lead = 0;
  /** By tick, the hashes it has sent for ticks that are not confirmed here yet. */
  readonly hashes = new Map<number, string>();
  isDesynced = false;

  constructor(
    readonly player: string,
    readonly inputs: Inputs,
    private readonly start: number,
  ) {
    this.ack = this.tick = start;
  }

  /** It must have our inputs up to this tick to have got as far as it has, so `ack` never falls below it. */
  get leastAck(): number {
    return this.inputs.lastTick - MAX_LEAD_TICKS;
  }

  /**
   * Throws a problem unless an honest peer could have sent this. That also bounds what is kept for it.
   *
   * The bounds follow from how far a session can run before it stalls, with the widest options. None depends on the
   * clock or on the order of packets, so no pause or lag breaks one.
   *
   * @param sent - The last tick of our own inputs.
   */
  check(packet: Packet, sent: number): void {
    this.#checkMatch(packet, sent);
    const { start, tick, lead, ack, after, inputs, checkpoint } = packet;
    const lastInput = after + inputs.length;
    assertBetween(after, start, this.inputs.lastTick, 'among the ticks heard so far', 'after');
    // A session has its own input for each tick it has run, for its delay, and for one more when it stalls.
    const earliest = Math.max(start, lastInput - MAX_WINDOW_TICKS - 1);
    assertBetween(tick, earliest, lastInput, `since its inputs end on tick ${lastInput}`, 'tick');
    const why = `in a packet from tick ${tick}`;
    assertBetween(ack, Math.max(start, tick - MAX_WINDOW_TICKS), sent, why, 'ack');
    assertBetween(lead, tick - sent, tick - start, why, 'lead');
    if (!checkpoint) return;
    assertBetween(checkpoint.tick, start, Math.min(tick, ack), 'a tick that it has confirmed', 'checkpoint', 'tick');
  }

  /** Throws a problem if a packet speaks of ticks that this match has not reached. */
  #checkMatch({ start, ack, after, inputs, checkpoint }: Packet, sent: number): void {
    if (start !== this.start) {
      throw mustBe(start, `${this.start}, as here`, 'Begin every session from the same save.').within('start');
    }
    const advice = 'It may be from another match.';
    if (ack > sent) throw mustBe(ack, `no later than ${sent}`, advice).within('ack');
    if (checkpoint && checkpoint.tick > sent)
      throw mustBe(checkpoint.tick, `no later than ${sent}`, advice).within('checkpoint', 'tick');
    if (after > this.inputs.lastTick)
      throw mustBe(after, `no later than ${this.inputs.lastTick}`, advice).within('after');
    if (after + inputs.length > sent + MAX_LEAD_TICKS) {
      throw mustBe(inputs, `for ticks up to ${sent + MAX_LEAD_TICKS}`, advice).within('inputs');
    }
  }

  accept({ tick, lead, ack, after, inputs, checkpoint }: Packet): void {
    // The newest packet decides, and not the highest ack: one that was too high would leave a gap that is never filled.
    if (after + inputs.length >= this.inputs.lastTick) this.ack = ack;
    for (const input of inputs.slice(this.inputs.lastTick - after)) this.inputs.add(input);
    if (tick >= this.tick) [this.tick, this.lead] = [tick, lead];
    if (checkpoint) this.hashes.set(checkpoint.tick, checkpoint.hash);
  }
}
