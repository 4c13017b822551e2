/** Ways to hear a session's events, whose ticks may run several times. */
import { filter, map, mergeMap, type MonoTypeOperatorFunction } from 'rxjs';
import { show } from '../check';
import { standingOf, type Standing } from './ledger';

function standingFor(operator: string, event: unknown): Standing {
  const standing = standingOf(event);
  if (standing) return standing;
  throw new TypeError(
    `${operator}: it was given ${show(event)} but needs a session's events, unchanged. ` +
      `Start from session.hit$ rather than world.hit$, and put any map after ${operator}().`,
  );
}

/**
 * Lets each event through the first time it is simulated, however often a rollback repeats it: for sounds and sparks.
 * If it turns out not to have happened, the session's `retracted$` says so.
 *
 *     tick simulated   1 2 3 | 2 3 4
 *     session.hit$     - a - | a b -
 *     oncePerEvent()   - a - | - b -
 *
 * @example session.hit$.pipe(oncePerEvent()).subscribe(playThud)
 */
export function oncePerEvent<Event extends { readonly key: string }>(): MonoTypeOperatorFunction<Event> {
  return filter((event) => standingFor('oncePerEvent', event).isFirst);
}

/**
 * Holds each event until every peer's input for its tick is known, then emits it once, in order, as it really happened:
 * for a knockout or a score. Every peer hears the same events.
 *
 *     tick simulated    1 2 3 | 2 3 | 4
 *     tick confirmed    - - - | - - | 3
 *     session.death$    - a - | - b | -
 *     whenConfirmed()   - - - | - - | b
 *
 * @example session.death$.pipe(whenConfirmed()).subscribe(endRound)
 */
export function whenConfirmed<Event extends { readonly key: string }>(): MonoTypeOperatorFunction<Event> {
  return mergeMap((event) => standingFor('whenConfirmed', event).confirmed$.pipe(map(() => event)));
}
