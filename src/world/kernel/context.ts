import { Notes, parseArgument, refine, type Parser, type Reading } from '../../check';
import type { BodyTraits } from '../model/body';
import { QueryCaches, type CachePart, type QueryCache } from './cache';
import { createEvent, seal, type Batch, type EventIn, type RawCause, type RawEvent } from './events';
import type { Hook, Listener } from './hook';
import { Phase, type State } from './state';

export interface AnyCommand {
  readonly type: string;
}

/** A checked command, and what brought it about. It is a class for the reason that {@link createEvent} gives. */
export class Issued<C extends AnyCommand = AnyCommand> {
  constructor(
    public command: C,
    readonly cause?: RawCause,
  ) {}
}

/** An entity that has died or despawned in this round, and that others still refer to. */
export class Departure {
  /** Its exits go here, a place already reserved among the round's events. */
  readonly events: RawEvent[] = [];

  constructor(
    readonly reason: 'died' | 'despawned',
    readonly cause: RawCause | undefined,
  ) {}

  emit<Events>(event: EventIn<Events> & RawEvent): void {
    this.events.push(createEvent(event, this.cause));
  }
}

/** What the list of features adds up to, as far as a tick needs it. */
export interface Mechanics {
  readonly caches: readonly CachePart[];
  /** Reads any well-formed command. */
  readonly command: Parser<AnyCommand>;
  /** Every kind of event, with the fields that name an entity. */
  readonly routes: Readonly<Record<string, readonly string[]>>;
  listenersOf(hook: object): readonly Listener[];
  /** Applies a command now, and reports it on `rejected$` if it cannot apply. */
  applyCommand(context: TickContext, issued: Issued): void;
  /** Throws a problem unless a well-formed command suits this world. */
  check(context: TickContext, command: AnyCommand, reading: Reading): void;
  /** The traits of a definition, with their defaults. */
  traitsOf(definition: object): BodyTraits;
  isTrait(field: string): boolean;
  /** An entity as `snapshot.get` shows it. */
  entityAt(state: State, slot: number): { readonly id: string };
}

/** The commands that have been through `ifPossible`. */
export const optionalCommands = new Notes<true>();

let localCount = 0;

/** Something that a feature keeps beside the state: a world's configuration, or what lasts for one tick. */
export class Local<T> {
  readonly #index = localCount++;

  constructor(
    private readonly lifetime: 'world' | 'tick',
    private readonly create: (context: TickContext) => T,
  ) {}

