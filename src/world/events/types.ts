import type { Json } from '../../check';
import type { Dimensions, Vec } from '../../geometry/vector';
import type { Command, HitboxOptions } from '../commands/types';
import type { Health } from '../definitions/entity';
import type { Entity } from '../queries/entity';
import type { Snapshot } from '../snapshot';
import type { AbilityFields, BehaviorFields, ComboFields, EffectFields } from './opt-in';

/** The rule that brought an event about on this tick, and the event that it was answering. */
export interface Cause<D extends Dimensions = Dimensions, Data = unknown> {
  readonly rule: string;
  readonly event: WorldEvent<D, Data> | TickEvent<D, Data> | ThinkEvent<D, Data> | ActEvent<D, Data>;
}

/** What every event has. `snapshot` and `cause` are not enumerable, so that an event logs and serialises small. */
export interface EventBase<Kind extends string = string, D extends Dimensions = Dimensions, Data = unknown> {
  /** The name of its stream, without the `$`. */
  readonly kind: Kind;
  readonly tick: number;
  /** The world once the round that made this event had been applied. */
  readonly snapshot: Snapshot<D, Data>;
  readonly cause?: Cause<D, Data>;
}

export type ExitReason = 'left' | 'despawned' | 'died';

export interface ContactFields<D extends Dimensions = Dimensions> {
  /** A static body is always `b`; otherwise `a` has the lower id. */
  readonly a: string;
  readonly b: string;
  readonly point: Vec<D>;
  /** A unit vector from `a` to `b`. */
  readonly normal: Vec<D>;
  /** How far they overlapped before they were pushed apart. */
  readonly depth: number;
}

export interface TriggerFields {
  readonly trigger: string;
  readonly entity: string;
}

export interface SensorFields {
  readonly owner: string;
  readonly sensor: string;
  readonly entity: string;
}

export interface SensorLoseFields<D extends Dimensions = Dimensions> extends SensorFields {
  /** Where the sensor last detected it. */
  readonly lastPosition: Vec<D>;
  readonly reason: ExitReason | 'disabled' | 'cleared';
}

export type ClipEndReason = 'finished' | 'interrupted' | 'despawned' | 'died';

export interface AnimationFields<D extends Dimensions = Dimensions> {
  readonly entity: string;
  readonly clip: string;
  readonly type: 'start' | 'hitboxEnable' | 'hitboxDisable' | 'marker' | 'loop' | 'end';
  /** The marker's or the hitbox's name; otherwise the clip's. */
  readonly name: string;
  readonly data?: Json;
  /** Counts this entity's plays, from 1. */
  readonly play: number;
  /** On `end` and `hitboxDisable`. */
  readonly reason?: ClipEndReason;
  /** On `hitboxEnable` and `hitboxDisable`: the id of the window's hitbox. */
  readonly hitbox?: string;
  /** On `hitboxEnable`: that hitbox, ready for `cmd.spawnHitbox`. */
  readonly definition?: HitboxOptions<D>;
}

export interface HitboxFields<D extends Dimensions = Dimensions> {
  readonly owner: string;
  /** Its id. */
  readonly hitbox: string;
  readonly name: string;
  readonly position: Vec<D>;
}

/** What a blow carries. */
export interface Attack {
  /** Already multiplied by the hurtbox's `multiplier`. */
  readonly damage: number;
  readonly damageType: string;
  readonly tags: readonly string[];
  readonly priority?: number;
  readonly data?: Json;
}

/** A blow about to land, as resolve stages see it. */
export interface HitAttempt<D extends Dimensions = Dimensions> {
  /** Who gets the credit. */
  readonly source: string | null;
  readonly target: string;
  /** The hitbox's id, or `null` for a hitscan. */
  readonly hitbox: string | null;
  /** Its name, or `'body'` for an entity that names none. */
  readonly hurtbox: string;
  readonly point: Vec<D>;
  /** A unit vector: along the ray, or from the hitbox's owner to the target. */
  readonly direction: Vec<D>;
  readonly attack: Attack;
  /** The entity that carries the hitbox, when that is not `source`: a projectile, say. */
  readonly owner?: string;
}

/** Damage about to be dealt, as resolve stages see it. */
export interface DamageAttempt<D extends Dimensions = Dimensions> {
  readonly source: string | null;
  readonly target: string;
  readonly amount: number;
  readonly damageType: string;
  /** These three come from the hit, if there was one. */
  readonly attack?: Attack;
  readonly point?: Vec<D>;
  readonly direction?: Vec<D>;
  /** For stages to leave notes in, such as what a shield absorbed. */
  readonly data?: Json;
}

