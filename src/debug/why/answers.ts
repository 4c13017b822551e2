/** The answers of `askWhy`. All are plain data, with a sentence in `text`. */
import type { Dimensions, Vec } from '../../geometry/vector';
import type { Volume } from '../../world';

/** How near an attack came. */
export interface NearMiss<D extends Dimensions = Dimensions> {
  /** The hitbox where it was nearest. For a hitscan it is the line of the shot, as a thin capsule. */
  readonly hitbox: Volume<D>;
  /** The hurtbox where it was at that moment. */
  readonly hurtbox: Volume<D>;
  /** The two ends of the gap: on the hitbox, and on the hurtbox. */
  readonly from: Vec<D>;
  readonly to: Vec<D>;
}

/** Why an attack did not hurt a target. */
export interface Missed<D extends Dimensions = Dimensions> {
  readonly reason:
    | 'gone'
    | 'noAttack'
    | 'notYet'
    | 'interrupted'
    | 'dead'
    | 'noHealth'
    | 'ally'
    | 'mask'
    | 'noHurtbox'
    | 'outOfReach'
    | 'covered'
    | 'spent'
    | 'blocked'
    | 'noDamage';
  readonly text: string;
  /** The tick that decided it, if one did. */
  readonly tick?: number;
  /** With `outOfReach`: the least distance between the hitbox and a hurtbox, and where that was. */
  readonly gap?: number;
  readonly nearest?: NearMiss<D>;
  /** With `covered`: the id of the solid in the way. */
  readonly by?: string;
  /** With `blocked`: the stage's reason. With `interrupted`: why the clip ended. */
  readonly detail?: string;
}

/** Why one entity does not sense another. */
export interface Unseen {
  readonly reason:
    | 'gone'
    | 'noSensor'
    | 'disabled'
    | 'dead'
    | 'tags'
    | 'mask'
    | 'outOfRange'
    | 'outOfView'
    | 'covered'
    | 'notLookedYet';
  readonly text: string;
  /** The sensor that came nearest to sensing it. */
  readonly sensor?: string;
  /** With `outOfRange`: how much nearer it must come. */
  readonly gap?: number;
  /** With `covered`: the id of the solid in the way. */
  readonly by?: string;
}

/** Why a branch of a behaviour is not running. */
export interface Idle {
  /** As `behavior$` names it, such as `'fight.cleave'`. `''` is the behaviour as a whole. */
  readonly branch: string;
  /** The last four are only for the behaviour as a whole. */
  readonly reason:
    | 'condition'
    | 'cooldown'
    | 'refused'
    | 'noPath'
    | 'failed'
    | 'noEvent'
    | 'outscored'
    | 'gone'
    | 'dead'
    | 'noBehavior'
    | 'notYet';
  readonly text: string;
  /** With `refused`: the ability's reason. */
  readonly detail?: string;
}

/** A distance or a time, with as many digits as a person wants to read. */
export const roughly = (value: number): number => Number(value.toPrecision(3));
