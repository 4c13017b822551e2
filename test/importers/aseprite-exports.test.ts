import { fromAseprite } from 'rx-combat/importers';
import { describe, expect, it } from 'vitest';
import { everyExport } from './aseprite-exporter';

const outcomes = [...everyExport()].map(({ kind, settings, file, isRight }) => {
  try {
    return { kind, ...settings, outcome: isRight(fromAseprite(file)) ? 'right' : 'misread' };
  } catch (error) {
    return { kind, ...settings, outcome: (error as Error).message };
  }
});

/** These write the same file as a more usual export of another sprite, so no reader can tell. The manual lists them. */
const hasTwin = ({ kind, format, range, splitTags, ignoreEmpty }: (typeof outcomes)[number]) =>
  (kind === 'empty at the ends' && format === '{title} {frame1}.aseprite' && ignoreEmpty) ||
  (/^a title that/.test(kind) && format?.startsWith('{title}_{frame') && range) ||
  (kind === 'overlapping tags' && format === '{title} {tag}' && range && splitTags);

describe('of the exports that Aseprite can write', () => {
  it('none is misread', () => {
    expect(outcomes.filter((one) => one.outcome === 'misread' && !hasTwin(one))).toEqual([]);
  });

  it('each that is refused is told the cause and the fix', () => {
    const isClear = /^(right|misread|fromAseprite: the sheet .{20,}\. Export with --filename-format .*)$/;
    expect(outcomes.filter(({ outcome }) => !isClear.test(outcome))).toEqual([]);
  });

  it.each([
    [
      'whole sprites under the default names',
      ({ format, range, tag, ignoreEmpty }) => !format && !range && !tag && !ignoreEmpty,
    ],
    ['split tags under the default names', ({ format, splitTags }) => !format && splitTags],
    ['one tag under the default names', ({ format, tag, kind }) => !format && tag && !kind.includes('sprite')],
    [
      'empty frames in the middle',
      ({ kind, format, range, tag }) => !format && !range && !tag && kind !== 'empty at the ends',
    ],
    ['the format that errors advise', ({ format, splitTags }) => format === '{title} #{tag} {tagframe}' && splitTags],
    [
      'other formats with a title and a tag',
      ({ format = '', range }) => /\{title.*\{tag\}.*\{tagframe/.test(format) && !range,
    ],
  ])('these are all read: %s', (_, isOrdinary: (one) => unknown) => {
    const ordinary = outcomes.filter(isOrdinary);
    expect(ordinary).not.toEqual([]);
    expect(ordinary.filter(({ outcome }) => outcome !== 'right')).toEqual([]);
  });
});
