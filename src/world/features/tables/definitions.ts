import { flag, json, name, object, optional, parseArgument } from '../../../check';

/** Names one piece of world-wide state. */
export interface StateDefinition<T> {
  readonly name: string;
  readonly initial: T;
}

/** Names a table of JSON rows by key. */
export interface TableDefinition<T> {
  readonly name: string;
  readonly perEntity: boolean;
  /** Carries the type of a row. Never set. */
  readonly row?: T;
}

/**
 * Declares world-wide JSON state, such as a score, that lives in the snapshot.
 * Read it with `snapshot.state`, and change it with `cmd.setState` or `rule.state`.
 */
export function defineState<T>(stateName: string, initial: T): StateDefinition<T> {
  return Object.freeze({
    name: parseArgument('defineState', 'name', name, stateName),
    initial: parseArgument('defineState', 'initial', json, initial) as T,
  });
}

const tableOptions = object<{ perEntity?: boolean }>({ perEntity: optional(flag) });

/**
 * Declares JSON state by key that lives in the snapshot.
 * Read it with `snapshot.row` and `rows`, and change it with `cmd.setRow` or `rule.table`.
 *
 * @param options.perEntity - Its keys are entity ids, and a row goes when its entity despawns. Default: false.
 */
export function defineTable<T>(tableName: string, options: { readonly perEntity?: boolean } = {}): TableDefinition<T> {
  return Object.freeze({
    name: parseArgument('defineTable', 'name', name, tableName),
    perEntity: parseArgument('defineTable', 'options', tableOptions, options).perEntity ?? false,
  });
}
