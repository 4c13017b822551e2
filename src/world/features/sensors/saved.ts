import { dictionary, getOwn, object, optional, underPath } from '../../../check';
import type { Vec } from '../../../geometry/vector';
import {
  byId,
  byName,
  computedVector,
  deadline,
  expect,
  linkedSlots,
  onEntity,
  sortedEntries,
  State,
  type ByName,
} from '../../kernel';
import { lastSeen, sensorsOf, sightings, turns, type Sighting } from './state';

interface SavedSighting {
  readonly position: Vec;
  /** Absent while it is in view. */
  readonly forgetAt?: number;
}

/** By sensor, then by entity. */
type Sensed = ByName<ByName<SavedSighting>> | undefined;

function sightingsOf(state: State, sighting: Sighting): ByName<SavedSighting> {
  return byId(state, sighting.slots, (i) => ({
    position: lastSeen(state, sighting, i),
    forgetAt: sighting.forgetAt?.[i] || undefined,
  }));
}

function readSighting(state: State, slot: number, sensor: string, byEntity: ByName<SavedSighting>): Sighting {
  const definition = getOwn(sensorsOf(state.at(slot)), sensor);
  const all = Object.values(byEntity);
  const isSensing = definition && definition.enabled !== false && all.length > 0;
  expect(isSensing, sensor, 'an enabled sensor that senses something');
  return {
    sensor,
    everyTicks: definition!.everyTicks ?? 1,
    turn: turns.get(state, slot) ?? 0,
    slots: underPath([sensor], () => linkedSlots(state, slot, Object.keys(byEntity))),
    positions: all.flatMap(({ position }) => position),
    forgetAt: all.some(({ forgetAt }) => forgetAt) ? all.map(({ forgetAt = 0 }) => forgetAt) : undefined,
  };
}

export const savedSightings = onEntity<Sensed>({
  parser: optional(
    dictionary(dictionary(object<SavedSighting>({ position: computedVector, forgetAt: optional(deadline) }))),
  ),
  write(state, slot) {
    const all = sightings.get(state, slot);
    return all.length === 0
      ? undefined
      : byName(
          all,
          ({ sensor }) => sensor,
          (sighting) => sightingsOf(state, sighting),
        );
  },
  read(state, slot, saved) {
    const all = sortedEntries(saved).map(([sensor, byEntity]) => readSighting(state, slot, sensor, byEntity));
    sightings.set(state, slot, all);
  },
});
