/** The two things that a host can send its clients: everybody's inputs, or to each the changes in its own view. */
import type { Json } from '../../check';
import type { World } from '../../create-world';
import type { Clip, Command } from '../../world';
import { isSameInput } from '../packet';
import type { Extras, Inputs, Ticks, WholeState } from './messages';
import type { OnlineGame } from './options';
import { pack } from './packing';
import { inputOf } from './play';
import type { Seat } from './seat';

/** A tick that the host has just run. */
export interface Played extends Inputs {
  /** Those that came before the players'. */
  readonly commands: readonly Command[];
  /** Those registered since the tick before. */
  readonly clips: readonly Clip[];
}

export interface Feed {
  noteTick(played: Played, previous: Inputs, seats: Iterable<Seat>): void;
  /** Begins a turn, and returns what each client with a stream is told of the ticks since the last. */
  takeNews(): (seat: Seat) => Uint8Array;
  /** Returns the whole state as of now for each client that needs it, with the clips that its world may lack. */
  wholeState(inputs: Inputs, clips: readonly Clip[]): (seat: Seat) => Uint8Array;
}

export const unlessEmpty = <T>(items: readonly T[]): readonly T[] | undefined => (items.length > 0 ? items : undefined);

export class InputFeed implements Feed {
  #changes: (readonly [tick: number, place: number, input: Json])[] = [];
  #extras: Extras[] = [];

  constructor(
    private readonly world: World,
    private readonly game: OnlineGame,
  ) {}

  noteTick({ players, inputs, commands, clips }: Played, previous: Inputs, seats: Iterable<Seat>): void {
    const { tick, snapshot } = this.world;
    players.forEach((player, place) => {
      const input = inputs[place]!;
      if (!isSameInput(input, inputOf(previous, player, this.game))) this.#changes.push([tick, place, input]);
    });
    const isHashed = tick % (this.game.hashEveryTicks ?? 60) === 0 && [...seats].some(({ outbox }) => outbox);
    if (!isHashed && players === previous.players && commands.length + clips.length === 0) return;
    this.#extras.push({
      tick,
      players: players === previous.players ? undefined : players,
      clips: unlessEmpty(clips),
      commands: unlessEmpty(commands),
      hash: isHashed ? snapshot.hash() : undefined,
    });
  }

  takeNews(): () => Uint8Array {
    const to = this.world.tick;
    const inputs = unlessEmpty(this.#changes.map(([tick, place, input]) => [to - tick, place, input] as const));
    const ticks: Ticks = { to, inputs, extras: unlessEmpty(this.#extras) };
    [this.#changes, this.#extras] = [[], []];
    let packed: Uint8Array | undefined;
    return () => (packed ??= pack(ticks));
  }

  wholeState({ players, inputs }: Inputs, clips: readonly Clip[]): () => Uint8Array {
    const packed = pack({ save: this.world.save(), clips, players, inputs } satisfies WholeState);
    return () => packed;
  }
}
