import type { Vec } from '../../../geometry/vector';
import { Hook, PerEntity, traitsOf, type EntityRecord, type TickContext } from '../../kernel';
import { characterOf } from '../../model';
import type { MovementTypes } from './types';

/** A standing `cmd.moveTo`. */
export interface Order {
  readonly to: Vec | string;
  readonly speed: number | undefined;
  /** Between the centres. It is absent if the order ends on touching, and one of the two shapes is not a ball. */
  readonly within: number | undefined;
  readonly face: boolean;
}

export const orders = new PerEntity<Order>(Object.is);
export const homes = new PerEntity<Vec>(Object.is);
/** Where `cmd.sync` wants an external body after the next move. */
export const syncTargets = new PerEntity<Vec>();

/** A command has taken over an entity's velocity, and with `isWhole` its fall too. */
export const overruled = new Hook<[context: TickContext, slot: number, isWhole: boolean]>();

export const teleporting = new Hook<[context: TickContext, slot: number]>();

export const movementTraits = traitsOf<MovementTypes['traits']>;

/** Whether the world's gravity, if it has any, pulls this entity. */
export function falls(record: EntityRecord): boolean {
  const { body, trigger, gravityScale } = movementTraits(record);
  return body === 'dynamic' && !trigger && (gravityScale > 0 || !!characterOf(record.traits));
}
