/**
 * What a hit does besides damage. Hitstop freezes an entity, and whatever else it is suffering waits for the thaw.
 * Of several hits the longest stun holds, and the knockbacks of one tick add up, so their order never shows.
 */
import { map, merge } from 'rxjs';
import { vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { getOwn, parse, positive } from '../../parsers';
import type { Command, EventOf } from '../../world';
import { asRule } from '../any-world';
import { withNextMove } from '../next-move';
import { numberIn } from '../values';
import { isMelee } from './clash';
import { deniedByWall } from './corner';
import { reactionOptions, reactionTo, type HitReactionOptions, type Reactions } from './reactions';
import { Reels, type Jolt } from './reeling';

export type { HitReactionOptions };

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
  const settings = parse('hitReactions', reactionOptions(), options);
  const { knockbackTime = 0.1, blocks = {}, cornerPush } = settings;

  function jolts(hit: EventOf<'hit' | 'hitBlocked'>): [victim: Jolt, attacker: Jolt] | undefined {
    const { snapshot, target, attack } = hit;
    const reason = hit.kind === 'hit' ? undefined : hit.reason;
    const read = (field: keyof Reactions): number => reactionTo(settings, attack.data, field, reason);
    const time = numberIn('hitReactions', attack.data, 'knockbackTime', positive) ?? knockbackTime;
    const frozen = { hitstop: read('hitstop') };

    function pushed(stun: Jolt, distance: number): [Jolt, Jolt] {
      const way = vec.normalize(hit.direction);
      const shoved = (by: number): Jolt => (by === 0 ? {} : { knockback: time, shove: vec.scale(way, by) });
      const recoils = cornerPush && distance > 0 && isMelee(hit) && !snapshot.hasTag(target, 'immune:knockback');
      const recoil = recoils ? deniedByWall(snapshot, target, way, distance) : 0;
      return [
        { ...frozen, ...stun, ...shoved(distance) },
        { ...frozen, ...shoved(-recoil) },
      ];
    }

    if (reason === undefined) return pushed({ hitstun: read('hitstun') }, read('knockback'));
    if (reason === 'guard' || getOwn(blocks, reason)) return pushed({ blockstun: read('blockstun') }, read('pushback'));
    return reason === 'parry' ? [frozen, { ...frozen, hitstun: read('parryStun') }] : undefined;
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
  }, 'hitReactions');
}
