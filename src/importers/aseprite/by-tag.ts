/**
 * Reads a sheet whose frame names hold their tag's name. A frame is named after the tag that was split off or chosen, or
 * else after the shortest tag that holds it.
 */
import { mustBe, show } from '../../check';
import { showPath } from '../input/faults';
import {
  animationOf,
  doubt,
  isKeyedWithin,
  lengthOf,
  missingFrom,
  overlap,
  startsEarlier,
  STATE_FIRST_FRAME,
  stepsBack,
  type Animation,
  type Clues,
} from './animation';
import { WORD, type Label, type Labelling } from './labels';
import { cut, groupBy } from './lists';
import { withoutLayer } from './names';
import { numberingsOf, place, type Placed } from './numbering';
import { plainSharing, sharings, type Fit } from './owners';
import type { Tag } from './sheet';

/** The labels of each layer of a sprite. */
type Layers = readonly (readonly Label[])[];

/** The best reading of a sprite or a sheet, and whether a different one is as good. */
interface Reading {
  readonly animations: Animation[];
  readonly isTied: boolean;
}

const MAX_TITLE_WORDS = 6;

const isRising = (placed: readonly Placed[]): boolean =>
  placed.every(({ number }, i) => i === 0 || number > placed[i - 1]!.number);

/** Where each frame first appears, by its number. */
const indicesOf = (placed: readonly Placed[]): Map<number, number> =>
  new Map([...placed].sort((a, b) => b.index - a.index).map(({ number, index }) => [number, index]));

/**
 * Ways to sort frames into sprites and layers, the likeliest first. Names differ in a title, a layer or both, and only the
 * default's brackets say which. Otherwise the title is taken to be the first few words.
 */
function* groupingsOf(labels: readonly Label[]): Generator<Layers[]> {
  const series = [...groupBy(labels, (label) => label.series).values()];
  const titles = [withoutLayer, (name: string) => name];
  for (let words = MAX_TITLE_WORDS; words >= 0; words--) {
    const start = new RegExp(`^(?:[\\p{L}\\p{N}]*[^\\p{L}\\p{N}]){0,${words}}`, 'u');
    titles.push((name) => start.exec(name)![0]);
  }
  const tried = new Set<number>();
  for (const titleOf of titles) {
    const sprites = [...groupBy(series, ([first]) => titleOf(first!.series)).values()];
    if (!tried.has(sprites.length)) yield sprites;
    tried.add(sprites.length);
  }
}

class TagReader {
  readonly #hasKeys: boolean;
  /** Animations of a sprite whose frames could as well be numbered in another way. */
  readonly #doubtful = new WeakSet<Animation>();

  constructor(
    private readonly labelling: Labelling,
    private readonly clues: Clues,
  ) {
    this.#hasKeys = isKeyedWithin(clues.sheet, { from: 0, to: Infinity });
  }

