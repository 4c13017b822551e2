/**
 * Lets go of the entities that have died or despawned in a round: their contacts, triggers, sightings and threat.
 * One pass over the world serves them all, and each exit takes the place reserved for whoever went.
 */
import type { Departure, Draft } from '../draft';
import { withCause, type RawEvent } from '../events/seal';
import type { EntityRecord } from '../record';
import type { Roster } from '../scene/roster';
import type { Scene } from '../scene/scene';
import { contactEnd } from '../step/contacts';
import { loseSight } from './sensors';
import { removeRows } from './threat';

function report(departure: Departure, event: RawEvent): void {
  departure.events.push(withCause(event, departure.cause));
}

function holdsAny(slots: readonly number[], gone: Uint8Array): boolean {
  for (let i = 0; i < slots.length; i++) if (gone[slots[i]!] === 1) return true;
  return false;
}

function seesAny({ sightings }: EntityRecord, gone: Uint8Array): boolean {
  for (let i = 0; i < sightings.length; i++) if (holdsAny(sightings[i]!.slots, gone)) return true;
  return false;
}

/** By id, those who have gone and the members of a roster that refer to one of them. */
function affected(
  draft: Draft,
  scene: Scene,
  roster: Roster | undefined,
  refers: (record: EntityRecord) => boolean,
): number[] {
  const slots = [...draft.departures.keys()];
  for (const slot of roster?.slots ?? []) if (scene.gone[slot] === 0 && refers(scene.records[slot]!)) slots.push(slot);
  return scene.sort(slots);
}

function endContacts(draft: Draft, scene: Scene): void {
  const { state, departures } = draft;
  for (const a of affected(draft, scene, scene.touching, (record) => holdsAny(record.touching, scene.gone))) {
    const own = departures.get(a);
    state.edit(a).touching = state.inIdOrder(state.at(a).touching).filter((b) => {
      const restsOnStatic = own?.reason === 'died' && state.at(b).traits.body === 'static';
      const departure = (restsOnStatic ? undefined : own) ?? departures.get(b);
      if (departure) report(departure, contactEnd(state, a, b, departure.reason));
      return !departure;
    });
  }
}

function exitTriggers(draft: Draft, scene: Scene): void {
  const { state, departures, tick } = draft;
  const others = [...departures.keys()].some((slot) => state.at(slot).traits.trigger) ? scene.inside : undefined;
  for (const slot of affected(draft, scene, others, (record) => holdsAny(record.inside, scene.gone))) {
    const { id: entity, inside } = state.at(slot);
    state.edit(slot).inside = state.inIdOrder(inside).filter((trigger) => {
      const departure = departures.get(slot) ?? departures.get(trigger);
      if (!departure) return true;
      report(departure, { kind: 'triggerExit', tick, trigger: state.at(trigger).id, entity, reason: departure.reason });
      return false;
    });
  }
}

function loseSightings(draft: Draft, scene: Scene): void {
  const { state, departures } = draft;
  for (const owner of affected(draft, scene, scene.watching, (record) => seesAny(record, scene.gone))) {
    const departureFor = (slot: number): Departure | undefined => departures.get(slot) ?? departures.get(owner);
    loseSight(
      state,
      owner,
      (_, slot) => departureFor(slot)?.reason,
      (event, slot) => report(departureFor(slot)!, event),
    );
  }
}

export function releaseDeparted(draft: Draft): void {
  const { state, departures } = draft;
  if (departures.size === 0) return;
  const scene = draft.scene();
  const { gone } = scene;
  for (const slot of departures.keys()) gone[slot] = 1;

  endContacts(draft, scene);
  if ([...departures.values()].some(({ wasAlive }) => wasAlive)) {
    exitTriggers(draft, scene);
    loseSightings(draft, scene);
    for (const slot of scene.wary.slots) {
      if (holdsAny(scene.records[slot]!.threat!.slots, gone)) removeRows(state, slot, (other) => gone[other] === 1);
    }
  }

  for (const [slot, { reason }] of departures) {
    gone[slot] = 0;
    if (reason === 'died') continue;
    state.records.set(slot, undefined);
    state.head.free = { top: slot, rest: state.head.free };
  }
  departures.clear();
}
