/** How a threat table is stored. Its rows run end to end in one array, since every change to them is a copy. */

export interface ThreatTable {
  /** For each enemy, in no particular order: its slot, its threat, and 1 if it has attacked or else 0. */
  readonly rows: readonly number[];
  readonly target: string | null;
  /** The target holds, whatever the table says, until this tick. */
  readonly pinnedUntil: number;
}

/** The places in a row, and its length. */
export const THREAT = 1;
export const ATTACKED = 2;
export const THREAT_ROW = 3;

export const EMPTY_THREAT: ThreatTable = { rows: [], target: null, pinnedUntil: 0 };

/** Where the row of the entity in a slot begins, or −1. */
export function rowOf({ rows }: ThreatTable, slot: number | undefined): number {
  for (let at = 0; at < rows.length; at += THREAT_ROW) if (rows[at] === slot) return at;
  return -1;
}

export function mapRows<T>({ rows }: ThreatTable, read: (slot: number, threat: number, attacked: boolean) => T): T[] {
  const results: T[] = [];
  for (let at = 0; at < rows.length; at += THREAT_ROW) {
    results.push(read(rows[at]!, rows[at + THREAT]!, rows[at + ATTACKED] === 1));
  }
  return results;
}
