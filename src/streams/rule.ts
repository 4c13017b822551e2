import type { Observable } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import type { Commands, Snapshot, StateDefinition, TableDefinition } from '../world';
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
  /** Unlike `cmd.setRow`, each event sees what the one before it wrote, even within a round. */
  table<T>(table: TableDefinition<T>): TableStore<T>;
  /** Unlike `cmd.setState`, each event sees what the one before it wrote, even within a round. */
  state<T>(state: StateDefinition<T>): StateStore<T>;
}

/** A pipe from events to commands. It is subscribed afresh after a restore, and after it throws. */
export type Rule<D extends Dimensions = Dimensions, Data = unknown> = (
  rule: RuleContext<D, Data>,
) => Observable<Commands<D, Data>>;

/** Rules by name. Their commands apply in the order the rules are written. */
export type Rules<D extends Dimensions = Dimensions, Data = unknown> = Readonly<Record<string, Rule<D, Data>>>;

/** What `behavior` makes: a value that compiles to a rule for the entities that name it. */
export interface Behavior<D extends Dimensions = Dimensions, Data = unknown> {
  toRule(name: string): Rule<D, Data>;
}
