import { ReplaySubject, Subscription, type Observable } from 'rxjs';
import { parseArgument } from '../check';
import { internals, type World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import type { Snapshot } from '../world';
import { idleWorld } from './parsers';
import { Rollback, type Desync } from './rollback';
import { sessionOptions, type SessionOptions } from './session-options';
import { createSessionStreams, type SessionStreams } from './session-streams';

/** One peer's side of a match. It steps the world; the game reads `world.snapshot` and listens here. */
export interface RollbackSession<
  D extends Dimensions = Dimensions,
  Data = unknown,
  Input = unknown,
> extends SessionStreams<D, Data> {
  /** The last tick that has run, perhaps on guesses. */
  readonly tick: number;
  /** The last tick that has run with every player's real input. */
  readonly confirmedTick: number;
  /** The world at `confirmedTick`, which is the same on every peer. */
  readonly confirmedSnapshot: Snapshot<D, Data>;
  /** About how far this peer runs ahead of the slowest other. Above 1, skip a step now and then to share the lag. */
  readonly ticksAhead: number;
  /** Each rollback, just before the ticks after `to` run again up to `from`. */
  readonly rollback$: Observable<{ readonly from: number; readonly to: number }>;
  /** A peer's hash of a confirmed tick is not ours. Once for each peer. */
  readonly desync$: Observable<Desync<Snapshot<D, Data>>>;

  /**
   * Call this once a tick. It does what `poll` does, and runs one more tick.
   *
   * @param input - What the local player is doing. It takes effect `inputDelayTicks` after that tick.
   * @returns False if it stalled, being too far ahead. It keeps the first input of a stall and ignores the others.
   * @throws After its work is done, the first error from a callback, or from `world.step`.
   */
  step(input: Input): boolean;

  /** Rolls back for late inputs, confirms ticks and sends a packet to each peer. For a pause, or the end of a match. */
  poll(): void;

  /**
   * Takes a packet from the transport. The next `step` or `poll` acts on it.
   * @throws If it is malformed, impossible or from another match, and then nothing has changed.
   */
  receive(packet: string, from: string): void;

  /** Completes the session's streams, and leaves the world as it is. */
  dispose(): void;
}

/**
 * Plays a world against other peers with rollback: local input acts at once or nearly, remote input is guessed until
 * it arrives, and ticks that were guessed wrong are simulated again.
 *
 * @param world - In the same state on every peer. From now on only the session may dispatch to it, step or restore it.
 */
export function createRollbackSession<D extends Dimensions, Data, Input>(
  world: World<D, Data>,
  options: SessionOptions<D, Data, Input>,
): RollbackSession<D, Data, Input> {
  const driven = parseArgument('createRollbackSession', 'world', idleWorld, world);
  internals.get(driven)?.needExactRestores('createRollbackSession');
  const rollback = new Rollback(driven, {
    predict: (last) => last,
    inputDelayTicks: 2,
    maxPredictionTicks: 8,
    hashEveryTicks: 60,
    ...parseArgument('createRollbackSession', 'options', sessionOptions, options),
  });
  const closed$ = new ReplaySubject<void>(1);
  const dispose = (): void => {
    following.unsubscribe();
    closed$.next();
    rollback.close();
  };
  const following = new Subscription();
  following.add(driven.restore$.subscribe({ complete: dispose }));

  const session: RollbackSession = {
    ...createSessionStreams(driven, rollback.prediction.ledger, closed$),
    get tick() {
      return rollback.tick;
    },
    get confirmedTick() {
      return rollback.confirmed.tick;
    },
    get confirmedSnapshot() {
      return rollback.confirmed;
    },
    get ticksAhead() {
      return rollback.ticksAhead;
    },
    rollback$: rollback.prediction.rollback$.asObservable(),
    desync$: rollback.desync$.asObservable(),
    step: (input) => rollback.step(input),
    poll: () => rollback.poll(),
    receive: (packet, from) => rollback.receive(packet, from),
    dispose,
  };
  return session as unknown as RollbackSession<D, Data, Input>;
}
