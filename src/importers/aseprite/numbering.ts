/**
 * Works out which frame of its sprite each labelled frame is.
 *
 * The number in a name counts from the start of the tag (`{tagframe}`, or `{frame}` with the tags split) or of the export
 * (`{frame}`), and from 0 or 1. Each of these is tried, and most put some frame outside its tag.
 */
import { overlap, type Clues, type Picture } from './animation';
import type { Label } from './labels';
import { countWhile, cut, groupBy } from './lists';
import type { Tag } from './sheet';

export interface Placed extends Picture {
  readonly tag: Tag;
}

/** The number in the sprite that a frame has if it belongs to `tag`. */
export type Numbering = (label: Label, tag: Tag, previous: Placed | undefined) => number;

/** An atlas may have a thousand tags called `idle`. Only so many on each side of the last frame's tag are tried. */
const NEARBY = 8;

/** For names with no number: the next frame if the tag has it, or else the tag's first. */
const counting: Numbering = (_, tag, previous) => {
  const next = previous ? previous.number + 1 : 0;
  return next >= tag.from && next <= tag.to ? next : tag.from;
};

/** The same with the tags split, where each starts at its own first frame. */
const recounting: Numbering = (_, tag, previous) =>
  previous?.tag === tag && previous.number < tag.to ? previous.number + 1 : tag.from;

/** The numberings worth trying on one layer of a sprite, the likeliest first. */
export function numberingsOf(labels: readonly Label[], tags: readonly Tag[], clues: Clues): Numbering[] {
  if (labels.every(({ number }) => number === undefined)) return [counting, recounting];
  const bases = clues.names.isDefault && labels.some(({ number }) => !number) ? [0] : [0, 1];
  const shifts = new Set(bases.map((base) => 0 - base));
  // A frame range starts anywhere, but the name changes where one tag ends or another begins.
  const change = labels.findIndex(({ tag }) => tag !== labels[0]!.tag);
  if (change > 0 && labels[change]!.number! > labels[change - 1]!.number!) {
    for (const { name, from, to } of tags) {
      if (name === labels[change]!.tag) shifts.add(Math.max(-1, from - labels[change]!.number!));
      if (name === labels[0]!.tag) shifts.add(Math.max(-1, to - labels[change - 1]!.number!));
    }
  }
  const fromTag =
    (base: number): Numbering =>
    (label, tag) =>
      tag.from + (label.number ?? base) - base;
  const fromExport =
    (shift: number): Numbering =>
    (label) =>
      label.number! + shift;
  return [...bases.map(fromTag), ...[...shifts].map(fromExport)];
}

/** Gives each frame of one layer its tag and its number, or returns `undefined` if one has no place. */
export function place(
  labels: readonly Label[],
  tags: readonly Tag[],
  numbering: Numbering,
  { budget }: Clues,
): Placed[] | undefined {
  const namesakes = groupBy(tags, ({ name }) => name);
  const order = new Map(tags.map((tag, i) => [tag, i]));
  const reached = new Map<Tag, number>();
  const placed: Placed[] = [];
  const isIn = (tag: Tag, number: number): boolean => number >= tag.from && number <= tag.to;

  for (const run of cut(
    labels,
    (label, previous) => label.tag !== previous.tag || !(label.number! > previous.number!),
  )) {
    for (const label of run) {
      const previous = placed.at(-1);
      const all = namesakes.get(label.tag) ?? [];
      const here = previous && countWhile(all, (tag) => order.get(tag)! < order.get(previous.tag)!);
      const named = here === undefined ? all : all.slice(Math.max(0, here - NEARBY), here + NEARBY);
      budget.spend(named.length);
      const inside = named
        .map((tag) => ({ tag, index: label.index, number: numbering(label, tag, previous) }))
        .filter(({ tag, number }) => isIn(tag, number));
      const unseen = inside.filter(({ tag, number }) => number > (reached.get(tag) ?? -1));
      // Frames come in the order of the tags, except that a tag goes on after one inside it.
      const onward = unseen.filter(
        ({ tag }) => !previous || order.get(tag)! >= order.get(previous.tag)! || overlap(tag, previous.tag),
      );
      const roomy = onward.filter(({ tag }) => isIn(tag, numbering(run.at(-1)!, tag, previous)));
      const choice =
        onward.find(({ tag }) => tag === previous?.tag) ??
        roomy.find(({ number }) => previous && number > previous.number) ??
        roomy.find(({ tag }) => !reached.has(tag)) ??
        onward.find(({ tag }) => !reached.has(tag)) ??
        (named.length === 1 ? unseen[0] : undefined) ??
        // Splitting a frame range writes a tag again after each tag inside it.
        inside.find(
          ({ tag, number }) =>
            previous && (tag === previous.tag ? number > previous.number : overlap(tag, previous.tag)),
        );
      if (!choice) return undefined;
      reached.set(choice.tag, Math.max(choice.number, reached.get(choice.tag) ?? 0));
      placed.push(choice);
    }
  }
  return placed;
}
