import { getOwn, listOf, mustBe, show } from '../../check';
import type { Shape } from '../../geometry/shapes';
import type { Vec } from '../../geometry/vector';
import type { Clip, HitboxWindow, HurtboxWindow, Span } from '../../world';
import { clip } from '../../world/model/clip';
import { Budget } from '../input/budget';
import { at, fault, field } from '../input/faults';
import type { FileContents } from '../input/text';
import { UniqueNames } from '../input/unique';
import type { Animation } from './animation';
import { locate } from './locate';
import { groupBy } from './lists';
import { asepriteOptions, type AsepriteClipOptions, type AsepriteOptions, type SliceSettings } from './options';
import { readSheet, type AsepriteBounds, type Sheet, type Slice } from './sheet';
import { dataOf, isPresent, keyAt, numberIn, rolesOf, type Roles } from './slices';
import { timelineOf, windowsOf, type Showing } from './timeline';

const MAX_STEPS = 1_000_000;
/** So that a hitbox does something before anyone has tuned it. */
const DEFAULT_DAMAGE = 1;

interface Placed {
  readonly shape: Shape<2>;
  readonly offset?: Vec<2>;
}

/** Builds the clip of one tag. */
class ClipBuilder {
  readonly #timeline: readonly Showing[];

  constructor(
    private readonly sheet: Sheet,
    private readonly animation: Animation,
    repeating: readonly Animation[],
    private readonly roles: Roles,
    private readonly options: AsepriteOptions,
    private readonly budget: Budget,
  ) {
    this.#timeline = timelineOf(animation, repeating, sheet.frames, budget);
  }

  build(name: string, extras: AsepriteClipOptions): Clip<2> {
    const { tag } = this.animation;
    const inOrder = <T extends Span>(windows: T[]): T[] | undefined =>
      windows.length > 0 ? windows.sort((a, b) => a.from - b.from) : undefined;
    const markers = extras.markers?.flatMap(({ frame, ...marker }, i) => {
      const number = this.#numberOf(frame, name, 'markers', i, 'frame');
      return this.#timeline
        .filter((one) => one.number === number)
        .map(({ start }) => ({ ...marker, at: start / 1000 }));
    });
    return {
      name,
      duration: this.#timeline.at(-1)!.end / 1000,
      loop: extras.loop ?? !tag.repeat,
      hitboxes: inOrder(extras.hitboxes ? this.#hitboxesByFrame(name, extras) : this.#hitboxesBySlice(extras)),
      hurtboxes: inOrder(this.#hurtboxes()),
      markers: markers?.sort((a, b) => a.at - b.at),
      frames: this.#windows(({ index }) => ({ frame: index })),
      data: dataOf(tag),
    };
  }

  #hitboxesBySlice(extras: AsepriteClipOptions): HitboxWindow<2>[] {
    return this.roles.hitboxes.flatMap(({ slice, settings: { sliceKeys, ...settings } }) => {
      const windows = this.#sliceWindows(slice, { sliceKeys });
      if (windows.length === 0) return [];
      const damage = extras.damage ?? settings.damage ?? this.#damage(slice);
      const common = { name: slice.name, turn: this.#turn, data: dataOf(slice), ...settings, damage };
      return windows.map((window) => ({ ...common, ...window }));
    });
  }

  #hitboxesByFrame(name: string, extras: AsepriteClipOptions): HitboxWindow<2>[] {
    return extras.hitboxes!.flatMap(({ frames, bounds, shape, offset, ...settings }, i) => {
      const live = new Set(frames.map((frame, k) => this.#numberOf(frame, name, 'hitboxes', i, 'frames', k)));
      const damage = settings.damage ?? extras.damage ?? this.#damage();
      return this.#windows((showing) => {
        if (!live.has(showing.number)) return undefined;
        return shape ? { shape, offset } : this.#place(bounds ?? this.#front(showing), showing);
      }).map((window) => ({ name: 'hitbox', turn: this.#turn, ...settings, damage, ...window }));
    });
  }

  #hurtboxes(): HurtboxWindow<2>[] {
    // A hurtbox window replaces its namesake, so two slices of one name need a name each.
    const names = new UniqueNames(this.roles.hurtboxes.map(({ slice }) => slice.name));
    return this.roles.hurtboxes.flatMap(({ slice, settings: { sliceKeys, ...settings } }) => {
      const multiplier = settings.multiplier ?? numberIn(slice, 'multiplier');
      const common = { name: names.take(slice.name), turn: this.#turn, ...settings, multiplier };
      return this.#sliceWindows(slice, { sliceKeys }).map((window) => ({ ...common, ...window }));
    });
  }

  get #turn(): 'rotate' | 'mirror' {
    return this.options.turn ?? 'mirror';
  }

  #damage(slice?: Slice): number {
    const { tag } = this.animation;
    return this.options.damage ?? numberIn(tag, 'damage') ?? (slice && numberIn(slice, 'damage')) ?? DEFAULT_DAMAGE;
  }

  /** The sprite's number for a frame that the options count from the start of the tag. */
  #numberOf(frame: number, name: string, ...path: (string | number)[]): number {
    const { from, to } = this.animation.tag;
    if (frame <= to - from) return from + frame;
    const advice = "Frames count from 0, the tag's first.";
    throw mustBe(frame, `from 0 to ${to - from}`, advice).within('options', 'clips', name, ...path);
  }

  #windows<T extends object>(valueAt: (showing: Showing) => T | undefined): (T & Span)[] {
    this.budget.spend(this.#timeline.length);
    return windowsOf(this.#timeline, valueAt);
  }

  #sliceWindows(slice: Slice, { sliceKeys = this.options.sliceKeys }: SliceSettings): (Placed & Span)[] {
    return this.#windows((showing) => {
      const key = keyAt(slice, showing.number);
      if (!key || !isPresent(key)) return undefined;
      return sliceKeys === 'keyed' && key.frame !== showing.number ? undefined : this.#place(key.bounds, showing);
    });
  }

  #originOf({ index, number }: Showing): Vec<2> {
    if (typeof this.options.origin === 'object') return this.options.origin;
    const { origin } = this.roles;
    const { w, h } = this.sheet.frames[index]!.sourceSize;
    if (!origin) return [w / 2, h / 2];
    const { bounds, pivot } = keyAt(origin, number) ?? origin.keys[0]!;
    return [bounds.x + (pivot?.x ?? bounds.w / 2), bounds.y + (pivot?.y ?? bounds.h / 2)];
  }

  /** The part of the canvas in front of the origin, or all of it if the origin is at or past its front edge. */
  #front(showing: Showing): AsepriteBounds {
    const { w, h } = this.sheet.frames[showing.index]!.sourceSize;
    const [x] = this.#originOf(showing);
    const front = this.options.facing === 'left' ? { x: 0, y: 0, w: x, h } : { x, y: 0, w: w - x, h };
    return front.w > 0 ? front : { x: 0, y: 0, w, h };
  }

  #place({ x, y, w, h }: AsepriteBounds, showing: Showing): Placed {
    const { scale = 1, facing } = this.options;
    const [originX, originY] = this.#originOf(showing);
    const forward = facing === 'left' ? -scale : scale;
    return {
      shape: { type: 'box', size: [w * scale, h * scale] },
      offset: [(x + w / 2 - originX) * forward, (y + h / 2 - originY) * scale],
    };
  }
}

