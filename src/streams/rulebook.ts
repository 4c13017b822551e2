/** Keeps a world's rules subscribed, feeds them events and gathers their commands. */
import { isObservable, Subscription } from 'rxjs';
import { json, parseArgument, show, text, type Json } from '../check';
import type { Cause, Snapshot, StateDefinition, TableDefinition } from '../world';
import { knownDefinitions, type CheckedDefinition } from '../world/features/events';
import { rowsOf, setRow, stateValues } from '../world/features/tables';
import { Issued, type TickContext } from '../world/kernel/context';
import { causeOf } from '../world/kernel/events';
import { declaration, type Declaration } from './declaration';
import { Hub } from './hub';
import { LoopBreaker } from './loops';
import type { Needs } from './needs';
import type { NestedRule, RuleContext, StateStore, TableStore } from './rule';
import { createStreams, type Streams } from './streams';

/** What the rules need from the world that runs them. */
export interface RuleHost {
  readonly context: TickContext;
  readonly snapshot: Snapshot;
  readonly needs: Needs;
  fail(rule: string, error: unknown): void;
}

interface Entry {
  readonly name: string;
  readonly rule: NestedRule;
  readonly context: RuleContext;
  /** Absent while it cannot be subscribed. */
  subscription: Subscription | undefined;
  issued: Issued[];
  declared: Declaration[];
}

/** The channel of `beforeMove$`. No kind of event can have this name. */
export const BEFORE_MOVE = '';

/** Lists of commands may nest this deep. */
const MAX_NESTING = 8;

/** In V8, `flat` costs more than checking the commands does. */
export function flatten(commands: readonly unknown[]): readonly unknown[] {
  return commands.some(Array.isArray) ? commands.flat(MAX_NESTING) : commands;
}

const rulebooks = /* @__PURE__ */ new WeakMap<object, Rulebook>();

/** How many rules are being subscribed, each inside the last. It follows the call stack, and is 0 between calls. */
let starting = 0;

/**
 * Whether an operator that is subscribed now, with this world as its clock, is part of a rule's pipe. A rule may run
 * another world to look ahead, so that is taken for a mistake only as the rule starts, and if it did not make the world.
 */
export function isInsideRule(world: object): boolean {
  const own = rulebooks.get(world);
  return starting > (own?.madeWithin ?? 0) || (own?.running ?? 0) > 0;
}

export class Rulebook {
  readonly hub = new Hub((definition: CheckedDefinition) => {
    const known = knownDefinitions.get(this.host.context);
    if (definition.parser || !known.has(definition.kind)) known.set(definition.kind, definition);
  });
  /** How many calls into the rules are under way. */
  running = 0;
  /** How many rules were being subscribed as its world was made. */
  readonly madeWithin = starting;
  readonly #loops: LoopBreaker;
  /** The event being delivered, to rules or to observers. Rules may act only while there is one. */
  event: Cause['event'] | undefined;
  #entries: Entry[] = [];

  constructor(
    private readonly host: RuleHost,
    rules: readonly (readonly [string, NestedRule])[],
  ) {
    this.#loops = new LoopBreaker(host.context);
    this.replace(rules);
  }

  /** Stops the rules that it has, and takes these in their place. */
  replace(rules: readonly (readonly [string, NestedRule])[]): void {
    this.stop();
    this.#entries = rules.map(([name, rule], rank) => ({
      name,
      rule,
      context: this.#contextFor(name, rank),
      subscription: undefined,
      issued: [],
      declared: [],
    }));
  }

  /** Lets {@link isInsideRule} know whose rules these are. */
  serve(world: object): void {
    rulebooks.set(world, this);
  }

  /** Subscribes the rules that are not subscribed. */
  start(): void {
    for (const entry of this.#entries) if (!entry.subscription) this.#subscribe(entry);
  }

  stop(): void {
    for (const entry of this.#entries) {
      entry.subscription?.unsubscribe();
      entry.subscription = undefined;
      entry.issued = [];
    }
    this.event = undefined;
    this.settled();
  }

  /** Hands an event to the rules. A phase, such as `tick`, has a channel. */
  feed(event: Cause['event'], channel?: string): void {
    this.running++;
    if (channel === undefined) this.hub.deliver(event);
    else this.hub.send(channel, event);
    this.running--;
  }

  /** The commands since the last call: rule by rule, so that no order of subscription can show. */
  take(): Issued[] {
    let all: Issued[] = [];
    for (const entry of this.#entries) {
      if (entry.issued.length === 0) continue;
      all = all.length === 0 ? entry.issued : all.concat(entry.issued);
      entry.issued = [];
    }
    this.#loops.noteRound(all);
    this.#heedCuts();
    return all;
  }

  /** No rule has more to say, so those that were cut out of a loop may hear again. */
  settled(): void {
    this.#loops.reset();
    this.hub.skips = undefined;
  }

  #heedCuts(): void {
    if (!this.#loops.hasCut) return;
    this.hub.skips ??= (rank, event) => this.#loops.isCut({ rule: this.#entries[rank]!.name, event });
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
    entry.declared = this.host.needs.open(entry.name);
    this.running++;
    starting++;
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
    starting--;
    this.running--;
    isStarting = false;
  }

  #gather(entry: Entry, commands: unknown): void {
    const { name: rule, issued } = entry;
    const before = issued.length;
    try {
      const cause = causeOf(rule, this.#current(rule, 'emitted'));
      const { context } = this.host;
      if (!Array.isArray(commands)) issued.push(new Issued(context.check(rule, commands), cause));
      else for (const command of flatten(commands)) issued.push(new Issued(context.check(rule, command), cause));
      this.#loops.noteCommands(cause, issued.length - before);
      this.#heedCuts();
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
        const conflict = setRow(context.state, name, perEntity, parseArgument(rule, 'key', text, key), copy);
        if (conflict) throw new Error(`rule ${show(rule)}: ${conflict}.`);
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
    const extras: Omit<RuleContext, Exclude<keyof Streams, 'tick'>> = {
      name,
      get tick() {
        return host.snapshot.tick;
      },
      get snapshot() {
        return host.snapshot;
      },
      beforeMove$: this.hub.stream(BEFORE_MOVE, rank),
      table: (table) => this.#table(name, table),
      state: (state) => this.#state(name, state),
      warn: (code, message) =>
        host.context.warn(parseArgument(name, 'code', text, code), parseArgument(name, 'message', text, message)),
      fail: (error) => host.fail(name, error),
      declare: (given) =>
        void this.#entries[rank]!.declared.push(parseArgument(name, 'declaration', declaration, given)),
    };
    return createStreams(this.hub, rank, extras);
  }
}
