/**
 * Runs ticks: each step of the simulation, and after each the rules, until they settle.
 *
 * To settle is to feed the rules one event at a time, gather their commands, apply them, and repeat with the events
 * that follow. Rules hear an event before observers do, and nothing that an observer does changes the tick.
 */
import { Subject } from 'rxjs';
import type { ActEvent, Snapshot, ThinkEvent, TickEvent, WorldEvent } from '../world';
import { Issued, type TickContext } from '../world/kernel/context';
import { createEvent, seal, type Batch } from '../world/kernel/events';
import type { State } from '../world/kernel/state';
import type { Simulation } from '../world/simulation';
import { isAside, isStay } from '../world/snapshot/events';
import { applyRound, runTick, type Settler } from '../world/tick';
import { createTickEvent, moveEvents } from './from-tick';
import { Hub } from './hub';
import { Needs } from './needs';
import type { NestedRule } from './rule';
import { BEFORE_MOVE, flatten, Rulebook, type RuleHost } from './rulebook';
import type { Warnings } from './warnings';

/** Rules that only fail, and fail again at each error that they hear, get this many rounds, or this many errors. */
const MAX_FAILING_ROUNDS = 32;
const MAX_FAILURES = 10_000;

export class Runtime implements RuleHost, Settler {
  readonly observers = new Hub();
  readonly rules: Rulebook;
  readonly needs: Needs;
  /** The snapshot of the round in progress, or of the last tick. */
  snapshot: Snapshot;
  readonly context: TickContext<Snapshot>;
  readonly #tick$ = new Subject<TickEvent>();
  #queue: Issued[] = [];
  /** Errors that nobody was listening for, to be thrown. */
  #unheard: unknown[] = [];
  #isStepping = false;
  #isRestoring = false;
  #isDisposed = false;

