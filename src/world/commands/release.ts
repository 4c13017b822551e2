/**
 * Lets go of the entities that have died or despawned in a round: their contacts, triggers, sightings and threat.
 * They are let go all at once, and each exit takes the place reserved for whoever went.
 */
import type { Departure, Draft } from '../draft';
import { adopt } from '../events/seal';
import type { Links } from '../scene/links';
import { prefetchSenses } from '../scene/prefetch';
import type { Scene } from '../scene/scene';
import { contactEnd } from '../step/contacts';
import { loseSight } from './sensors';
import { removeRows } from './threat';

/** Those who have gone and have anything in one of their lists, and those whose lists hold them. */
function affected({ state, departures }: Draft, links: Links): number[] {
  const found = new Set<number>();
  for (const slot of departures.keys()) {
    if (links.lists.sizeOf(slot) > 0) found.add(slot);
    for (const holder of links.holdersOf(slot)) found.add(holder);
  }
  const slots = [...found];
  prefetchSenses(state, slots);
  return slots;
}

function endContacts(draft: Draft, scene: Scene): void {
  const { state, departures } = draft;
  for (const a of scene.sort(affected(draft, scene.touched))) {
    const own = departures.get(a);
    const kept = state.inIdOrder(state.touching.get(a)).filter((b) => {
      const restsOnStatic = own?.reason === 'died' && state.at(b).traits.body === 'static';
      const departure = (restsOnStatic ? undefined : own) ?? departures.get(b);
      departure?.post(adopt(contactEnd(state, a, b, departure.reason)));
      return !departure;
    });
    state.touching.set(a, kept);
  }
}

function exitTriggers(draft: Draft, scene: Scene): void {
  const { state, departures, tick } = draft;
  for (const slot of scene.sort(affected(draft, scene.entered))) {
    const entity = state.at(slot).id;
    const kept = state.inIdOrder(state.inside.get(slot)).filter((trigger) => {
      const departure = departures.get(slot) ?? departures.get(trigger);
      if (!departure) return true;
      const { reason } = departure;
      departure.post(adopt({ kind: 'triggerExit', tick, trigger: state.at(trigger).id, entity, reason }));
      return false;
    });
    state.inside.set(slot, kept);
  }
}

function loseSightings(draft: Draft, scene: Scene): void {
  const { state, departures } = draft;
  for (const owner of scene.sort(affected(draft, scene.sighted))) {
    const own = departures.get(owner);
    const departureFor = (slot: number): Departure | undefined => departures.get(slot) ?? own;
    loseSight(
      state,
      owner,
      (_, slot) => departureFor(slot)?.reason,
      (event, slot) => departureFor(slot)!.post(event),
    );
  }
}

export function releaseDeparted(draft: Draft): void {
  const { state, departures } = draft;
  if (departures.size === 0) return;
  const scene = draft.scene();
  endContacts(draft, scene);
  if ([...departures.values()].some(({ wasAlive }) => wasAlive)) {
    exitTriggers(draft, scene);
    loseSightings(draft, scene);
    for (const slot of affected(draft, scene.threats)) removeRows(state, slot, (other) => departures.has(other));
  }
  state.vacate([...departures.keys()].filter((slot) => departures.get(slot)!.reason === 'despawned'));
  draft.departures = new Map();
}
