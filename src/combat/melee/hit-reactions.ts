/**
 * What a hit does besides damage. Hitstop freezes an entity, and whatever else it is suffering waits for the thaw.
 * Of several hits the longest stun holds, and the knockbacks of one tick add up, so their order never shows.
 */
import { EMPTY, map, merge } from 'rxjs';
import { vec, type Vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { getOwn, parse, positive } from '../../parsers';
import { cmd, type Attack, type Command, type EventOf } from '../../world';
import { asRule } from '../any-world';
import { towards } from '../directions';
import { withNextMove } from '../next-move';
import { numberIn } from '../values';
import { isMelee } from './clash';
import { deniedByWall } from './corner';
import { feltDirection } from './footing';
import { applyLaunches, falls, launchOf } from './launches';
import { reactionOptions, reactionTo, type HitReactionOptions, type Reactions } from './reactions';
import { Reels, type Jolt } from './reeling';

export type { HitReactionOptions };

type Contact = EventOf<'hit' | 'hitBlocked'>;

function knockbackTimeOf({ knockbackTime = 0.1 }: HitReactionOptions, { data }: Attack): number {
  return numberIn('hitReactions', data, 'knockbackTime', positive) ?? knockbackTime;
}

/** What a hit or a block does to each side, if it is one that is felt. */
function joltsOf(options: HitReactionOptions, hit: Contact): [victim: Jolt, attacker: Jolt] | undefined {
  const { snapshot, target, attack } = hit;
  const reason = hit.kind === 'hit' ? undefined : hit.reason;
  const read = (field: keyof Reactions): number => reactionTo(options, attack.data, field, reason);
  const time = knockbackTimeOf(options, attack);
  const frozen = { hitstop: read('hitstop') };

  function pushed(stun: Jolt, distance: number, flung?: Vec): [Jolt, Jolt] {
    const victim = { ...frozen, ...stun };
    if (distance === 0 && !flung) return [victim, frozen];
    const way = feltDirection(snapshot, hit);
    const shove = flung ? vec.add(vec.scale(way, distance), vec.scale(flung, time)) : vec.scale(way, distance);
    const recoils = options.cornerPush && isMelee(hit) && !snapshot.hasTag(target, 'immune:knockback');
    const recoil = recoils ? deniedByWall(snapshot, target, way, distance) : 0;
    return [
      { ...victim, knockback: time, shove },
      recoil > 0 ? { ...frozen, knockback: time, shove: vec.scale(way, -recoil) } : frozen,
    ];
  }

  if (hit.kind === 'hit') {
    // Nothing would end the launch of a body that does not fall, so it is a knockback at that velocity.
    const flung = options.launches && !falls(snapshot, target) ? launchOf(hit) : undefined;
    return pushed({ hitstun: read('hitstun') }, read('knockback'), flung);
  }
  if (reason === 'guard' || getOwn(options.blocks ?? {}, hit.reason))
    return pushed({ blockstun: read('blockstun') }, read('pushback'));
  return reason === 'parry' ? [frozen, { ...frozen, hitstun: read('parryStun') }] : undefined;
}

/** What a clash does to each side that swung its own hitbox. The other's attack decides its stun and its push. */
function clashJoltsOf(options: HitReactionOptions, clash: EventOf<'hitboxClash'>): [id: string, jolt: Jolt][] {
  const { snapshot, hitboxes, winner } = clash;
  const hitstop = Math.max(...hitboxes.map(({ attack }) => reactionTo(options, attack.data, 'hitstop')));
  return hitboxes.flatMap(({ owner, source }, side): [string, Jolt][] => {
    const own = owner === source ? snapshot.get(owner) : undefined;
    if (!own) return [];
    if (winner === owner) return [[owner, { hitstop }]];
    const { owner: other, attack } = hitboxes[1 - side]!;
    const stopped = { hitstop, hitstun: reactionTo(options, attack.data, 'clashStun') };
    const distance = reactionTo(options, attack.data, 'pushback');
    const direction = towards(snapshot.recall(other)?.position ?? clash.point, own.position);
    if (distance === 0 || !direction) return [[owner, stopped]];
    const shove = vec.scale(feltDirection(snapshot, { target: owner, direction }), distance);
    return [[owner, { ...stopped, knockback: knockbackTimeOf(options, attack), shove }]];
  });
}

function bounce({ snapshot, attack }: Contact, attacker: string): Command[] {
  const height = numberIn('hitReactions', attack.data, 'bounce');
  return height && snapshot.get(attacker)!.character
    ? [cmd.jump(attacker, { height, inAir: true, canCut: false })]
    : [];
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
  const settings = parse('hitReactions', reactionOptions(), options);

  return asRule((rule) => {
    const reels = new Reels(rule);

    function react([hit, first]: [Contact, number]): Command[] {
      const [victim, attacker] = joltsOf(settings, hit) ?? [];
      if (!victim || !attacker) return [];
      const suffered = reels.jolt(first, hit.target, victim);
      if (!isMelee(hit) || !hit.snapshot.has(hit.source)) return suffered;
      const bounced = settings.launches ? bounce(hit, hit.source) : [];
      return [...suffered, ...reels.jolt(first, hit.source, attacker), ...bounced];
    }

    function recoil([clash, first]: [EventOf<'hitboxClash'>, number]): Command[] {
      return clashJoltsOf(settings, clash).flatMap(([id, jolt]) => reels.jolt(first, id, jolt));
    }

    return merge(
      merge(rule.hit$, rule.hitBlocked$).pipe(withNextMove(rule), map(react)),
      rule.hitboxClash$.pipe(withNextMove(rule), map(recoil)),
      settings.launches ? applyLaunches(rule) : EMPTY,
      rule.beforeMove$.pipe(map(() => reels.retime())),
      rule.revive$.pipe(map(({ entity }) => reels.release(entity))),
    );
  }, 'hitReactions');
}
