import type { OperatorFunction } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import { flatMap } from '../streams/flat-map';
import type { Command, EventOf } from '../world';
import { hazard, type HazardOptions } from './hazard';

/**
 * Makes triggers hurt the enemies in them, once for each event. Throttle `triggerStay$` for damage over time.
 *
 *     triggerEnter$   --e----e--
 *     zoneDamage()    --d----d--
 *
 * @example rule.triggerEnter$.pipe(zoneDamage({ tag: 'trap', amount: 20 }))
 */
export function zoneDamage<D extends Dimensions, Data>(
  options: HazardOptions<D, Data> = {},
): OperatorFunction<EventOf<'triggerEnter' | 'triggerStay' | 'triggerExit', D, Data>, Command<D, never>> {
  const hurt = hazard('zoneDamage', options);
  return flatMap(({ snapshot, trigger, entity }) => hurt(snapshot, trigger, entity));
}
