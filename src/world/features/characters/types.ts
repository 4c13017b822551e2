import type { Dimensions, Vec } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { CharacterOptions } from '../../model';

export interface WalkOptions {
  /** How fast its level velocity changes, in units a second each second. Default: at once. */
  readonly acceleration?: number;
  /** Whether it turns to face the way it walks. Default: false. */
  readonly face?: boolean;
}

export interface JumpOptions {
  /** How far it rises. */
  readonly height: number;
  /** With true it needs no ground, as for a double jump or a bounce. Default: false. */
  readonly inAir?: boolean;
  /** With false `cutJump` leaves it alone, as for a bounce or a spring. Default: true. */
  readonly canCut?: boolean;
}

/** What a character stands on. */
export interface Ground<D extends Dimensions = Dimensions> {
  readonly entity: string;
  /** A unit vector out of the surface. */
  readonly normal: Vec<D>;
}

export interface CharacterTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  definition: {
    /** Makes a dynamic sphere, box or capsule one that stands, walks and jumps. The world needs gravity along `up`. */
    readonly character?: CharacterOptions;
  };
  traits: { readonly character?: CharacterOptions };
  commands: {
    walk: { readonly id: string; readonly velocity: Vec<D> } & WalkOptions;
    jump: { readonly id: string } & JumpOptions;
    cutJump: { readonly id: string };
    drop: { readonly id: string };
  };
  cmd: {
    /**
     * A standing order for a character's level velocity, in units a second. It leaves the fall alone, and ignores any
     * vertical part. `walk`, `moveTo`, `setVelocity` and `halt` replace each other.
     */
    walk: <D extends Dimensions>(id: string, velocity: Vec<D>, options?: WalkOptions) => Made<'walk', D>;

    /**
     * Makes a character jump: on the ground, within `coyote` of walking off it, or on landing within `jumpBuffer`.
     * When that runs out, `rejected$` says `'airborne'`.
     */
    jump: (id: string, options: JumpOptions) => Made<'jump'>;

    /** Ends the rise of a jump, as when the button is let go. At any other time it does nothing. */
    cutJump: (id: string) => Made<'cutJump'>;

    /** Falls through the `oneWay` solid that a dynamic body is resting on. */
    drop: (id: string) => Made<'drop'>;
  };
  events: {
    /** A character has come to stand on `ground`, falling at `speed`. One that spawns on the ground lands too. */
    land: { readonly entity: string; readonly ground: string; readonly speed: number };
    /**
     * A character no longer stands. It has `'left'` by walking, dropping or a teleport, or was `'launched'` by a
     * velocity or a push. With `'despawned'`, either it or its ground has gone.
     */
    takeOff: {
      readonly entity: string;
      readonly ground: string;
      readonly reason: 'jumped' | 'left' | 'launched' | 'despawned';
    };
    /** On each tick that a kinematic or external body squeezes a character against another solid. */
    crush: { readonly entity: string; readonly by: string; readonly against: string };
    /** On each tick that `stopAtLedges` holds a character back. */
    ledge: { readonly entity: string; readonly ground: string };
  };
}

export type Made<Type extends keyof CharacterTypes['commands'], D extends Dimensions = Dimensions> = CommandIn<
  CharacterTypes<D>['commands'],
  Type
>;
