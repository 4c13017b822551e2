import type { Json } from '../../parsers';
import { defineTable, type Snapshot } from '../../world';
import type { KeptStats } from '../actions/kept-stats';

/** One effect on one entity. Times are ticks. */
export interface Instance {
  readonly effect: string;
  readonly source: string | null;
  readonly stacks: number;
  readonly since: number;
  readonly until?: number;
  /** How many periods have passed. */
  readonly periods: number;
  /** The damage that it can still soak up. */
  readonly absorb?: number;
  /** These are from its application. */
  readonly sourceStats?: KeptStats;
  readonly damage?: number;
  readonly data?: Json;
}

/** By entity, oldest first. The rule drops a row itself on a despawn, since it must first announce each end. */
export const instances = /* @__PURE__ */ defineTable<readonly Instance[]>('combat/effects');

/** False on the tick of its end, even in the round before the rule has heard of that. */
export function isLive({ until = Infinity }: Instance, tick: number): boolean {
  return tick < until;
}

/** An effect as an entity has it. */
export interface ActiveEffect {
  readonly name: string;
  readonly source: string | null;
  readonly stacks: number;
  /** Seconds, or Infinity. */
  readonly remaining: number;
  /** The damage that it can still soak up. */
  readonly absorb: number;
  readonly data?: Json;
}

/** The effects on an entity, oldest first. */
export function activeEffects(snapshot: Snapshot, id: string): ActiveEffect[] {
  const all = (snapshot.row(instances, id) ?? []).map(
    ({ effect, source, stacks, until = Infinity, absorb = 0, data }) => ({
      name: effect,
      source,
      stacks,
      remaining: (until - snapshot.tick) / snapshot.tickRate,
      absorb,
      ...(data !== undefined && { data }),
    }),
  );
  return snapshot.stable(`effects on ${id}`, all);
}
