/** Which solids touch, and the collisions with which that begins and ends. */
import { linkedToDeparted, QueryCache, savedLinks, TickContext, unlinking, type Feature } from '../../kernel';
import { contactCache, contactEnd, touching } from './report';
import type { ContactTypes } from './types';

export { contactCache, ContactReport, touching } from './report';
export type { ContactTypes } from './types';

/** The dead keep only their contacts with statics. */
function endContacts(context: TickContext, cache: QueryCache): void {
  const { state, departures } = context;
  for (const a of cache.sort(linkedToDeparted(context, contactCache.of(cache).links))) {
    const own = departures.get(a);
    const kept = state.inIdOrder(touching.get(state, a)).filter((b) => {
      const restsOnStatic = own?.reason === 'died' && state.at(b).traits.body === 'static';
      const departure = (restsOnStatic ? undefined : own) ?? departures.get(b);
      departure?.emit<ContactTypes['events']>(contactEnd(state, a, b, departure.reason));
      return !departure;
    });
    touching.set(state, a, kept);
  }
}

const state = { touching };

export const contacts = {
  state,
  saved: { touching: savedLinks(touching, true) },
  events: { collision: ['a', 'b'], collisionEnd: ['a', 'b'] },
  caches: [contactCache],
  listens: [unlinking.on(endContacts)],
} satisfies Feature<ContactTypes, typeof state>;
