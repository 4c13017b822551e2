import type { Json } from '../../../check';
import type { Dimensions } from '../../../geometry/vector';
import type { CommandIn, FeatureTypes } from '../../kernel';
import type { Clip, HitboxOptions } from '../../model';

export interface PlayOptions {
  /**
   * What to do if a clip is playing: `'interrupt'` it (the default), `'ignore'` this command, or `'continue'` it if it
   * is the same clip and interrupt any other.
   */
  readonly ifPlaying?: 'interrupt' | 'ignore' | 'continue';
  /** Multiplies the entity's `timeScale` for this play. Default: 1. */
  readonly speed?: number;
  /**
   * Whether a dead entity plays it. Default: only if a rule plays it in answer to that `death$`, or if the game sends a
   * clip that does not loop and has no hitboxes, hurtboxes, windows, cancels or motion.
   */
  readonly whileDead?: boolean;
}

/** The clip that an entity is playing. */
export interface Playing<D extends Dimensions = Dimensions> {
  readonly name: string;
  /** Seconds into the current cycle. */
  readonly time: number;
  /** Counts this entity's plays, from 1. */
  readonly play: number;
  /** The version that was registered when the play began. */
  readonly definition: Clip<D>;
}

export type ClipEndReason = 'finished' | 'interrupted' | 'despawned' | 'died';

export interface AnimationFields<D extends Dimensions = Dimensions> {
  readonly entity: string;
  readonly clip: string;
  readonly type: 'start' | 'hitboxEnable' | 'hitboxDisable' | 'marker' | 'loop' | 'end';
  /** The marker's or the hitbox's name; otherwise the clip's. */
  readonly name: string;
  readonly data?: Json;
  /** Counts this entity's plays, from 1. */
  readonly play: number;
  /** On `end` and `hitboxDisable`. */
  readonly reason?: ClipEndReason;
  /** On `hitboxEnable` and `hitboxDisable`: the id of the window's hitbox. */
  readonly hitbox?: string;
  /** On `hitboxEnable`: that hitbox, ready for `cmd.spawnHitbox`. */
  readonly definition?: HitboxOptions<D>;
}

export interface ClipTypes<D extends Dimensions = Dimensions> extends FeatureTypes {
  view: { readonly clip: Playing<D> | undefined };
  commands: {
    play: { readonly id: string; readonly clip: string } & PlayOptions;
    stop: { readonly id: string };
  };
  cmd: {
    /** Starts a registered clip, which is at time 0 on this tick. */
    play: (id: string, clip: string | Clip, options?: PlayOptions) => Made<'play'>;

    /** Interrupts the entity's clip, if it has one, and closes that play's hitboxes. */
    stop: (id: string) => Made<'stop'>;
  };
  events: { animationEvent: AnimationFields<D> };
}

export type Made<Type extends keyof ClipTypes['commands']> = CommandIn<ClipTypes['commands'], Type>;
