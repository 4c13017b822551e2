import type { Dimensions, Shape, Vec } from '../../geometry';
import {
  amount,
  amountOr,
  direction,
  flag,
  integerFrom,
  json,
  mustBe,
  name,
  named,
  names,
  nonNegative,
  numberThat,
  object,
  optional,
  parse,
  parseArgument,
  positive,
  refine,
  shape,
  vector,
  type Fields,
  type Parser,
} from '../../parsers';
import { defineCommand } from '../../streams';
import { defineEvent } from '../../world';
import type { Amount, AttackDefinition, CommandOf, EventBase, EventDefinition, HitEvent } from '../../world';
import { hook, type Hook, type HookOrActions } from '../definitions';
import { attackFields } from './attack-fields';

/** The end of a projectile's flight. */
export interface ProjectileEnd<D extends Dimensions = Dimensions> {
  /** The projectile's id. Unless it is of a swarm, it is still in the event's snapshot, and despawns on this tick. */
  readonly entity: string;
  /** The name of its definition. */
  readonly projectile: string;
  readonly source: string;
  /** `'hit'` is the last target that it may strike, even one that guarded, or a hitbox that stopped it. */
  readonly reason: 'hit' | 'wall' | 'expired';
  /** Where it struck its target, or else where it is. */
  readonly position: Vec<D>;
  /** The owner of the hitbox that stopped it, if one did: another projectile, or whoever swung a blade. */
  readonly clashedWith?: string;
}

/**
 * An attack that flies. In flight it is an entity tagged `projectile` and with its name, which carries a hitbox.
 * Its amounts, and those of its actions, are read from the shooter at the launch, and kept.
 */
export interface ProjectileDefinition<D extends Dimensions = Dimensions, Data = unknown> extends Omit<
  AttackDefinition,
  'damage'
> {
  readonly name: string;
  /** In health points. Default: 0. */
  readonly damage?: Amount;
  /** Turns to face the way it flies. */
  readonly shape: Shape<D>;
  /** At its launch, in units a second. */
  readonly speed: Amount;
  /** Seconds of its own time, so that it flies as far under any `timeScale`. Default: 5. */
  readonly lifetime?: Amount;
  /** How many targets it passes through before the one that stops it. The invulnerable do not count. Default: 0. */
  readonly pierce?: Amount;
  /** How fast it turns towards the living `target` of its launch, in degrees a second. Default: 0. */
  readonly homing?: number;
  /** Multiplies the world's gravity. Default: 0, it flies straight. */
  readonly gravityScale?: number;
  /** The layers that it hits and that stop it. Default: all. */
  readonly mask?: readonly string[];
  /**
   * With true, its shots are rows and not entities, at a small share of the cost. They meet targets where those stand
   * after the tick's move, take no commands, and are read with `swarm`. Default: false.
   */
  readonly swarm?: boolean;
  /** With true, it and any other hitbox that has this can meet. Unless its `priority` is the higher, it ends. */
  readonly clashes?: boolean;
  /**
   * The reasons of the blocks that send it back, such as `'parry'`, and `'clash'` for a blade that stops it. It is then
   * the shot of the one who did so.
   */
  readonly reflectedBy?: readonly string[];
  /** For each of its hits that is not blocked. */
  readonly onHit?: HookOrActions<HitEvent<D, Data>, D, Data>;
  /** At the end of its flight, unless the game despawns it first. Its actions happen at that place. */
  readonly onEnd?: HookOrActions<EventBase<string, D, Data> & ProjectileEnd<D>, D, Data>;
}

/** A {@link ProjectileDefinition} whose amounts are plain numbers and whose hooks are functions. */
export interface Projectile<D extends Dimensions = Dimensions, Data = unknown> extends ProjectileDefinition<D, Data> {
  readonly damage?: number;
  readonly speed: number;
  readonly lifetime?: number;
  readonly pierce?: number;
  readonly onHit?: Hook<HitEvent<D, Data>, D, Data>;
  readonly onEnd?: Hook<EventBase<string, D, Data> & ProjectileEnd<D>, D, Data>;
}

