import { callable, integerBetween, mustBe, name, names, object, optional, refine, type Parser } from '../check';
import type { Dimensions } from '../geometry/vector';
import type { Commands, Snapshot } from '../world';
import { input, MAX_WINDOW_TICKS } from './packet';
import { hashInterval } from './parsers';

/** `Input` is what one player does on one tick, such as the buttons held: plain JSON of up to 1,024 characters. */
export interface SessionOptions<D extends Dimensions = Dimensions, Data = unknown, Input = unknown> {
  /** Everyone who plays, in any order. */
  readonly players: readonly string[];
  /** The one who plays here. */
  readonly local: string;
  /** The input of a player who does nothing. */
  readonly idle: Input;
  /**
   * What a player's input means. It must be pure, since it runs again in each rollback and on every peer.
   * A remote input is valid JSON, but otherwise whatever that peer sent.
   *
   * @param snapshot - The end of the tick before.
   * @param previous - That player's input on the tick before, for telling a press from a hold.
   */
  toCommands(
    input: NoInfer<Input>,
    player: string,
    snapshot: Snapshot<D, Data>,
    previous?: NoInfer<Input>,
  ): Commands<D, Data>;
  /** Hands a packet to the transport, which may lose, repeat or reorder it. The peer passes it to `receive`. */
  send(packet: string, to: string): void;
  /** Guesses an input that has not arrived from the player's last that has. Default: the same again. */
  predict?(last: NoInfer<Input>, player: string): NoInfer<Input>;
  /** Local input takes effect this many ticks late, which makes rollbacks shorter. Up to 240. Default: 2. */
  readonly inputDelayTicks?: number;
  /** The session stalls rather than run further than this past `confirmedTick`. Up to 240; 0 is lockstep. Default: 8. */
  readonly maxPredictionTicks?: number;
  /** How often confirmed ticks are hashed and compared. Give every peer the same. Default: 60. */
  readonly hashEveryTicks?: number;
}

const windowTicks = optional(integerBetween(0, MAX_WINDOW_TICKS));

export const sessionOptions: Parser<SessionOptions> = refine(
  object<SessionOptions>({
    players: names,
    local: name,
    idle: input,
    toCommands: callable(),
    send: callable(),
    predict: optional(callable()),
    inputDelayTicks: windowTicks,
    maxPredictionTicks: windowTicks,
    hashEveryTicks: optional(hashInterval),
  }),
  ({ players, local }) => {
    if (new Set(players).size < players.length) throw mustBe(players, 'a list without repeats').within('players');
    if (!players.includes(local)) throw mustBe(local, 'one of players').within('local');
  },
);
