import { oneOf, parseArgument } from '../../check';
import type { Dimensions } from '../../geometry/vector';
import type { Clip } from '../../world';
import { at, field } from '../input/faults';
import { parseJson } from '../input/json';
import { isFileContents, textOf, type FileContents } from '../input/text';
import { clipList, readJson, writeJson } from './clip-json';
import { parseClipsOptions, type ParseClipsOptions } from './options';
import { readCsv } from './read-csv';
import { writeCsv } from './write-csv';

/**
 * Reads clips from JSON, or from CSV with one row for each event or window, in seconds or frames.
 *
 *     clip,  type,   name,   from, to,   duration, radius, x,  damage
 *     slash, hitbox, blade,  0.05, 0.15, 0.3,      42,     24, 10
 *     slash, marker, whoosh, 0.05
 *
 * A sheet may be saved in any usual way. A mistake or a doubt is an error that gives the row, the column and the fix.
 *
 * @param file - Its text or bytes, or the parsed JSON.
 * @example for (const clip of parseClips(text, { fps: 60 })) world.registerClip(clip);
 */
export function parseClips<D extends Dimensions = never>(
  file: FileContents | object,
  options: ParseClipsOptions<D> = {},
): Clip<D>[] {
  return at('parseClips', () => {
    const settings = field('options', parseClipsOptions, options);
    const dimensions = settings.dimensions ?? 0;
    if (!isFileContents(file)) return readJson(file, dimensions);
    const text = textOf(file);
    // A sheet's title may start with a bracket too, as "[Draft] Moves" does.
    const isJson = /^\s*(\{|\[\s*([{\]]|$))/.test(text);
    return isJson
      ? readJson(parseJson(text, 'Mend it there, or write it afresh with formatClips.'), dimensions)
      : readCsv(text, settings);
  }) as Clip<D>[];
}

/**
 * Writes clips as text that {@link parseClips} reads back unchanged. In CSV, a name that a spreadsheet would take for
 * a formula, a number or a date is written after an apostrophe.
 *
 * @param clips - They need different names and the same number of dimensions.
 * @example formatClips(fromAseprite(sheet), 'csv')
 */
export function formatClips(clips: readonly Clip[], format: 'csv' | 'json'): string {
  const checked = parseArgument('formatClips', 'clips', clipList, clips);
  return parseArgument('formatClips', 'format', oneOf('csv', 'json'), format) === 'csv'
    ? writeCsv(checked)
    : writeJson(checked);
}
