/** What the snapshot keeps for each entity that behaves. It is plain JSON, and can be read without the behaviour. */
import type { Dimensions, Vec } from '../geometry';
import type { Json } from '../parsers';
import { defineTable, type Snapshot, type TableDefinition } from '../world';

/** A `cmd.moveTo` under way, and what tells whether it is getting anywhere. */
export interface Moving {
  readonly node: 'move';
  readonly to: Vec | string;
  /** The tick of the order. */
  readonly since: number;
  /** On tick `checkAt` it must be well on from `from`, for one that moves at `speed`. */
  readonly from: Vec;
  readonly checkAt: number;
  readonly speed: number;
  /** With a path function: where it is going in the end, the waypoints after `to`, and when they were found. */
  readonly plan?: {
    readonly goal: Vec | string;
    readonly ahead: readonly Vec[];
    readonly madeOn: number;
    /** Only with `navigation`: the digest of the solids that it was made among, and whether `to` is the last leg. */
    readonly statics?: number;
    readonly isLast?: boolean;
  };
  /** Only once other walkers have held it up. */
  readonly crowd?: {
    /** A waypoint that it passed without reaching, to go back to if that leaves it behind a wall. */
    readonly skipped?: Vec;
    /** It gives way until this tick. */
    readonly yieldsUntil?: number;
    /** How often it has been found blocked at the front of a crowd. */
    readonly tries?: number;
  };
}

/** How far a running node has got. Times are deadlines in ticks, so that waiting writes nothing. */
export type Progress =
  | Moving
  | { readonly node: 'idle' }
  | { readonly node: 'between' }
  | { readonly node: 'wait'; readonly until: number }
  | { readonly node: 'waitFor' }
  | { readonly node: 'play'; readonly clip: string; readonly since: number }
  | { readonly node: 'jump' }
  | { readonly node: 'lockOn'; readonly target: string; readonly since: number }
  | { readonly node: 'use'; readonly ability: string; readonly since: number }
  | { readonly node: 'sequence'; readonly step: number; readonly child: Progress }
  | { readonly node: 'timeout'; readonly until: number; readonly child: Progress }
  | { readonly node: 'on'; readonly event: Json; readonly child: Progress }
  /** It has no child on the tick that a branch both began and succeeded. */
  | { readonly node: 'choice'; readonly branch: string; readonly child?: Progress }
  /** Those that have ended are `null`. */
  | { readonly node: 'parallel'; readonly children: readonly (Progress | null)[] };

export type ProgressOf<Kind extends Progress['node']> = Extract<Progress, { readonly node: Kind }>;

/** Running, with nothing to remember. */
export const IDLE: Progress = { node: 'idle' };

/** What outlasts a branch, such as a cooldown, by the path of its node. */
export type Memory = Readonly<Record<string, number>>;

export interface Mind {
  readonly behavior: string;
  readonly progress: Progress;
  readonly memory?: Memory;
}

/** All behaviours share it, so that one which takes an entity over can stop what the last had started. */
export const minds: TableDefinition<Mind> = /* @__PURE__ */ defineTable('behaviors', { perEntity: true });

/** The names of the running branches, from the outside in. */
export function branchOf(progress: Progress | null | undefined): string | null {
  if (!progress) return null;
  if (progress.node === 'parallel') return progress.children.map(branchOf).find((name) => name !== null) ?? null;
  const inner = 'child' in progress ? branchOf(progress.child) : null;
  if (progress.node !== 'choice') return inner;
  return inner === null ? progress.branch : `${progress.branch}.${inner}`;
}

/**
 * The branch of its behaviour that an entity is running, as `behavior$` last reported it: `'fight'`, or
 * `'fight.cleave'` for a branch within a branch. `null` if there is none, or no such entity.
 */
export function behaviorState<D extends Dimensions, Data>(snapshot: Snapshot<D, Data>, id: string): string | null {
  return branchOf(snapshot.row(minds, id)?.progress);
}