  constructor(
    private readonly simulation: Simulation,
    rules: readonly (readonly [string, NestedRule])[],
    private readonly warnings: Warnings,
  ) {
    this.context = simulation.context;
    this.snapshot = this.context.capture();
    this.needs = new Needs(this.context, warnings);
    this.rules = new Rulebook(this, rules);
    this.#tick$.subscribe((tick) => this.#announcePhase(tick));
    moveEvents(this.#tick$, (kind) => this.#isWanted(kind)).subscribe((event) => this.#announce(event));
    this.rules.start();
    try {
      this.#throwUnheard();
      this.needs.checkAll();
      warnings.throwIfStrict();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  dispatch(commands: readonly unknown[]): void {
    this.#assertAlive('dispatch');
    const checked = flatten(commands).map((command) => this.context.check('dispatch', command));
    // For a subscriber, the end of the step does the throwing: RxJS would report it only from a timer.
    if (!this.#isStepping) this.warnings.throwIfStrict();
    for (const command of checked) this.#queue.push(new Issued(command));
  }

  step(ticks: number): void {
    this.assertIdle('step');
    this.#isStepping = true;
    try {
      for (let i = 0; i < ticks && !this.#isDisposed; i++) this.#tick();
    } finally {
      this.#isStepping = false;
      if (this.#isDisposed) this.simulation.dispose();
    }
    this.needs.endStep();
    this.#throwUnheard();
    this.warnings.endStep();
  }

  restore(state: State): void {
    this.#queue = [];
    this.rules.stop();
    this.snapshot = this.simulation.restore(state);
    this.#isRestoring = true;
    this.rules.start();
    this.observers.send('restore', this.snapshot);
    this.#isRestoring = false;
  }

  /** Carries on from a state with other rules. Unlike a restore, it keeps the queued commands. */
  replace(rules: readonly (readonly [string, NestedRule])[], state: State): void {
    const queued = this.#queue;
    this.rules.replace(rules);
    this.needs.forget();
    this.restore(state);
    this.#queue = [...queued, ...this.#queue];
    this.needs.checkAll();
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.rules.stop();
    this.rules.hub.close();
    this.observers.close();
    this.warnings.close();
    if (!this.#isStepping) this.simulation.dispose();
  }

  fail(rule: string, error: unknown): void {
    this.context.fail(rule, error);
    // Within a round it waits for the next. Outside one, no round may come.
    if (!this.rules.event) this.#announceToObservers();
  }

  /** Throws unless the world is between ticks. */
  assertIdle(method: string): void {
    this.#assertAlive(method);
    if (this.#isRestoring) throw new Error(`${method}: the world is being restored. Call it after restore returns.`);
    if (!this.#isStepping) return;
    throw new Error(`${method}: the world is in the middle of tick ${this.snapshot.tick}. Call it after step returns.`);
  }

  #assertAlive(method: string): void {
    if (this.#isDisposed) throw new Error(`${method}: the world has been disposed. Make another with createWorld.`);
  }

  #throwUnheard(): void {
    if (this.#unheard.length > 0) throw this.#unheard.splice(0)[0];
  }

  settle(): void {
    this.#announceRound();
    this.#runRounds();
  }

  settleMove(batches: readonly Batch[]): void {
    this.#tick$.next(createTickEvent(this.context.snapshot(), batches));
    this.#runRounds();
  }

  settleBeforeMove(): void {
    if (!this.rules.hub.isHeard(BEFORE_MOVE)) return;
    this.#announcePhase(this.#phaseEvent('act'), BEFORE_MOVE);
    this.#runRounds();
  }

  settlePhase(kind: 'think' | 'act', fields?: object): void {
    this.#announcePhase(this.#phaseEvent(kind, fields));
    this.#runRounds();
  }

  #phaseEvent(kind: 'think' | 'act', fields?: object): ThinkEvent | ActEvent {
    const snapshot = this.context.snapshot();
    const event = createEvent({ kind, tick: snapshot.tick, dt: 1 / snapshot.tickRate, ...fields });
    return seal(event, snapshot) as ThinkEvent | ActEvent;
  }

  #tick(): void {
    const dispatched = this.#queue;
    this.#queue = [];
    this.rules.start();
    runTick(this.context, dispatched, this);
    const { tick } = (this.snapshot = this.context.capture());
    if (this.observers.isHeard('input')) {
      this.observers.send(
        'input',
        Object.freeze({ tick, commands: Object.freeze(dispatched.map(({ command }) => command)) }),
      );
    }
    this.observers.send('snapshot', this.snapshot);
  }

  #isHeard(channel: string): boolean {
    return this.rules.hub.isHeard(channel) || this.observers.isHeard(channel);
  }

  #isWanted(kind: string): boolean {
    if (isAside(kind)) return this.#isHeard(kind);
    return this.#isHeard(kind) || this.#isHeard('events') || (!isStay(kind) && this.#isHeard('changes'));
  }

  #announcePhase(event: TickEvent | ThinkEvent | ActEvent, channel: string = event.kind): void {
    this.snapshot = event.snapshot;
    this.rules.event = event;
    this.rules.feed(event, channel);
    this.observers.send(channel, event);
    this.rules.event = undefined;
  }

  #announce(event: WorldEvent): void {
    const { rules } = this;
    if (event.kind === 'error' && !this.#isHeard('error')) this.#unheard.push(event.error);
    rules.event = event;
    rules.feed(event);
    this.observers.deliver(event);
    rules.event = undefined;
  }

  /** For errors that the rules must not answer. */
  #announceToObservers(): void {
    for (const event of this.context.takeEvents() as WorldEvent[]) {
      if (event.kind === 'error' && !this.observers.isHeard('error')) this.#unheard.push(event.error);
      this.observers.deliver(event);
    }
  }

  /** Returns how many events there were. */
  #announceRound(): number {
    const { context } = this;
    if (!context.hasEvents) return 0;
    this.snapshot = context.snapshot();
    const events = context.takeEvents();
    for (const event of events) this.#announce(event as WorldEvent);
    return events.length;
  }

  #runRounds(): void {
    const { context, rules } = this;
    let [failingRounds, failures] = [0, 0];
    for (let issued = rules.take(); issued.length > 0 || context.hasEvents; issued = rules.take()) {
      if (issued.length > 0) {
        applyRound(context, issued);
        this.#announceRound();
      } else if (++failingRounds <= MAX_FAILING_ROUNDS && failures <= MAX_FAILURES) {
        failures += this.#announceRound();
      } else {
        this.#announceToObservers();
      }
    }
    rules.settled();
  }
}
