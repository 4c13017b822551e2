import { getOwn } from '../../check';
import { frozenVec } from '../../geometry/vector';
import { sensor as sensorParser } from '../definitions/sensor';
import type { Draft } from '../draft';
import { begin, type RawEvent } from '../events/seal';
import type { SensorLoseFields } from '../events/types';
import { compareText } from '../order';
import { lastSeen, missingSensor } from '../queries/senses';
import type { Sighting } from '../record';
import type { State } from '../state';
import { NONE, trimmed } from '../store/lists';
import type { Traits } from '../traits';
import type { CommandOf } from './types';

type Reason = SensorLoseFields['reason'];

/** Replaces what one of an owner's sensors senses. */
export function keepSighting(state: State, owner: number, sighting: Sighting): void {
  const all = state.sightings.get(owner);
  const own = sighting.slots.length > 0 ? [sighting] : NONE;
  const isOther = ({ sensor }: Sighting): boolean => sensor !== sighting.sensor;
  state.sightings.set(
    owner,
    all.some(isOther) ? [...all.filter(isOther), ...own].sort((a, b) => compareText(a.sensor, b.sensor)) : own,
  );
}

/** The event of losing the entity in place `i` of a sighting. */
export function lossOf(state: State, owner: string, sighting: Sighting, i: number, reason: Reason): RawEvent {
  const event = begin('sensorLose', state.head.tick);
  event.owner = owner;
  event.sensor = sighting.sensor;
  event.entity = state.at(sighting.slots[i]!).id;
  event.lastPosition = frozenVec(lastSeen(state, sighting, i));
  event.reason = reason;
  return event;
}

/**
 * Takes entities out of an owner's sightings, in the order of sensor and id.
 *
 * @param reasonFor - Why a sensor loses the entity in a slot, if it does.
 */
export function loseSight(
  state: State,
  owner: number,
  reasonFor: (sensor: string, slot: number) => Reason | undefined,
  report: (event: RawEvent, slot: number) => void,
): void {
  const { id } = state.at(owner);
  for (const sighting of state.sightings.get(owner)) {
    const { sensor, slots } = sighting;
    const reasons = slots.map((slot) => reasonFor(sensor, slot));
    const lost = slots.filter((_, i) => reasons[i]);
    if (lost.length === 0) continue;
    for (const slot of state.inIdOrder(lost)) {
      const i = slots.indexOf(slot);
      report(lossOf(state, id, sighting, i, reasons[i]!), slot);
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

/** Brings an owner's sightings, and its turn, into line with the sensors it has just been given. */
export function reviewSensors(draft: Draft, slot: number): void {
  const { state } = draft;
  const record = state.edit(slot);
  const { sensors } = record.traits;
  if (record.turn === 0 && Object.values(sensors).some(({ everyTicks = 1 }) => everyTicks > 1)) {
    record.turn = ++state.head.lastTurn;
  }
  if (state.sightings.get(slot).length === 0) return;
  const isOff = (name: string): boolean => !getOwn(sensors, name) || sensors[name]!.enabled === false;
  loseSight(
    state,
    slot,
    (name) => (isOff(name) ? 'disabled' : undefined),
    (event) => draft.post(event),
  );
  // Its last look can no longer be worked out from how often it looks.
  const sightings = state.sightings.get(slot).map((sighting) => ({
    ...sighting,
    positions: sighting.slots.flatMap((_, i) => lastSeen(state, sighting, i)),
  }));
  state.sightings.set(slot, sightings);
}

export function setSensor(draft: Draft, slot: number, { sensor, fields }: CommandOf<'setSensor'>): string | void {
  const { traits } = draft.state.at(slot);
  const problem = missingSensor(draft.state.at(slot), sensor);
  if (problem) return problem;
  const changed = sensorParser({ ...traits.sensors[sensor]!, ...fields }, { dimensions: 0 });
  const sensors: Traits['sensors'] = Object.freeze({ ...traits.sensors, [sensor]: changed });
  draft.state.edit(slot).traits = { ...traits, sensors };
  reviewSensors(draft, slot);
}

export function clearSensor(draft: Draft, slot: number, { sensor }: CommandOf<'clearSensor'>): string | void {
  const problem = missingSensor(draft.state.at(slot), sensor);
  if (problem) return problem;
  const reasonFor = (name: string): Reason | undefined => ((sensor ?? name) === name ? 'cleared' : undefined);
  loseSight(draft.state, slot, reasonFor, (event) => draft.post(event));
}
