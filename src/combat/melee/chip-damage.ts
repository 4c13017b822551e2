import { filter, map } from 'rxjs';
import type { AnyWorldRule } from '../../operators';
import { flag, object, optional, parse } from '../../parsers';
import { cmd, type Command, type EventOf } from '../../world';
import { asRule } from '../any-world';
import { numberIn, share } from '../values';

export interface ChipDamageOptions {
  /** The share of the attack's damage, from 0 to 1. An attack's `data.chip` takes its place. Default: 0.1. */
  readonly share?: number;
  /** With false, a chip takes no health below 1 point. Default: true. */
  readonly lethal?: boolean;
}

/**
 * The rule that lets a share of a guarded hit through, as damage whose `data.chip` is true.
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
