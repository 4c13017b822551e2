/** What saves and replays have in common: JSON text that names its format and version, and ends with a checksum. */
import { isPlainObject, mustBe, Problem, show, type Parser } from '../../check';
import { hashJson } from './hash';

export type FileKind = 'save' | 'replay';

const VERSION = 1;
const MAX_LENGTH = 256 * 1024 * 1024;
/** Room for a game's own JSON, 64 deep, inside delayed commands, inside a save, inside a replay. */
const MAX_DEPTH = 128;

export function writeFile(kind: FileKind, body: object): string {
  const file = { format: `rx-combat/${kind}`, version: VERSION, ...body };
  return JSON.stringify({ ...file, checksum: hashJson(file) });
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((part) => nestsDeeper(part, levels - 1));
}

function readJson(kind: FileKind, text: unknown): unknown {
  if (typeof text !== 'string') throw mustBe(text, `the text of a ${kind}`);
  if (text.length > MAX_LENGTH) throw new Problem('passes the limit of 256 Mi characters.', RangeError);
  try {
    // `trim` also takes off a byte-order mark.
    return JSON.parse(text.trim());
  } catch (error) {
    const complaint = text.includes('\0')
      ? 'is not text. If the file is UTF-16, decode it as that.'
      : `is cut short or is not JSON (${(error as Error).message}). Pass the whole text, as it was saved.`;
    throw new Problem(complaint, SyntaxError);
  }
}

/** Reads the text of a file. `body` gets every field but the format, the version and the checksum. */
export function file<T>(kind: FileKind, body: Parser<T>): Parser<T> {
  return (text, reading) => {
    let value: unknown;
    try {
      value = readJson(kind, text);
      if (!isPlainObject(value)) throw mustBe(value, 'a JSON object');
      if (nestsDeeper(value, MAX_DEPTH)) throw new Problem(`nests deeper than ${MAX_DEPTH} levels.`, RangeError);
    } catch (problem) {
      throw (problem as Problem).within(`the ${kind}`);
    }
    const { format, version, checksum, ...fields } = value;
    if (format !== `rx-combat/${kind}`) {
      throw mustBe(format, `"rx-combat/${kind}"`, `This is not a ${kind}.`).within('format');
    }
    if (version !== VERSION) {
      const advice = typeof version === 'number' && version > VERSION ? 'It is from a newer rx-combat: upgrade.' : '';
      throw mustBe(version, `${VERSION}`, advice).within('version');
    }
    // The fields come first, since their problems say more.
    const parsed = body(fields, reading);
    if (checksum !== undefined && checksum !== hashJson({ format, version, ...fields })) {
      const complaint = `is ${show(checksum)}, which does not match: the ${kind} is damaged.`;
      throw new Problem(`${complaint} If it was edited on purpose, remove the checksum.`).within('checksum');
    }
    return parsed;
  };
}
