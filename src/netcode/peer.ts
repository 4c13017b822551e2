/** What a session knows of each player. */
import { mustBe, type Json } from '../check';
import { MAX_LEAD_TICKS, type Packet } from './packet';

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

export class Peer {
  /** It has our inputs up to this tick. */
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

  /**
   * Throws a problem unless an honest peer could have sent this. That also bounds what is kept for it.
   *
   * @param sent - The last tick of our own inputs.
   */
  check({ start, ack, after, inputs, checkpoint }: Packet, sent: number): void {
    if (start !== this.start) {
      throw mustBe(start, `${this.start}, as here`, 'Begin every session from the same save.').within('start');
    }
    const advice = 'It may be from another match.';
    if (ack > sent) throw mustBe(ack, `no later than ${sent}`, advice).within('ack');
    if (checkpoint.tick > sent)
      throw mustBe(checkpoint.tick, `no later than ${sent}`, advice).within('checkpoint', 'tick');
    if (after > this.inputs.lastTick)
      throw mustBe(after, `no later than ${this.inputs.lastTick}`, advice).within('after');
    if (after + inputs.length > sent + MAX_LEAD_TICKS) {
      throw mustBe(inputs, `for ticks up to ${sent + MAX_LEAD_TICKS}`, advice).within('inputs');
    }
  }

  accept({ tick, lead, ack, after, inputs, checkpoint }: Packet): void {
    for (const input of inputs.slice(this.inputs.lastTick - after)) this.inputs.add(input);
    this.ack = Math.max(this.ack, ack);
    if (tick >= this.tick) [this.tick, this.lead] = [tick, lead];
    this.hashes.set(checkpoint.tick, checkpoint.hash);
  }
}
