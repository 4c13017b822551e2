import {
  dictionary,
  finite,
  flag,
  integerFrom,
  json,
  list,
  name,
  names,
  nonNegative,
  object,
  oneOf,
  optional,
  positive,
  Problem,
  refine,
  type Fields,
  type Json,
  type Parser,
} from '../../check';
import { shape, type Shape } from '../../geometry/shapes';
import { vector, type Vec } from '../../geometry/vector';
import type { HitboxDefinition } from '../../world';
import { attackFields } from '../../world/model/attack';
import { hitboxFields } from '../../world/model/hitbox';
import { turn } from '../../world/model/placement';
import type { AsepriteBounds } from './sheet';

/** What a hitbox carries, apart from its place and time. */
export type HitboxSettings = Omit<HitboxDefinition<2>, 'name' | 'shape' | 'offset' | 'offsets' | 'keys'>;

/** How to read one slice, where it differs from the rest. */
export interface SliceSettings {
  readonly sliceKeys?: 'held' | 'keyed';
}

export interface HurtboxSettings extends SliceSettings {
  readonly multiplier?: number;
  readonly turn?: 'rotate' | 'mirror';
}

/** A hitbox that is live on some frames of a tag. With neither `bounds` nor `shape` it is the canvas in front of the origin. */
export interface AsepriteHitbox extends HitboxSettings {
  /** Counted from 0, the tag's first frame in the editor, whichever way it plays. It is live each time one shows. */
  readonly frames: readonly number[];
  /** Default: `'hitbox'`. */
  readonly name?: string;
  /** In pixels on the canvas, like a slice. */
  readonly bounds?: AsepriteBounds;
  /** Instead of `bounds`, in world units. */
  readonly shape?: Shape<2>;
  /** Goes with `shape`: from the origin, in world units, with +x forward. */
  readonly offset?: Vec<2>;
}

/** What to add to one tag's clip. */
export interface AsepriteClipOptions {
  /** Default: true unless the tag has a repeat count. An attack usually wants `false`. */
  readonly loop?: boolean;
  /** The damage of this clip's hitboxes, apart from those in `hitboxes` here that state their own. */
  readonly damage?: number;
  /** These take the place of the hitboxes that slices would give the clip, so `[]` leaves it with none. */
  readonly hitboxes?: readonly AsepriteHitbox[];
  /** Cues that fire each time a frame appears. `frame` counts as a hitbox's `frames` do. */
  readonly markers?: readonly { readonly name: string; readonly frame: number; readonly data?: Json }[];
}

/** How {@link fromAseprite} turns a sheet into clips. */
export interface AsepriteOptions {
  /** The slices that are hitboxes: their names, or settings by name. Default: names with a word that starts `hit` or `attack`. */
  readonly hitboxes?: readonly string[] | Readonly<Record<string, HitboxSettings & SliceSettings>>;
  /** The slices that are hurtboxes. Default: names with a word that starts `hurt`. */
  readonly hurtboxes?: readonly string[] | Readonly<Record<string, HurtboxSettings>>;
  /** For every hitbox with no damage in the other options. Default: `damage=10` in the tag's or slice's user data, or 1. */
  readonly damage?: number;
  /**
   * Where the entity's position is on the canvas: a point in pixels, or the name of a slice, for its pivot or else its
   * centre. Default: the slice called `origin` or `pivot`, or else the centre of the canvas.
   */
  readonly origin?: Vec<2> | string;
  /** World units to a pixel. Default: 1. */
  readonly scale?: number;
  /** Which way the art looks. That way becomes +x, forward. Default: `'right'`. */
  readonly facing?: 'right' | 'left';
  /** How the boxes follow the entity's facing. Default: `'mirror'`. */
  readonly turn?: 'rotate' | 'mirror';
  /** `'held'` (the default): a slice's key lasts until its next, as in the editor. `'keyed'`: it lasts one frame. */
  readonly sliceKeys?: 'held' | 'keyed';
  /**
   * The number in the sprite, from 0, of the sheet's first frame: 4 after `--frame-range 4,9`. Needed only when the frame
   * names leave it in doubt, and an error then asks for it.
   */
  readonly firstFrame?: number;
  /** Additions by clip name, such as hitboxes by frame number for a sheet with no slices. */
  readonly clips?: Readonly<Record<string, AsepriteClipOptions>>;
}

const sliceKeys = optional(oneOf('held', 'keyed'));

const { group, rehitEvery, mask, stoppedBy, clashes } = hitboxFields;
const settings: Fields<HitboxSettings> = { turn, ...attackFields, group, rehitEvery, mask, stoppedBy, clashes };

function namesOr<T>(item: Parser<T>): Parser<readonly string[] | Readonly<Record<string, T>>> {
  return (value, reading) =>
    (Array.isArray(value) || typeof value === 'string' ? names : dictionary(item))(value, reading);
}

const point = vector as Parser<Vec<2>>;

const hitbox = refine(
  object<AsepriteHitbox>({
    frames: list(integerFrom(0)),
    name: optional(name),
    bounds: optional(object<AsepriteBounds>({ x: finite, y: finite, w: positive, h: positive })),
    shape: optional(shape as Parser<Shape<2>>),
    offset: optional(point),
    ...settings,
  }),
  (given) => {
    if (given.bounds && given.shape) throw new Problem('is given together with shape. Remove one.').within('bounds');
    if (given.offset && !given.shape) throw new Problem('needs a shape. Add one, or use bounds.').within('offset');
  },
);

export const asepriteOptions: Parser<AsepriteOptions> = object<AsepriteOptions>({
  hitboxes: optional(namesOr(object<HitboxSettings & SliceSettings>({ ...settings, sliceKeys }))),
  hurtboxes: optional(namesOr(object<HurtboxSettings>({ multiplier: optional(nonNegative), turn, sliceKeys }))),
  damage: optional(nonNegative),
  origin: optional((value, reading) => (typeof value === 'string' ? name : point)(value, reading)),
  scale: optional(positive),
  facing: optional(oneOf('right', 'left')),
  turn,
  sliceKeys,
  firstFrame: optional(integerFrom(0)),
  clips: optional(
    dictionary(
      object<AsepriteClipOptions>({
        loop: optional(flag),
        damage: optional(nonNegative),
        hitboxes: optional(list(hitbox)),
        markers: optional(list(object({ name, frame: integerFrom(0), data: optional(json) }))),
      }),
    ),
  ),
});
