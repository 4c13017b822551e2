/** The content file, which schema/content.json describes. */
import { isPlainObject, json, mustBe, object, optional, parseAt, Problem, refine, text } from '../../check';
import type { Parser } from '../../check';
import type { Action, KitContent, PoiseOptions } from '../../combat';
import { suggesting } from '../../combat/kit/nearest-name';
import { contentFields } from '../../combat/kit/options';
import type { Dimensions } from '../../geometry/vector';
import type { EntityDefinition } from '../../world';
import { at } from '../input/faults';
import { membersOf, parseJson } from '../input/json';
import { isFileContents, textOf, type FileContents } from '../input/text';
import { formatVersion } from '../input/version';
import { archetypes } from './archetypes';
import { refuseSlips } from './slips';

/** What a content file holds. Give it to `combatKit`. */
export interface Content<D extends Dimensions = Dimensions, Data = unknown> extends KitContent {
  readonly poise?: (Omit<PoiseOptions, 'onBreak'> & { readonly onBreak?: readonly Action[] }) | false;
  /** Entities' definitions by name, with all that they inherit, ready to spread. */
  readonly archetypes: Readonly<Record<string, EntityDefinition<D, Data>>>;
}

const version = formatVersion(1);

/** `JSON.parse` keeps only the last of two members with one name, as after a careless paste. */
function refuseRepeats(source: string, ...path: string[]): void {
  const seen = new Set<string>();
  for (const [key, value] of source.trimStart().startsWith('{') ? membersOf(source) : []) {
    if (seen.has(key)) throw new Problem('is there twice. Join the two, or rename one.').within(...path, key);
    seen.add(key);
    if ((path[0] ?? key) === 'archetypes') refuseRepeats(value, ...path, key);
  }
}

const content: Parser<Content> = (file, reading) => {
  const source = isFileContents(file) ? textOf(file) : undefined;
  const given = source === undefined ? file : parseJson(source, 'Mend it there.');
  if (!isPlainObject(given)) throw mustBe(given, 'a JSON object, with lists such as "effects"').within('the file');
  // A later version may have other fields, and should be told from a mistake.
  parseAt('version', optional(version), given['version'], reading);
  const root = json(given, reading);
  if (source !== undefined) refuseRepeats(source);
  const fields = {
    $schema: optional(text),
    version: optional(version),
    ...contentFields(),
    archetypes: optional(archetypes),
  };
  const { $schema: _schema, version: _version, ...parts } = object(fields)(root, reading);
  return Object.freeze({ ...parts, archetypes: parts.archetypes ?? {} }) as Content;
};

/**
 * Reads a content file: clips, effects, abilities, projectiles, moves and archetypes, as JSON. `combatKit` then checks
 * the names by which they mention each other, so content may be spread over several files and the game's code.
 *
 * @param file - Its text or bytes, or the parsed JSON.
 * @throws If it is bad, with a message that names the definition, the field and the nearest right name.
 * @example
 * const content = parseContent(text);
 * createWorld({ dimensions: 2, entities: [{ ...content.archetypes.mage, id: 'ann' }], ...combatKit(content) });
 */
export function parseContent<D extends Dimensions = never, Data = unknown>(
  file: FileContents | object,
): Content<D, Data> {
  const parser = suggesting(refine(content, refuseSlips));
  return at('parseContent', () => parser(file, { dimensions: 0 })) as Content<D, Data>;
}
