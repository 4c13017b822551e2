import type { Vec } from '../../../geometry/vector';
import { PerEntity, traitsOf, type EntityRecord } from '../../kernel';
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

export const movementTraits = traitsOf<MovementTypes['traits']>;

/** Whether the world's gravity, if it has any, pulls this entity. */
export function falls(record: EntityRecord): boolean {
  const { body, trigger, gravityScale } = movementTraits(record);
  return body === 'dynamic' && !trigger && gravityScale > 0;
}
