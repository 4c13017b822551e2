import type { Command } from './commands/types';
import type { Clip } from './definitions/clip';
import { adopt, seal, withCause, type RawEvent } from './events/seal';
import type { Cause, WorldEvent } from './events/types';
import type { Entity } from './queries/entity';
import type { Stages } from './stages';
import type { Scene } from './scene/scene';
import type { Scenes } from './scene/scenes';
import { Snapshot } from './snapshot';
import type { State } from './state';
import type { Stack } from './store/stack';
import { Kinds } from './traits';

/** A checked command, and what brought it about. For why this is a class, see {@link adopt}. */
export class Issued<C extends Command = Command> {
  constructor(
    public command: C,
    readonly cause?: Cause,
  ) {}
}

/** An entity that has died or despawned in this round, and that others still refer to. */
export class Departure {
  /** Its exits go here, a place already reserved among the round's events. */
  readonly events: RawEvent[] = [];

  /** @param wasAlive - The dead have already left everything but static solids. */
  constructor(
    readonly reason: 'died' | 'despawned',
    readonly wasAlive: boolean,
    readonly cause: Cause | undefined,
  ) {}

  /** As {@link Draft.post}. */
  post(event: RawEvent): void {
    this.events.push(withCause(event, this.cause));
  }
}

/** The tick in progress: the live state, and the events that have yet to be announced. */
export class Draft {
  /** Given to each event that is emitted. */
  cause: Cause | undefined;
  departures = new Map<number, Departure>();
  /** The last states of the entities that despawned on this tick. */
  departed: Stack<Entity>;
  /** By entity, the play that ran to its end on this tick. It may still open its last hitboxes. */
  finished = new Map<string, number>();
  /** By id, what opened each hitbox that is new on this tick: the cause of any hit that it lands at once. */
  opened = new Map<string, Cause>();

  readonly kinds = new Kinds();

  #pending: (RawEvent | RawEvent[])[] = [];
  #snapshot: Snapshot | undefined;

  constructor(
    public state: State,
    readonly scenes: Scenes,
    public clips: ReadonlyMap<string, Clip>,
    readonly stages: Stages,
  ) {}

  /**
   * Forgets what lasts for one tick. The maps are replaced and not cleared: V8 keeps an old map's discarded tables
   * until its next full collection, and through their causes they would keep every snapshot of every tick alive.
   */
  endTick(): void {
    this.departed = undefined;
    this.finished = new Map();
    this.opened = new Map();
  }

  get tick(): number {
    return this.state.head.tick;
  }

  /** The state as it stands. */
  snapshot(): Snapshot {
    return this.#snapshot && this.state.sameAs(this.scenes.latest!) ? this.#snapshot : this.capture();
  }

  /** A new snapshot, even if the state is unchanged. */
  capture(fork = this.state.fork()): Snapshot {
    this.scenes.latest = fork;
    return (this.#snapshot = new Snapshot(fork, this.scenes, this.clips, this.departed));
  }

  /** The scene of the state as it stands. It does not see later writes until it is asked for again. */
  scene(): Scene {
    if (!this.state.hasEntitiesOf(this.scenes.latest!)) this.capture();
    return this.scenes.present.follow(this.scenes.latest!);
  }

  /** Returns the copy that will be announced. */
  emit<Event extends RawEvent>(event: Event): Event {
    const own = adopt(event);
    this.post(own);
    return own;
  }

  /** As {@link emit}, for an event that `adopt` or `begin` has made, and that needs no copy. */
  post(event: RawEvent): void {
    this.#pending.push(withCause(event, this.cause));
  }

  reject(command: Command, reason: string): void {
    this.emit({ kind: 'rejected', tick: this.tick, command, reason });
  }

  fail(rule: string, error: unknown): void {
    this.emit({ kind: 'error', tick: this.tick, rule, error });
  }

  /** Notes that an entity has gone. Everything that refers to it lets go later in the round, for all at once. */
  depart(slot: number, reason: Departure['reason'], wasAlive: boolean): void {
    const departure = new Departure(reason, wasAlive, this.cause);
    this.#pending.push(departure.events);
    this.departures.set(slot, departure);
  }

  get hasEvents(): boolean {
    return this.#pending.length > 0;
  }

  takeRawEvents(): RawEvent[] {
    const events: RawEvent[] = [];
    for (const item of this.#pending) {
      // A departure's list is emptied, since it may linger: see `adopt`.
      if (Array.isArray(item)) for (const event of item.splice(0)) events.push(event);
      else events.push(item);
    }
    this.#pending = [];
    return events;
  }

  /** The events since the last call, all with the snapshot as it now stands. */
  takeEvents(): WorldEvent[] {
    const snapshot = this.snapshot();
    return this.takeRawEvents().map((event) => seal(event, snapshot));
  }
}
