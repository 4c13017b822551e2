/**
 * Runs ticks: each step of the simulation, and after each the rules, until they settle.
 *
 * To settle is to feed the rules one event at a time, gather their commands, apply them, and repeat with the events
 * that follow. Rules hear an event before observers do, and nothing that an observer does changes the tick.
 */
import { listOf } from '../check';
import { applyCommands } from '../world/commands/apply';
import type { Command } from '../world/commands/types';
import { Issued } from '../world/draft';
import { isStay } from '../world/events/kinds';
import { seal, type Batch } from '../world/events/seal';
import type { ActEvent, ThinkEvent, TickEvent, WorldEvent } from '../world/events/types';
import type { Simulation } from '../world/simulation';
import type { Snapshot } from '../world/snapshot';
import type { State } from '../world/state';
import { removeSpentHitboxes, testHitboxes } from '../world/step/strike';
import { createTickEvent } from './from-tick';
import { Hub } from './hub';
import type { Rule } from './rule';
import { Rulebook, type Host } from './rulebook';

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

export class Runtime implements Host {
  readonly observers = new Hub();
  readonly rules: Rulebook;
  /** The snapshot of the round in progress, or of the last tick. */
  snapshot: Snapshot;
  #queue: Issued[] = [];
  /** Errors that nobody was listening for, to be thrown. */
  #unheard: unknown[] = [];
  #isStepping = false;
  #isDisposed = false;

  constructor(
    readonly simulation: Simulation,
    rules: readonly (readonly [string, Rule])[],
  ) {
    this.snapshot = simulation.finish();
    this.rules = new Rulebook(this, rules);
    this.rules.start();
    if (this.#unheard.length > 0) this.dispose();
    this.#throwUnheard();
  }

  dispatch(commands: readonly unknown[]): void {
    this.#assertAlive('dispatch');
    const checked = commands.map((command): Command => this.simulation.check('dispatch', command));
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
    const { draft } = this.simulation;
    draft.fail(rule, error);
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

  #tick(): void {
    const { simulation } = this;
    const { draft } = simulation;
    const dispatched = this.#queue;
    this.#queue = [];
    this.rules.start();

    simulation.begin(dispatched);
    this.#announceAndSettle();

    const { snapshot, batches } = simulation.advance();
    this.snapshot = snapshot;
    if (this.#isHeard('tick')) this.#announcePhase(createTickEvent(snapshot, batches));
    for (const batch of batches) if (this.#isWanted(batch)) this.#announce(batch.events());
    this.#settle();

    testHitboxes(draft);
    this.#announceAndSettle();
    removeSpentHitboxes(draft);
    this.#announceAndSettle();

    const { tick } = draft;
    const dt = 1 / snapshot.tickRate;
    this.#announcePhase(seal({ kind: 'think' as const, tick, dt, review: simulation.think() }, draft.snapshot()));
    this.#settle();
    this.#announcePhase(seal({ kind: 'act' as const, tick, dt }, draft.snapshot()));
    this.#settle();

    this.snapshot = simulation.finish();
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

  #isWanted({ kinds }: Batch): boolean {
    const isLogged = this.#isHeard('events') || (!isStay(kinds[0]!) && this.#isHeard('changes'));
    return isLogged || kinds.some((kind) => this.#isHeard(kind));
  }

  #announcePhase(event: TickEvent | ThinkEvent | ActEvent): void {
    this.snapshot = event.snapshot;
    this.rules.event = event;
    this.rules.feed(event, true);
    this.observers.send(event.kind, event);
    this.rules.event = undefined;
  }

  #announce(events: readonly WorldEvent[]): void {
    const { rules, observers } = this;
    for (const event of events) {
      if (event.kind === 'error' && !this.#isHeard('error')) this.#unheard.push(event.error);
      rules.event = event;
      rules.feed(event, false);
      observers.deliver(event);
    }
    rules.event = undefined;
  }

  /** For errors that the rules must not answer. */
  #announceToObservers(): void {
    for (const event of this.simulation.draft.takeEvents()) {
      if (event.kind === 'error' && !this.observers.isHeard('error')) this.#unheard.push(event.error);
      this.observers.deliver(event);
    }
  }

  #announceRound(): void {
    const { draft } = this.simulation;
    if (!draft.hasEvents) return;
    this.snapshot = draft.snapshot();
    this.#announce(draft.takeEvents());
  }

  #announceAndSettle(): void {
    this.#announceRound();
    this.#settle();
  }

  #settle(): void {
    const { draft } = this.simulation;
    for (let round = 1; ; round++) {
      const issued = this.rules.take();
      if (issued.length === 0 && !draft.hasEvents) return;
      if (round > MAX_ROUNDS || issued.length > MAX_COMMANDS + 16 * draft.state.head.slotCount)
        return this.#giveUp(issued, round);
      applyCommands(draft, issued);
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
