export type { Ground, JumpOptions, WalkOptions } from './features/characters';
export { eventsInRange, type ClipEvent, type Playing, type PlayOptions } from './features/clips';
export { cmd, defineEvent, type Command, type CommandOf, type Commands } from './features/cmd';
export type { Entity, EntityChanges, EntityDefinition } from './features/entity';
export type { EventDefinition } from './features/events';
export type { DamageOptions, HealOptions, Health } from './features/health';
export type { NoiseOptions } from './features/hearing';
export type { ClashingHitbox, LiveHitbox, Touch } from './features/hitboxes';
export type { HitscanOptions, LiveHurtbox } from './features/hits';
export type { Modifier } from './features/modifiers';
export type { LockOnOptions, MoveOptions, SyncOptions } from './features/movement';
export type { Pool, PoolDefinition } from './features/pools';
export type { Sensor } from './features/sensors';
export { defineState, defineTable, type StateDefinition, type TableDefinition } from './features/tables';
export type { TargetOptions, Threat, ThreatOptions } from './features/threat';
export type { TimerOptions } from './features/timers';
export type { Amount, StatAmount } from './model/amount';
export type { Attack, AttackDefinition, DamageAttempt, HitAttempt } from './model/attack';
export type { BodyKind } from './model/body';
export type { CharacterOptions } from './model/character';
export { defineClip } from './model/clip';
export type {
  CancelWindow,
  Clip,
  FrameWindow,
  HitboxWindow,
  HurtboxWindow,
  Marker,
  MotionWindow,
  Span,
  TagWindow,
} from './model/clip';
export type { HitboxDefinition, HitboxOptions } from './model/hitbox';
export type { PoseKey } from './model/keys';
export { eightWay, type EightWay, type Hurtbox, type Placement } from './model/placement';
export type { Volume } from './model/posing';
export type { StatChange, StatDefinition, Stats } from './model/stat';
export { ticksFor } from './model/time';
export type { Motion, Physics, PhysicsBody, PhysicsContact, PhysicsEngine } from './physics/physics';
export { diffSnapshots, type Difference } from './save/diff';
export type { RaycastOptions, RayHit, ShapeCastOptions } from './snapshot/casts';
export type {
  ActEvent,
  Cause,
  DamageEvent,
  EventBase,
  EventFields,
  EventKind,
  EventOf,
  HitEvent,
  ThinkEvent,
  TickEvent,
  WorldEvent,
} from './snapshot/events';
export type { SolidContact } from './snapshot/solid-contacts';
export type { EntityFilter, SpaceFilter } from './snapshot/filter';
export type { NearestOptions, OverlapOptions } from './snapshot/proximity';
export { shotCaster, type ShotCaster, type ShotContact, type ShotPath } from './snapshot/shots/caster';
export type { ShotCasterOptions } from './snapshot/shots/options';
export { wallWatch, type WallWatch } from './snapshot/shots/wall-watch';
export type { ListFilter, Snapshot } from './snapshot/snapshot';
export {
  block,
  type Blocked,
  type DamageStage,
  type HitStage,
  type StageContext,
  type Stages,
} from './snapshot/stages';
export { ifPossible } from './features/if-possible';
export type { Migration, Patch, RestoreOptions } from './save/patch';
