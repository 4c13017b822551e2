/** Sensors: what each detects, remembers and loses. */
import { dictionary, name, object, optional, text } from '../../../check';
import {
  changed,
  count,
  inPlainView,
  savedCount,
  savedValue,
  spawned,
  toEntity,
  unlinking,
  within,
} from '../../kernel';
import type { Feature } from '../../kernel';
import { sensorCache } from './cache';
import { clearSensor, loseDeparted, reviewSensors, setSensor } from './commands';
import { look } from './look';
import { savedSightings } from './saved';
import { lastTurn, seen, sightings, turns } from './state';
import { sensorFields, sensorParser, type Sensor, type SensorTypes } from './types';

export { sensorCache, type ReadySensor } from './cache';
export { aim, scan } from './scan';
export { loseSight } from './commands';
export { lastKnown, liveSensors, missingSensor, sensed, sensedBy, senses, type SensorName } from './queries';
export type { Sensor, SensorTypes } from './types';

const NO_SENSORS = Object.freeze({});
const routes = ['owner', 'entity'];
const state = { lastTurn, turn: turns, sensed: sightings, seen };

export const sensors = {
  fields: { sensors: optional(dictionary(sensorParser)) },
  traits: { sensors: (definition) => definition.sensors ?? NO_SENSORS },
  state,
  saved: {
    lastTurn: inPlainView(savedValue(lastTurn, count)),
    turn: savedCount(turns),
    sensed: savedSightings,
    seen: within('sensed'),
  },
  commands: {
    setSensor: {
      fields: {
        id: name,
        sensor: text,
        fields: object<Partial<Sensor>>({ ...sensorFields, shape: optional(sensorFields.shape) }),
      },
      apply: toEntity(setSensor),
    },
    clearSensor: { fields: { id: name, sensor: optional(text) }, apply: toEntity(clearSensor) },
  },
  cmd: (make) => ({
    setSensor: (id, sensor, fields) => make('setSensor', { id, sensor, fields }),
    clearSensor: (id, sensor) => make('clearSensor', { id, sensor }),
  }),
  events: { sensorDetect: routes, sensorStay: routes, sensorLose: routes },
  caches: [sensorCache],
  systems: { look },
  listens: [spawned.on(reviewSensors), changed.on(reviewSensors), unlinking.on(loseDeparted)],
} satisfies Feature<SensorTypes, typeof state>;
