import { readVec, type Vec } from '../../../geometry/vector';
import { ListPerEntity, PerEntity, State, traitsOf, WorldValue, type EntityRecord } from '../../kernel';
import { Column, compareText, EMPTY } from '../../store';
import type { Sensor, SensorTypes } from './types';

/** What one sensor senses. It exists only while that is something. */
export interface Sighting {
  readonly sensor: string;
  readonly slots: readonly number[];
  /** The sensor looks when the tick plus `turn` is a multiple of `everyTicks`. */
  readonly everyTicks: number;
  readonly turn: number;
  /** Where each was last seen, end to end. Absent when `seen` has them, as of the sensor's last look. */
  readonly positions: readonly number[] | undefined;
  /** For each, the tick on which memory of it runs out, or 0 while it is in view. Absent when all are. */
  readonly forgetAt: readonly number[] | undefined;
}

/** Sorted by sensor. */
export const sightings = new ListPerEntity<Sighting>();
/** Offsets the ticks on which an entity's periodic sensors look. It has none until it has such a sensor. */
export const turns = new PerEntity<number>();
export const lastTurn = new WorldValue(0);
/** The positions on the last few ticks, as sensors saw them: first those of `tick`. */
export const seen = new WorldValue<{ readonly tick: number; readonly positions: readonly Column[] }>({
  tick: 0,
  positions: [],
});

export const sensorsOf = (record: EntityRecord): Readonly<Record<string, Sensor>> =>
  traitsOf<SensorTypes['traits']>(record).sensors;

export function sightingOf(state: State, owner: number, sensor: string): Sighting | undefined {
  const all = sightings.get(state, owner);
  for (let i = 0; i < all.length; i++) if (all[i]!.sensor === sensor) return all[i];
  return undefined;
}

/** Where the entity in place `i` of a sighting was last seen. */
export function lastSeen(state: State, { slots, positions, everyTicks, turn }: Sighting, i: number): Vec {
  const { dimensions } = state.constants.space;
  if (positions) return readVec(positions, i * dimensions, dimensions);
  const looks = seen.get(state);
  return looks.positions[(looks.tick + turn) % everyTicks]!.get(slots[i]!);
}

/** Replaces what one of an owner's sensors senses. */
export function keepSighting(state: State, owner: number, sighting: Sighting): void {
  const all = sightings.get(state, owner);
  const own = sighting.slots.length > 0 ? [sighting] : EMPTY;
  const isOther = ({ sensor }: Sighting): boolean => sensor !== sighting.sensor;
  sightings.set(
    state,
    owner,
    all.some(isOther) ? [...all.filter(isOther), ...own].sort((a, b) => compareText(a.sensor, b.sensor)) : own,
  );
}
