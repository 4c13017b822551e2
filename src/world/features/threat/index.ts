/** Threat tables and targets. */
import {
  dictionary,
  finite,
  flag,
  name,
  names,
  nonNegative,
  nullable,
  object,
  optional,
  underPath,
} from '../../../check';
import {
  amount,
  byId,
  changed,
  deadline,
  expect,
  linkedSlots,
  linkedToDeparted,
  onEntity,
  onWorld,
  retired,
  spawned,
  toEntity,
  unlinking,
  within,
  type ByName,
  type Feature,
} from '../../kernel';
import { itemsOf, stackOf } from '../../store';
import { sidesChanged } from '../factions';
import {
  addThreat,
  changeThreat,
  clearThreat,
  removeRows,
  resetThreat,
  review,
  reviewEnmities,
  setTarget,
} from './commands';
import { aggros, CALM, keepsTable, mapRows, threatCache, threatRows, underReview } from './table';
import type { ThreatOptions, ThreatTypes } from './types';

export { aggros, threatCache, threatOf } from './table';
export type { TargetOptions, Threat, ThreatOptions, ThreatTypes } from './types';

interface SavedThreat {
  readonly target: string | null;
  readonly pinnedUntil: number;
  readonly rows: ByName<{ readonly threat: number; readonly attacked: boolean }>;
}

const savedTable = onEntity<SavedThreat | undefined>({
  parser: optional(
    object<SavedThreat>({
      target: nullable(name),
      pinnedUntil: deadline,
      rows: dictionary(object({ threat: amount, attacked: flag })),
    }),
  ),
  write(state, slot) {
    const aggro = aggros.get(state, slot);
    if (!aggro) return undefined;
    const table = threatRows.get(state, slot);
    const rows = mapRows(table, (_, threat, attacked) => ({ threat, attacked }));
    return {
      ...aggro,
      rows: byId(
        state,
        mapRows(table, (other) => other),
        (i) => rows[i]!,
      ),
    };
  },
  inView: ({ target, pinnedUntil, rows }, sight) => ({
    ...(target !== null && sight.hides(target) ? CALM : { target, pinnedUntil }),
    rows: sight.drop(rows) ?? {},
  }),
  read(state, slot, table) {
    expect(!!table === keepsTable(state.at(slot)), table, 'given exactly when threat is');
    if (!table) return;
    const enemies = underPath(['rows'], () => linkedSlots(state, slot, Object.keys(table.rows)));
    const rows = Object.values(table.rows).flatMap((row, i) => [enemies[i]!, row.threat, Number(row.attacked)]);
    threatRows.set(state, slot, rows);
    aggros.set(state, slot, { target: table.target, pinnedUntil: table.pinnedUntil });
  },
});

const id = name;
const passive = optional(flag);
const state = { review: underReview, threatTable: aggros, threatRows };

export const threat = {
  fields: { threat: optional(object<ThreatOptions>({ meleeRange: optional(nonNegative) })) },
  traits: { threat: ({ threat }) => threat },
  view: { target: (state, { slot }) => aggros.get(state, slot)?.target ?? null },
  state,
  saved: {
    review: onWorld({
      parser: () => names,
      write: (state) =>
        [...new Set(itemsOf(underReview.get(state)))]
          .filter((id) => state.find(id) && keepsTable(state.find(id)!))
          .sort(),
      read: (state, ids) => underReview.set(state, stackOf(ids)),
    }),
    threatTable: savedTable,
    threatRows: within('threatTable'),
  },
  commands: {
    addThreat: { fields: { id, source: name, amount: finite, passive }, apply: toEntity(addThreat) },
    clearThreat: { fields: { id, source: optional(name), passive }, apply: toEntity(clearThreat) },
    setTarget: {
      fields: { id, target: nullable(name), duration: optional(nonNegative), reason: optional(name) },
      apply: toEntity(setTarget),
    },
  },
  cmd: (make) => ({
    addThreat: (id, source, amount, options) => make('addThreat', { id, source, amount }, options),
    clearThreat: (id, source, options) => make('clearThreat', { id, source }, options),
    setTarget: (id, target, options) => make('setTarget', { id, target }, options),
  }),
  events: { aggro: ['entity', 'target', 'previous'] },
  caches: [threatCache],
  systems: { review },
  listens: [
    spawned.on(({ state }, slot) => aggros.set(state, slot, keepsTable(state.at(slot)) ? CALM : undefined)),
    changed.on(changeThreat),
    sidesChanged.on(reviewEnmities),
    retired.on(resetThreat),
    unlinking.on((context, cache) => {
      for (const slot of linkedToDeparted(context, threatCache.of(cache).links)) {
        removeRows(context.state, slot, (other) => context.departures.has(other));
      }
    }),
  ],
} satisfies Feature<ThreatTypes, typeof state>;
