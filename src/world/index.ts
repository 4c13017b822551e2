export { cmd } from './commands/cmd';
export type {
  Command,
  CommandOf,
  Commands,
  DamageOptions,
  EntityChanges,
  HealOptions,
  HitboxOptions,
  HitscanOptions,
  MoveOptions,
  NoiseOptions,
  PlayOptions,
  SyncOptions,
  TargetOptions,
  TimerOptions,
} from './commands/types';
export {
  defineClip,
  type CancelWindow,
  type Clip,
  type FrameWindow,
  type HitboxWindow,
  type HurtboxWindow,
  type Marker,
  type MotionWindow,
  type Span,
  type TagWindow,
} from './definitions/clip';
export type { BodyKind, EntityDefinition, Health, ThreatOptions } from './definitions/entity';
export type { AttackDefinition, HitboxDefinition } from './definitions/hitbox';
export type { Modifier } from './definitions/modifier';
export { eightWay, type EightWay, type Hurtbox, type Placement } from './definitions/placement';
export type { Sensor } from './definitions/sensor';
export { defineState, defineTable, type StateDefinition, type TableDefinition } from './definitions/state';
export { defineEvent, type EventDefinition } from './events/kinds';
export type {
  ActEvent,
  Attack,
  Cause,
  DamageAttempt,
  DamageEvent,
  EventBase,
  EventFields,
  EventKind,
  EventOf,
  HitAttempt,
  HitEvent,
  ThinkEvent,
  TickEvent,
  WorldEvent,
} from './events/types';
export type { Motion, Physics, PhysicsBody, PhysicsContact, PhysicsEngine } from './physics/physics';
export type { RaycastOptions, RayHit, ShapeCastOptions } from './queries/casts';
export type { Entity, Playing } from './queries/entity';
export type { EntityFilter, SpaceFilter } from './queries/filter';
export type { NearestOptions, OverlapOptions } from './queries/proximity';
export type { LiveHitbox, LiveHurtbox, Volume } from './queries/volumes';
export { block, type Blocked, type DamageStage, type HitStage, type StageContext, type Stages } from './stages';
export { diffSnapshots, type Difference } from './save/diff';
export type { ListFilter, Snapshot, Threat } from './snapshot';
export { ticksFor } from './time';
export type { ClipEvent } from './timeline';
export { eventsInRange } from './events-in-range';
