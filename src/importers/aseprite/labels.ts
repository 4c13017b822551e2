/**
 * Finds the tag in each frame's name.
 *
 * The sheet does not state its name format, and a title or a layer may hold a tag's name too. But one format made all
 * the names, so the tag has the same punctuation round it in each. Every such form gives one way to label the frames.
 */
import { lengthOf, type Clues } from './animation';
import { groupBy } from './lists';
import { ANY_NUMBER, type Name } from './names';

export interface Label {
  /** The frame's place in the sheet. */
  readonly index: number;
  readonly tag: string;
  /** The rest of the name, which tells sprites and layers apart. */
  readonly series: string;
  readonly number: number | undefined;
}

export interface Labelling {
  /** For the frames whose names hold a tag. */
  readonly labels: readonly Label[];
  /** Whether the tag follows a `#`, as in Aseprite's default. */
  readonly isMarked: boolean;
  /** Whether there are no words between the tag and the number. */
  readonly isTagLast: boolean;
  /** Whether some name has neither a tag nor the empty place for one, and so may be that of a tag which seems left out. */
  readonly hasStrangers: boolean;
}

interface Candidate extends Label {
  readonly form: string;
  readonly before: string;
  readonly after: string;
}

const MAX_WORDS = 12;
const MAX_FORMS = 8;

export const WORD = /[\p{L}\p{N}]/u;

function candidatesIn({ index, text }: Name, tags: ReadonlyMap<string, unknown>): Candidate[] {
  const gaps = [...text.matchAll(/[^\p{L}\p{N}]/gu)].map((gap) => gap.index).slice(-MAX_WORDS);
  const ends = new Set(gaps);
  // In `hurt10` the tag may be `hurt`, `hurt1` or all of it.
  for (let end = ANY_NUMBER.exec(text)?.index ?? text.length; end <= text.length; end++) ends.add(end);
  const candidates: Candidate[] = [];
  for (const start of [0, ...gaps.map((gap) => gap + 1)]) {
    for (const end of ends) {
      const tag = text.slice(start, end);
      if (end <= start || !tags.has(tag)) continue;
      const digits = ANY_NUMBER.exec(text.slice(end))?.[0] ?? '';
      const [head, tail] = [text.slice(0, start), text.slice(end, text.length - digits.length)];
      const before = head.slice(-1);
      // The default leaves out the number of a tag's only frame, and the space before it.
      const isDefault = before === '#' && tail === (digits ? ' ' : '');
      const after = isDefault ? ' ' : WORD.test(tail) ? `${tail[0]}words` : tail;
      const form = JSON.stringify([before, after, isDefault || digits !== '']);
      const series = WORD.test(tail) ? head + tail : head;
      candidates.push({ index, tag, series, number: digits ? Number(digits) : undefined, form, before, after });
    }
  }
  return candidates;
}

export function labellingsOf({ names, tags }: Clues): Labelling[] {
  const lengths = new Map<string, number>();
  for (const tag of tags) lengths.set(tag.name, Math.max(lengths.get(tag.name) ?? 0, lengthOf(tag)));
  const candidates = names.all.flatMap((name) => candidatesIn(name, lengths));
  // Where nothing but the last digits matches a tag, they are the frame's number.
  const isFrameNumber = ({ tag, number, before, after }: Candidate): boolean =>
    number === undefined && before !== '#' && after === '' && /^\d+$/.test(tag);
  const forms = [...groupBy(candidates, ({ form }) => form).values()]
    .filter((ofForm) => !ofForm.every(isFrameNumber))
    .sort((a, b) => b.length - a.length);

  return forms.slice(0, MAX_FORMS).map((ofForm) => {
    const bySeries = groupBy(ofForm, ({ series }) => series);
    const byFrame = groupBy(ofForm, ({ index }) => index);
    const labels: Label[] = [];
    for (const choices of byFrame.values()) {
      const previous = labels.at(-1);
      const follows = ({ tag, number }: Label): number =>
        Number(tag === previous?.tag && number! > previous.number! && number! < lengths.get(tag)!);
      const lacksNumber = ({ tag, number }: Label): number =>
        Number(number === undefined && lengths.get(tag)! > 1 && choices.some((other) => other.number !== undefined));
      const share = ({ series }: Label): number => bySeries.get(series)!.length;
      // `hero walk left` is the tag `walk left` of `hero`, unless more names start `hero walk`.
      labels.push(
        choices.sort(
          (a, b) =>
            share(b) - share(a) ||
            follows(b) - follows(a) ||
            lacksNumber(a) - lacksNumber(b) ||
            b.tag.length - a.tag.length,
        )[0]!,
      );
    }
    const { before, after } = ofForm[0]!;
    const isMarked = before === '#' && after === ' ';
    const blank = before + after.replace('words', '');
    const isTagLast = !WORD.test(after);
    const unlabelled = names.all.filter(({ index }) => !byFrame.has(index));
    // A sprite that lacks the chosen tag is exported whole, with no `#`. A still picture has no frames to lose.
    const isUnsplit = ({ text }: Name): boolean => isMarked && !text.includes(' #');
    const isBlank = ({ text }: Name): boolean => {
      if (!before) return text.startsWith(blank);
      return isTagLast ? text.replace(ANY_NUMBER, '').endsWith(blank) : text.includes(blank);
    };
    const hasStrangers = unlabelled.some((name) => (isUnsplit(name) ? name.number !== undefined : !isBlank(name)));
    return { labels, isMarked, isTagLast, hasStrangers };
  });
}
