import type { Vec } from '../../geometry';
import type { Amount, Snapshot } from '../../world';
import type { UseValues } from './action';
import { readAmount, type KeptStats } from './kept-stats';

/** Who does a hook's actions, to whom, where and with what values. */
export interface ActionContext {
  readonly snapshot: Snapshot;
  /** Whom `on: 'source'` means. */
  readonly source: string | null;
  /** The natural target. */
  readonly target: string | null;
  /** Who acts, and gets the credit. Default: `source`. */
  readonly by?: string | null;
  /** Where it happens. Default: at the target. */
  readonly point?: Vec;
  /** The projectile that it comes from, which has its shooter's side even when the shooter has gone. */
  readonly owner?: string;
  /** The way that projectile was flying as it ended, which is where what it launches is aimed. */
  readonly heading?: Vec;
  readonly stats?: KeptStats;
  /** Multiplies amounts of health and of pools. */
  readonly stacks?: number;
  /** What `of: 'damage'` takes a share of. */
  readonly damage?: number;
  readonly values?: UseValues;
}

export function actorOf({ by, source }: ActionContext): string | null {
  return by === undefined ? source : by;
}

export function read(context: ActionContext, amount: Amount): number {
  return readAmount(context.snapshot, actorOf(context), amount, context.stats);
}