export function projectileParser(): Parser<ProjectileDefinition> {
  const fields = object<ProjectileDefinition>({
    name,
    shape,
    speed: amountOr(positive),
    lifetime: optional(amountOr(positive)),
    pierce: optional(amountOr(integerFrom(0))),
    homing: optional(nonNegative),
    gravityScale: optional(nonNegative),
    ...attackFields(),
    swarm: optional(flag),
    clashes: optional(flag),
    reflectedBy: optional(names),
    onHit: hook(),
    onEnd: hook(),
  });
  return refine(fields, ({ swarm, clashes, reflectedBy }) => {
    if (swarm && clashes)
      throw mustBe(clashes, 'false in a swarm, whose shots carry no hitbox', 'Remove it, or swarm.').within('clashes');
    if (!clashes && reflectedBy?.includes('clash'))
      throw mustBe(clashes, "true, as reflectedBy has 'clash'").within('clashes');
  });
}

/**
 * Checks a projectile and returns a frozen copy, for the rule `projectiles` and for `launch`.
 * Give `D` and `Data` to have its hooks know the world's types.
 *
 * @example const arrow = defineProjectile({ name: 'arrow', shape: sphere(2), speed: 600, damage: 8, pierce: 1 });
 */
export function defineProjectile<D extends Dimensions = Dimensions, Data = unknown>(
  definition: Projectile<NoInfer<D>, NoInfer<Data>>,
): Projectile;
export function defineProjectile<D extends Dimensions = Dimensions, Data = unknown>(
  definition: ProjectileDefinition<NoInfer<D>, NoInfer<Data>>,
): ProjectileDefinition;
/** The compiler reads the last signature when the function is passed on, as in `list.map(defineProjectile)`. */
export function defineProjectile<D extends Dimensions = Dimensions, Data = unknown>(
  definition: ProjectileDefinition<NoInfer<D>, NoInfer<Data>>,
): Projectile;
export function defineProjectile(definition: unknown): ProjectileDefinition {
  return parse('defineProjectile', projectileParser(), definition);
}

/** What one launch may have in place of its definition's. */
export type LaunchValues = Partial<Pick<ProjectileDefinition, 'damage' | 'speed' | 'pierce' | 'lifetime' | 'data'>>;

export interface LaunchOptions extends LaunchValues {
  /** The shooter, who gets the credit even after dying or despawning. The projectile takes its faction. */
  readonly source: string;
  /** Default: the shooter's. Without one, a shooter who has gone launches nothing. */
  readonly position?: Vec;
  /** Default: towards `target`, or else the shooter's facing. */
  readonly direction?: Vec;
  /** Whom it is aimed at, and homes on. */
  readonly target?: string;
  /** How many shots, up to 10,000. Default: 1. */
  readonly count?: number;
  /** The angle between the outer two of several shots, which fan out evenly and level. Default: 360, a ring. */
  readonly spreadDegrees?: number;
}

const MOST_SHOTS = 10_000;

function launchFields(): Fields<LaunchOptions> {
  return {
    source: name,
    position: optional(vector),
    direction: optional(direction),
    target: optional(name),
    count: optional(
      numberThat('a whole number from 1 to 10,000', (n) => Number.isInteger(n) && n >= 1 && n <= MOST_SHOTS),
    ),
    spreadDegrees: optional(numberThat('an angle from 0 to 360', (degrees) => degrees >= 0 && degrees <= 360)),
    damage: optional(amount),
    speed: optional(amountOr(positive)),
    pierce: optional(amountOr(integerFrom(0))),
    lifetime: optional(amountOr(positive)),
    data: optional(json),
  };
}

const launchOptions = /* @__PURE__ */ (() => object(launchFields()))();

export const launching = /* @__PURE__ */ (() =>
  defineCommand(
    'combat/launch',
    { projectile: name, ...launchFields() },
    'For launch, add projectiles([…]) to rules.',
  ))();

/** The end of each projectile's flight, for `world.on(projectileEnd)`. */
export const projectileEnd: EventDefinition<ProjectileEnd> = /* @__PURE__ */ defineEvent('projectileEnd');

/** The command that launches a projectile on this tick. Needs the rule `projectiles`. */
export function launch(projectile: ProjectileDefinition | string, options: LaunchOptions): CommandOf<'emit'> {
  return launching({
    projectile: parseArgument('launch', 'projectile', named, projectile),
    ...parseArgument('launch', 'options', launchOptions, options),
  });
}
