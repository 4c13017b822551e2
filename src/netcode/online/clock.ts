/**
 * Tells a client which tick to be on, so that its inputs reach the host just in time.
 *
 * Each packet is stamped with the client's count of steps, and the host answers with the tick on which it arrived. The
 * difference holds both the lag and the gap between the two clocks. It does not depend on the client's tick, so catching
 * up or holding back cannot feed back into it.
 */
import type { HostPacket } from './wire';

/** The lag that is allowed for: all but the worst tenth of the last 30 packets. */
const [SAMPLES, FRACTION] = [30, 0.9];

export class Clock {
  steps = 0;
  #lastStamp = 0;
  #samples: number[] = [];
  #offset: number | undefined;

  /** @param turnTicks - An input waits up to this long for its packet, and as long again if that is lost. */
  constructor(private readonly turnTicks: number) {}

  /** The tick that this step should end on, once the host has answered. */
  get target(): number | undefined {
    return this.#offset === undefined ? undefined : this.steps + this.#offset + 2 * this.turnTicks;
  }

  note({ stamp, stampedAt }: HostPacket): void {
    if (stamp === 0 || stamp === this.#lastStamp || stamp > this.steps) return;
    this.#lastStamp = stamp;
    if (this.#samples.push(stampedAt - stamp) > SAMPLES) this.#samples.shift();
    this.#offset = [...this.#samples].sort((a, b) => a - b)[Math.floor(FRACTION * this.#samples.length)];
  }

  reset(): void {
    [this.#samples, this.#offset, this.#lastStamp] = [[], undefined, 0];
  }
}
