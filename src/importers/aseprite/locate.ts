/**
 * Finds each tag's frames in the sheet.
 *
 * Tags and slice keys count the frames of their own sprite. Those are the sheet's numbers only if it holds all of one
 * sprite. Otherwise the frame names decide: the number that ends a name, and the tag or title that comes before it.
 * Where they leave a doubt the sheet is refused, because a wrong guess would give a clip another's timing.
 */
import { show } from '../../check';
import type { Budget } from '../input/budget';
import { fault } from '../input/faults';
import type { Sheet, Tag } from './sheet';

/** One frame of an animation. */
export interface Picture {
  /** Its place in the sheet's `frames`. */
  readonly index: number;
  /** Its number in its own sprite, which is what tags and slice keys count. */
  readonly number: number;
}

export interface Animation {
  readonly tag: Tag;
  /** In the sprite's order. A frame that the export left out is missing, and so may all be. */
  readonly pictures: readonly Picture[];
  /** Which of the sheet's sprites it belongs to, from 0. */
  readonly sprite: number;
}

/** Neighbouring frames whose names differ only in a rising number. */
interface Run {
  readonly stem: string;
  readonly start: number;
  readonly numbers: number[];
  /** Whether the names are Aseprite's default, whose numbers are known to start at 0. */
  readonly fromZero: boolean;
}

/** The index in the sheet of a frame of one sprite, by its number. */
type Lookup = (number: number) => number | undefined;

/** No file name is longer. The cut bounds the cost of searching a name for a tag. */
const MAX_NAME_LENGTH = 255;
const MAX_WORDS = 12;

const EXTENSION = /\.(aseprite|ase|png|gif|jpe?g|bmp|webp)$/i;
const NAME_FORMAT =
  "--filename-format '{title} #{tag} {tagframe}' --split-tags (Item Filename and Split Tags in the dialog)";

const lengthOf = ({ from, to }: Tag): number => to - from + 1;

function runsOf({ frames }: Sheet): Run[] {
  const runs: Run[] = [];
  frames.forEach(({ filename = '' }, index) => {
    const name = filename.slice(-MAX_NAME_LENGTH).replace(EXTENSION, '');
    const digits = /\d{1,9}$/.exec(name)?.[0] ?? '';
    const stem = digits ? name.slice(0, -digits.length).replace(/[\s_:./-]$/, '') : name;
    const last = runs.at(-1);
    const isSameStem = last?.stem === stem;
    const number = digits ? Number(digits) : isSameStem ? last.numbers.at(-1)! + 1 : 0;
    if (isSameStem && number > last.numbers.at(-1)!) last.numbers.push(number);
    else runs.push({ stem, start: index, numbers: [number], fromZero: / \d+\.ase(prite)?$/.test(filename) });
  });
  return runs;
}

/** Frames by the numbers in their names. Of several layers that have a frame, the first stands for it. */
function byNumber(runs: readonly Run[], lastTagged: number): Lookup {
  const indices = new Map<number, number>();
  let [least, most] = [Infinity, 0];
  for (const { start, numbers } of runs) {
    numbers.forEach((number, i) => indices.has(number) || indices.set(number, start + i));
    [least, most] = [Math.min(least, numbers[0]!), Math.max(most, numbers.at(-1)!)];
  }
  // A format such as {frame1} counts from 1. But if the tags would then overrun, the first frames were left out.
  const first = runs[0]!.fromZero || lastTagged > most - least ? 0 : least;
  return (number) => indices.get(number + first);
}

/** Whether these are one sprite's frames under Aseprite's own names, but out of order, as after `jq --sort-keys`. */
function isShuffled(runs: readonly Run[]): boolean {
  const numbers = runs.flatMap((run) => run.numbers);
  const isOneSprite = runs.every(({ stem, fromZero }) => fromZero && stem === runs[0]!.stem);
  return isOneSprite && new Set(numbers).size === numbers.length;
}

/** Whether every name is `title #tag`, as it is with the tags split or one tag exported. */
const isSplitByTag = (runs: readonly Run[]): boolean => runs.every(({ stem }) => stem.includes('#'));

function runsBy<Key>(runs: readonly Run[], keyOf: (stem: string) => Key): Map<Key, Run[]> {
  const groups = new Map<Key, Run[]>();
  for (const run of runs) {
    const key = keyOf(run.stem);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(run);
  }
  return groups;
}

/** The longest of `names` that is made of whole words of `stem`. */
function nameWithin(stem: string, names: ReadonlySet<string>): string | undefined {
  if (names.has(stem)) return stem;
  const gaps = [...stem.matchAll(/[^\p{L}\p{N}]/gu)].map(({ index }) => index).slice(-MAX_WORDS);
  let longest: string | undefined;
  for (const before of [-1, ...gaps]) {
    for (const end of [...gaps, stem.length]) {
      const words = stem.slice(before + 1, end);
      if (words.length >= (longest?.length ?? 1) && names.has(words)) longest = words;
    }
  }
  return longest;
}

