import type { OperatorFunction } from 'rxjs';
import type { Dimensions } from '../geometry/vector';
import { flatMap } from '../streams/flat-map';
import { cmd, type Command, type EventOf } from '../world';

/**
 * Spawns a hitbox as each of a clip's windows opens, and despawns it as the window closes.
 * The world itself closes the hitboxes of a play that is cut short.
 *
 *     animationEvent$   s--e-----d---f
 *     toHitboxes()      ---+-----x----
 *
 * @example rule.animationEvent$.pipe(toHitboxes())
 */
export function toHitboxes<D extends Dimensions>(): OperatorFunction<EventOf<'animationEvent', D>, Command<D, never>> {
  return flatMap(({ type, entity, hitbox, definition, reason }): Command<D, never>[] => {
    if (type === 'hitboxEnable') return [cmd.spawnHitbox(definition!)];
    return type === 'hitboxDisable' && reason === 'finished' ? [cmd.despawnHitbox(entity, hitbox!)] : [];
  });
}
