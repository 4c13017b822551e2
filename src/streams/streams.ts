import type { Observable } from 'rxjs';
import { name, parseArgument } from '../check';
import type { Dimensions } from '../geometry/vector';
import type {
  ActEvent,
  EventBase,
  EventDefinition,
  EventKind,
  EventOf,
  ThinkEvent,
  TickEvent,
  WorldEvent,
} from '../world';
import { emittedChannel } from '../world/kernel/namesakes';
import { ROUTES } from '../world/snapshot/events';
import type { Hub } from './hub';

type StreamsByKind<D extends Dimensions, Data> = {
  readonly [Kind in EventKind as `${Kind}$`]: Observable<EventOf<Kind, D, Data>>;
};

/** A stream for each kind of event in {@link EventFields}: `hit$`, `damage$`, `death$` and so on. */
export interface EventStreams<D extends Dimensions = Dimensions, Data = unknown> extends StreamsByKind<D, Data> {
  /** Every event, in order. */
  readonly events$: Observable<WorldEvent<D, Data>>;
  /** Every event but the stay events, which then need not be built. For logs and tools. */
  readonly changes$: Observable<WorldEvent<D, Data>>;
  /** The events of a kind declared with `defineEvent`. */
  on<Fields extends object>(event: EventDefinition<Fields>): Observable<EventBase<string, D, Data> & Readonly<Fields>>;
}

/** What a world and a rule both offer. */
export interface Streams<D extends Dimensions = Dimensions, Data = unknown> extends EventStreams<D, Data> {
  /** The current tick. */
  readonly tick: number;
  /** Bodies have moved and clips have advanced. */
  readonly tick$: Observable<TickEvent<D, Data>>;
  /** Hits have landed: time to choose targets. */
  readonly think$: Observable<ThinkEvent<D, Data>>;
  /** Targets have been chosen: time to act on them. */
  readonly act$: Observable<ActEvent<D, Data>>;
  /** The same streams, with only the events that name this entity. They outlive it; see `untilDespawn`. */
  entity(id: string): EventStreams<D, Data>;
}

/** Its streams are getters on the prototype, so that one for each of 10,000 entities costs next to nothing. */
class HubStreams {
  readonly #hub: Hub;
  readonly #rank: number;
  readonly #entity: string | undefined;

  constructor(hub: Hub, rank: number, entity?: string) {
    this.#hub = hub;
    this.#rank = rank;
    this.#entity = entity;
  }

  readonly on = (event: EventDefinition): Observable<unknown> => {
    const kind = parseArgument('on', 'event.kind', name, event?.kind);
    this.#hub.noteDefinition?.(event);
    return this.#hub.stream(emittedChannel(kind, ROUTES), this.#rank, this.#entity);
  };

  static {
    for (const channel of [...Object.keys(ROUTES), 'events', 'changes']) {
      Object.defineProperty(this.prototype, `${channel}$`, {
        get(this: HubStreams) {
          return this.#hub.stream(channel, this.#rank, this.#entity);
        },
      });
    }
  }
}

/** The streams of a hub, for listeners of one rank, together with the getters and methods of `extras`. */
export function createStreams<Extras extends { readonly tick: number }>(
  hub: Hub,
  rank: number,
  extras: Extras,
): Streams & Extras {
  const streams = Object.assign(new HubStreams(hub, rank), {
    tick$: hub.stream('tick', rank),
    think$: hub.stream('think', rank),
    act$: hub.stream('act', rank),
    entity: (id: string) => new HubStreams(hub, rank, parseArgument('entity', 'id', name, id)),
  });
  return Object.defineProperties(streams, Object.getOwnPropertyDescriptors(extras)) as unknown as Streams & Extras;
}
