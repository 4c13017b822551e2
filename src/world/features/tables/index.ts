/** The state that games and rules declare for themselves: world-wide values, and tables of rows by key. */
import { dictionary, flag, json, name, object, optional, text, type Json } from '../../../check';
import { despawned, expect, fromEntries, onWorld } from '../../kernel';
import type { ByName, CommandIn, Feature, FeatureTypes, Sight } from '../../kernel';
import { compareText, SharedMap } from '../../store';
import type { StateDefinition, TableDefinition } from './definitions';
import { allTables, setRow, stateValues } from './store';

export { defineState, defineTable, type StateDefinition, type TableDefinition } from './definitions';
export { allTables, rowsOf, setRow, stateValues } from './store';

export interface TableTypes extends FeatureTypes {
  commands: {
    setState: { readonly state: string; readonly value: Json };
    setRow: { readonly table: string; readonly perEntity: boolean; readonly key: string; readonly value?: Json };
  };
  cmd: {
    /** Replaces state declared with `defineState`. */
    setState: <T>(state: StateDefinition<T>, value: NoInfer<T>) => Made<'setState'>;

    /** Replaces a row of a table declared with `defineTable`, or with `undefined` deletes it. */
    setRow: <T>(table: TableDefinition<T>, key: string, value: NoInfer<T> | undefined) => Made<'setRow'>;
  };
}

type Made<Type extends keyof TableTypes['commands']> = CommandIn<TableTypes['commands'], Type>;

const savedRows = (rows: SharedMap<Json>): ByName<Json> => fromEntries(rows.entries(), (row) => row);

function mapKept<T>(all: ByName<T>, convert: (value: T, key: string) => T | undefined): ByName<T> {
  const kept: Record<string, T> = Object.create(null);
  for (const key in all) {
    const value = convert(all[key]!, key);
    if (value !== undefined) kept[key] = value;
  }
  return kept;
}

/** A row goes with the entity whose id is its key, in any table. */
function rowsInView(table: string, perEntity: boolean, rows: ByName<Json>, sight: Sight): ByName<Json> {
  const [isShared, own] = [sight.isShared(table), sight.rowInView(table)];
  return mapKept(rows, (row, key) => {
    if (isShared) return perEntity && !sight.sees(key) ? undefined : row;
    if (own) return sight.blank(own(row as never, key) as Json | undefined);
    return sight.sees(key) ? sight.blank(row) : undefined;
  });
}

const state = { state: stateValues, tables: allTables };

export const tables = {
  state,
  saved: {
    state: onWorld({
      parser: () => dictionary(json),
      write: (state) => savedRows(stateValues.of(state)),
      inView: (saved, sight) => mapKept(saved, (value, key) => (sight.isShared(key) ? value : undefined)),
      read(state, saved) {
        for (const [key, value] of Object.entries(saved)) stateValues.of(state).set(key, value);
      },
    }),
    tables: onWorld<ByName<{ readonly perEntity: boolean; readonly rows: ByName<Json> }>>({
      parser: () => dictionary(object({ perEntity: flag, rows: dictionary(json) })),
      write(state) {
        const used = [...allTables.of(state).byName].filter(([, { rows }]) => !rows.isEmpty);
        used.sort((a, b) => compareText(a[0], b[0]));
        return fromEntries(used, ({ perEntity, rows }) => ({ perEntity, rows: savedRows(rows) }));
      },
      inView: (saved, sight) =>
        mapKept(saved, ({ perEntity, rows }, table) => {
          const kept = rowsInView(table, perEntity, rows, sight);
          return Object.keys(kept).length > 0 ? { perEntity, rows: kept } : undefined;
        }),
      read(state, saved) {
        for (const [table, { perEntity, rows }] of Object.entries(saved)) {
          expect(table, table, 'keyed by names that are not empty');
          for (const [key, row] of Object.entries(rows)) {
            expect(!perEntity || state.find(key), key, 'keyed by the ids of entities in the save', table, 'rows');
            setRow(state, table, perEntity, key, row);
          }
        }
      },
    }),
  },
  commands: {
    setState: {
      fields: { state: name, value: json },
      apply: ({ state }, command) => stateValues.of(state).set(command.state, command.value),
    },
    setRow: {
      fields: { table: name, perEntity: flag, key: text, value: optional(json) },
      apply: ({ state }, { table, perEntity, key, value }) => setRow(state, table, perEntity, key, value),
    },
  },
  cmd: (make) => ({
    setState: (state, value) => make('setState', { state: state?.name, value }),
    setRow: (table, key, value) => make('setRow', { table: table?.name, perEntity: table?.perEntity, key, value }),
  }),
  listens: [
    despawned.on(({ state }, id) => {
      for (const [table, { perEntity }] of allTables.of(state).byName)
        if (perEntity) setRow(state, table, true, id, undefined);
    }),
  ],
} satisfies Feature<TableTypes, typeof state>;
