/** Reads a sheet whose frame names hold neither a known tag nor a number that runs through the sprite. */
import { animationOf, lastTagged, lengthOf, startsEarlier, type Animation, type Clues } from './animation';
import { cut } from './lists';
import { runsOf } from './names';

/** The tags were split: the numbers start again for each tag, and run to its length. */
function asSplit({ tags, names, budget }: Clues): Animation[] | undefined {
  const runs = runsOf(names.all);
  if (runs.length !== tags.length || tags.some((tag, i) => runs[i]!.length !== lengthOf(tag))) return undefined;
  let sprite = 0;
  return tags.map((tag, i) => {
    if (i > 0 && startsEarlier(tag, tags[i - 1]!)) sprite++;
    return animationOf(tag, sprite, (number) => runs[i]![number - tag.from]!.index, budget);
  });
}

/** Whether every name counts as `{tagframe}` does: from the start of the frame's shortest tag, or else of the sheet. */
function countsInTags(animations: readonly Animation[], { names }: Clues): boolean {
  const starts = new Map<number, number>();
  for (const { tag, pictures } of [...animations].sort((a, b) => lengthOf(a.tag) - lengthOf(b.tag)))
    for (const { index } of pictures) if (!starts.has(index)) starts.set(index, tag.from);
  return [0, 1].some((base) =>
    names.all.every(({ index, number }) => number === index - (starts.get(index) ?? 0) + base),
  );
}

/** The sheet is all of one sprite, so the tags count its frames. */
function asWhole(clues: Clues): Animation[] | undefined {
  const { tags, names, budget } = clues;
  const spare = names.all.length - 1 - lastTagged(tags);
  if (spare < 0 || cut(tags, startsEarlier).length > 1) return undefined;
  const animations = tags.map((tag) => animationOf(tag, 0, (number) => number, budget));
  const runs = runsOf(names.all);
  const isOneStem = names.all.every(({ stem }) => stem === names.all[0]!.stem);
  const isCounted = runs.some((run) => run.length > 1 && run[0]!.number !== undefined);
  if (isCounted) return (isOneStem || !names.isDefault) && countsInTags(animations, clues) ? animations : undefined;
  // Frames to spare are untagged ones, unless names that come round again show them to be layers or other sprites.
  return spare === 0 || isOneStem || runs.length === names.all.length ? animations : undefined;
}

export function byOrder(clues: Clues): Animation[] | undefined {
  const [whole, split] = [asWhole(clues), asSplit(clues)];
  const differ = whole?.some(({ pictures }, i) => split && pictures[0]!.index !== split[i]!.pictures[0]!.index);
  return differ ? undefined : (whole ?? split);
}
