/** What every entity has, whatever the features: an id, a place and a body. */
import { flag, name, names, oneOf, optional, Problem, unknownName, type Fields } from '../../check';
import { rotation, type Rotation } from '../../geometry/rotation';
import { bodyShape, isVolumeOnly, type Mesh, type Shape } from '../../geometry/shapes';
import { direction, vector, type Dimensions, type Vec } from '../../geometry/vector';
import { characterProblem, settingsProblem, type WorldSettings } from './character';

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
  /**
   * Turns its own shape, and nothing that it carries. A kinematic or external body takes a new one over its next move,
   * the shorter way. Default: none.
   */
  readonly rotation?: Rotation<D>;
  /** Default: `'dynamic'`, except that a plane or a mesh is `'static'`. */
  readonly body?: BodyKind;
  /** A trigger pushes nothing, ignores gravity and reports what enters it. */
  readonly trigger?: boolean;
  /**
   * Two dynamic bodies that both have this keep apart roughly and cheaply, and raise no `collision$` with each other.
   * Against everything else each is as solid as ever. It needs the built-in physics. Default: false.
   */
  readonly crowd?: boolean;
  /** Default: `'default'`. */
  readonly layer?: string;
  /** The layers it meets. Solids collide when both masks agree. Default: all. */
  readonly mask?: readonly string[];
}

export interface BodyTraits<D extends Dimensions = Dimensions> {
  readonly shape: Shape<D> | undefined;
  readonly rotation?: Rotation<D>;
  readonly body: BodyKind;
  readonly trigger: boolean;
  readonly crowd?: boolean;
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
  shape: optional(bodyShape),
  rotation: optional(rotation),
  body: optional(oneOf('dynamic', 'static', 'kinematic', 'external')),
  trigger: optional(flag),
  crowd: optional(flag),
  layer: optional(name),
  mask: optional(names),
};

/** What is wrong with this combination of shape and body, if anything. */
export function bodyProblem(definition: BodyDefinition): Problem | undefined {
  const { shape, body, trigger } = definition;
  if (shape && !trigger && isVolumeOnly(shape)) {
    const fix = 'Add trigger: true, or use it for a sensor, a hitbox or a hurtbox.';
    return new Problem(`is a ${shape.type}, which cannot be solid. ${fix}`).within('shape');
  }
  if (shape?.type === 'mesh' && trigger) {
    return new Problem('is a mesh, which has no inside and so cannot be a trigger. Use a hull.').within('shape');
  }
  if (isImmovable(shape) && !trigger && body === 'dynamic') {
    return new Problem(`is "dynamic", but nothing can push a ${shape!.type}. Use body: 'static'.`).within('body');
  }
  return characterProblem(definition);
}

/** Whether a solid with this shape cannot be dynamic. */
export function isImmovable(shape: Shape | undefined): boolean {
  return shape?.type === 'plane' || shape?.type === 'mesh';
}

/** What a physics engine must declare that it supports before it is given a solid that has it. */
export type Support = 'rotation' | 'hull' | 'mesh';

/** The shapes that one world can have. */
export interface Shapes {
  readonly meshes?: ReadonlyMap<string, Mesh>;
  /** What its physics engine supports. The built-in one has no list, and supports everything. */
  readonly supports?: readonly Support[];
}

export function meshOf({ shape }: Pick<BodyDefinition, 'shape'>, { meshes }: Shapes): Mesh | undefined {
  return shape?.type === 'mesh' ? meshes?.get(shape.name) : undefined;
}

/** Why this world cannot have a body's shape or rotation, if it cannot. */
export function shapeProblem(body: BodyDefinition, world: Shapes & WorldSettings): Problem | undefined {
  const { shape, trigger, rotation } = body;
  if (shape?.type === 'mesh' && !meshOf(body, world)) {
    return unknownName(shape.name, 'meshes', world.meshes?.keys() ?? []).within('shape', 'name');
  }
  const problem = settingsProblem(body, world);
  if (problem) return problem;
  const lacks = (support: Support): boolean => !!shape && !trigger && world.supports?.includes(support) === false;
  const refusal = (what: string, support: Support): Problem =>
    new Problem(
      `is ${what}, which this world's physics does not support. Use the built-in physics, or have the engine ` +
        `list "${support}" in its supports.`,
    );
  if ((shape?.type === 'hull' || shape?.type === 'mesh') && lacks(shape.type)) {
    return refusal(`a ${shape.type}`, shape.type).within('shape');
  }
  return (rotation ?? undefined) !== undefined && lacks('rotation')
    ? refusal('given for a solid', 'rotation').within('rotation')
    : undefined;
}
