import { ignoreElements, map, merge, takeUntil, type Observable } from 'rxjs';
import type { World } from '../create-world';
import type { Dimensions } from '../geometry/vector';
import type { EventStreams } from '../streams/streams';
import type { EventBase, EventDefinition, EventKind, EventOf, WorldEvent } from '../world';
import { isAside, ROUTES } from '../world/snapshot/events';
import type { Keyed, Ledger } from './ledger';

type StreamsByKind<D extends Dimensions, Data> = {
  readonly [Kind in EventKind as `${Kind}$`]: Observable<Keyed<EventOf<Kind, D, Data>>>;
};

/** A world's event streams, with a `key` on each event. They repeat the events of a tick each time it is simulated. */
export interface KeyedStreams<D extends Dimensions = Dimensions, Data = unknown> extends StreamsByKind<D, Data> {
  /** Every event, in order. */
  readonly events$: Observable<Keyed<WorldEvent<D, Data>>>;
  /** Every event but the stay events, which then need not be built. */
  readonly changes$: Observable<Keyed<WorldEvent<D, Data>>>;
  /** The events of a kind declared with `defineEvent`. */
  on<Fields extends object>(
    event: EventDefinition<Fields>,
  ): Observable<Keyed<EventBase<string, D, Data> & Readonly<Fields>>>;
}

/** Every other stream of a world, such as `tick$` and `snapshot$`. A session passes their values on without a key. */
type PlainStreams<D extends Dimensions = Dimensions, Data = unknown> = Pick<
  World<D, Data>,
  Exclude<keyof World & `${string}$`, keyof KeyedStreams>
>;

export interface SessionStreams<D extends Dimensions = Dimensions, Data = unknown>
  extends KeyedStreams<D, Data>, PlainStreams<D, Data> {
  /** The same streams, with only the events that name this entity. */
  entity(id: string): KeyedStreams<D, Data>;
  /**
   * Each predicted event that did not happen, once, when its tick is confirmed. Stay events and a game's own events
   * are among them only while one of the session's streams is listening for them.
   */
  readonly retracted$: Observable<Keyed<WorldEvent<D, Data>>>;
}

/** A stream that is added to `World` does not compile until it has a line here, or is one of the keyed streams. */
function plainStreams(world: World, closed$: Observable<unknown>): PlainStreams {
  const untilClosed = <T>(values$: Observable<T>): Observable<T> => values$.pipe(takeUntil(closed$));
  return {
    tick$: untilClosed(world.tick$),
    think$: untilClosed(world.think$),
    act$: untilClosed(world.act$),
    snapshot$: untilClosed(world.snapshot$),
    restore$: untilClosed(world.restore$),
    input$: untilClosed(world.input$),
    warning$: untilClosed(world.warning$),
  };
}

/** Nothing is built or keyed until somebody subscribes. */
export function createSessionStreams(world: World, ledger: Ledger, closed$: Observable<unknown>): SessionStreams {
  const kinds = Object.keys(ROUTES) as EventKind[];
  const keyed = <Event extends EventBase>(events$: Observable<Event>): Observable<Keyed<Event>> =>
    events$.pipe(takeUntil(closed$), map(ledger.key));
  const byKind = (streams: EventStreams): object =>
    Object.fromEntries(kinds.map((kind) => [`${kind}$`, keyed<EventBase>(streams[`${kind}$`])]));
  // The second type makes the compiler ask for whatever `world.entity(id)` gains.
  const streamsOf = (streams: EventStreams): KeyedStreams & Record<keyof EventStreams, unknown> => ({
    ...(byKind(streams) as StreamsByKind<Dimensions, unknown>),
    events$: keyed(streams.events$),
    changes$: keyed(streams.changes$),
    on: (event) => keyed(streams.on(event)),
  });
  const retractable$ = merge(
    ...kinds
      .filter((kind) => !kind.endsWith('Stay') && !isAside(kind) && kind !== 'error')
      .map((kind) => keyed<EventBase>(world[`${kind}$`])),
  );
  return {
    ...streamsOf(world),
    ...plainStreams(world, closed$),
    entity: (id) => streamsOf(world.entity(id)),
    retracted$: merge(retractable$.pipe(ignoreElements()), ledger.retracted$) as SessionStreams['retracted$'],
  };
}
