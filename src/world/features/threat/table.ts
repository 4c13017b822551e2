/** How a threat table is stored. Its rows run end to end in one array, since every change to them is a copy. */
import { CachePart, ListPerEntity, PerEntity, State, traitsOf, WorldValue, type EntityRecord } from '../../kernel';
import { compareText, type Stack } from '../../store';
import type { Threat, ThreatTypes } from './types';

/** For each enemy, in no particular order: its slot, its threat, and 1 if it has attacked or else 0. */
export type ThreatRows = readonly number[];

/** The places in a row, and its length. */
export const THREAT = 1;
export const ATTACKED = 2;
export const THREAT_ROW = 3;

/** Whom an entity's threat table has it fight. */
export interface Aggro {
  readonly target: string | null;
  /** The target holds, whatever the table says, until this tick. */
  readonly pinnedUntil: number;
}

export const CALM: Aggro = { target: null, pinnedUntil: 0 };

/** Present exactly for those that keep a threat table. */
export const aggros = new PerEntity<Aggro>((a, b) => a?.target === b?.target);
export const threatRows = new ListPerEntity<number>();
/** The ids, with repeats, whose threat tables the next `think$` should look at. */
export const underReview = new WorldValue<Stack<string>>(undefined);

export const keepsTable = (record: EntityRecord): boolean =>
  traitsOf<ThreatTypes['traits']>(record).threat !== undefined;

export const threatCache = new CachePart((cache) => ({
  owners: cache.entitiesThat(keepsTable),
  links: cache.link(threatRows, 16, (rows) => rows, THREAT_ROW),
}));

/** Where the row of the entity in a slot begins, or −1. */
export function rowOf(rows: ThreatRows, slot: number | undefined): number {
  for (let at = 0; at < rows.length; at += THREAT_ROW) if (rows[at] === slot) return at;
  return -1;
}

export function mapRows<T>(rows: ThreatRows, read: (slot: number, threat: number, attacked: boolean) => T): T[] {
  const results: T[] = [];
  for (let at = 0; at < rows.length; at += THREAT_ROW) {
    results.push(read(rows[at]!, rows[at + THREAT]!, rows[at + ATTACKED] === 1));
  }
  return results;
}

/** An entity's table, highest first, then by id. */
export function threatOf(state: State, owner: number): Threat[] {
  const rows = mapRows(threatRows.get(state, owner), (slot, threat, attacked) => ({
    entity: state.at(slot).id,
    threat,
    attacked,
  }));
  return rows.sort((a, b) => b.threat - a.threat || compareText(a.entity, b.entity));
}
