/** How a threat table is stored. Its rows run end to end in one array, since every change to them is a copy. */

/** For each enemy, in no particular order: its slot, its threat, and 1 if it has attacked or else 0. */
export type ThreatRows = readonly number[];

/** The places in a row, and its length. */
export const THREAT = 1;
export const ATTACKED = 2;
export const THREAT_ROW = 3;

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
