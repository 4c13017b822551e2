/**
 * What a hit does besides damage. Hitstop freezes an entity, and whatever else it is suffering waits for the thaw.
 * Of several hits the longest stun holds, and the knockbacks of one tick add up, so their order never shows.
 */
import { map, merge } from 'rxjs';
import { vec, type Vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { nonNegative, object, optional, parse, positive } from '../../parsers';
import type { RuleContext } from '../../streams';
import { cmd, defineTable, ticksFor, type Command, type EventOf, type Modifier } from '../../world';
import { asRule } from '../any-world';
import { withNextMove } from '../next-move';
import { numberIn } from '../values';
import { isMelee } from './clash';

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
  /** Seconds that a knockback or a pushback takes. Default: 0.1. */
  readonly knockbackTime?: number;
}

/** For each, the tick on which it is over. */
interface Reeling {
  readonly hitstop?: number;
  readonly hitstun?: number;
  readonly blockstun?: number;
  readonly knockback?: number;
  /** The knockback's velocity, and the tick of the hit. */
  readonly push?: Vec;
  readonly pushedOn?: number;
}

type Condition = 'hitstop' | 'hitstun' | 'blockstun' | 'knockback';

/** What one hit does to one entity, in seconds. */
type Jolt = { readonly [C in Condition]?: number } & { readonly shove?: Vec };

const AFTER_THE_THAW = ['hitstun', 'blockstun', 'knockback'] as const;

const MODIFIERS: Readonly<Record<Exclude<Condition, 'knockback'>, Modifier>> = {
  hitstop: { timeScale: 0, tags: ['hitstop'] },
  hitstun: { speed: 0, tags: ['stunned', 'hitstun'] },
  blockstun: { speed: 0, tags: ['blockstun'] },
};

const reeling = /* @__PURE__ */ defineTable<Reeling>('combat/reeling', { perEntity: true });

/** @param first - The first tick whose move is still to come. */
function jolt(rule: RuleContext, first: number, id: string, blow: Jolt): Command[] {
  const { snapshot, tick } = rule;
  const { tickRate } = snapshot;
  const ticksOf = (condition: Condition): number =>
    snapshot.hasTag(id, `immune:${condition}`) ? 0 : ticksFor(blow[condition] ?? 0, tickRate);
  const before = rule.table(reeling).get(id) ?? {};
  const after = { ...before };

  const wasThawed = Math.max(first, before.hitstop ?? 0);
  const thawed = Math.max(wasThawed, first + ticksOf('hitstop'));
  if (thawed > wasThawed) after.hitstop = thawed;
  for (const condition of AFTER_THE_THAW) {
    const ticks = Math.max((before[condition] ?? 0) - wasThawed, ticksOf(condition));
    if (ticks > 0) after[condition] = thawed + ticks;
  }
  if (blow.shove && ticksOf('knockback') > 0) {
    const push = vec.scale(blow.shove, tickRate / ticksOf('knockback'));
    after.push = before.pushedOn === tick ? vec.add(before.push!, push) : push;
    after.pushedOn = tick;
  }

  const commands: Command[] = ticksOf('hitstun') > 0 ? [cmd.stop(id)] : [];
  for (const condition of ['hitstop', ...AFTER_THE_THAW] as const) {
    const isPush = condition === 'knockback';
    if (after[condition] === before[condition] && (!isPush || after.push === before.push)) continue;
    const modifier = isPush ? { push: after.push } : MODIFIERS[condition];
    commands.push(cmd.modify(id, condition, { ...modifier, duration: (after[condition]! - tick) / tickRate }));
  }
  if (commands.length > 0) rule.table(reeling).set(id, after);
  return commands;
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
    const shoved = (distance: number): Jolt =>
      distance > 0 ? { knockback: knockbackTime, shove: vec.scale(vec.normalize(hit.direction), distance) } : {};
    const frozen = { hitstop: read('hitstop') };
    if (hit.kind === 'hit') return [{ ...frozen, hitstun: read('hitstun'), ...shoved(read('knockback')) }, frozen];
    if (hit.reason === 'guard')
      return [{ ...frozen, blockstun: read('blockstun'), ...shoved(read('pushback')) }, frozen];
    return hit.reason === 'parry' ? [frozen, { ...frozen, hitstun: read('parryStun') }] : undefined;
  }

  return asRule((rule) =>
    merge(rule.hit$, rule.hitBlocked$).pipe(
      withNextMove(rule),
      map(([hit, first]) => {
        const [victim, attacker] = jolts(hit) ?? [];
        if (!victim || !attacker) return [];
        const isFelt = isMelee(hit) && hit.snapshot.has(hit.source);
        return [...jolt(rule, first, hit.target, victim), ...(isFelt ? jolt(rule, first, hit.source, attacker) : [])];
      }),
    ),
  );
}
