import { map, ReplaySubject, Subscription, type Observable } from 'rxjs';
import { parseArgument } from '../../check';
import type { World } from '../../create-world';
import type { Dimensions } from '../../geometry/vector';
import type { Snapshot } from '../../world';
import type { Keyed } from '../ledger';
import { idleWorld } from '../parsers';
import { createSessionStreams, type SessionStreams } from '../session-streams';
import type { Fault } from './faults';
import { Following, type ClientStatus } from './following';
import { clientOptions, type ClientOptions } from './options';
import type { ViewEvent } from './view/events';

/** One player's or spectator's side of a hosted match. It steps the world; the game draws `world.snapshot`. */
export interface Client<D extends Dimensions = Dimensions, Data = unknown, Input = unknown> extends SessionStreams<
  D,
  Data
> {
  /** The last tick that has run, perhaps on guesses. It is a little ahead of the host's. */
  readonly tick: number;
  /** The last tick that is known as the host decided it. */
  readonly confirmedTick: number;
  /** The world at `confirmedTick`. Until the first state has come, it is the world that the client was given. */
  readonly confirmedSnapshot: Snapshot<D, Data>;
  /** The latest value of `status$`. */
  readonly status: ClientStatus['status'];
  /** The present status at once, and then each change, at the end of a step. */
  readonly status$: Observable<ClientStatus>;
  /** Each rollback, just before the ticks after `to` run again up to `from`. */
  readonly rollback$: Observable<{ readonly from: number; readonly to: number }>;
  /** With `visible`: each entity that comes into view or leaves it, once its tick is confirmed. */
  readonly view$: Observable<Keyed<ViewEvent<D, Data>>>;
  /** Each packet that was dropped, and each tick that threw. With no subscriber, the first goes to the console. */
  readonly fault$: Observable<Fault>;

  /**
   * Call this once a tick, whatever the status. It takes in what the host has sent, rolls back if need be, and runs
   * the next tick with this input. Now and then it runs more ticks or none, to stay just far enough ahead of the host.
   *
   * @param input - What the local player is doing. A spectator's is ignored. Default: `idle`.
   */
  step(input?: Input): void;

  /** Takes a packet from the transport. The next `step` acts on it. A bad one is dropped, and reported on `fault$`. */
  receive(packet: Uint8Array | ArrayBuffer): void;

  /** Completes the client's streams, and leaves the world as it is. */
  dispose(): void;
}

/**
 * Plays a match that `createHost` decides. The client is sent the state, predicts ahead of the host so that local
 * input shows at once, and rolls back when the host's word differs.
 *
 * @param world - Made with the same options as the host's. Its state is replaced, so its entities and seed do not
 *   matter. From now on only the client may dispatch to it, step it or restore it.
 */
export function createClient<D extends Dimensions, Data, Input>(
  world: World<D, Data>,
  options: ClientOptions<NoInfer<D>, NoInfer<Data>, Input>,
): Client<D, Data, Input> {
  const driven = parseArgument('createClient', 'world', idleWorld, world);
  const checked = parseArgument('createClient', 'options', clientOptions, options);
  const following = new Following(driven, checked);
  const { prediction } = following;
  const closed$ = new ReplaySubject<void>(1);
  const subscription = new Subscription(() => {
    closed$.next();
    following.close();
  });
  const dispose = (): void => subscription.unsubscribe();
  subscription.add(driven.restore$.subscribe({ complete: dispose }));

  const client: Client = {
    ...createSessionStreams(driven, prediction.ledger, closed$),
    get tick() {
      return prediction.tick;
    },
    get confirmedTick() {
      return prediction.confirmed.tick;
    },
    get confirmedSnapshot() {
      return prediction.confirmed;
    },
    get status() {
      return following.status$.value.status;
    },
    status$: following.status$.asObservable(),
    rollback$: prediction.rollback$.asObservable(),
    view$: following.views.view$.pipe(map(prediction.ledger.key)) as Client['view$'],
    fault$: following.faults.fault$.asObservable(),
    step: (input = checked.idle) => following.step(input),
    receive: (packet) => following.receive(packet),
    dispose,
  };
  return client as unknown as Client<D, Data, Input>;
}
