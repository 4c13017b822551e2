import { listOf, show } from '../../../check';
import { Pose } from '../../../geometry/pose';
import type { Vec } from '../../../geometry/vector';
import { QueryCache, sortedEntries, squaredDistance, State, type EntityRecord } from '../../kernel';
import { ticksFor, volumeAt, type Volume } from '../../model';
import { compareText, EMPTY } from '../../store';
import { sensorCache } from './cache';
import { aim } from './scan';
import { lastSeen, sensorsOf, sightings } from './state';

/** One sensor of one entity. */
export interface SensorName {
  readonly owner: string;
  readonly sensor: string;
}

/** Why an entity cannot be asked about a sensor, if it cannot. */
export function missingSensor(record: EntityRecord, sensor: string | undefined): string | undefined {
  const [{ id }, all] = [record, sensorsOf(record)];
  if (sensor === undefined || Object.hasOwn(all, sensor)) return undefined;
  return `sensor is ${show(sensor)} but ${show(id)} has no such sensor. It has ${listOf(Object.keys(all))}.`;
}

/** Sorts slots by their distance from one, then by id. */
function nearestFirst(state: State, from: number, slots: Iterable<number>): number[] {
  const origin = state.position.get(from);
  return [...slots]
    .map((slot) => ({ slot, distance: squaredDistance(origin, 0, state.position.get(slot), 0, origin.length) }))
    .sort((a, b) => a.distance - b.distance || compareText(state.at(a.slot).id, state.at(b.slot).id))
    .map(({ slot }) => slot);
}

export function sensed(state: State, owner: number, sensor: string | undefined): string[] {
  const wanted = sightings.get(state, owner).filter((sighting) => sensor === undefined || sighting.sensor === sensor);
  const slots = new Set(wanted.flatMap((sighting) => sighting.slots));
  return nearestFirst(state, owner, slots).map((slot) => state.at(slot).id);
}

export function senses(state: State, owner: number, slot: number): boolean {
  return sightings.get(state, owner).some(({ slots }) => slots.includes(slot));
}

export function sensedBy(cache: QueryCache, state: State, slot: number): SensorName[] {
  const owners = sensorCache.of(cache).links.holdersOf(slot);
  return nearestFirst(state, slot, owners).flatMap((owner) => {
    const { id } = state.at(owner);
    return sightings
      .get(state, owner)
      .flatMap(({ sensor, slots }) => (slots.includes(slot) ? { owner: id, sensor } : EMPTY));
  });
}

/**
 * Where an owner last saw an entity that it senses: by a sensor that has it in view, or else by the one that lost sight
 * of it last.
 */
export function lastKnown(state: State, owner: number, slot: number): Vec | undefined {
  let latest = -Infinity;
  let position: Vec | undefined;
  for (const sighting of sightings.get(state, owner)) {
    const i = sighting.slots.indexOf(slot);
    const memoryTicks = ticksFor(sensorsOf(state.at(owner))[sighting.sensor]!.memory ?? 0, state.constants.tickRate);
    const seenUntil = (sighting.forgetAt?.[i] || Infinity) - memoryTicks;
    if (i < 0 || seenUntil <= latest) continue;
    latest = seenUntil;
    position = lastSeen(state, sighting, i);
  }
  return position;
}

export function liveSensors(state: State, slot: number): Volume[] {
  const { space } = state.constants;
  const record = state.at(slot);
  return sortedEntries(sensorsOf(record))
    .filter(([, sensor]) => sensor.enabled !== false)
    .map(([name, sensor]) => {
      const pose = aim(
        new Pose().set(state.position.get(slot), undefined, space),
        sensor,
        state.facing.get(slot),
        0,
        space,
      );
      return volumeAt(record.id, name, sensor.shape, pose, space.dimensions);
    });
}