/** Where a tag's frames are, and which sprite they belong to. */
interface Home {
  readonly lookup: Lookup;
  readonly sprite: number;
}

/** For sheets whose frame names hold the tag's name. Returns `undefined` if they do not account for every tag. */
function byTagName(tags: readonly Tag[], runs: readonly Run[], budget: Budget): Home[] | undefined {
  const names = new Set(tags.map(({ name }) => name));
  const named = runsBy(runs, (stem) => nameWithin(stem, names));
  const claim = ({ name }: Tag, fits: (run: Run) => boolean): Run | undefined => {
    const candidates = named.get(name) ?? [];
    const i = candidates.findIndex(fits);
    budget.spend(i < 0 ? candidates.length : i);
    return i < 0 ? undefined : candidates.splice(i, 1)[0];
  };

  // With one tag exported, or the tags split, each run is all that there is of its tag and the rest are left out.
  const isSplit = isSplitByTag(runs);
  const whole = tags.map((tag) => claim(tag, ({ numbers }) => numbers.length === lengthOf(tag)));
  const size = runs.at(-1)!.start + runs.at(-1)!.numbers.length;
  const homes: Home[] = [];
  let sprite = 0;
  let previous: { tag: Tag; run: Run; base: number } | undefined;
  let isAnyFound = false;

  for (const [i, tag] of tags.entries()) {
    // A frame is named after its innermost tag, so a tag that holds others is placed by the first of them.
    let inner = i;
    while (!whole[inner] && tags[inner + 1] && tags[inner + 1]!.from >= tag.from && tags[inner + 1]!.to <= tag.to)
      inner++;
    budget.spend(inner - i);
    const holds = whole[inner] && whole[inner]!.start - tags[inner]!.from;
    const isInside = (base: number): boolean => base + tag.from >= 0 && base + tag.to < size;
    const own = whole[i] ?? claim(tag, ({ numbers }) => numbers.length < lengthOf(tag));
    const covers = (base: number | undefined): base is number =>
      base !== undefined && isInside(base) && (!own || (own.start >= base + tag.from && own.start <= base + tag.to));
    const overlaps =
      previous && tag.from <= previous.tag.to && tag.from >= previous.tag.from ? previous.base : undefined;
    const base = whole[i] || !isSplit ? [holds, overlaps].find(covers) : undefined;
    if (base === undefined && !own && !isSplit && runs.length > 1) return undefined;

    const run = own ?? whole[inner];
    if (run) {
      const title = ({ stem }: Run): string => stem.slice(0, stem.indexOf('#'));
      const restarts = previous && tag.from <= previous.tag.to && base !== previous.base;
      if (previous && (isSplit ? title(run) !== title(previous.run) : restarts)) sprite++;
      previous = { tag, run, base: base ?? run.start - tag.from };
      isAnyFound = true;
    }
    let lookup: Lookup = () => undefined;
    if (base !== undefined) lookup = (number) => base + number;
    else if (own) {
      // Empty frames were left out. The numbers count from the start of the tag, unless they are too large for that.
      const first = own.numbers.at(-1)! < lengthOf(tag) ? tag.from : 0;
      const indices = new Map(own.numbers.map((number, k) => [first + number, own.start + k]));
      lookup = (number) => indices.get(number);
    }
    homes.push({ lookup, sprite });
  }
  return isAnyFound ? homes : undefined;
}

/** The runs of each sprite. With the layers split, a sprite has a run for each: `hero (arms) 0`. */
function spritesOf(runs: readonly Run[]): Map<string, Run[]> {
  return runsBy(runs, (stem) => stem.replace(/ \(.*\)$/, ''));
}

/** Splits the tags wherever `isNext` says that another sprite's begin, and gives each tag the number of its group. */
function groupsOf(tags: readonly Tag[], isNext: (tag: Tag, previous: Tag) => boolean): number[] {
  let group = 0;
  return tags.map((tag, i) => (i > 0 && isNext(tag, tags[i - 1]!) ? ++group : group));
}

/** Aseprite lists a sprite's tags by their first frame, so a step back can only be another sprite. */
const stepsBack = (tag: Tag, previous: Tag): boolean => tag.from < previous.from;

