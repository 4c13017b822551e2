import { map, type OperatorFunction } from 'rxjs';
import { nonNegative, object, optional, parse } from '../check';
import type { Dimensions } from '../geometry/vector';
import { cmd, type Command, type HitAttempt } from '../world';

export interface ToDamageOptions {
  /** Multiplies the attack's damage. Default: 1. */
  readonly scale?: number;
}

/**
 * Turns each hit into a damage command on the same tick. One character is one tick.
 *
 *     hit$         ---h--(hh)-
 *     toDamage()   ---d--(dd)-
 *
 * @example rule.hit$.pipe(toDamage({ scale: 2 }))
 */
export function toDamage<D extends Dimensions>(
  options: ToDamageOptions = {},
): OperatorFunction<HitAttempt<D>, Command<D, never>> {
  const { scale = 1 } = parse('toDamage', object<ToDamageOptions>({ scale: optional(nonNegative) }), options);
  return map(({ source, target, attack, point, direction }) =>
    cmd.damage<D>({
      source,
      target,
      amount: attack.damage * scale,
      damageType: attack.damageType,
      attack,
      point,
      direction,
    }),
  );
}