export interface HealthFields<D extends Dimensions = Dimensions> extends DamageAttempt<D> {
  /** How much the health changed. */
  readonly amount: number;
  /** What the command asked for, before any stage. */
  readonly requested: number;
  /** The target's, afterwards. */
  readonly health: Health;
}

export interface AggroFields {
  readonly entity: string;
  readonly target: string | null;
  readonly previous: string | null;
  /** `'acquired'`, `'overtaken'`, `'lost'`, `'died'`, `'despawned'`, or what `cmd.setTarget` was given. */
  readonly reason: string;
}

export interface NoiseFields<D extends Dimensions = Dimensions> {
  /** The listener. */
  readonly entity: string;
  readonly source: string | null;
  readonly position: Vec<D>;
  readonly radius: number;
  readonly data?: Json;
}

export interface LifeFields<D extends Dimensions = Dimensions, Data = unknown> {
  readonly entity: string;
  /** Its first state, or its last. */
  readonly state: Entity<D, Data>;
}

/** The fields of each kind of event. The stream of a kind is its name and a `$`. */
export interface EventFields<D extends Dimensions = Dimensions, Data = unknown> {
  /** Two solids first touch. */
  collision: ContactFields<D>;
  collisionEnd: ContactFields<D> & { readonly reason: ExitReason };
  triggerEnter: TriggerFields;
  /** Every tick from the one after the enter. */
  triggerStay: TriggerFields;
  triggerExit: TriggerFields & { readonly reason: ExitReason };
  sensorDetect: SensorFields;
  /** Every tick from the one after the detection. */
  sensorStay: SensorFields;
  sensorLose: SensorLoseFields<D>;
  noise: NoiseFields<D>;
  /** A `cmd.moveTo` is over. `'lost'` means that the entity it followed has despawned. */
  moveEnd: { readonly entity: string; readonly reason: 'arrived' | 'lost' | 'interrupted' | 'despawned' | 'died' };
  animationEvent: AnimationFields<D>;
  hitboxSpawn: HitboxFields<D>;
  hitboxDespawn: HitboxFields<D> & { readonly reason: ClipEndReason | 'disabled' };
  hit: HitAttempt<D>;
  hitBlocked: HitAttempt<D> & { readonly reason: string };
  damage: HealthFields<D>;
  damageBlocked: HealthFields<D> & { readonly reason: string };
  heal: HealthFields<D>;
  death: { readonly entity: string; readonly killer: string | null; readonly damage: DamageEvent<D, Data> };
  revive: { readonly entity: string; readonly health: Health };
  aggro: AggroFields;
  spawn: LifeFields<D, Data>;
  despawn: LifeFields<D, Data>;
  /** A well-formed command could not apply. */
  rejected: { readonly command: Command<D, Data>; readonly reason: string };
  /** A rule, a stage or an edit threw, or rules would not settle. */
  error: { readonly rule: string; readonly error: unknown };
  behavior: BehaviorFields;
  effect: EffectFields;
  ability: AbilityFields<D>;
  combo: ComboFields;
}

export type EventKind = keyof EventFields;

/** The event of one kind, such as `EventOf<'damage', 2>`. */
export type EventOf<Kind extends EventKind, D extends Dimensions = Dimensions, Data = unknown> = {
  [K in Kind]: EventBase<K, D, Data> & EventFields<D, Data>[K];
}[Kind];

export interface DamageEvent<D extends Dimensions = Dimensions, Data = unknown>
  extends EventBase<'damage', D, Data>, HealthFields<D> {}

export type HitEvent<D extends Dimensions = Dimensions, Data = unknown> = EventOf<'hit', D, Data>;

/** Any event on `events$`. A game's own events pass there too, under their own `kind`. */
export type WorldEvent<D extends Dimensions = Dimensions, Data = unknown> = EventOf<EventKind, D, Data>;

/** Bodies have moved and clips have advanced. */
export interface TickEvent<D extends Dimensions = Dimensions, Data = unknown> extends EventBase<'tick', D, Data> {
  /** Seconds. */
  readonly dt: number;
  /** The animation, arrival, collision, trigger and sensor events of that step, without the stay events. */
  readonly events: readonly WorldEvent<D, Data>[];
}

/** Hits have landed: time to choose targets. Once a tick for the whole world. */
export interface ThinkEvent<D extends Dimensions = Dimensions, Data = unknown> extends EventBase<'think', D, Data> {
  /** Seconds. */
  readonly dt: number;
  /** The entities whose target does not lead their threat table, or is no longer in it. By id. */
  readonly review: readonly string[];
}

/** Targets have been chosen: time to act on them. Once a tick for the whole world. */
export interface ActEvent<D extends Dimensions = Dimensions, Data = unknown> extends EventBase<'act', D, Data> {
  /** Seconds. */
  readonly dt: number;
}
