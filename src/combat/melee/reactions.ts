/** The options of `hitReactions`, and what they come to for one attack. `frameData` reads them in the same way. */
import { dictionary, flag, getOwn, nonNegative, object, optional, positive, type Parser } from '../../parsers';
import { numberIn } from '../values';

/** Each is for every attack, unless the attack's `data` has a number of the same name. Each defaults to 0. */
export interface Reactions {
  /** Seconds for which the victim and a melee attacker freeze, on a hit, a guard or a parry. */
  readonly hitstop?: number;
  /** Seconds for which the victim has the tags `stunned` and `hitstun` and cannot walk. Its clip stops. */
  readonly hitstun?: number;
  /** How far the victim is pushed along the hit's direction. Solids stop it. */
  readonly knockback?: number;
  /** Seconds for which one who guards has the tag `blockstun` and cannot walk. */
  readonly blockstun?: number;
  /** How far one who guards is pushed. */
  readonly pushback?: number;
  /** Seconds of hitstun for a melee attacker who is parried. */
  readonly parryStun?: number;
  /** Seconds of hitstun for one whose swing is stopped on `hitboxClash$`. It also takes `hitstop` and `pushback`. */
  readonly clashStun?: number;
}

export interface HitReactionOptions extends Reactions {
  /** Seconds of the victim's own time that a knockback or a pushback takes. An attack's `data` can have it. Default: 0.1. */
  readonly knockbackTime?: number;
  /**
   * The reasons on `hitBlocked$` that are felt as a guard is, each with any numbers of its own, which come before the
   * attack's: `{ shield: {}, perfect: { blockstun: 0 } }`.
   */
  readonly blocks?: Readonly<
    Record<string, { readonly hitstop?: number; readonly blockstun?: number; readonly pushback?: number }>
  >;
  /** With true, a melee attacker recoils by as much of a knockback or a pushback as a static wall denies. Default: false. */
  readonly cornerPush?: boolean;
  /**
   * With true it reads three more fields of an attack's `data`. `launch` is the victim's new velocity, with +x as the
   * attacker's forward. `stunUntilLanding: true` keeps it in hitstun while it is in the air. `bounce` is the height
   * of a jump that an attacking character makes, even in the air, when its attack lands or is guarded. Default: false.
   */
  readonly launches?: boolean;
}

export function reactionOptions(): Parser<HitReactionOptions> {
  const amount = optional(nonNegative);
  const onBlock = { hitstop: amount, blockstun: amount, pushback: amount };
  return object<HitReactionOptions>({
    hitstop: amount,
    hitstun: amount,
    knockback: amount,
    blockstun: amount,
    pushback: amount,
    parryStun: amount,
    clashStun: amount,
    knockbackTime: optional(positive),
    blocks: optional(dictionary(object(onBlock))),
    cornerPush: optional(flag),
    launches: optional(flag),
  });
}

/** @param reason - Why the attack was blocked, if it was. */
export function reactionTo(
  options: HitReactionOptions,
  data: unknown,
  field: keyof Reactions,
  reason?: string,
): number {
  const own: Reactions | undefined = reason === undefined ? undefined : getOwn(options.blocks ?? {}, reason);
  return own?.[field] ?? numberIn('hitReactions', data, field) ?? options[field] ?? 0;
}
