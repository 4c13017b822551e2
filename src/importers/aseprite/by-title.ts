/** Reads a sheet whose frame names hold a sprite's title, perhaps a layer, and the frame's number in the sprite. */
import { show } from '../../check';
import {
  animationOf,
  doubt,
  lastTagged,
  STATE_FIRST_FRAME,
  startsEarlier,
  type Animation,
  type Clues,
} from './animation';
import { cut, groupBy } from './lists';
import { withoutLayer, type Name } from './names';
import { plainSharing, sharings, type Fit } from './owners';
import type { Tag } from './sheet';

interface Sprite {
  readonly title: string;
  /** Places in the sheet, by the number in the name. Of several layers that have a frame, the first stands for it. */
  readonly indices: ReadonlyMap<number, number>;
  readonly least: number;
  readonly most: number;
  /** Whether it is a still picture, which Aseprite gives no number. */
  readonly isStill: boolean;
}

function spriteOf(title: string, names: readonly Name[]): Sprite {
  const indices = new Map<number, number>();
  let [least, most] = [Infinity, 0];
  for (const { number = 0, index } of names) {
    if (!indices.has(number)) indices.set(number, index);
    [least, most] = [Math.min(least, number), Math.max(most, number)];
  }
  return { title, indices, least, most, isStill: names[0]!.number === undefined };
}

const spritesOf = (names: readonly Name[], titleOf: (stem: string) => string): Sprite[] =>
  [...groupBy(names, ({ stem }) => titleOf(stem))].map(([title, own]) => spriteOf(title, own));

const hasGaps = ({ indices, least, most }: Sprite): boolean => indices.size <= most - least;

/** The number in the name of a sprite's frame 0. It is 0 by default, but a format such as `{frame1}` sets another. */
function baseOf(sprites: readonly Sprite[], { names, tags, firstFrame }: Clues): number {
  const least = sprites.reduce((lowest, sprite) => Math.min(lowest, sprite.least), Infinity);
  if (firstFrame !== undefined) return sprites[0]!.least - firstFrame;
  if (least === 0) return 0;
  const spare = sprites.reduce((highest, { most }) => Math.max(highest, most), 0) - lastTagged(tags);
  if (names.isDefault && (least > 1 || spare <= 0)) return 0;
  if (!names.isDefault && (sprites.some(hasGaps) ? least === 1 && spare === 1 : spare >= least)) return least;
  throw doubt(
    `numbers its frames from ${least}, either because its name format does or because empty frames were left out`,
    STATE_FIRST_FRAME,
  );
}

/** Reads the frames as those of one sprite. */
export function asOneSprite(clues: Clues): Animation[] {
  const { sheet, tags, names, firstFrame, budget } = clues;
  const sprite = spriteOf('', names.all);
  const base = baseOf([sprite], clues);
  const beyond = tags.find(({ to }) => to + base > sprite.most);
  if (beyond && firstFrame === undefined) {
    throw doubt(
      `has ${sprite.indices.size} frames, but its tag ${show(beyond.name)} runs to frame ${beyond.to}. ` +
        'It is a frame range or one tag, or empty frames were left out at the end, and its frame names do not say which',
      STATE_FIRST_FRAME,
    );
  }
  // Some releases of 1.2 renumber the tags to close the gaps, and the others do not.
  const mayBeRenumbered = sheet.version?.startsWith('1.2.') && lastTagged(tags) < sprite.indices.size;
  const animations = tags.map((tag) => animationOf(tag, 0, (number) => sprite.indices.get(number + base), budget));
  if (mayBeRenumbered && firstFrame === undefined && sprite.indices.size <= sprite.most - base)
    throw doubt(`leaves empty frames out, and Aseprite ${show(sheet.version)} may have renumbered its tags to match`);
  return animations;
}

