import {
  finite,
  flag,
  integerFrom,
  interval,
  json,
  list,
  mustBe,
  name,
  names,
  nonNegative,
  object,
  oneOf,
  optional,
  parse,
  refine,
  trusting,
  type Fields,
  type Json,
  type Parser,
} from '../../check';
import { vector, type Dimensions, type Vec } from '../../geometry/vector';
import type { Amount } from './amount';
import { hitboxFields, type HitboxDefinition } from './hitbox';
import { keys } from './keys';
import { checkPlacement, hurtboxFields, turn, type Hurtbox, type KeyedPlacement } from './placement';
import { TIME_TOLERANCE } from './time';

/** A stretch of a clip, in seconds. It includes `from` and ends just before `to`. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A hitbox and when it is live. Give it `keys` to swing it, or write a window for each frame. */
export interface HitboxWindow<D extends Dimensions = Dimensions, Damage extends Amount = number>
  extends HitboxDefinition<D, Damage>, Span {}

/** While it lasts, this replaces the entity's hurtbox of the same name, or its body if it names no hurtboxes. */
export interface HurtboxWindow<D extends Dimensions = Dimensions> extends Hurtbox<D>, KeyedPlacement<D>, Span {
  readonly name: string;
}

/** A cue, such as a sound or an effect, `at` seconds into a clip. */
export interface Marker {
  readonly name: string;
  readonly at: number;
  readonly data?: Json;
}

/** While it lasts the entity has this tag, such as `'invulnerable'` or `'parry'`. */
export interface TagWindow extends Span {
  readonly tag: string;
}

/** While it lasts, a combo may cut the clip short for another. */
export interface CancelWindow extends Span {
  /** The clips that may follow. Default: any. */
  readonly into?: readonly string[];
  /** What this play must have done first. Default: `'always'`. */
  readonly on?: 'hit' | 'block' | 'always';
  /** Of several open windows that could be taken, the highest wins. Default: 0. */
  readonly priority?: number;
}

/** Root motion: over this span the entity travels `move`, with +x forward. Solids stop it. */
export interface MotionWindow<D extends Dimensions = Dimensions> extends Span {
  readonly move: Vec<D>;
  /** As for a hitbox, and with the same default. */
  readonly turn?: 'rotate' | 'mirror';
}

/** Which picture of a sprite sheet shows during a span. The simulation ignores it. */
export interface FrameWindow extends Span {
  readonly frame: number;
}

/**
 * The timeline of an animation. Plain JSON; times are seconds.
 *
 * @typeParam Damage - `Amount` for a clip whose hitboxes' damage may be `{ stat, times, plus }`.
 */
export interface Clip<D extends Dimensions = Dimensions, Damage extends Amount = number> {
  readonly name: string;
  readonly duration: number;
  /** Default: false, it plays once. */
  readonly loop?: boolean;
  readonly hitboxes?: readonly HitboxWindow<D, Damage>[];
  readonly hurtboxes?: readonly HurtboxWindow<D>[];
  readonly markers?: readonly Marker[];
  readonly windows?: readonly TagWindow[];
  readonly cancels?: readonly CancelWindow[];
  readonly motion?: readonly MotionWindow<D>[];
  readonly frames?: readonly FrameWindow[];
  readonly data?: Json;
}

/** The tracks whose entries are spans. */
const SPAN_TRACKS = ['hitboxes', 'hurtboxes', 'windows', 'cancels', 'motion', 'frames'] as const;

const span: Fields<Span> = { from: nonNegative, to: nonNegative };

function checkTimes(clip: Clip): void {
  const latest = clip.duration + TIME_TOLERANCE;
  const inside = `no later than the clip's duration, ${clip.duration}`;
  const advice = 'Times are in seconds.';
  for (const track of SPAN_TRACKS) {
    clip[track]?.forEach(({ from, to }, i) => {
      if (to <= from) throw mustBe(to, `later than from, ${from}`).within(track, i, 'to');
      if (to > latest) throw mustBe(to, inside, advice).within(track, i, 'to');
    });
  }
  clip.markers?.forEach(({ at }, i) => {
    if (at > latest) throw mustBe(at, inside, advice).within('markers', i, 'at');
  });
}

export const clip: Parser<Clip> = trusting(
  refine(
    object<Clip>({
      name,
      duration: interval,
      loop: optional(flag),
      hitboxes: optional(list(refine(object({ ...hitboxFields, ...span }) as Parser<HitboxWindow>, checkPlacement))),
      hurtboxes: optional(
        list(refine(object<HurtboxWindow>({ name, ...hurtboxFields, keys: optional(keys), ...span }), checkPlacement)),
      ),
      markers: optional(list(object<Marker>({ name, at: nonNegative, data: optional(json) }))),
      windows: optional(list(object<TagWindow>({ tag: name, ...span }))),
      cancels: optional(
        list(
          object<CancelWindow>({
            ...span,
            into: optional(names),
            on: optional(oneOf('hit', 'block', 'always')),
            priority: optional(finite),
          }),
        ),
      ),
      motion: optional(list(object<MotionWindow>({ ...span, move: vector, turn }))),
      frames: optional(list(object<FrameWindow>({ frame: integerFrom(0), ...span }))),
      data: optional(json),
    }),
    checkTimes,
  ),
);

/**
 * Checks a clip and returns a frozen copy, for `createWorld({ clips })` or `world.registerClip`.
 * A clip is at time 0 on the tick it is played.
 *
 * A hitbox's `damage` may be `{ stat, times, plus }`, which is read as the hitbox opens. To read such a damage back
 * from the clip, treat it as a `Clip<D, Amount>`.
 */
export function defineClip<D extends Dimensions = never>(definition: Clip<D, Amount>): Clip<D> {
  return parse('defineClip', clip, definition) as Clip<D>;
}
