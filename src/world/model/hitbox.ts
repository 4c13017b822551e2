import { flag, name, names, optional, positive, type Fields } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import type { Amount } from './amount';
import { scalingAttackFields, type AttackDefinition } from './attack';
import { keys } from './keys';
import { placementFields, type KeyedPlacement } from './placement';

/** A shape that hits each target once, and never its owner or the owner's allies. */
export interface HitboxDefinition<D extends Dimensions = Dimensions, Damage extends Amount = number>
  extends KeyedPlacement<D>, AttackDefinition<Damage> {
  readonly name: string;
  /** Hitboxes of one group count as one swing. In a clip, so do ungrouped windows that overlap or abut. */
  readonly group?: string;
  /** Seconds after which it may hit the same target again; clip time in a clip. Default: never. */
  readonly rehitEvery?: number;
  /** The layers it can hit. Default: all. */
  readonly mask?: readonly string[];
  /**
   * A solid on these layers, between the owner's position and the point hit, spares a target. For a projectile only
   * static solids count. Default: none.
   */
  readonly stoppedBy?: readonly string[];
  /**
   * Whether it meets the hitboxes of enemies that have this too, on `hitboxClash$`. The swing of lower `priority`
   * then hits no more, nor does either if they are equal. Default: false.
   */
  readonly clashes?: boolean;
}

export interface HitboxOptions<
  D extends Dimensions = Dimensions,
  Damage extends Amount = number,
> extends HitboxDefinition<D, Damage> {
  /** The entity that carries it. */
  readonly owner: string;
  /** Who gets the credit, and is never hit. Need not exist any more. Default: the owner. */
  readonly source?: string;
  /** Seconds. It is tested at least once, even at 0. Default: until it is despawned. */
  readonly duration?: number;
  /** How many targets its swing can hit in all, soonest first, blocked or not. Default: any number. */
  readonly maxTargets?: number;
  /** Default: generated. */
  readonly id?: string;
  /** The play of a clip that it belongs to, and ends with. */
  readonly play?: number;
  /** With `play` and `keys`: the clip times between which it is swept, and in which cycle. Default: from now on. */
  readonly window?: { readonly from: number; readonly to: number; readonly cycle: number };
}

export const hitboxFields: Fields<HitboxDefinition<Dimensions, Amount>> = {
  name,
  ...placementFields,
  ...scalingAttackFields,
  group: optional(name),
  rehitEvery: optional(positive),
  mask: optional(names),
  stoppedBy: optional(names),
  keys: optional(keys),
  clashes: optional(flag),
};
