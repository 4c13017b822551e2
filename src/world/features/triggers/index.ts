/** Triggers, and who enters, stays in and leaves them. */
import { linkedToDeparted, QueryCache, savedLinks, TickContext, unlinking, type Feature } from '../../kernel';
import { find, inside, triggerCache, type TriggerTypes } from './find';

export { triggerCache, type TriggerTypes } from './find';

function exitTriggers(context: TickContext, cache: QueryCache): void {
  const { state, departures, tick } = context;
  for (const slot of cache.sort(linkedToDeparted(context, triggerCache.of(cache).links))) {
    const entity = state.at(slot).id;
    const kept = state.inIdOrder(inside.get(state, slot)).filter((trigger) => {
      const departure = departures.get(slot) ?? departures.get(trigger);
      if (!departure) return true;
      const { reason } = departure;
      departure.emit<TriggerTypes['events']>({
        kind: 'triggerExit',
        tick,
        trigger: state.at(trigger).id,
        entity,
        reason,
      });
      return false;
    });
    inside.set(state, slot, kept);
  }
}

const routes = ['trigger', 'entity'];
const state = { inside };

export const triggers = {
  state,
  saved: { inside: savedLinks(inside) },
  events: { triggerEnter: routes, triggerStay: routes, triggerExit: routes },
  caches: [triggerCache],
  systems: { find },
  listens: [unlinking.on(exitTriggers)],
} satisfies Feature<TriggerTypes, typeof state>;
