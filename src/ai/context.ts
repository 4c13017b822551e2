import type { Dimensions, Vec } from '../geometry';
import type { Entity, Health, Snapshot } from '../world';

/** A point, or the id of an entity. A step that is given neither fails. */
export type Place<D extends Dimensions = Dimensions> = Vec<D> | string | null | undefined;

/**
 * What the functions in a behaviour are given: one entity, as it was when this tick's `act$` began. They must be pure,
 * and must not keep it. One that reads only `id`, `target`, `health`, `data`, `home`, `event` and `hasTag` is not
 * called again until the entity changes; reading anything else has it called on every tick.
 */
export interface BehaviorContext<D extends Dimensions = Dimensions, Data = unknown, Event = unknown> {
  readonly id: string;
  /** Whom its threat table has it fight. */
  readonly target: string | null;
  /** Both numbers are `Infinity` for an entity that has no health. */
  readonly health: Health;
  readonly data: Data;
  readonly home: Vec<D>;
  /** What started the nearest `on` around this node. It is kept as JSON, so it has no `snapshot` or `cause`. */
  readonly event: Event;
  /** Whether it has a tag: its own, a modifier's or an open clip window's. */
  hasTag(tag: string): boolean;

  readonly position: Vec<D>;
  readonly self: Entity<D, Data>;
  readonly snapshot: Snapshot<D, Data>;
  /** From its position to a point or an entity's position. `Infinity` if there is none. */
  distanceTo(place: Place<D>): number;
  /** `snapshot.random` for this entity. Give each roll of one tick keys of its own. */
  random(...keys: readonly (string | number)[]): number;
}

/** A value, or a function that works it out for an entity. */
export type Given<T, D extends Dimensions = Dimensions, Data = unknown, Event = unknown> =
  T | ((c: BehaviorContext<D, Data, Event>) => T);

/** Holds when it returns anything truthy. */
export type Condition<D extends Dimensions = Dimensions, Data = unknown, Event = unknown> =
  boolean | ((c: BehaviorContext<D, Data, Event>) => unknown);
