import { callable, flag, list, name, nonNegative, numberThat, object, optional, text } from '../../check';
import { isPlainObject, type Fields, type Parser } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import type { Commands, Snapshot } from '../../world';
import { hashInterval } from '../parsers';
import { input } from './wire';

/**
 * A game played online. Write it once, and spread it into the options of both `createHost` and `createClient`.
 * `Input` is what one player does on one tick, such as the buttons held: plain JSON of up to 1,024 bytes.
 */
export interface OnlineGame<D extends Dimensions = Dimensions, Data = unknown, Input = unknown> {
  /** The input of a player who does nothing. */
  readonly idle: Input;
  /**
   * What a player's input means. It must be pure, since it runs on the host, on clients and again in each rollback.
   * An input is valid JSON, but otherwise whatever that client sent. If this throws, the input counts as `idle`.
   *
   * @param snapshot - The end of the tick before.
   * @param previous - That player's input on the tick before, for telling a press from a hold.
   */
  toCommands(
    input: NoInfer<Input>,
    player: string,
    snapshot: Snapshot<D, Data>,
    previous: NoInfer<Input>,
  ): Commands<D, Data> | readonly Commands<D, Data>[];
  /** What happens on the tick after `host.join`. It runs once, on the host. The player's inputs count from the next. */
  onJoin?(player: string, snapshot: Snapshot<D, Data>): Commands<D, Data> | readonly Commands<D, Data>[];
  /** What happens on the tick after `host.leave`. It runs once, on the host. */
  onLeave?(player: string, snapshot: Snapshot<D, Data>): Commands<D, Data> | readonly Commands<D, Data>[];
  /**
   * As `toCommands`, but it runs once, on the host, and clients do not predict it. So it need not be pure, and can
   * judge a shot against a history.
   */
  toHostCommands?(
    input: NoInfer<Input>,
    player: string,
    snapshot: Snapshot<D, Data>,
    previous: NoInfer<Input>,
  ): Commands<D, Data> | readonly Commands<D, Data>[];
  /** The game's own version. A client with another is refused. Change it with any code or number that rules use. */
  readonly version?: string;
  /** How many times a second packets leave, at most once a tick. Default: 20. */
  readonly sendRate?: number;
  /** For how many seconds the host repeats a player's last input before it uses `idle`. Default: 0.25. */
  readonly silentAfter?: number;
  /** How often the host sends a hash for clients to check. Default: 60. */
  readonly hashEveryTicks?: number;
  /**
   * The entities that a player or a spectator may know of, besides the statics, the entity whose id is their name, and
   * its shots. The host asks after each tick. With this, clients are sent changes of state and no other player's input.
   */
  visible?(snapshot: Snapshot<D, Data>, player: string): Iterable<string>;
  /** With `visible`: the states, tables and events that every client gets whole, as definitions or by name. */
  readonly shared?: readonly (string | { readonly name: string } | { readonly kind: string })[];
}

export interface HostOptions<D extends Dimensions = Dimensions, Data = unknown, Input = unknown> extends OnlineGame<
  D,
  Data,
  Input
> {
  /** Hands up to 1,200 bytes to the transport, which may lose, repeat or reorder them. */
  send(packet: Uint8Array<ArrayBuffer>, to: string): void;
}

export interface ClientOptions<D extends Dimensions = Dimensions, Data = unknown, Input = unknown> extends OnlineGame<
  D,
  Data,
  Input
> {
  /** The name under which the host's game has joined this client. */
  readonly local: string;
  /** Hands up to 1,200 bytes to the transport, which may lose, repeat or reorder them. */
  send(packet: Uint8Array<ArrayBuffer>): void;
}

export interface JoinOptions {
  /** Watches, and has no input, no `onJoin` and no `onLeave`. Default: false. */
  readonly spectator?: boolean;
}

const sharedName: Parser<string> = (value, reading) =>
  name(isPlainObject(value) ? (value['name'] ?? value['kind']) : value, reading);

const game: Fields<OnlineGame> = {
  idle: input,
  toCommands: callable(),
  onJoin: optional(callable()),
  onLeave: optional(callable()),
  toHostCommands: optional(callable()),
  version: optional(text),
  sendRate: optional(numberThat('a number, 1 or more', (rate) => rate >= 1)),
  silentAfter: optional(nonNegative),
  hashEveryTicks: optional(hashInterval),
  visible: optional(callable()),
  shared: optional(list(sharedName)),
};

export const hostOptions = object<HostOptions>({ ...game, send: callable() });
export const clientOptions = object<ClientOptions>({ ...game, local: name, send: callable() });
export const joinOptions = object<JoinOptions>({ spectator: optional(flag) });

/** Says on which of its ticks a host or a client sends. */
export class Pace {
  /** The most ticks from one turn to the next. */
  readonly ticks: number;
  readonly #rate: number;
  #credit: number;

  constructor(
    { sendRate = 20 }: OnlineGame,
    private readonly tickRate: number,
  ) {
    this.#rate = Math.min(sendRate, tickRate);
    this.ticks = Math.ceil(tickRate / this.#rate);
    this.#credit = tickRate - this.#rate;
  }

  /** Call it once a tick. */
  isDue(): boolean {
    this.#credit += this.#rate;
    if (this.#credit < this.tickRate) return false;
    this.#credit -= this.tickRate;
    return true;
  }
}
