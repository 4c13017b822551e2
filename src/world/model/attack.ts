/** What attacks carry, from their definitions to the hits and the damage that they become. */
import { finite, json, name, names, nonNegative, nullable, optional, text, trusting, unfrozen } from '../../check';
import type { Fields, Json } from '../../check';
import { direction, vector, type Dimensions, type Vec } from '../../geometry/vector';
import { anAmount, type Amount } from './amount';

export const NO_TAGS: readonly string[] = Object.freeze([]);

/**
 * What an attack carries, whatever delivers it.
 *
 * @typeParam Damage - `Amount` where the damage may also be `{ stat, times, plus }`.
 */
export interface AttackDefinition<Damage extends Amount = number> {
  /** In health points. Default: 0. */
  readonly damage?: Damage;
  /** Default: `'physical'`. */
  readonly damageType?: string;
  readonly tags?: readonly string[];
  /** Decides a clash, for a game that opts into them. Default: 0. */
  readonly priority?: number;
  /** Anything else that rules and stages should know. */
  readonly data?: Json;
}

export const attackFields: Fields<AttackDefinition> = {
  damage: optional(nonNegative),
  damageType: optional(name),
  tags: optional(names),
  priority: optional(finite),
  data: optional(json),
};

/** For an attack whose damage may scale with a stat of its source. */
export const scalingAttackFields: Fields<AttackDefinition<Amount>> = { ...attackFields, damage: optional(anAmount) };

/** What a hit carries. */
export interface Attack {
  /** Already multiplied by the hurtbox's `multiplier`. */
  readonly damage: number;
  readonly damageType: string;
  readonly tags: readonly string[];
  readonly priority?: number;
  readonly data?: Json;
}

/** A hit about to land, as resolve stages see it. */
export interface HitAttempt<D extends Dimensions = Dimensions> {
  /** Who gets the credit. */
  readonly source: string | null;
  readonly target: string;
  /** The hitbox's id, or `null` for a hitscan. */
  readonly hitbox: string | null;
  /** Its name, or `'body'` for an entity that names none. */
  readonly hurtbox: string;
  readonly point: Vec<D>;
  /** A unit vector: along the ray, or from the hitbox's owner to the target. */
  readonly direction: Vec<D>;
  readonly attack: Attack;
  /** The entity that carries the hitbox, when that is not `source`: a projectile, say. */
  readonly owner?: string;
}

/** Damage about to be dealt, as resolve stages see it. */
export interface DamageAttempt<D extends Dimensions = Dimensions> {
  readonly source: string | null;
  readonly target: string;
  readonly amount: number;
  readonly damageType: string;
  /** These three come from the hit, if there was one. */
  readonly attack?: Attack;
  readonly point?: Vec<D>;
  readonly direction?: Vec<D>;
  /** For stages to leave notes in, such as what a shield absorbed. */
  readonly data?: Json;
}

const attack = trusting(
  unfrozen<Attack>({
    damage: nonNegative,
    damageType: name,
    tags: names,
    priority: optional(finite),
    data: optional(json),
  }),
);

export const hitFields: Fields<HitAttempt> = {
  source: nullable(name),
  target: name,
  hitbox: nullable(name),
  hurtbox: text,
  point: vector,
  direction,
  attack,
  owner: optional(name),
};

export const damageFields: Fields<DamageAttempt> = {
  source: nullable(name),
  target: name,
  amount: nonNegative,
  damageType: name,
  attack: optional(attack),
  point: optional(vector),
  direction: optional(direction),
  data: optional(json),
};

/** What a definition's hit carries when it lands on a hurtbox with this multiplier. */
export function attackOf(
  { damage = 0, damageType, tags, priority, data }: AttackDefinition,
  multiplier: number,
): Attack {
  return Object.freeze({
    damage: damage * multiplier,
    damageType: damageType ?? 'physical',
    tags: tags ?? NO_TAGS,
    ...(priority !== undefined && { priority }),
    ...(data !== undefined && { data }),
  });
}
