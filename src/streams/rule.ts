import type { Observable } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import type { ActEvent, Commands, Snapshot, StateDefinition, TableDefinition } from '../world';
import type { Declaration } from './declaration';
import type { Streams } from './streams';

/** A table in the snapshot, as a rule reads and writes it. A write shows at once here, and in the next snapshot. */
export interface TableStore<T> {
  get(key: string): T | undefined;
  /** Stores a frozen copy, which must be plain JSON. `undefined` deletes. */
  set(key: string, row: T | undefined): void;
  /** By key. */
  entries(): [key: string, row: T][];
}

/** World-wide state, as a rule reads and writes it. A write shows at once here, and in the next snapshot. */
export interface StateStore<T> {
  get(): T;
  set(value: T): void;
}

/** What a rule is given: the world's streams, and its own way into the state. It is also the clock for operators. */
export interface RuleContext<D extends Dimensions = Dimensions, Data = unknown> extends Streams<D, Data> {
  readonly name: string;
  /** The snapshot of the round in progress. */
  readonly snapshot: Snapshot<D, Data>;
  /** The tick's commands have settled, and bodies are about to move: a last chance to act, as on a shot's path. */
  readonly beforeMove$: Observable<ActEvent<D, Data>>;
  /** Unlike `cmd.setRow`, each event sees what the one before it wrote, even within a round. */
  table<T>(table: TableDefinition<T>): TableStore<T>;
  /** Unlike `cmd.setState`, each event sees what the one before it wrote, even within a round. */
  state<T>(state: StateDefinition<T>): StateStore<T>;
  /** Reports a likely mistake on the world's `warning$`. */
  warn(code: string, message: string): void;
  /** Reports an error on `error$` and, unlike a throw, lets the rule carry on. */
  fail(error: unknown): void;
  /** Tells the world what the rule needs, and what it keeps in a save. Call it as the rule starts. */
  declare(declaration: Declaration): void;
}

/** A pipe from events to commands. It is subscribed afresh after a restore, and after it throws. */
export type Rule<D extends Dimensions = Dimensions, Data = unknown> = (
  rule: RuleContext<D, Data>,
) => Observable<Commands<D, Data>>;

/** A rule that may also emit lists of lists of commands, as a world accepts. */
export type NestedRule<D extends Dimensions = Dimensions, Data = unknown> = (
  rule: RuleContext<D, Data>,
) => Observable<Commands<D, Data> | readonly Commands<D, Data>[]>;

/** Rules by name. Their commands apply in the order the rules are written. */
export type Rules<D extends Dimensions = Dimensions, Data = unknown> = Readonly<Record<string, Rule<D, Data>>>;

/** What `behavior` makes: a value that compiles to a rule for the entities that name it. */
export interface Behavior<D extends Dimensions = Dimensions, Data = unknown> {
  toRule(name: string): Rule<D, Data>;
}
