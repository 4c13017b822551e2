import {
  dictionary,
  flag,
  json,
  mustBe,
  name,
  names,
  nonNegative,
  numberThat,
  object,
  oneOf,
  optional,
  positive,
  Problem,
  refine,
  type Fields,
  type Parser,
} from '../../check';
import { isVolumeOnly, shape, type Shape } from '../../geometry/shapes';
import { direction, vector, type Dimensions, type Vec } from '../../geometry/vector';
import { checkPlacement, hurtboxFields, type Hurtbox } from './placement';
import { sensor, type Sensor } from './sensor';

/**
 * - `'dynamic'`: pushed out of solids, slides along them and never tunnels.
 * - `'static'`: never moves.
 * - `'kinematic'`: moves by its velocity and is never pushed.
 * - `'external'`: the game moves it with `cmd.sync`.
 */
export type BodyKind = 'dynamic' | 'static' | 'kinematic' | 'external';

export interface Health {
  readonly current: number;
  readonly max: number;
}

/** Gives an entity a threat table, and so a target. */
export interface ThreatOptions {
  /** With this, a rival further away than it must pass 130% of the target's threat rather than 110%. */
  readonly meleeRange?: number;
}

/** An entity as a game writes it, for `createWorld({ entities })` and `cmd.spawn`. Plain JSON. */
export interface EntityDefinition<D extends Dimensions = Dimensions, Data = unknown> {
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
  readonly tags?: readonly string[];
  /** Without one, it is everybody's enemy. */
  readonly faction?: string;
  /** A number is full health. Without any, it cannot be hurt. */
  readonly health?: number | Health;
  /** How fast `cmd.moveTo` moves it, in units a second. */
  readonly speed?: number;
  /** Where it returns to. Default: where it spawns. */
  readonly home?: Vec<D>;
  /** How fast its clips and its movement run, from 0 (frozen) to 1,000. Default: 1. */
  readonly timeScale?: number;
  /** Multiplies the world's gravity for this dynamic body. Default: 1. */
  readonly gravityScale?: number;
  readonly sensors?: Readonly<Record<string, Sensor<D>>>;
  /** Whether `cmd.noise` reaches it. Default: true if it has sensors. */
  readonly hearing?: boolean;
  /** Default: its shape. */
  readonly hurtboxes?: Readonly<Record<string, Hurtbox<D>>>;
  readonly threat?: ThreatOptions;
  /** The name of one of the world's `behaviors`. */
  readonly behavior?: string;
  /** The game's own plain JSON. Default: `{}`. */
  readonly data?: Data;
}

export const MAX_TIME_SCALE = 1000;

export const timeScale: Parser<number> = numberThat(
  `a number from 0 to ${MAX_TIME_SCALE}`,
  (scale) => scale >= 0 && scale <= MAX_TIME_SCALE,
);

export const healthPair: Parser<Health> = refine(
  object<Health>({ current: nonNegative, max: positive }),
  ({ current, max }) => {
    if (current > max) throw mustBe(current, `no more than max, ${max}`).within('current');
  },
);

export const entityFields: Fields<EntityDefinition> = {
  id: optional(name),
  position: optional(vector),
  velocity: optional(vector),
  facing: optional(direction),
  shape: optional(shape),
  body: optional(oneOf('dynamic', 'static', 'kinematic', 'external')),
  trigger: optional(flag),
  layer: optional(name),
  mask: optional(names),
  tags: optional(names),
  faction: optional(name),
  health: optional((value, reading) => (typeof value === 'object' ? healthPair : positive)(value, reading)),
  speed: optional(nonNegative),
  home: optional(vector),
  timeScale: optional(timeScale),
  gravityScale: optional(nonNegative),
  sensors: optional(dictionary(sensor)),
  hearing: optional(flag),
  hurtboxes: optional(dictionary(refine(object(hurtboxFields), checkPlacement))),
  threat: optional(object<ThreatOptions>({ meleeRange: optional(nonNegative) })),
  behavior: optional(name),
  data: optional(json),
};

/** What is wrong with this combination of shape and body, if anything. */
export function bodyProblem({ shape, body, trigger }: EntityDefinition): Problem | undefined {
  if (shape && !trigger && isVolumeOnly(shape)) {
    const fix = 'Add trigger: true, or use it for a sensor, a hitbox or a hurtbox.';
    return new Problem(`is a ${shape.type}, which cannot be solid. ${fix}`).within('shape');
  }
  if (shape?.type === 'plane' && !trigger && body === 'dynamic') {
    return new Problem('is "dynamic", but nothing can push a plane. Use body: \'static\'.').within('body');
  }
  return undefined;
}

export const entityDefinition: Parser<EntityDefinition> = refine(object(entityFields), (entity) => {
  const problem = bodyProblem(entity);
  if (problem) throw problem;
  if (entity.body === 'static' && entity.velocity?.some((part) => part !== 0)) {
    throw mustBe(entity.velocity, 'zero for a static body', "Use body: 'kinematic'.").within('velocity');
  }
});
