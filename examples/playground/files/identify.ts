/** Tells what a file is by what is in it, so that its own reader is the one to say what is wrong with it. */
import { parseClips } from 'rx-combat/importers';

export type Kind = 'aseprite' | 'map' | 'tileset' | 'replay' | 'save' | 'clips' | 'picture';

export interface Dropped {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly text: string;
  readonly kind: Kind | undefined;
}

const MOST_MEBIBYTES = 64;

const BY_EXTENSION: readonly (readonly [RegExp, Kind])[] = [
  [/\.(png|jpe?g|gif|webp|bmp|ase|aseprite)$/i, 'picture'],
  [/\.tm[xj]$/i, 'map'],
  [/\.(ts[xj]|t[xj])$/i, 'tileset'],
  [/\.(csv|tsv)$/i, 'clips'],
];

/** The first row whose keys are all among a JSON file's own decides. */
const BY_KEYS: readonly (readonly [readonly string[], Kind])[] = [
  [['clips'], 'clips'],
  [['name', 'duration'], 'clips'],
  [['frames'], 'aseprite'],
  [['layers'], 'map'],
  [['tilewidth'], 'tileset'],
  [['object'], 'tileset'],
];

function kindOfJson(text: string): Kind | undefined {
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch {
    // Its reader points at the place better than the engine does.
    return /"(frameTags|sourceSize)"/.test(text) ? 'aseprite' : /"(tilesets|layers)"/.test(text) ? 'map' : 'clips';
  }
  if (Array.isArray(root)) return 'clips';
  return BY_KEYS.find(([keys]) => keys.every((key) => Object.hasOwn(Object(root), key)))?.[1];
}

/** The reader knows more headings and delimiters than a glance does. */
function readsAsClips(text: string): boolean {
  try {
    return parseClips(text).length > 0;
  } catch {
    return false;
  }
}

function kindOf(name: string, text: string): Kind | undefined {
  const start = text.slice(0, 1000).trimStart();
  const named = BY_EXTENSION.find(([pattern]) => pattern.test(name))?.[1];
  if (named) return named;
  // A replay holds a save, and its keys may have been put in any order.
  if (/"format"\s*:\s*"rx-combat\/replay"/.test(text)) return 'replay';
  if (/"format"\s*:\s*"rx-combat\/save"/.test(text)) return 'save';
  if (start.startsWith('<'))
    return /<map[\s>]/.test(start) ? 'map' : /<(tileset|template)[\s>]/.test(start) ? 'tileset' : undefined;
  if (/^[[{]/.test(start)) return kindOfJson(text);
  return /(^|[,;\t])\s*"?clip"?\s*[,;\t]/im.test(start) || readsAsClips(text) ? 'clips' : undefined;
}

function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff || bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

export async function identify(file: File): Promise<Dropped> {
  if (file.size > MOST_MEBIBYTES * 1024 * 1024) throw new RangeError(`It passes the limit of ${MOST_MEBIBYTES} MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decode(bytes);
  return { name: file.name, bytes, text, kind: kindOf(file.name, text) };
}
