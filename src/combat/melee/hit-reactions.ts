/**
 * What a hit does besides damage. Hitstop freezes an entity, and whatever else it is suffering waits for the thaw.
 * Of several hits the longest stun holds, and the knockbacks of one tick add up, so their order never shows.
 */
import { map, merge } from 'rxjs';
import { vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { nonNegative, object, optional, parse, positive } from '../../parsers';
import type { Command, EventOf } from '../../world';
import { asRule } from '../any-world';
import { withNextMove } from '../next-move';
import { numberIn } from '../values';
import { isMelee } from './clash';
import { Reels, type Jolt } from './reeling';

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
}

export interface HitReactionOptions extends Reactions {
  /** Seconds of the victim's own time that a knockback or a pushback takes. An attack's `data` can have it. Default: 0.1. */
  readonly knockbackTime?: number;
}

/**
 * The rule that makes hits felt: hitstop, then hitstun and knockback together. Each lasts exactly its number of moves,
 * whenever in the tick the hit lands. The tags `immune:hitstop`, `immune:hitstun`, `immune:blockstun` and
 * `immune:knockback` exempt an entity, so a clip's window can give super armour.
 *
 *     hit$        h--------
 *     hitstop     -===-----
 *     hitstun     =========
 *     knockback   ----===--
 *
 * @example rules: { reactions: hitReactions({ hitstop: 0.05, hitstun: 0.3, knockback: 20 }) }
 */
export function hitReactions(options: HitReactionOptions = {}): AnyWorldRule {
  const amount = optional(nonNegative);
  const parser = object<HitReactionOptions>({
    hitstop: amount,
    hitstun: amount,
    knockback: amount,
    blockstun: amount,
    pushback: amount,
    parryStun: amount,
    knockbackTime: optional(positive),
  });
  const { knockbackTime = 0.1, ...usual } = parse('hitReactions', parser, options);

  function jolts(hit: EventOf<'hit' | 'hitBlocked'>): [victim: Jolt, attacker: Jolt] | undefined {
    const read = (field: keyof Reactions): number =>
      numberIn('hitReactions', hit.attack.data, field) ?? usual[field] ?? 0;
    const time = numberIn('hitReactions', hit.attack.data, 'knockbackTime', positive) ?? knockbackTime;
    const shoved = (distance: number): Jolt =>
      distance > 0 ? { knockback: time, shove: vec.scale(vec.normalize(hit.direction), distance) } : {};
    const frozen = { hitstop: read('hitstop') };
    if (hit.kind === 'hit') return [{ ...frozen, hitstun: read('hitstun'), ...shoved(read('knockback')) }, frozen];
    if (hit.reason === 'guard')
      return [{ ...frozen, blockstun: read('blockstun'), ...shoved(read('pushback')) }, frozen];
    return hit.reason === 'parry' ? [frozen, { ...frozen, hitstun: read('parryStun') }] : undefined;
  }

  return asRule((rule) => {
    const reels = new Reels(rule);
    function react([hit, first]: [EventOf<'hit' | 'hitBlocked'>, number]): Command[] {
      const [victim, attacker] = jolts(hit) ?? [];
      if (!victim || !attacker) return [];
      const isFelt = isMelee(hit) && hit.snapshot.has(hit.source);
      return [...reels.jolt(first, hit.target, victim), ...(isFelt ? reels.jolt(first, hit.source, attacker) : [])];
    }
    return merge(
      merge(rule.hit$, rule.hitBlocked$).pipe(withNextMove(rule), map(react)),
      rule.beforeMove$.pipe(map(() => reels.retime())),
      rule.revive$.pipe(map(({ entity }) => reels.release(entity))),
    );
  });
}
