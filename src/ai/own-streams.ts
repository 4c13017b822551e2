/** The `me` of `b.on((me) => …)`. It looks like one entity's streams, but one subscription serves them all. */
import { Observable } from 'rxjs';
import type { Dimensions } from '../geometry';
import { name, parseArgument } from '../parsers';
import type { EventStreams, RuleContext } from '../streams';
import type { EventDefinition } from '../world';
import type { Member, Scheduler } from './scheduler';

/**
 * The events that happen to one entity: what its own sensors detect and lose, the hits, damage and healing that it
 * takes, its collisions, and the events whose `entity` it is.
 *
 * All the entities of a behaviour share one pipe. So pass events on at once, with operators such as `filter`, `map`
 * and `merge`, and leave time to `b.wait` and `b.cooldown`.
 */
export interface OwnStreams<D extends Dimensions = Dimensions, Data = unknown> extends EventStreams<D, Data> {
  /** The entity whose event is in the pipe. Read it inside an operator's function. */
  readonly id: string;
  /** The events that name it in another field instead: `me.as('source').damage$` is the damage that it deals. */
  as(field: string): EventStreams<D, Data>;
}

type Fields = Readonly<Record<string, unknown>>;

/** The ids of those that an event happens to. */
function subjectsOf(event: Fields): unknown[] {
  const kind = String(event['kind']);
  if (kind === 'rejected') return subjectsOf(event['command'] as Fields);
  if (kind === 'collision' || kind === 'collisionEnd') return [event['a'], event['b']];
  if (/^sensor(Detect|Stay|Lose)$/.test(kind)) return [event['owner']];
  return [event['entity'] ?? event['target'] ?? event['owner'] ?? event['id']];
}

export class Router {
  /** Whose event is in the pipe. */
  current: Member | undefined;
  readonly me: OwnStreams;

  constructor(
    private readonly rule: RuleContext,
    private readonly scheduler: Scheduler,
  ) {
    this.me = this.#streams(subjectsOf);
  }

  #streams(subjects: (event: Fields) => unknown[]): OwnStreams {
    const { rule } = this;
    const get = (_: object, key: string | symbol): unknown => {
      if (key === 'id') return this.#id();
      if (key === 'on') return (event: EventDefinition) => this.#route(rule.on(event), subjects);
      if (key !== 'as') {
        const stream: unknown = Reflect.get(rule, key);
        return stream instanceof Observable ? this.#route(stream, subjects) : undefined;
      }
      return (field: string) => {
        parseArgument('me.as', 'field', name, field);
        return this.#streams((event) => [event[field]]);
      };
    };
    return new Proxy({}, { get }) as OwnStreams;
  }

  #id(): string {
    if (this.current) return this.current.id;
    throw new Error(
      "me.id: no event of one of me's streams is in the pipe. Read it inside an operator on such a stream, " +
        'as in me.damage$.pipe(filter((e) => e.source !== me.id)).',
    );
  }

  #route<T extends object>(events$: Observable<T>, subjects: (event: Fields) => unknown[]): Observable<T> {
    return new Observable((subscriber) =>
      events$.subscribe((event) => {
        for (const id of subjects(event as Fields)) {
          this.current = typeof id === 'string' ? this.scheduler.follower(id) : undefined;
          if (this.current) subscriber.next(event);
        }
        this.current = undefined;
      }),
    );
  }
}