  get(context: TickContext): T {
    return (context.locals[this.lifetime][this.#index] ??= this.create(context)) as T;
  }

  set(context: TickContext, value: T): void {
    context.locals[this.lifetime][this.#index] = value;
  }
}

/** The tick in progress: the live state, and the events that have yet to be announced. `S` is the public snapshot. */
export class TickContext<S = unknown> {
  /** Given to each event that is emitted. */
  cause: RawCause | undefined;
  departures = new Map<number, Departure>();
  readonly caches: QueryCaches;
  readonly locals = { world: [] as unknown[], tick: [] as unknown[] };
  /** The library's own rules, all of whose commands are optional. */
  readonly quietRules = new Set<string>();

  #pending: (RawEvent | RawEvent[])[] = [];
  #batches: { readonly kinds: readonly string[]; readonly build: (after: State) => readonly RawEvent[] }[] = [];
  #snapshot: S | undefined;
  readonly #command: Parser<AnyCommand>;

  constructor(
    public state: State,
    readonly mechanics: Mechanics,
    private readonly createSnapshot: (state: State) => S,
    /** Reports a likely mistake. */
    readonly warn: (code: string, message: string) => void,
  ) {
    this.caches = new QueryCaches(state.constants, mechanics.caches);
    this.#command = refine(mechanics.command, (command, reading) => mechanics.check(this, command, reading));
  }

  get tick(): number {
    return this.state.head.tick;
  }

  /** Checks one command for this world. `where` begins the message if it is bad. */
  check(where: string, command: unknown): AnyCommand {
    return parseArgument(where, 'command', this.#command, command, this.state.constants.space.dimensions);
  }

  /** Forgets what lasts for one tick. */
  endTick(): void {
    this.locals.tick = [];
  }

  /** Carries on from another state, with nothing left of a tick that was cut short. */
  restart(state: State): void {
    const { present } = this.caches;
    if (this.state.head.phase !== Phase.done)
      for (const column of [present.position, present.velocity, present.facing]) column.forget();
    present.trails.moved.fill(0);
    this.state = state.fork();
    this.cause = undefined;
    this.departures = new Map();
    this.#pending = [];
    this.#batches = [];
    this.endTick();
  }

  /** The state as it stands. */
  snapshot(): S {
    return this.#snapshot && this.state.sameAs(this.caches.latest!) ? this.#snapshot : this.capture();
  }

  /** A new snapshot, even if the state is unchanged. */
  capture(fork = this.state.fork(this.caches.latest)): S {
    this.caches.latest = fork;
    return (this.#snapshot = this.createSnapshot(fork));
  }

  /** The query cache of the state as it stands. It does not see later writes until it is asked for again. */
  cache(): QueryCache {
    if (!this.state.hasEntitiesOf(this.caches.latest!)) this.capture();
    return this.caches.present.follow(this.caches.latest!);
  }

  raise<Args extends readonly unknown[]>(hook: Hook<Args>, ...args: Args): void {
    for (const { run } of this.mechanics.listenersOf(hook)) run(...args);
  }

  /** Emits one of a feature's events, as in `emit<ClipEvents>({ kind, tick, … })`. Returns what will be announced. */
  emit<Events>(fields: EventIn<Events> & RawEvent): EventIn<Events> {
    const event = createEvent(fields, this.cause);
    this.#pending.push(event);
    return event;
  }

  /** Whether the command in hand may come to nothing without a word. */
  isOptional(command: AnyCommand): boolean {
    return optionalCommands.get(command) ?? (!!this.cause && this.quietRules.has(this.cause.rule));
  }

  reject(command: AnyCommand, reason: string): void {
    if (this.isOptional(command)) return;
    this.emit<{ rejected: object }>({ kind: 'rejected', tick: this.tick, ...{ command, reason } });
  }

  fail(rule: string, error: unknown): void {
    this.emit<{ error: object }>({ kind: 'error', tick: this.tick, ...{ rule, error } });
  }

  /** Notes that an entity has gone. Whatever refers to it is unlinked later in the round, for all such at once. */
  depart(slot: number, reason: Departure['reason']): void {
    const departure = new Departure(reason, this.cause);
    this.#pending.push(departure.events);
    this.departures.set(slot, departure);
  }

  get hasEvents(): boolean {
    return this.#pending.length > 0;
  }

  /** The events since the last call, all with the snapshot as it now stands. */
  takeEvents(): RawEvent[] {
    const snapshot = this.snapshot();
    return this.#takePending().map((event) => seal(event, snapshot));
  }

  /** Makes the events since the last batch part of this tick's `tick$`. `kinds` lists all that they can be. */
  batch(kinds: readonly string[]): void {
    const events = this.#takePending();
    this.#batches.push({ kinds, build: () => events });
  }

  /** As {@link batch}, for events that are worked out only if somebody listens, from the state after the move. */
  batchLazily(kinds: readonly string[], build: (after: State) => readonly RawEvent[]): void {
    this.#batches.push({ kinds, build: (after) => build(after).map((fields) => createEvent(fields)) });
  }

  /** The batches since the last call, all with the snapshot as it now stands. */
  takeBatches(): Batch[] {
    const snapshot = this.snapshot();
    const after = this.caches.latest!;
    return this.#batches.splice(0).map(({ kinds, build }) => {
      let events: RawEvent[] | undefined;
      return { kinds, events: () => (events ??= build(after).map((event) => seal(event, snapshot))) };
    });
  }

  #takePending(): RawEvent[] {
    const events: RawEvent[] = [];
    for (const item of this.#pending) {
      // A departure's list is emptied, since it may linger in the old generation.
      if (Array.isArray(item)) for (const event of item.splice(0)) events.push(event);
      else events.push(item);
    }
    this.#pending = [];
    return events;
  }
}