  read(): Reading | undefined {
    const { labels, hasStrangers, isMarked } = this.labelling;
    const isUnnumbered = !isMarked && labels[0]!.number === undefined;
    const isOneTag = labels.every(({ tag }) => tag === labels[0]!.tag);
    for (const sprites of groupingsOf(labels)) {
      if (isUnnumbered && sprites.some((layers) => layers.length > 1) && isOneTag) continue;
      const ways = this.#share(sprites);
      const [animations] = ways;
      if (!animations || (hasStrangers && animations.some(({ pictures }) => pictures.length === 0))) continue;
      // With no numbers, nothing says which frames are missing. That matters to slices, and to tags that share frames.
      const expected = animations.filter(({ pictures }) => !isOneTag || pictures.length > 0);
      const isShared = expected.some(
        ({ tag, sprite }, i) => expected[i + 1]?.sprite === sprite && overlap(tag, expected[i + 1]!.tag),
      );
      if (isUnnumbered && missingFrom(expected) > 0 && (this.#hasKeys || isShared)) continue;
      return { animations, isTied: ways.length > 1 || animations.some((one) => this.#doubtful.has(one)) };
    }
    return undefined;
  }

  #share(sprites: readonly Layers[]): Animation[][] {
    const { tags, budget } = this.clues;
    const fits: Fit = (sprite, own) => this.#fit(sprites[sprite]!, own, sprite);
    if (sprites.length === 1) return [fits(0, tags)].filter((way) => way !== undefined);
    const fills: Fit = (sprite, own) => {
      const animations = fits(sprite, own);
      return animations?.every(({ pictures }) => pictures.length > 0) ? animations : undefined;
    };
    const plain = plainSharing(sprites.length, tags, fills);
    if (plain) return [plain];
    const filled = sharings(sprites.length, tags, fills, budget);
    return filled.length > 0 ? filled : sharings(sprites.length, tags, fits, budget);
  }

  /** Of the numberings that put every frame inside its tag, the one that leaves the fewest frames missing. */
  #fit(layers: Layers, tags: readonly Tag[], sprite: number): Animation[] | undefined {
    this.clues.budget.spend(tags.length);
    if (
      layers.length > 1 &&
      cut(tags, stepsBack).length > 1 &&
      layers.some(([first]) => WORD.test(withoutLayer(first!.series)))
    )
      return undefined;
    const readings = numberingsOf(
      layers.reduce((a, b) => (b.length > a.length ? b : a)),
      tags,
      this.clues,
    ).flatMap((numbering) => {
      const placed = layers.map((labels) => place(labels, tags, numbering, this.clues));
      if (!placed.every((layer) => layer !== undefined)) return [];
      const animations = this.#animations(placed, tags, sprite, layers[0]![0]!.series);
      return { animations, missing: missingFrom(animations) };
    });
    const [best, ...others] = readings.sort((a, b) => a.missing - b.missing);
    if (!best) return undefined;
    if (others.some(({ animations, missing }) => missing === best.missing && !this.agree(animations, best.animations)))
      this.#doubtful.add(best.animations[0]!);
    return best.animations;
  }

  /** Whether two readings give the same clips. */
  agree(a: readonly Animation[], b: readonly Animation[]): boolean {
    const outline = ({ pictures }: Animation): string =>
      pictures.map(({ index, number }) => (this.#hasKeys ? `${index}:${number}` : index)).join();
    return a.every((animation, i) => outline(animation) === outline(b[i]!));
  }

  #animations(layers: readonly Placed[][], tags: readonly Tag[], sprite: number, series: string): Animation[] {
    const { names, budget } = this.clues;
    const { isMarked } = this.labelling;
    const byTag = groupBy(layers.flat(), ({ tag }) => tag);
    const own = new Map(tags.map((tag) => [tag, indicesOf(byTag.get(tag) ?? [])]));
    const isWhole = (tag: Tag): boolean => own.get(tag)!.size === lengthOf(tag);

    // Names with no title may come from several sprites, and then only the tags show where the next one starts.
    const isTitled = WORD.test(series);
    const mayBeSeveral = tags.length === this.clues.tags.length && !(isMarked && isTitled);
    const restarts = (tag: Tag, previous: Tag): boolean =>
      tag.from === 0 && own.get(tag)!.has(0) && (own.get(previous)!.has(0) || !isWhole(tag));
    const isNext = (tag: Tag, previous: Tag): boolean =>
      startsEarlier(tag, previous) ||
      ((names.isDefault || !isTitled) && (stepsBack(tag, previous) || restarts(tag, previous)));
    const parts = mayBeSeveral ? cut(tags, isNext) : [tags];
    const layerOf = new Map(layers.flatMap((layer, i) => layer.map((one) => [one, i])));
    return parts.flatMap((part, i) => {
      const frames = part.flatMap((tag) => byTag.get(tag) ?? []).sort((a, b) => a.index - b.index);
      // Unless the tags are split, each frame appears once and serves every tag that holds it.
      const isShared = [...groupBy(frames, (one) => layerOf.get(one)).values()].every(isRising);
      const shared = indicesOf(isShared ? frames : []);
      const isAlone = frames.every(({ tag }) => tag === frames[0]!.tag);
      return part.map((tag) => {
        const indices = own.get(tag)!;
        const animation = animationOf(tag, sprite + i, (number) => indices.get(number) ?? shared.get(number), budget);
        // One tag was exported alone. Another that shares some of its frames is not all there.
        const isLeftOut = isAlone && indices.size === 0 && (isMarked || missingFrom([animation]) > 0);
        return isLeftOut ? { ...animation, pictures: [] } : animation;
      });
    });
  }
}

/** A default name counts from the start of a frame range, so a tag that the range cuts into has lost its first frames. */
function withFirstFrame(animations: Animation[], { sheet, names, firstFrame }: Clues): Animation[] {
  const first = animations.find(({ pictures }) => pictures[0]?.index === 0);
  if (!first) return animations;
  const { tag, pictures } = first;
  const room = tag.to - pictures.at(-1)!.number;
  if (firstFrame === undefined && names.isDefault && room > 0 && isKeyedWithin(sheet, tag)) {
    throw doubt(
      `has only part of its tag ${show(tag.name)}, and its frame names do not say which part, so the slices cannot be placed`,
      STATE_FIRST_FRAME,
    );
  }
  const shift = (firstFrame ?? pictures[0]!.number) - pictures[0]!.number;
  if (shift < 0 || shift > room) {
    const range = `from ${pictures[0]!.number} to ${pictures[0]!.number + room}`;
    throw mustBe(firstFrame, range, `The sheet starts in its tag ${show(tag.name)}.`).within('options', 'firstFrame');
  }
  const moved = { ...first, pictures: pictures.map(({ index, number }) => ({ index, number: number + shift })) };
  return animations.map((animation) => (animation === first ? moved : animation));
}

/** Returns `undefined` if the names do not hold the tags. */
export function byTag(clues: Clues, labellings: readonly Labelling[]): Animation[] | undefined {
  const readings = labellings.flatMap((labelling) => {
    const reader = new TagReader(labelling, clues);
    const reading = reader.read();
    if (!reading) return [];
    const series = new Set(labelling.labels.map((label) => label.series)).size;
    return { ...reading, reader, missing: missingFrom(reading.animations), series, isTagLast: labelling.isTagLast };
  });
  // A title mistaken for the tag leaves the other tags without frames, and makes layers of their names.
  const rank = (a: (typeof readings)[number], b: typeof a): number =>
    a.missing - b.missing || a.series - b.series || Number(b.isTagLast) - Number(a.isTagLast);
  const [best, ...others] = readings.sort(rank);
  if (!best) return undefined;
  if (
    best.isTied ||
    others.some((other) => rank(other, best) === 0 && !best.reader.agree(other.animations, best.animations))
  )
    throw doubt(
      `has frame names, such as ${showPath(clues.sheet.frames[0]!.filename!)}, that fit its tags in more than one way`,
    );
  return withFirstFrame(best.animations, clues);
}
