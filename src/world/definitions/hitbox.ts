import { finite, json, name, names, nonNegative, optional, positive, type Fields, type Json } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import { placementFields, type Placement } from './placement';

/** What a blow carries, whatever delivers it. */
export interface AttackDefinition {
  /** In health points. Default: 0. */
  readonly damage?: number;
  /** Default: `'physical'`. */
  readonly damageType?: string;
  readonly tags?: readonly string[];
  /** Decides a clash, for a game that opts into them. Default: 0. */
  readonly priority?: number;
  /** Anything else that rules and stages should know. */
  readonly data?: Json;
}

/** A shape that hits each target once, and never its owner or the owner's allies. */
export interface HitboxDefinition<D extends Dimensions = Dimensions> extends Placement<D>, AttackDefinition {
  readonly name: string;
  /** Hitboxes of one group count as one swing. In a clip, so do ungrouped windows that overlap or abut. */
  readonly group?: string;
  /** Seconds after which it may hit the same target again; clip time in a clip. Default: never. */
  readonly rehitEvery?: number;
  /** The layers it can hit. Default: all. */
  readonly mask?: readonly string[];
}

export const attackFields: Fields<AttackDefinition> = {
  damage: optional(nonNegative),
  damageType: optional(name),
  tags: optional(names),
  priority: optional(finite),
  data: optional(json),
};

export const hitboxFields: Fields<HitboxDefinition> = {
  name,
  ...placementFields,
  ...attackFields,
  group: optional(name),
  rehitEvery: optional(positive),
  mask: optional(names),
};