/**
 * Makes a clip of each tag in an Aseprite JSON export, with the tag's direction and repeat. Slices become hitbox and
 * hurtbox windows, and `frames` says which frame of the sheet shows when. y points down, as on the canvas.
 *
 * A second tag called `fall` becomes the clip `fall#2`. A sheet with no tags gives one looping clip, named after its
 * sprite.
 *
 * @param sheet - The export's text, bytes or parsed object, with its frames as an array or a hash.
 * @example fromAseprite(text, { clips: { kick: { loop: false, hitboxes: [{ frames: [1, 2], damage: 8 }] } } })
 */
export function fromAseprite(sheet: FileContents | object, options: AsepriteOptions = {}): Clip<2>[] {
  return at('fromAseprite', () => {
    const settings = field('options', asepriteOptions, options);
    const read = readSheet(sheet);
    const budget = new Budget(MAX_STEPS, 'frames, counting each repeat and each slice', 'Split the sheet.');
    const located = locate(read, settings.firstFrame);
    const repeating = groupBy(
      located.filter(({ tag }) => tag.repeat).sort((a, b) => a.tag.from - b.tag.from || b.tag.to - a.tag.to),
      ({ sprite }) => sprite,
    );
    const animations = located.filter(({ pictures }) => pictures.length > 0);
    const roles = rolesOf(read, animations, settings, budget);
    const unique = new UniqueNames(animations.map(({ tag }) => tag.name));
    const names = animations.map(({ tag }) => unique.take(tag.name || 'unnamed'));

    const extras = settings.clips ?? {};
    const stray = Object.keys(extras).find((name) => !names.includes(name));
    if (stray !== undefined) {
      const noTags = read.frameTags ? '' : ' The sheet lists no tags: tick Output > Meta > Tags, or pass --list-tags.';
      throw fault('options.clips', `names ${show(stray)}, which is not a clip. Use one of ${listOf(names)}.${noTags}`);
    }
    return animations.map((animation, i) => {
      const name = names[i]!;
      const builder = new ClipBuilder(
        read,
        animation,
        repeating.get(animation.sprite) ?? [],
        roles.get(animation.sprite)!,
        settings,
        budget,
      );
      return field(`the clip ${show(name)}`, clip, builder.build(name, getOwn(extras, name) ?? {})) as Clip<2>;
    });
  });
}
