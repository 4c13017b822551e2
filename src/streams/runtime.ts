/**
 * Runs ticks: each step of the simulation, and after each the rules, until they settle.
 *
 * To settle is to feed the rules one event at a time, gather their commands, apply them, and repeat with the events
 * that follow. Rules hear an event before observers do, and nothing that an observer does changes the tick.
 */
import { Subject } from 'rxjs';
import { listOf } from '../check';
import type { ActEvent, Snapshot, ThinkEvent, TickEvent, WorldEvent } from '../world';
import { Issued, type TickContext } from '../world/kernel/context';
import { createEvent, seal, type Batch } from '../world/kernel/events';
import type { State } from '../world/kernel/state';
import type { Simulation } from '../world/simulation';
import { isStay } from '../world/snapshot/events';
import { applyRound, runTick, type Settler } from '../world/tick';
import { createTickEvent, moveEvents } from './from-tick';
import { Hub } from './hub';
import type { Rule } from './rule';
import { Rulebook, type RuleHost } from './rulebook';

const MAX_ROUNDS = 32;

/** A loop that doubles its commands would never reach round 32. A round may have this many, and 16 an entity more. */
const MAX_COMMANDS = 100_000;

/** The rules that come up again and again in the chains of causes behind these commands. */
function rulesInLoop(issued: readonly Issued[]): string[] {
  const looping = new Set<string>();
  for (const { cause: last } of issued.slice(0, 1000)) {
    const seen = new Set<string>();
    for (let cause = last; cause; cause = cause.event.cause) (seen.has(cause.rule) ? looping : seen).add(cause.rule);
  }
  return [...(looping.size > 0 ? looping : new Set(issued.map(({ cause }) => cause!.rule)))].sort();
}

export class Runtime implements RuleHost, Settler {
  readonly observers = new Hub();
  readonly rules: Rulebook;
  /** The snapshot of the round in progress, or of the last tick. */
  snapshot: Snapshot;
  readonly context: TickContext<Snapshot>;
  readonly #tick$ = new Subject<TickEvent>();
  #queue: Issued[] = [];
  /** Errors that nobody was listening for, to be thrown. */
  #unheard: unknown[] = [];
  #isStepping = false;
  #isDisposed = false;

  constructor(
    private readonly simulation: Simulation,
    rules: readonly (readonly [string, Rule])[],
  ) {
    this.context = simulation.context;
    this.snapshot = this.context.capture();
    this.rules = new Rulebook(this, rules);
    this.#tick$.subscribe((tick) => this.#announcePhase(tick));
    moveEvents(this.#tick$, (kind) => this.#isWanted(kind)).subscribe((event) => this.#announce(event));
    this.rules.start();
    if (this.#unheard.length > 0) this.dispose();
    this.#throwUnheard();
  }

  dispatch(commands: readonly unknown[]): void {
    this.#assertAlive('dispatch');
    const checked = commands.map((command) => this.context.check('dispatch', command));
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
    this.#throwUnheard();
  }

  restore(state: State): void {
    this.#queue = [];
    this.rules.stop();
    this.snapshot = this.simulation.restore(state);
    this.rules.start();
    this.observers.send('restore', this.snapshot);
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.rules.stop();
    this.rules.hub.close();
    this.observers.close();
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

  settlePhase(kind: 'think' | 'act', fields?: object): void {
    const snapshot = this.context.snapshot();
    const event = createEvent({ kind, tick: snapshot.tick, dt: 1 / snapshot.tickRate, ...fields });
    this.#announcePhase(seal(event, snapshot) as ThinkEvent | ActEvent);
    this.#runRounds();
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
    return this.#isHeard(kind) || this.#isHeard('events') || (!isStay(kind) && this.#isHeard('changes'));
  }

  #announcePhase(event: TickEvent | ThinkEvent | ActEvent): void {
    this.snapshot = event.snapshot;
    this.rules.event = event;
    this.rules.feed(event, true);
    this.observers.send(event.kind, event);
    this.rules.event = undefined;
  }

  #announce(event: WorldEvent): void {
    const { rules } = this;
    if (event.kind === 'error' && !this.#isHeard('error')) this.#unheard.push(event.error);
    rules.event = event;
    rules.feed(event, false);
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

  #announceRound(): void {
    const { context } = this;
    if (!context.hasEvents) return;
    this.snapshot = context.snapshot();
    for (const event of context.takeEvents()) this.#announce(event as WorldEvent);
  }

  #runRounds(): void {
    const { context } = this;
    for (let round = 1; ; round++) {
      const issued = this.rules.take();
      if (issued.length === 0 && !context.hasEvents) return;
      if (round > MAX_ROUNDS || issued.length > MAX_COMMANDS + 16 * context.state.head.slotCount)
        return this.#giveUp(issued, round);
      applyRound(context, issued);
      this.#announceRound();
    }
  }

  #giveUp(issued: readonly Issued[], round: number): void {
    if (issued.length === 0) return this.#announceToObservers();
    const names = rulesInLoop(issued);
    const message =
      `Rules did not settle on tick ${this.snapshot.tick}: ${listOf(names)} still emitted after ${round - 1} rounds, ` +
      `and ${issued.length} commands were dropped. Filter out the events that a rule itself brings about.`;
    this.fail(names.join(', '), new Error(message));
  }
}
