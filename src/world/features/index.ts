/** The one list of features, and the public types that it adds up to. */
import type { Dimensions } from '../../geometry/vector';
import { Schema } from '../kernel';
import { behaviors, type BehaviorTypes } from './behaviors';
import { characters, type CharacterTypes } from './characters';
import { clips, type ClipTypes } from './clips';
import { contacts, type ContactTypes } from './contacts';
import { entityData, type DataTypes } from './data';
import { events, type EventTypes } from './events';
import { factions, type FactionTypes } from './factions';
import { ENTITY_ORDER } from './field-order';
import { health, type HealthTypes } from './health';
import { hearing, type HearingTypes } from './hearing';
import { hitboxes, type HitboxTypes } from './hitboxes';
import { hits, type HitTypes } from './hits';
import { meshes } from './meshes';
import { modifiers, type ModifierTypes } from './modifiers';
import { movement, type MovementTypes } from './movement';
import { pools, type PoolTypes } from './pools';
import { sensors, type SensorTypes } from './sensors';
import { stats, type StatTypes } from './stats';
import { tables, type TableTypes } from './tables';
import { tags, type TagTypes } from './tags';
import { threat, type ThreatTypes } from './threat';
import { timers, type TimerTypes } from './timers';
import { triggers, type TriggerTypes } from './triggers';
import { turning } from './turning';

/** A feature imports only those before it. Hooks run, and saves are read, in this order. */
export const FEATURES = [
  behaviors,
  entityData,
  tables,
  events,
  timers,
  modifiers,
  clips,
  tags,
  health,
  stats,
  pools,
  factions,
  hits,
  hitboxes,
  meshes,
  turning,
  contacts,
  movement,
  characters,
  triggers,
  sensors,
  hearing,
  threat,
] as const;

export type AllTypes<D extends Dimensions = Dimensions, Data = unknown> = BehaviorTypes &
  DataTypes<Data> &
  TableTypes &
  EventTypes<D> &
  TimerTypes &
  ModifierTypes<D> &
  ClipTypes<D> &
  TagTypes &
  HealthTypes<D> &
  StatTypes &
  PoolTypes &
  FactionTypes &
  HitTypes<D> &
  HitboxTypes<D> &
  ContactTypes<D> &
  MovementTypes<D> &
  CharacterTypes<D> &
  TriggerTypes &
  SensorTypes<D> &
  HearingTypes<D> &
  ThreatTypes;

type Declared<Member extends string, F = (typeof FEATURES)[number]> =
  F extends Record<Member, infer Of> ? keyof Of : never;
type Listed = Declared<'fields'> | Declared<'commands'> | Declared<'events'> | Declared<'view'>;
type Typed = keyof (AllTypes['definition'] & AllTypes['commands'] & AllTypes['events'] & AllTypes['view']);
/** The compiler names here whatever is in only one of the two lists above. */
const _unmatched: Record<Exclude<Listed, Typed> | Exclude<Typed, Listed>, never> = {};

export const schema = new Schema(FEATURES, ENTITY_ORDER);
