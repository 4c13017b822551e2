/** What every entity has, whatever the features: an id, a place and a body. */
import { flag, name, names, oneOf, optional, Problem, type Fields } from '../../check';
import { isVolumeOnly, shape, type Shape } from '../../geometry/shapes';
import { direction, vector, type Dimensions, type Vec } from '../../geometry/vector';

/**
 * - `'dynamic'`: pushed out of solids, slides along them and never tunnels.
 * - `'static'`: never moves.
 * - `'kinematic'`: moves by its velocity and is never pushed.
 * - `'external'`: the game moves it with `cmd.sync`.
 */
export type BodyKind = 'dynamic' | 'static' | 'kinematic' | 'external';

export interface BodyDefinition<D extends Dimensions = Dimensions> {
  /** Default: `#1`, `#2` and so on, from a counter in the snapshot. */
  readonly id?: string;
  /** Default: the origin. */
  readonly position?: Vec<D>;
  /** In units a second. Default: at rest. */
  readonly velocity?: Vec<D>;
  /** Default: +x. */
  readonly facing?: Vec<D>;
  /** Does not turn with `facing`. Default: a point, which is not solid. */
  readonly shape?: Shape<D>;
  /** Default: `'dynamic'`, except that a plane is `'static'`. */
  readonly body?: BodyKind;
  /** A trigger pushes nothing, ignores gravity and reports what enters it. */
  readonly trigger?: boolean;
  /** Default: `'default'`. */
  readonly layer?: string;
  /** The layers it meets. Solids collide when both masks agree. Default: all. */
  readonly mask?: readonly string[];
}

export interface BodyTraits<D extends Dimensions = Dimensions> {
  readonly shape: Shape<D> | undefined;
  readonly body: BodyKind;
  readonly trigger: boolean;
  readonly layer: string;
  readonly mask: readonly string[] | undefined;
}

export interface BodyView<D extends Dimensions = Dimensions> {
  readonly id: string;
  readonly position: Vec<D>;
  readonly velocity: Vec<D>;
  /** A unit vector. */
  readonly facing: Vec<D>;
  /** False only when its health is 0. */
  readonly alive: boolean;
}

/** Why an entity has left a contact, a trigger or a sensor. */
export type ExitReason = 'left' | 'despawned' | 'died';

export const bodyFields: Fields<BodyDefinition> = {
  id: optional(name),
  position: optional(vector),
  velocity: optional(vector),
  facing: optional(direction),
  shape: optional(shape),
  body: optional(oneOf('dynamic', 'static', 'kinematic', 'external')),
  trigger: optional(flag),
  layer: optional(name),
  mask: optional(names),
};

/** What is wrong with this combination of shape and body, if anything. */
export function bodyProblem({ shape, body, trigger }: BodyDefinition): Problem | undefined {
  if (shape && !trigger && isVolumeOnly(shape)) {
    const fix = 'Add trigger: true, or use it for a sensor, a hitbox or a hurtbox.';
    return new Problem(`is a ${shape.type}, which cannot be solid. ${fix}`).within('shape');
  }
  if (shape?.type === 'plane' && !trigger && body === 'dynamic') {
    return new Problem('is "dynamic", but nothing can push a plane. Use body: \'static\'.').within('body');
  }
  return undefined;
}
