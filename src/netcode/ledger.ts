/**
 * Keeps track of events across re-simulations.
 *
 * An event's key is its tick, its text fields (kind, ids, names, reason) and its place among the events that share all
 * of those. Numbers are left out, so a hit that a rollback moves by a pixel is still the same hit. Each key is seen
 * for the first time once, and when its tick is confirmed it is either confirmed or retracted, for good.
 */
import { AsyncSubject, Subject, type Observable } from 'rxjs';
import type { EventBase } from '../world';

const STANDING = Symbol('standing');

/** An event of a rollback session. `key` is the same each time that its tick is simulated, and on every peer. */
export type Keyed<Event> = Event & { readonly key: string };

export interface Standing {
  /** Whether no earlier run of its tick had this key. */
  readonly isFirst: boolean;
  /** Emits if this run of its tick is confirmed. Completes then, or when the run is rolled back. */
  readonly confirmed$: Observable<unknown>;
}

/** One tick that is not confirmed yet. */
interface Page {
  /** The first event that had each key, in any run. */
  readonly told: Map<string, Keyed<EventBase>>;
  /** Of the latest run: the keys, and how many events have had each description. */
  readonly happened: Set<string>;
  readonly counts: Map<string, number>;
  confirmed$: AsyncSubject<void>;
}

export function standingOf(event: unknown): Standing | undefined {
  return (event as { [STANDING]?: Standing } | undefined)?.[STANDING];
}

/** The number in `#3`, `fireball#3` or `mage/#3`. */
const GENERATED = /#[\d.]+/g;

function describe(fields: object): string {
  let description = '';
  for (const [field, value] of Object.entries(fields)) {
    if (typeof value === 'string') description += ` ${field}=${JSON.stringify(value)}`;
  }
  return description;
}

export class Ledger {
  readonly retracted$ = new Subject<Keyed<EventBase>>();
  /** Set when the other side numbers its generated ids otherwise, since it has entities that this side lacks. */
  omitsGenerated = false;
  readonly #pages = new Map<number, Page>();
  /** Every listener hears one event before any hears the next, so this is enough to give them all one copy. */
  #last: readonly [EventBase, Keyed<EventBase>] | undefined;

  /** A copy of the event, with its key. */
  readonly key = <Event extends EventBase>(event: Event): Keyed<Event> => {
    if (this.#last?.[0] !== event) this.#last = [event, this.#enter(event)];
    return this.#last[1] as Keyed<Event>;
  };

  /** The ticks after this one will run again. */
  rollBackTo(lastKept: number): void {
    for (const [tick, page] of this.#pages) {
      if (tick <= lastKept) continue;
      page.confirmed$.complete();
      page.confirmed$ = new AsyncSubject();
      page.happened.clear();
      page.counts.clear();
    }
  }

  /** The latest run of this tick is final. */
  confirm(tick: number): void {
    const page = this.#pages.get(tick);
    if (!page) return;
    this.#pages.delete(tick);
    for (const [key, event] of page.told) if (!page.happened.has(key)) this.retracted$.next(event);
    page.confirmed$.next();
    page.confirmed$.complete();
  }

  /** The latest runs of all ticks up to this one are final. */
  confirmThrough(lastTick: number): void {
    const due = [...this.#pages.keys()].filter((tick) => tick <= lastTick);
    for (const tick of due.sort((a, b) => a - b)) this.confirm(tick);
  }

  /** What is still unconfirmed never will be. */
  close(): void {
    this.rollBackTo(-1);
    this.retracted$.complete();
  }

  #enter(event: EventBase): Keyed<EventBase> {
    const { tick, snapshot, cause, command } = event as EventBase & { readonly command?: unknown };
    let page = this.#pages.get(tick);
    if (!page) {
      page = { told: new Map(), happened: new Set(), counts: new Map(), confirmed$: new AsyncSubject() };
      this.#pages.set(tick, page);
    }
    const whole = describe(event) + (event.kind === 'rejected' ? describe(command as object) : '');
    const description = this.omitsGenerated ? whole.replace(GENERATED, '#') : whole;
    const count = (page.counts.get(description) ?? 0) + 1;
    const key = `${tick}${description} #${count}`;
    const standing: Standing = { isFirst: !page.told.has(key), confirmed$: page.confirmed$ };
    const hidden = { snapshot: { value: snapshot }, cause: { value: cause }, [STANDING]: { value: standing } };
    const keyed = Object.freeze(Object.defineProperties({ ...event, key }, hidden));
    page.counts.set(description, count);
    page.happened.add(key);
    if (standing.isFirst) page.told.set(key, keyed);
    return keyed;
  }
}
