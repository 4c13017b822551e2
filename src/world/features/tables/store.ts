import { show, type Json } from '../../../check';
import { ByKey, State, StatePart, type Store } from '../../kernel';
import { SharedMap } from '../../store';

export interface Table {
  readonly perEntity: boolean;
  readonly rows: SharedMap<Json>;
}

/** Tables by name. Forks share the map of them until the first write, and each table until its own. */
export class Tables implements Store {
  /** The tables that have been written since the last fork. */
  #own: Set<string> | undefined;

  constructor(public byName: ReadonlyMap<string, Table> = new Map()) {}

  fork(): Tables {
    this.#own = undefined;
    return new Tables(this.byName);
  }

  sameAs(fork: Tables): boolean {
    return this.byName === fork.byName;
  }

  /** The rows of a table, to be written. */
  edit(table: string, perEntity: boolean): SharedMap<Json> {
    if (!this.#own) {
      this.#own = new Set();
      this.byName = new Map(this.byName);
    }
    if (!this.#own.has(table) || this.byName.get(table)!.perEntity !== perEntity) {
      this.#own.add(table);
      const rows = this.byName.get(table)?.rows.fork() ?? new SharedMap();
      (this.byName as Map<string, Table>).set(table, { perEntity, rows });
    }
    return this.byName.get(table)!.rows;
  }
}

export const allTables = new StatePart(() => new Tables());

/** Every `defineState` value that has been set, by name. */
export const stateValues = new ByKey<Json>();

export function rowsOf(state: State, table: string): SharedMap<Json> | undefined {
  return allTables.of(state).byName.get(table)?.rows;
}

/**
 * Writes a row, or with `undefined` deletes it. A row for an entity that does not exist is not kept.
 * Returns why it cannot, if the table's rows are of the other kind.
 */
export function setRow(
  state: State,
  table: string,
  perEntity: boolean,
  key: string,
  value: Json | undefined,
): string | void {
  const tables = allTables.of(state);
  const before = tables.byName.get(table);
  if (value === undefined) {
    if (before?.rows.get(key) !== undefined) tables.edit(table, before.perEntity).set(key, undefined);
  } else if (before && before.perEntity !== perEntity && !before.rows.isEmpty) {
    return `the table ${show(table)} has rows with perEntity ${before.perEntity}. Give the other table a name of its own`;
  } else if (!perEntity || state.slotOf(key) !== undefined) {
    tables.edit(table, perEntity).set(key, value);
  }
}
