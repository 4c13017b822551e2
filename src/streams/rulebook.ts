/** Keeps a world's rules subscribed, feeds them events and gathers their commands. */
import { isObservable, Subscription } from 'rxjs';
import { json, parseArgument, show, text, type Json } from '../check';
import type { Cause, Snapshot, StateDefinition, TableDefinition } from '../world';
import { knownDefinitions, type CheckedDefinition } from '../world/features/events';
import { rowsOf, setRow, stateValues } from '../world/features/tables';
import { Issued, type TickContext } from '../world/kernel/context';
import { causeOf } from '../world/kernel/events';
import { Hub } from './hub';
import type { Rule, RuleContext, StateStore, TableStore } from './rule';
import { createStreams } from './streams';

/** What the rules need from the world that runs them. */
export interface RuleHost {
  readonly context: TickContext;
  readonly snapshot: Snapshot;
  fail(rule: string, error: unknown): void;
}

interface Entry {
  readonly name: string;
  readonly rule: Rule;
  readonly context: RuleContext;
  /** Absent while it cannot be subscribed. */
  subscription: Subscription | undefined;
  issued: Issued[];
}

let running = 0;

/** Whether the code of some rule is running now. */
export function isInsideRule(): boolean {
  return running > 0;
}

export class Rulebook {
  readonly hub = new Hub((definition) => {
    if ('parser' in definition)
      knownDefinitions.get(this.host.context).set(definition.kind, definition as CheckedDefinition);
  });
  /** The event being delivered, to rules or to observers. Rules may act only while there is one. */
  event: Cause['event'] | undefined;
  readonly #entries: Entry[];

  constructor(
    private readonly host: RuleHost,
    rules: readonly (readonly [string, Rule])[],
  ) {
    this.#entries = rules.map(([name, rule], rank) => ({
      name,
      rule,
      context: this.#contextFor(name, rank),
      subscription: undefined,
      issued: [],
    }));
  }

  /** Subscribes the rules that are not subscribed. */
  start(): void {
    for (const entry of this.#entries) if (!entry.subscription) this.#subscribe(entry);
  }

  stop(): void {
    for (const entry of this.#entries) {
      entry.subscription?.unsubscribe();
      entry.subscription = undefined;
    }
  }

  /** Hands an event to the rules: a phase such as `tick`, or one of the table. */
  feed(event: Cause['event'], isPhase: boolean): void {
    running++;
    if (isPhase) this.hub.send(event.kind, event);
    else this.hub.deliver(event);
    running--;
  }

  /** The commands since the last call: rule by rule, so that no order of subscription can show. */
  take(): Issued[] {
    let all: Issued[] = [];
    for (const entry of this.#entries) {
      if (entry.issued.length === 0) continue;
      all = all.length === 0 ? entry.issued : all.concat(entry.issued);
      entry.issued = [];
    }
    return all;
  }

  #subscribe(entry: Entry): void {
    const subscription = (entry.subscription = new Subscription());
    let isStarting = true;
    const error = (thrown: unknown): void => {
      subscription.unsubscribe();
      entry.subscription = undefined;
      this.host.fail(entry.name, thrown);
      // One that fails as it starts would do so for ever, so it waits for the next tick.
      if (!isStarting) this.#subscribe(entry);
    };
    running++;
    try {
      const commands$ = entry.rule(entry.context);
      if (!isObservable(commands$)) {
        throw new TypeError(
          `rule ${show(entry.name)}: it returned ${show(commands$)} but must return an Observable of commands.`,
        );
      }
      subscription.add(commands$.subscribe({ next: (commands) => this.#gather(entry, commands), error }));
    } catch (thrown) {
      error(thrown);
    }
    running--;
    isStarting = false;
  }

  #gather(entry: Entry, commands: unknown): void {
    const { name: rule, issued } = entry;
    const before = issued.length;
    try {
      const cause = causeOf(rule, this.#current(rule, 'emitted'));
      const { context } = this.host;
      if (!Array.isArray(commands)) issued.push(new Issued(context.check(rule, commands), cause));
      else for (const command of commands) issued.push(new Issued(context.check(rule, command), cause));
    } catch (error) {
      issued.length = before;
      this.host.fail(rule, error);
    }
  }

  #current(rule: string, deed: string): Cause['event'] {
    if (this.event) return this.event;
    const fix = "Start from one of the rule's streams, and wait with delayTicks or cmd.after rather than a timer.";
    throw new Error(`rule ${show(rule)}: it ${deed} outside a tick. ${fix}`);
  }

  /** What a rule may store of a value. */
  #storable(rule: string, value: unknown): Json | undefined {
    this.#current(rule, 'wrote state');
    return value === undefined ? undefined : parseArgument(rule, 'state', json, value);
  }

  #table<T>(rule: string, { name, perEntity }: TableDefinition<T>): TableStore<T> {
    const { context } = this.host;
    return {
      get: (key) => rowsOf(context.state, name)?.get(key) as T | undefined,
      set: (key, row) => {
        const copy = this.#storable(rule, row);
        setRow(context.state, name, perEntity, parseArgument(rule, 'key', text, key), copy);
      },
      entries: () => (rowsOf(context.state, name)?.entries() ?? []) as [string, T][],
    };
  }

  #state<T>(rule: string, { name, initial }: StateDefinition<T>): StateStore<T> {
    const { context } = this.host;
    return {
      get() {
        const value = stateValues.of(context.state).get(name);
        return value === undefined ? initial : (value as T);
      },
      set: (value) => stateValues.of(context.state).set(name, this.#storable(rule, value)),
    };
  }

  #contextFor(name: string, rank: number): RuleContext {
    const { host } = this;
    const extras: Pick<RuleContext, 'name' | 'tick' | 'snapshot' | 'table' | 'state'> = {
      name,
      get tick() {
        return host.snapshot.tick;
      },
      get snapshot() {
        return host.snapshot;
      },
      table: (table) => this.#table(name, table),
      state: (state) => this.#state(name, state),
    };
    return createStreams(this.hub, rank, extras);
  }
}
