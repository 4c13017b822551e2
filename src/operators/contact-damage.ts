import type { OperatorFunction } from 'rxjs';
import { scale } from '../geometry/vec';
import type { Dimensions } from '../geometry/vector';
import { flatMap } from '../streams/flat-map';
import type { Command, EventOf } from '../world';
import { hazard, type HazardOptions } from './hazard';

/**
 * Makes solids hurt the enemies that they run into. Each side of a collision may hurt the other.
 *
 *     collision$        --c----c--
 *     contactDamage()   --d----d--
 *
 * @example rule.collision$.pipe(contactDamage({ tag: 'spiky', amount: 5 }))
 */
export function contactDamage<D extends Dimensions, Data>(
  options: HazardOptions<D, Data> = {},
): OperatorFunction<EventOf<'collision', D, Data>, Command<D, never>> {
  const hurt = hazard('contactDamage', options);
  return flatMap(({ snapshot, a, b, point, normal }) => [
    ...hurt(snapshot, a, b, { point, direction: normal }),
    ...hurt(snapshot, b, a, { point, direction: scale<D>(normal, -1) }),
  ]);
}
