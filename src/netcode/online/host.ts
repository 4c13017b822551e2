import type { Observable } from 'rxjs';
import { name, parseArgument } from '../../check';
import { internals, type World } from '../../create-world';
import type { Dimensions } from '../../geometry/vector';
import { idleWorld } from '../parsers';
import type { Fault } from './faults';
import { Hosting } from './hosting';
import { hostOptions, joinOptions, type HostOptions, type JoinOptions } from './options';

/** The side of a match that decides it. It steps the world; the game reads, records and dispatches to the world. */
export interface Host {
  /** The last tick that has run. */
  readonly tick: number;
  /** Those who have joined and not left, in the order of joining. */
  readonly players: readonly string[];
  readonly spectators: readonly string[];
  /** Each packet that was dropped, and each input or tick that threw. With no subscriber, the first goes to the console. */
  readonly fault$: Observable<Fault>;

  /**
   * Lets a client in under a name, and runs `onJoin` on the next tick. For a name that has joined already this is a
   * reconnect: `onJoin` does not run, the client is sent the state, and packets that answer the old connection are dropped.
   */
  join(name: string, options?: JoinOptions): void;

  /** Runs `onLeave` on the next tick, and forgets the client. It does nothing for a name that has not joined. */
  leave(name: string): void;

  /**
   * Takes a packet from the transport, which must say truly who sent it. A bad one is dropped, and reported on `fault$`.
   */
  receive(packet: Uint8Array | ArrayBuffer, from: string): void;

  /**
   * Call this once a tick. It runs one tick with the inputs that have arrived, and sends packets if it is time to.
   * @throws After its work is done, the first error from `onJoin`, `onLeave` or `visible`.
   */
  step(): void;

  /** Stops hosting, and leaves the world as it is. */
  dispose(): void;
}

/**
 * Hosts a match that clients join and leave at any time. The host waits for nobody: an input that is late is replaced
 * by the player's last, and after `silentAfter` by `idle`.
 *
 * @param world - From now on only the host may step it. What the game dispatches to it reaches the clients too, and if
 *   the game restores it, they are sent the new state.
 */
export function createHost<D extends Dimensions, Data, Input>(
  world: World<D, Data>,
  options: HostOptions<NoInfer<D>, NoInfer<Data>, Input>,
): Host {
  const driven = parseArgument('createHost', 'world', idleWorld, world);
  const checked = parseArgument('createHost', 'options', hostOptions, options);
  const own = internals.get(driven)!;
  if (!checked.visible) own.needExactRestores('A client of createHost');
  else if (own.saving.context.state.head.seed === 0) {
    const complaint =
      "createHost has visible, but its world's seed is 0, which every client can guess, and so foresee rolls.";
    own.warn('guessableSeed', `${complaint} Give createWorld a random seed, on the host only.`);
  }
  const hosting = new Hosting(driven, checked);
  const namesOf = (spectators: boolean): string[] =>
    [...hosting.seats.values()].filter(({ isSpectator }) => isSpectator === spectators).map((seat) => seat.name);
  return {
    get tick() {
      return hosting.tick;
    },
    get players() {
      return namesOf(false);
    },
    get spectators() {
      return namesOf(true);
    },
    fault$: hosting.faults.fault$.asObservable(),
    join: (who, how = {}) =>
      hosting.join(
        parseArgument('host.join', 'name', name, who),
        parseArgument('host.join', 'options', joinOptions, how).spectator ?? false,
      ),
    leave: (who) => hosting.leave(parseArgument('host.leave', 'name', name, who)),
    receive: (packet, from) => hosting.receive(packet, from),
    step: () => hosting.step(),
    dispose: () => hosting.close(),
  };
}