function fitting(sprites: readonly Sprite[], clues: Clues): { fits: Fit; fills: Fit } {
  const base = baseOf(sprites, clues);
  /** A still picture has no number, so `rock 2.aseprite` may be all title. */
  const baseFor = ({ indices, least, isStill }: Sprite, tags: readonly Tag[]): number =>
    isStill || (indices.size === 1 && lastTagged(tags) === 0) ? least : base;
  const fits: Fit = (i, tags) => {
    const sprite = sprites[i]!;
    const first = baseFor(sprite, tags);
    clues.budget.spend(tags.length);
    if (tags.length > 0 && lastTagged(tags) + first > sprite.most) return undefined;
    return tags.map((tag) => animationOf(tag, i, (number) => sprite.indices.get(number + first), clues.budget));
  };
  const fills: Fit = (i, tags) => {
    const animations = fits(i, tags);
    const tagged = new Set(animations?.flatMap(({ pictures }) => pictures.map(({ index }) => index)));
    const isFilled = tagged.size === sprites[i]!.indices.size || (tags.length === 0 && sprites[i]!.isStill);
    return isFilled ? animations : undefined;
  };
  return { fits, fills };
}

function startsWithWords(name: string, title: string): boolean {
  return name.startsWith(title) && !/^[\p{L}\p{N}]/u.test(name.slice(title.length));
}

/** Reads the frames as those of several sprites, if only one sharing of the tags is likely. */
function asSprites(sprites: readonly Sprite[], clues: Clues): Animation[] | undefined {
  const { tags, budget } = clues;
  const { fits, fills } = fitting(sprites, clues);
  const only = (fit: Fit): Animation[] | undefined => {
    const ways = sharings(sprites.length, tags, fit, budget);
    return ways.length === 1 ? ways[0] : undefined;
  };
  const isTitled = (i: number, own: readonly Tag[]): boolean =>
    own.every(({ name }) => startsWithWords(name, sprites[i]!.title));
  const isDistinct = (own: readonly Tag[]): boolean => new Set(own.map(({ name }) => name)).size === own.length;

  const likely =
    plainSharing(sprites.length, tags, fills) ??
    only((i, own) => (isTitled(i, own) ? fits(i, own) : undefined)) ??
    only(fills);
  if (likely) return likely;
  const possible = only(fits) ?? only((i, own) => (isDistinct(own) ? fits(i, own) : undefined));
  if (!possible) return undefined;
  // A sprite that seems to have no tags may own some that overrun it, if the tags start again where no sprite does.
  const owners = new Set(possible.map(({ sprite }) => sprite));
  const restarts = possible.some(({ tag, sprite }, i) => tag.from === 0 && possible[i - 1]?.sprite === sprite);
  return restarts && sprites.some(({ isStill }, i) => !isStill && !owners.has(i)) ? undefined : possible;
}

/** Returns `undefined` unless the names are those of whole sprites, and say whose each tag is. */
export function byTitle(clues: Clues): Animation[] | undefined {
  const { tags, names } = clues;
  if (new Set(names.all.map(({ text }) => text)).size < names.all.length) return undefined;
  const sprites = spritesOf(names.all, withoutLayer);
  const layers = spritesOf(names.all, (stem) => stem);
  if (layers.length === 1) return asOneSprite(clues);

  // `hero (1)` and `hero (2)` may be two files rather than two layers.
  const isOrdered = cut(tags, startsEarlier).length <= sprites.length;
  if (!isOrdered) return asSprites(layers, clues);
  if (layers.length > sprites.length && plainSharing(layers.length, tags, fitting(layers, clues).fills)) {
    const isUneven = layers.some(({ most }) => most !== layers[0]!.most);
    if (isUneven || new Set(tags.map(({ name }) => name)).size < tags.length)
      throw doubt(`names ${show(layers[0]!.title)} and ${show(layers[1]!.title)}, which may be layers or sprites`);
  }
  return sprites.length === 1 ? asOneSprite(clues) : asSprites(sprites, clues);
}
