/** Delivers each event to the listeners of its kind, and by key to those of the entities that it names. */
import { Observable, type Subscriber } from 'rxjs';
import { CUSTOM_ROUTES } from '../world/kernel/events';
import { channelOf } from '../world/kernel/namesakes';
import { isAside, isStay, ROUTES } from '../world/snapshot/events';

interface Listener {
  readonly subscriber: Subscriber<never>;
  readonly rank: number;
}

/** Its lists are replaced, never changed, so that a delivery in progress keeps the listeners it began with. */
interface Channel {
  everyone: readonly Listener[];
  readonly byEntity: Map<string, readonly Listener[]>;
  readonly routes: readonly string[];
}

export class Hub {
  readonly #channels = new Map<string, Channel>();
  readonly #every = this.#channel('events');
  readonly #changes = this.#channel('changes');
  #isClosed = false;
  /** While it is set, the listeners for whose rank it holds miss that value. */
  skips: ((rank: number, value: never) => boolean) | undefined;

  /** @param noteDefinition - Told of each definition that is passed to `on`. */
  constructor(readonly noteDefinition?: (definition: { readonly kind: string }) => void) {}

  /**
   * The values of one channel; with `entity`, only the events that name it.
   * Listeners hear a value in order of rank and then of subscription.
   */
  stream<T>(channelName: string, rank: number, entity?: string): Observable<T> {
    return new Observable<T>((subscriber) => {
      if (this.#isClosed) return subscriber.complete();
      const channel = this.#channel(channelName);
      const listener = { subscriber, rank };
      const change = (edit: (listeners: readonly Listener[]) => readonly Listener[]): void => {
        if (entity === undefined) return void (channel.everyone = edit(channel.everyone));
        const listeners = edit(channel.byEntity.get(entity) ?? []);
        if (listeners.length > 0) channel.byEntity.set(entity, listeners);
        else channel.byEntity.delete(entity);
      };
      change((listeners) => [...listeners, listener].sort((a, b) => a.rank - b.rank));
      return () => change((listeners) => listeners.filter((other) => other !== listener));
    });
  }

  isHeard(channelName: string): boolean {
    const channel = this.#channels.get(channelName);
    return !!channel && (channel.everyone.length > 0 || channel.byEntity.size > 0);
  }

  /** Sends a value that is not an event of the table, such as a snapshot. */
  send(channelName: string, value: unknown): void {
    this.#notify(this.#channel(channelName).everyone, value);
  }

  deliver(event: { readonly kind: string }): void {
    const channelName = channelOf(event);
    const channel = this.#channel(channelName);
    if (isAside(channelName)) return this.#deliverOn(channel, event, channel.routes);
    this.#deliverOn(this.#every, event, channel.routes);
    if (!isStay(event.kind)) this.#deliverOn(this.#changes, event, channel.routes);
    this.#deliverOn(channel, event, channel.routes);
  }

  /** Completes every stream, now and in future. */
  close(): void {
    this.#isClosed = true;
    for (const { everyone, byEntity } of this.#channels.values()) {
      for (const { subscriber } of [everyone, ...byEntity.values()].flat()) subscriber.complete();
    }
  }

  #notify(listeners: readonly Listener[], value: unknown): void {
    for (let i = 0; i < listeners.length; i++) {
      const { subscriber, rank } = listeners[i]!;
      if (!this.skips?.(rank, value as never)) subscriber.next(value as never);
    }
  }

  #deliverOn({ everyone, byEntity }: Channel, event: { readonly kind: string }, routes: readonly string[]): void {
    this.#notify(everyone, event);
    if (byEntity.size === 0) return;
    const fields = (event.kind === 'rejected' ? (event as { command?: unknown }).command : event) as Record<
      string,
      unknown
    >;
    for (let i = 0; i < routes.length; i++) {
      const id = fields[routes[i]!];
      const listeners = byEntity.get(id as string);
      if (listeners && routes.findIndex((route) => fields[route] === id) === i) this.#notify(listeners, event);
    }
  }

  #channel(channelName: string): Channel {
    let channel = this.#channels.get(channelName);
    if (!channel) {
      const routes = Object.hasOwn(ROUTES, channelName) ? ROUTES[channelName as keyof typeof ROUTES] : CUSTOM_ROUTES;
      this.#channels.set(channelName, (channel = { everyone: [], byEntity: new Map(), routes }));
    }
    return channel;
  }
}
