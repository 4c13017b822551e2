/**
 * Lets go of the entities that have died or despawned in a round: their contacts, triggers, sightings and threat.
 * One pass over the world serves them all, and each exit takes the place reserved for whoever went.
 */
import type { Departure, Draft } from '../draft';
import { prefetchSenses } from '../scene/prefetch';
import type { Scene } from '../scene/scene';
import type { SlotLists } from '../scene/slot-lists';
import { contactEnd } from '../step/contacts';
import { loseSight } from './sensors';
import { removeRows } from './threat';

/** By id, those who have gone and have anything in one of their lists, and any `others` who refer to them. */
function affected(draft: Draft, scene: Scene, lists: SlotLists, others = lists.holdersOfMarked(scene.marks)): number[] {
  const slots = others.filter((slot) => scene.marks[slot] === 0);
  for (const slot of draft.departures.keys()) if (lists.lengthOf(slot) !== 0) slots.push(slot);
  prefetchSenses(draft.state, slots);
  return scene.sort(slots);
}

function endContacts(draft: Draft, scene: Scene): void {
  const { state, departures } = draft;
  for (const a of affected(draft, scene, scene.touched)) {
    const own = departures.get(a);
    state.edit(a).touching = state.inIdOrder(state.at(a).touching).filter((b) => {
      const restsOnStatic = own?.reason === 'died' && state.at(b).traits.body === 'static';
      const departure = (restsOnStatic ? undefined : own) ?? departures.get(b);
      departure?.report(contactEnd(state, a, b, departure.reason));
      return !departure;
    });
  }
}

function exitTriggers(draft: Draft, scene: Scene): void {
  const { state, departures, tick } = draft;
  const losesTrigger = [...departures.keys()].some((slot) => state.at(slot).traits.trigger);
  const others = losesTrigger ? scene.entered.holdersOfMarked(scene.marks) : [];
  for (const slot of affected(draft, scene, scene.entered, others)) {
    const { id: entity, inside } = state.at(slot);
    state.edit(slot).inside = state.inIdOrder(inside).filter((trigger) => {
      const departure = departures.get(slot) ?? departures.get(trigger);
      if (!departure) return true;
      departure.report({ kind: 'triggerExit', tick, trigger: state.at(trigger).id, entity, reason: departure.reason });
      return false;
    });
  }
}

function loseSightings(draft: Draft, scene: Scene): void {
  const { state, departures } = draft;
  for (const owner of affected(draft, scene, scene.sighted)) {
    const departureFor = (slot: number): Departure | undefined => departures.get(slot) ?? departures.get(owner);
    loseSight(
      state,
      owner,
      (_, slot) => departureFor(slot)?.reason,
      (event, slot) => departureFor(slot)!.report(event),
    );
  }
}

export function releaseDeparted(draft: Draft): void {
  const { state, departures } = draft;
  if (departures.size === 0) return;
  const scene = draft.scene();
  const gone = scene.marks;
  for (const slot of departures.keys()) gone[slot] = 1;

  endContacts(draft, scene);
  if ([...departures.values()].some(({ wasAlive }) => wasAlive)) {
    exitTriggers(draft, scene);
    loseSightings(draft, scene);
    const wary = scene.threats.holdersOfMarked(gone);
    prefetchSenses(state, wary);
    for (const slot of wary) removeRows(state, slot, (other) => gone[other] === 1);
  }

  const slots = [...departures.keys()];
  for (const slot of slots) gone[slot] = 0;
  state.vacate(slots.filter((slot) => departures.get(slot)!.reason === 'despawned'));
  draft.departures = new Map();
}