/** For sheets whose frame names hold only the sprite's title. */
function byTitle(tags: readonly Tag[], runs: readonly Run[]): Home[] | undefined {
  const sprites = spritesOf(runs);
  const titles = new Map([...sprites.keys()].map((title, i) => [title, i]));
  const names = new Set(titles.keys());
  const sizes = [...sprites.values()].map((own) =>
    own.reduce((most, run) => Math.max(most, run.numbers.at(-1)! + 1), 0),
  );
  const fits = (owners: readonly number[]): boolean => tags.every(({ to }, i) => to < (sizes[owners[i]!] ?? 0));

  /** Gives each tag the first (or the last) sprite that can hold it. If both agree, there is no other way. */
  const sweep = (step: 1 | -1): number[] => {
    const owners: number[] = [];
    let sprite = step === 1 ? 0 : sizes.length - 1;
    for (let i = step === 1 ? 0 : tags.length - 1; tags[i]; i += step) {
      const [earlier, later] = step === 1 ? [tags[i - 1], tags[i]] : [tags[i], tags[i + 1]];
      if (earlier && later && stepsBack(later, earlier)) sprite += step;
      while (sizes[sprite] !== undefined && sizes[sprite]! <= tags[i]!.to) sprite += step;
      owners[i] = sprite;
    }
    return owners;
  };

  const earliest = sweep(1);
  const latest = sweep(-1);
  const restarting = groupsOf(tags, (tag, previous) => stepsBack(tag, previous) || tag.from === 0);
  const owners = [
    tags.map(({ name }) => titles.get(nameWithin(name.slice(0, MAX_NAME_LENGTH), names)!) ?? -1),
    earliest.every((sprite, i) => sprite === latest[i]) ? earliest : [],
    restarting.at(-1) === sizes.length - 1 ? restarting : [],
  ].find(fits);
  // Layers that repeat a number are one sprite. Anything else that does so cannot be told apart.
  const isRepeated = [...sprites.values()].some((own) => new Set(own.map(({ stem }) => stem)).size < own.length);
  if (!owners || isRepeated) return undefined;
  const lookups = [...sprites.values()].map((own) => byNumber(own, 0));
  return owners.map((sprite) => ({ lookup: lookups[sprite]!, sprite }));
}

function homesOf(sheet: Sheet, tags: readonly Tag[], budget: Budget): Home[] {
  const runs = runsOf(sheet);
  const all = (lookup: Lookup): Home[] => tags.map(() => ({ lookup, sprite: 0 }));
  const lastTagged = tags.reduce((most, { to }) => Math.max(most, to), 0);
  const isSplit = isSplitByTag(runs);
  const isRising =
    isShuffled(runs) || runs.every((run, i) => i === 0 || run.numbers[0]! > runs[i - 1]!.numbers.at(-1)!);
  const lastNumber = runs.reduce((most, { numbers }) => Math.max(most, numbers.at(-1)!), 0);
  const isOrdered = groupsOf(tags, stepsBack).at(-1) === 0;

  let homes = isSplit ? byTagName(tags, runs, budget) : undefined;
  if (isRising && lastTagged <= lastNumber && (isOrdered || runs.length === 1))
    homes ??= all(byNumber(runs, lastTagged));
  // Only the whole of one sprite has a tag that reaches the sheet's last frame.
  if (lastTagged === sheet.frames.length - 1) homes ??= all((number) => number);
  homes ??= byTagName(tags, runs, budget) ?? byTitle(tags, runs);
  // If no run of names is long enough for a tag, the names are not those of separate sprites.
  const spansRuns = runs.every(({ numbers }) => numbers.at(-1)! < lastTagged);
  if (isOrdered && spansRuns && lastTagged < sheet.frames.length) homes ??= all((number) => number);
  // Empty frames at the end were left out, or the tags are not this sheet's. Only the first leaves every tag a frame.
  if (isRising && tags.every(({ from }) => from <= lastNumber)) homes ??= all(byNumber(runs, lastTagged));
  if (homes) return homes;

  const beyond = tags.find(({ to }) => to >= sheet.frames.length);
  const doubt = beyond
    ? `has ${sheet.frames.length} frames, but its tag ${show(beyond.name)} runs to frame ${beyond.to}`
    : 'holds several sprites';
  throw fault('the sheet', `${doubt}, and its frame names do not say which are whose. Export with ${NAME_FORMAT}.`);
}

/** A sheet with no tags is one endless animation for each sprite, named after it. */
function untagged(sheet: Sheet): Animation[] {
  const image = sheet.image?.split(/[\\/]/).at(-1)!.replace(EXTENSION, '');
  return [...spritesOf(runsOf(sheet))].map(([title, runs], sprite) => {
    const isLayered = runs.some(({ stem }) => stem !== title);
    const all = runs.flatMap(({ start, numbers }) => numbers.map((number, i) => ({ index: start + i, number })));
    const first = runs[0]!.fromZero ? 0 : all[0]!.number;
    const pictures =
      isLayered || isShuffled(runs)
        ? [...new Map(all.reverse().map((picture) => [picture.number, picture])).values()].sort(
            (a, b) => a.number - b.number,
          )
        : all.map(({ index, number }) => ({ index, number: number - first }));
    const to = pictures.reduce((most, { number }) => Math.max(most, number), 0);
    return { tag: { name: title || image || 'default', from: 0, to }, pictures, sprite };
  });
}

export function locate(sheet: Sheet, budget: Budget): Animation[] {
  const tags = sheet.frameTags ?? [];
  if (tags.length === 0) return untagged(sheet);
  return homesOf(sheet, tags, budget).map(({ lookup, sprite }, i) => {
    const tag = tags[i]!;
    budget.spend(lengthOf(tag));
    const pictures: Picture[] = [];
    for (let number = tag.from; number <= tag.to; number++) {
      const index = lookup(number);
      if (index !== undefined) pictures.push({ index, number });
    }
    return { tag, pictures, sprite };
  });
}
