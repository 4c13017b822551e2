/** What a client gives each tick: the host's inputs and commands where they have come, and otherwise a guess with its own input. */
import { mustBe, type Json } from '../../check';
import type { Clip, Command } from '../../world';
import { isSameInput } from '../packet';
import type { Inputs, Ticks } from './messages';
import type { ClientOptions } from './options';
import { inputOf } from './play';
import type { Change } from './wire';

export interface Plan extends Inputs {
  readonly commands?: readonly Command[];
  readonly clips?: readonly Clip[];
  /** What the host's world hashed to after it. */
  readonly hash?: string;
}

/** A message covers one turn, which is at most a second. This is far more, at any tick rate. */
const MAX_TICKS_A_MESSAGE = 10_000;

export function isSamePlan(a: Plan, b: Plan): boolean {
  if (a === b) return true;
  if (a.commands !== b.commands || a.clips !== b.clips || a.players.length !== b.players.length) return false;
  return a.players.every((player, i) => player === b.players[i] && isSameInput(a.inputs[i], b.inputs[i]));
}

export class Plans {
  /** The last tick that the host has told of, and its inputs. */
  heardThrough = 0;
  #latest: Inputs = { players: [], inputs: [] };
  readonly #known = new Map<number, Plan>();
  /** The local player's inputs, for the ticks that have been predicted and not confirmed. */
  readonly #own = new Map<number, Json>();

  constructor(private readonly options: ClientOptions) {}

  get isPlaying(): boolean {
    return this.#latest.players.includes(this.options.local);
  }

  at(tick: number): Plan {
    const known = this.#known.get(tick);
    if (known) return known;
    const { players, inputs } = this.#latest;
    const [own, place] = [this.#own.get(tick), players.indexOf(this.options.local)];
    if (own === undefined || place < 0 || own === inputs[place]) return this.#latest;
    return { players, inputs: inputs.map((input, i) => (i === place ? own : input)) };
  }

  hashAt(tick: number): string | undefined {
    return this.#known.get(tick)?.hash;
  }

  ownAt(tick: number): Json | undefined {
    return this.#own.get(tick);
  }

  /** A tick keeps its first input, since the host may have that already. */
  setOwn(tick: number, input: Json): void {
    if (!this.#own.has(tick)) this.#own.set(tick, input);
  }

  /** The local inputs of the last `count` ticks up to this one, without those that the host has decided. */
  ownChanges(lastTick: number, count: number): Change[] {
    const changes: Change[] = [];
    for (let tick = Math.max(this.heardThrough, lastTick - count) + 1; tick <= lastTick; tick++) {
      const input = this.#own.get(tick) ?? (this.options.idle as Json);
      if (input !== changes[changes.length - 1]?.input) changes.push({ tick, input });
    }
    return changes;
  }

  /** Carries on from a state of the host's. */
  startAt(tick: number, { players, inputs }: Inputs): void {
    if (players.length !== inputs.length) throw mustBe(inputs, 'one for each player').within('inputs');
    if (tick < this.heardThrough) this.#own.clear();
    this.#known.clear();
    [this.heardThrough, this.#latest] = [tick, { players, inputs }];
    this.forgetThrough(tick);
  }

  /** @throws A problem, if the message does not follow the last. */
  add({ to, inputs: changes = [], extras = [] }: Ticks): void {
    if (to < this.heardThrough || to > this.heardThrough + MAX_TICKS_A_MESSAGE)
      throw mustBe(to, `soon after ${this.heardThrough}`).within('to');
    let [nextChange, nextExtra] = [0, 0];
    for (let tick = this.heardThrough + 1; tick <= to; tick++) {
      const before = this.#latest;
      const extra = extras[nextExtra]?.tick === tick ? extras[nextExtra++] : undefined;
      const { players = before.players, commands, clips, hash } = extra ?? {};
      if (players !== before.players || changes[nextChange]?.[0] === to - tick) {
        const inputs = players.map((player) => inputOf(before, player, this.options));
        for (let change; (change = changes[nextChange])?.[0] === to - tick; nextChange++) {
          const [, place, input] = change!;
          if (place >= players.length) throw mustBe(place, "a player's place").within('inputs');
          inputs[place] = input;
        }
        this.#latest = { players, inputs };
      }
      this.#known.set(tick, extra ? { ...this.#latest, commands, clips, hash } : this.#latest);
      this.heardThrough = tick;
    }
  }

  forgetThrough(lastTick: number): void {
    for (const byTick of [this.#known, this.#own]) {
      for (const tick of byTick.keys()) {
        if (tick > lastTick) break;
        byTick.delete(tick);
      }
    }
  }
}
