import { filter, map } from 'rxjs';
import { flag, name, names, numberThat, object, optional, parse } from '../../check';
import { vec } from '../../geometry';
import type { AnyWorldRule } from '../../operators';
import { block, cmd, type Command, type EventOf } from '../../world';
import { asHitStage, asRule, type AnyHitStage } from '../any-world';
import { numberIn, share } from '../values';

/** A blow exactly on the edge of the arc is inside it, whichever way the cosine rounds. */
const EDGE = 1e-9;

export interface GuardOptions {
  /** The tag of one who defends, from a modifier or a clip's window. Default: `'guard'`, or for a parry `'parry'`. */
  readonly tag?: string;
  /** The full angle about its facing that it covers, up to 360. Default: 180. */
  readonly arcDegrees?: number;
  /** Tags that undo the defence. Default: `['stunned']`. */
  readonly unless?: readonly string[];
}

function defence(reason: 'guard' | 'parry', options: GuardOptions, heldBy: readonly string[]): AnyHitStage {
  const parser = object<GuardOptions>({
    tag: optional(name),
    arcDegrees: optional(numberThat('an angle above 0, up to 360', (degrees) => degrees > 0 && degrees <= 360)),
    unless: optional(names),
  });
  const { tag = reason, arcDegrees = 180, unless = ['stunned'] } = parse(reason, parser, options);
  const [leastCosine] = vec.fromAngle((arcDegrees * Math.PI) / 360);
  const defending = [tag, ...heldBy];

  return asHitStage((hit, { snapshot }) => {
    const has = (wanted: string): boolean => snapshot.hasTag(hit.target, wanted);
    if (!defending.some(has) || unless.some(has) || hit.attack.tags.includes('unblockable')) return hit;
    const cosine = -vec.dot(snapshot.get(hit.target)!.facing, vec.normalize(hit.direction));
    return cosine >= leastCosine - EDGE ? block(reason) : hit;
  });
}

/**
 * The `hit` stage that blocks, with the reason `'guard'`, a blow from within the arc of one who guards or is still in
 * blockstun. An attack with the tag `unblockable` passes.
 *
 * @example resolve: { hit: { guard: guard({ arcDegrees: 120 }) } }
 */
export function guard(options: GuardOptions = {}): AnyHitStage {
  return defence('guard', options, ['blockstun']);
}

/**
 * As {@link guard}, for the tag `parry` and with the reason `'parry'`: it costs no chip damage, and `hitReactions`
 * can stun the attacker. Put it before `guard`.
 *
 * @example defineClip({ name: 'parry', duration: 0.4, windows: [{ tag: 'parry', from: 0, to: 0.1 }] })
 */
export function parry(options: GuardOptions = {}): AnyHitStage {
  return defence('parry', options, []);
}

export interface ChipDamageOptions {
  /** The share of the attack's damage, from 0 to 1. An attack's `data.chip` takes its place. Default: 0.1. */
  readonly share?: number;
  /** With false, a chip takes no health below 1 point. Default: true. */
  readonly lethal?: boolean;
}

/**
 * The rule that lets a share of a guarded blow through, as damage whose `data.chip` is true.
 *
 *     hitBlocked$ (guard)   --g--
 *     damage$               --d--
 *
 * @example rules: { chip: chipDamage({ share: 0.25 }) }
 */
export function chipDamage(options: ChipDamageOptions = {}): AnyWorldRule {
  const parser = object<ChipDamageOptions>({ share: optional(share), lethal: optional(flag) });
  const { share: usual = 0.1, lethal = true } = parse('chipDamage', parser, options);

  return asRule((rule) => {
    /** By target, the chips of the round whose snapshot is `round`, which does not show them. */
    const taken = new Map<string, number>();
    let round: unknown;

    function chip({ snapshot, source, target, attack, point, direction }: EventOf<'hitBlocked'>): Command | [] {
      if (round !== snapshot) taken.clear();
      round = snapshot;
      const already = taken.get(target) ?? 0;
      const spare = lethal ? Infinity : (snapshot.get(target)?.health?.current ?? 0) - 1 - already;
      const amount = Math.min(attack.damage * (numberIn('chipDamage', attack.data, 'chip', share) ?? usual), spare);
      if (amount <= 0) return [];
      taken.set(target, already + amount);
      const { damageType } = attack;
      return cmd.damage({ source, target, amount, damageType, attack, point, direction, data: { chip: true } });
    }

    return rule.hitBlocked$.pipe(
      filter(({ reason }) => reason === 'guard'),
      map(chip),
    );
  });
}
