/** A tag with its frames found, and what every way of finding them shares. */
import type { Problem } from '../../check';
import type { Budget } from '../input/budget';
import { fault } from '../input/faults';
import type { Names } from './names';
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
  /** Which of the sheet's sprites it belongs to. */
  readonly sprite: number;
}

/** What there is to go on. */
export interface Clues {
  readonly sheet: Sheet;
  readonly tags: readonly Tag[];
  readonly names: Names;
  /** The option of that name. */
  readonly firstFrame: number | undefined;
  readonly budget: Budget;
}

export const lengthOf = ({ from, to }: Tag): number => to - from + 1;

export const overlap = (a: Tag, b: Tag): boolean => a.from <= b.to && b.from <= a.to;

export const lastTagged = (tags: readonly Tag[]): number => tags.reduce((most, { to }) => Math.max(most, to), 0);

export const startsEarlier = (tag: Tag, previous: Tag): boolean => tag.from < previous.from;

/** Aseprite lists a sprite's tags by their first frame, the longer first, so any other order starts another sprite. */
export const stepsBack = (tag: Tag, previous: Tag): boolean =>
  startsEarlier(tag, previous) || (tag.from === previous.from && tag.to > previous.to);

/** @param indexOf - The place in the sheet of one of the sprite's frames. */
export function animationOf(
  tag: Tag,
  sprite: number,
  indexOf: (number: number) => number | undefined,
  budget: Budget,
): Animation {
  budget.spend(lengthOf(tag));
  const pictures: Picture[] = [];
  for (let number = tag.from; number <= tag.to; number++) {
    const index = indexOf(number);
    if (index !== undefined) pictures.push({ index, number });
  }
  return { tag, pictures, sprite };
}

export const missingFrom = (animations: readonly Animation[]): number =>
  animations.reduce((sum, { tag, pictures }) => sum + lengthOf(tag) - pictures.length, 0);

/** Whether a slice changes inside a tag, so that a frame's number matters as well as its place. */
export const isKeyedWithin = ({ slices = [] }: Sheet, { from, to }: Pick<Tag, 'from' | 'to'>): boolean =>
  slices.some(({ keys }) => keys.some(({ frame }) => frame > from && frame <= to));

/** The refusal of a sheet that can be read in more ways than one, or in none. */
export function doubt(cause: string, otherFix = ''): Problem {
  const fix =
    "Export with --filename-format '{title} #{tag} {tagframe}' --split-tags (Item Filename and Split Tags in the dialog)";
  return fault('the sheet', `${cause}. ${fix}${otherFix && `, or ${otherFix}`}.`);
}

export const STATE_FIRST_FRAME = "pass firstFrame: the number in the sprite, from 0, of the sheet's first frame";
