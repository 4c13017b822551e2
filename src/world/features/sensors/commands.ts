import { getOwn } from '../../../check';
import { Departure, linkedToDeparted, QueryCache, State, TickContext, type EventIn } from '../../kernel';
import { trimmed } from '../../store';
import { sensorCache } from './cache';
import { missingSensor } from './queries';
import { keepSighting, lastSeen, lastTurn, sensorsOf, sightings, turns, type Sighting } from './state';
import { sensorParser, type Made, type SensorLoseFields, type SensorTypes } from './types';

type Reason = SensorLoseFields['reason'];
type Loss = EventIn<Pick<SensorTypes['events'], 'sensorLose'>>;

/** The event of losing the entity in place `i` of a sighting. */
export function lossOf(state: State, owner: string, sighting: Sighting, i: number, reason: Reason): Loss {
  const { id: entity } = state.at(sighting.slots[i]!);
  const lastPosition = lastSeen(state, sighting, i);
  return { kind: 'sensorLose', tick: state.head.tick, owner, sensor: sighting.sensor, entity, lastPosition, reason };
}

/**
 * Takes entities out of an owner's sightings, in the order of sensor and id.
 *
 * @param reasonFor - Why a sensor loses the entity in a slot, if it does.
 */
export function loseSight(
  context: TickContext,
  owner: number,
  reasonFor: (sensor: string, slot: number) => Reason | undefined,
  emitterFor: (slot: number) => Pick<Departure, 'emit'> = () => context,
): void {
  const { state } = context;
  const { id } = state.at(owner);
  for (const sighting of sightings.get(state, owner)) {
    const { sensor, slots } = sighting;
    const reasons = slots.map((slot) => reasonFor(sensor, slot));
    const lost = slots.filter((_, i) => reasons[i]);
    if (lost.length === 0) continue;
    for (const slot of state.inIdOrder(lost)) {
      const i = slots.indexOf(slot);
      emitterFor(slot).emit<SensorTypes['events']>(lossOf(state, id, sighting, i, reasons[i]!));
    }
    keepSighting(state, owner, {
      sensor,
      everyTicks: sighting.everyTicks,
      turn: sighting.turn,
      slots: trimmed(slots.filter((_, i) => !reasons[i])),
      positions: sighting.positions?.filter((_, i) => !reasons[Math.floor(i / state.constants.space.dimensions)]),
      forgetAt: sighting.forgetAt?.filter((_, i) => !reasons[i]),
    });
  }
}

/** Brings an owner's sightings, and its turn, into line with any sensors that it has just been given. */
export function reviewSensors(context: TickContext, slot: number, given: SensorTypes['definition']): void {
  const { state } = context;
  const { sensors } = given;
  if (!sensors) return;
  if (!turns.get(state, slot) && Object.values(sensors).some(({ everyTicks = 1 }) => everyTicks > 1)) {
    lastTurn.set(state, lastTurn.get(state) + 1);
    turns.set(state, slot, lastTurn.get(state));
  }
  if (sightings.get(state, slot).length === 0) return;
  const isOff = (name: string): boolean => !getOwn(sensors, name) || sensors[name]!.enabled === false;
  loseSight(context, slot, (name) => (isOff(name) ? 'disabled' : undefined));
  // Its last look can no longer be worked out from how often it looks.
  const withPositions = sightings.get(state, slot).map((sighting) => ({
    ...sighting,
    positions: sighting.slots.flatMap((_, i) => lastSeen(state, sighting, i)),
  }));
  sightings.set(state, slot, withPositions);
}

export function setSensor(context: TickContext, slot: number, { sensor, fields }: Made<'setSensor'>): string | void {
  const record = context.state.at(slot);
  const problem = missingSensor(record, sensor);
  if (problem) return problem;
  const fresh = sensorParser({ ...sensorsOf(record)[sensor]!, ...fields }, { dimensions: 0 });
  const sensors = Object.freeze({ ...sensorsOf(record), [sensor]: fresh });
  context.state.change(slot, { traits: { ...record.traits, sensors } });
  reviewSensors(context, slot, { sensors });
}

export function clearSensor(context: TickContext, slot: number, { sensor }: Made<'clearSensor'>): string | void {
  const problem = missingSensor(context.state.at(slot), sensor);
  if (problem) return problem;
  loseSight(context, slot, (name) => ((sensor ?? name) === name ? 'cleared' : undefined));
}

export function loseDeparted(context: TickContext, cache: QueryCache): void {
  const { departures } = context;
  for (const owner of cache.sort(linkedToDeparted(context, sensorCache.of(cache).links))) {
    const own = departures.get(owner);
    const departureFor = (slot: number): Departure => departures.get(slot) ?? own!;
    loseSight(context, owner, (_, slot) => departureFor(slot)?.reason, departureFor);
  }
}
