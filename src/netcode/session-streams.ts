import { ignoreElements, map, merge, takeUntil, type Observable } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import type { EventStreams, Streams } from '../streams/streams';
import type { EventBase, EventDefinition, EventKind, EventOf, WorldEvent } from '../world';
import { ROUTES } from '../world/snapshot/events';
import type { Keyed, Ledger } from './ledger';

type StreamsByKind<D extends Dimensions, Data> = {
  readonly [Kind in EventKind as `${Kind}$`]: Observable<Keyed<EventOf<Kind, D, Data>>>;
};

/** A world's event streams, with a `key` on each event. They repeat the events of a tick each time it is simulated. */
export interface KeyedStreams<D extends Dimensions = Dimensions, Data = unknown> extends StreamsByKind<D, Data> {
  /** Every event, in order. */
  readonly events$: Observable<Keyed<WorldEvent<D, Data>>>;
  /** The events of a kind declared with `defineEvent`. */
  on<Fields extends object>(
    event: EventDefinition<Fields>,
  ): Observable<Keyed<EventBase<string, D, Data> & Readonly<Fields>>>;
}

export interface SessionStreams<D extends Dimensions = Dimensions, Data = unknown> extends KeyedStreams<D, Data> {
  /** The same streams, with only the events that name this entity. */
  entity(id: string): KeyedStreams<D, Data>;
  /**
   * Each predicted event that did not happen, once, when its tick is confirmed. Stay events and a game's own events
   * are among them only while one of the session's streams is listening for them.
   */
  readonly retracted$: Observable<Keyed<WorldEvent<D, Data>>>;
}

/** Nothing is built or keyed until somebody subscribes. */
export function createSessionStreams(world: Streams, ledger: Ledger, closed$: Observable<unknown>): SessionStreams {
  const kinds = Object.keys(ROUTES) as EventKind[];
  const keyed = (events$: Observable<EventBase>): Observable<EventBase> =>
    events$.pipe(takeUntil(closed$), map(ledger.key));
  const streamsOf = (streams: EventStreams): KeyedStreams =>
    ({
      ...Object.fromEntries([...kinds, 'events' as const].map((kind) => [`${kind}$`, keyed(streams[`${kind}$`])])),
      on: (event: EventDefinition) => keyed(streams.on(event)),
    }) as KeyedStreams;
  const changes$ = merge(
    ...kinds.filter((kind) => !kind.endsWith('Stay') && kind !== 'error').map((kind) => keyed(world[`${kind}$`])),
  );
  return {
    ...streamsOf(world),
    entity: (id) => streamsOf(world.entity(id)),
    retracted$: merge(changes$.pipe(ignoreElements()), ledger.retracted$) as SessionStreams['retracted$'],
  };
}
