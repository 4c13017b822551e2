/**
 * Finds each tag's frames in the sheet.
 *
 * Tags and slice keys count the frames of their own sprite, and an export lists them all, whatever it leaves out. So the
 * frame names decide: by the tag in them, by the title and number, or last by their order. A reading must account for
 * the names as Aseprite's exporter would have written them. Where several do, or none, the sheet is refused, because a
 * wrong guess would give a clip another's timing.
 */
import { show } from '../../check';
import { Budget } from '../input/budget';
import { animationOf, doubt, lastTagged, missingFrom, type Animation, type Clues, type Picture } from './animation';
import { byOrder } from './by-order';
import { byTag } from './by-tag';
import { asOneSprite, byTitle } from './by-title';
import { labellingsOf } from './labels';
import { groupBy } from './lists';
import { EXTENSION, namesOf, runsOf, withoutLayer, type Names } from './names';
import type { Sheet } from './sheet';

const MAX_STEPS = 4_000_000;

function tagged(clues: Clues): Animation[] | undefined {
  const { tags, names, budget } = clues;
  const { all, isDefault } = names;
  // A sprite of one frame has no number in its name, so any digits there are its title's.
  if (all.length === 1 && lastTagged(tags) === 0) return tags.map((tag) => animationOf(tag, 0, () => 0, budget));

  const labellings = labellingsOf(clues);
  const marked = byTag(
    clues,
    labellings.filter(({ isMarked }) => isMarked),
  );
  if (marked) return marked;
  if (isDefault && labellings.some(({ isMarked, hasStrangers }) => isMarked && hasStrangers))
    throw doubt('has one tag of some sprites and all of others, and its frame names do not say which tags are whose');

  const isNumbered = all.every(({ number }) => number !== undefined);
  const isOneTitle = all.every(({ stem }) => withoutLayer(stem) === withoutLayer(all[0]!.stem));
  // A title may hold a tag's name. It is the likelier if the names are the default, or count as far as the tags do.
  const unmarked = isDefault && isOneTitle ? [] : labellings.filter(({ isMarked }) => !isMarked);
  const named = byTag(clues, unmarked);
  const holdsTags = unmarked.some(({ labels }) => labels.some(({ tag }) => tag !== labels[0]!.tag));
  const last = lastTagged(tags);
  const isTitle = (animations: readonly Animation[]): boolean =>
    isOneTitle
      ? !holdsTags && all.some(({ number }) => number! >= last) && missingFrom(animations) > 0
      : isDefault && animations.some(({ pictures }) => pictures.length === 0);
  if (named && !isTitle(named)) return named;

  const isRising = isNumbered && all.every(({ number }, i) => i === 0 || number! > all[i - 1]!.number!);
  if (isRising && !isDefault) return asOneSprite(clues);
  const isCounted = runsOf(all).some((run) => run.length > 1 && run[0]!.number !== undefined);
  if (isDefault || isCounted) return byTitle(clues) ?? byOrder(clues);
  return holdsTags ? undefined : (byOrder(clues) ?? byTitle(clues));
}

/** A sheet with no tags is one endless animation for each sprite, named after it. */
function untagged(sheet: Sheet, { all, isDefault }: Names, firstFrame: number | undefined): Animation[] {
  const image = sheet.image?.split(/[\\/]/).at(-1)!.replace(EXTENSION, '');
  return [...groupBy(all, ({ stem }) => withoutLayer(stem))].map(([title, names], sprite) => {
    let pictures: Picture[] = runsOf(names).flatMap((run) =>
      run.map(({ index, number }, i) => ({ index, number: number ?? i })),
    );
    const byNumber = groupBy(pictures, ({ number }) => number);
    // Layers repeat the numbers, and a tool such as `jq --sort-keys` puts them out of order.
    if (names.some(({ stem }) => stem !== title) || (isDefault && byNumber.size === names.length))
      pictures = [...byNumber.values()].map(([first]) => first!).sort((a, b) => a.number - b.number);
    const start = pictures[0]!.number;
    const shift = (firstFrame ?? (isDefault ? start : 0)) - start;
    pictures = pictures.map(({ index, number }) => ({ index, number: number + shift }));
    const to = pictures.reduce((most, { number }) => Math.max(most, number), 0);
    return { tag: { name: title || image || 'default', from: firstFrame ?? 0, to }, pictures, sprite };
  });
}

/** An animation for every tag, in the order of the file. One that the export left out has no pictures. */
export function locate(sheet: Sheet, firstFrame: number | undefined): Animation[] {
  const tags = sheet.frameTags ?? [];
  const names = namesOf(sheet.frames);
  if (tags.length === 0) return untagged(sheet, names, firstFrame);
  const budget = new Budget(MAX_STEPS, 'steps in matching tags to frames', 'Export fewer sprites to a sheet.');
  const animations = tagged({ sheet, tags, names, firstFrame, budget });
  if (animations?.some(({ pictures }) => pictures.length > 0)) return animations;
  if (animations) throw doubt('has no frame that is in one of its tags', 'leave the tags out');

  const beyond = tags.find(({ to }) => to >= sheet.frames.length);
  const cause = beyond
    ? `has ${sheet.frames.length} frames, but its tag ${show(beyond.name)} runs to frame ${beyond.to}`
    : 'holds several sprites, layers or split tags';
  throw doubt(`${cause}, and its frame names do not say which are whose`);
}
