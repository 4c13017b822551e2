import { json, names, nonNegative, optional, type Fields, type Json } from '../../check';
import { vector, type Dimensions, type Vec } from '../../geometry/vector';
import { timeScale } from './entity';

/** A change to an entity that can be taken back. Several combine, so a slow and a hitstop never undo each other. */
export interface Modifier<D extends Dimensions = Dimensions> {
  /** Multiplies its movement by velocity and by `moveTo`, but not its fall. */
  readonly speed?: number;
  /** Multiplies its `timeScale`. */
  readonly timeScale?: number;
  /** Moves it as well, in units a second: knockback, a current, a conveyor. */
  readonly push?: Vec<D>;
  /** It has these tags too. */
  readonly tags?: readonly string[];
  /** For rules and stages to read. */
  readonly data?: Json;
}

export const modifierFields: Fields<Modifier> = {
  speed: optional(nonNegative),
  timeScale: optional(timeScale),
  push: optional(vector),
  tags: optional(names),
  data: optional(json),
};
