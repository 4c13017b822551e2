/** The JSON form of a clip file, which schema/clips.json describes. */
import { isPlainObject, list, mustBe, object, optional, parseAt, refine, text, type Parser } from '../../check';
import type { Clip } from '../../world';
import { clip } from '../../world/model/clip';
import { formatVersion } from '../input/version';

const VERSION = 1;

export const clipList: Parser<readonly Clip[]> = refine(list(clip), (clips) => {
  const places = new Map<string, number>();
  clips.forEach(({ name }, i) => {
    const other = places.get(name);
    if (other !== undefined)
      throw mustBe(name, `different from the name of clip ${other}`, 'Rename one.').within(i, 'name');
    places.set(name, i);
  });
});

const version = formatVersion(VERSION);

const file = object({ $schema: optional(text), version, clips: clipList });

/** Reads a versioned file, a bare array of clips or a single clip. */
export function readJson(root: unknown, dimensions: number): Clip[] {
  const reading = { dimensions };
  if (Array.isArray(root)) return [...parseAt('clips', clipList, root, reading)];
  if (!isPlainObject(root)) throw mustBe(root, 'the text, bytes or parsed JSON of a clip file').within('the file');
  if (!('version' in root || 'clips' in root)) return [parseAt('clip', clip, root, reading)];
  // A later version may have other fields, and should be told from a mistake.
  parseAt('version', version, root.version, reading);
  return [...file(root, reading).clips];
}

/** Each window has a line to itself, so that a change to one is a one-line diff. */
export function writeJson(clips: readonly Clip[]): string {
  const block = (lines: readonly string[], brackets: string, indent: string): string =>
    lines.length === 0
      ? brackets
      : `${brackets[0]}\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}${brackets[1]}`;
  const fieldText = ([key, value]: [string, unknown]): string =>
    `"${key}": ${
      Array.isArray(value)
        ? block(
            value.map((entry) => JSON.stringify(entry)),
            '[]',
            '      ',
          )
        : JSON.stringify(value)
    }`;
  const texts = clips.map((one) => block(Object.entries(one).map(fieldText), '{}', '    '));
  return `${block([`"version": ${VERSION}`, `"clips": ${block(texts, '[]', '  ')}`], '{}', '')}\n`;
}
