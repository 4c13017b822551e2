/** Every feature's events, as subscribers get them. */
import type { Dimensions } from '../../geometry/vector';
import { schema, type AllTypes } from '../features';
import type { Command } from '../features/cmd';
import type { Entity } from '../features/entity';
import type { HealthFields } from '../features/health';
import { Snapshot } from './snapshot';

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

export interface LifeFields<D extends Dimensions = Dimensions, Data = unknown> {
  readonly entity: string;
  /** Its first state, or its last. */
  readonly state: Entity<D, Data>;
}

type FeatureEvents<D extends Dimensions, Data> = AllTypes<D, Data>['events'];

/** The fields of each kind of event. The stream of a kind is its name and a `$`. */
export interface EventFields<D extends Dimensions = Dimensions, Data = unknown> extends FeatureEvents<D, Data> {
  death: { readonly entity: string; readonly killer: string | null; readonly damage: DamageEvent<D, Data> };
  spawn: LifeFields<D, Data>;
  despawn: LifeFields<D, Data>;
  /** A well-formed command could not apply. */
  rejected: { readonly command: Command<D, Data>; readonly reason: string };
  /** A rule, a stage or an edit threw, or rules would not settle. */
  error: { readonly rule: string; readonly error: unknown };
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

/** Every kind of event, with the fields that name an entity. */
export const ROUTES = schema.routes as Readonly<Record<EventKind, readonly string[]>>;

/** Whether a kind of event only says that nothing has changed. These outnumber all others. */
export function isStay(kind: string): boolean {
  return kind === 'triggerStay' || kind === 'sensorStay';
}

/** Whether a kind of event comes only on its own stream. A game that never asks for it has the same `events$` as ever. */
export function isAside(kind: string): boolean {
  return kind === 'externalMove';
}
