/** An effect or a shot outlasts the moment of its making, so it keeps the stats that its amounts will need. */
import { getOwn, isPlainObject } from '../../parsers';
import type { Amount, Snapshot } from '../../world';
import { scaledBy } from '../values';

export type KeptStats = Readonly<Record<string, number>>;

const mentioned = /* @__PURE__ */ new WeakMap<object, readonly string[]>();

/** The fields that hold a game's own JSON, in which nothing is an amount. */
const OPAQUE = ['data', 'fields'];

function statsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(statsIn);
  if (!isPlainObject(value)) return [];
  if (typeof value['stat'] === 'string') return [value['stat']];
  return Object.entries(value).flatMap(([field, part]) => (OPAQUE.includes(field) ? [] : statsIn(part)));
}

/** The source's present value of each stat that a definition mentions, or `undefined` if it mentions none. */
export function keepStats(snapshot: Snapshot, source: string | null, definition: object): KeptStats | undefined {
  let stats = mentioned.get(definition);
  if (!stats) mentioned.set(definition, (stats = [...new Set(statsIn(definition))].sort()));
  return stats.length === 0 ? undefined : Object.fromEntries(stats.map((stat) => [stat, snapshot.stat(source, stat)]));
}

/** What an amount comes to, from the stats that were kept or else from the source as it is now. */
export function readAmount(snapshot: Snapshot, source: string | null, amount: Amount, kept?: KeptStats): number {
  if (typeof amount === 'number') return amount;
  const value = kept && getOwn(kept, amount.stat);
  if (value === undefined) return snapshot.amount(source, amount);
  return Math.max(0, scaledBy(value, amount));
}
