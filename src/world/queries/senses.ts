import { listOf, show } from '../../check';
import { readVec, type Vec } from '../../geometry/vector';
import { compareText } from '../order';
import type { EntityRecord, Sighting } from '../record';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { NONE } from '../store/lists';
import { ticksFor } from '../time';
import { squaredDistance } from './proximity';

/** One sensor of one entity. */
export interface SensorName {
  readonly owner: string;
  readonly sensor: string;
}

export function sightingOf(state: State, owner: number, sensor: string): Sighting | undefined {
  const sightings = state.sightings.get(owner);
  for (let i = 0; i < sightings.length; i++) if (sightings[i]!.sensor === sensor) return sightings[i];
  return undefined;
}

/** Where the entity in place `i` of a sighting was last seen. */
export function lastSeen(state: State, { slots, positions, everyTicks, turn }: Sighting, i: number): Vec {
  const { dimensions } = state.constants.space;
  if (positions) return readVec(positions, i * dimensions, dimensions);
  return state.head.seenAt[(state.head.seenTick + turn) % everyTicks]!.get(slots[i]!);
}

/** Why an entity cannot be asked about a sensor, if it cannot. */
export function missingSensor({ id, traits }: EntityRecord, sensor: string | undefined): string | undefined {
  if (sensor === undefined || Object.hasOwn(traits.sensors, sensor)) return undefined;
  return `sensor is ${show(sensor)} but ${show(id)} has no such sensor. It has ${listOf(Object.keys(traits.sensors))}.`;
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
  const sightings = state.sightings.get(owner).filter((sighting) => sensor === undefined || sighting.sensor === sensor);
  const slots = new Set(sightings.flatMap((sighting) => sighting.slots));
  return nearestFirst(state, owner, slots).map((slot) => state.at(slot).id);
}

export function senses(state: State, owner: number, slot: number): boolean {
  return state.sightings.get(owner).some(({ slots }) => slots.includes(slot));
}

export function sensedBy(scene: Scene, state: State, slot: number): SensorName[] {
  const owners = scene.sighted.holdersOf(slot);
  return nearestFirst(state, slot, owners).flatMap((owner) => {
    const { id } = state.at(owner);
    return state.sightings
      .get(owner)
      .flatMap(({ sensor, slots }) => (slots.includes(slot) ? { owner: id, sensor } : NONE));
  });
}

/**
 * Where an owner last saw an entity that it senses: by a sensor that has it in view, or else by the one that lost sight
 * of it last.
 */
export function lastKnown(state: State, owner: number, slot: number): Vec | undefined {
  const { traits } = state.at(owner);
  let latest = -Infinity;
  let position: Vec | undefined;
  for (const sighting of state.sightings.get(owner)) {
    const i = sighting.slots.indexOf(slot);
    const memoryTicks = ticksFor(traits.sensors[sighting.sensor]!.memory ?? 0, state.constants.tickRate);
    const seenUntil = (sighting.forgetAt?.[i] || Infinity) - memoryTicks;
    if (i < 0 || seenUntil <= latest) continue;
    latest = seenUntil;
    position = lastSeen(state, sighting, i);
  }
  return position;
}
