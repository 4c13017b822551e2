import { startWith, withLatestFrom, type OperatorFunction } from 'rxjs';
import type { RuleContext } from '../streams';

/**
 * Pairs each event with the first tick whose move is still to come: its own if it came before `tick$`, else the next.
 * What it remembers never has to outlive a restore, since those happen between ticks.
 */
export function withNextMove<Event extends { readonly tick: number }>(
  rule: RuleContext,
): OperatorFunction<Event, [event: Event, nextMove: number]> {
  return withLatestFrom(rule.tick$.pipe(startWith(undefined)), (event, moved) => [
    event,
    event.tick + (moved?.tick === event.tick ? 1 : 0),
  ]);
}
