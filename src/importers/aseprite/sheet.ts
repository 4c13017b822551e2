/** Reads the parts of an Aseprite JSON export that clips are made from. */
import {
  dictionary,
  finite,
  integerFrom,
  isPlainObject,
  json,
  list,
  mustBe,
  nonNegative,
  numberThat,
  oneOf,
  optional,
  positive,
  refine,
  text,
  type Fields,
  type Json,
  type Parser,
} from '../../check';
import { fault, field } from '../input/faults';
import { picking } from '../input/picking';
import { membersOf, parseJson } from '../input/json';
import { isFileContents, textOf } from '../input/text';

/** A rectangle on the untrimmed canvas, in pixels from its top left, as Aseprite writes one. */
export interface AsepriteBounds {
  readonly x: number;
  readonly y: number;
  readonly w: number;
  readonly h: number;
}

export interface UserData {
  readonly data?: string;
  readonly properties?: Readonly<Record<string, Json>>;
}

export interface Frame {
  readonly filename?: string;
  /** In milliseconds. */
  readonly duration: number;
  readonly sourceSize: { readonly w: number; readonly h: number };
}

export interface Tag extends UserData {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly direction?: 'forward' | 'reverse' | 'pingpong' | 'pingpong_reverse';
  /** How many one-way passes it plays. Missing or 0, it loops. */
  readonly repeat?: number;
}

export interface SliceKey {
  readonly frame: number;
  readonly bounds: AsepriteBounds;
  readonly pivot?: { readonly x: number; readonly y: number };
}

export interface Slice extends UserData {
  readonly name: string;
  /** In order of frame. */
  readonly keys: readonly SliceKey[];
}

export interface Sheet {
  readonly frames: readonly Frame[];
  readonly image?: string;
  readonly version?: string;
  readonly frameTags?: readonly Tag[];
  readonly slices?: readonly Slice[];
}

/** Aseprite's own limit on the frames of a sprite. */
const MAX_ITEMS = 65_535;

const EXPORT = 'In Aseprite, use File > Export Sprite Sheet and tick Output > JSON Data, or pass --data sheet.json.';

function upToLimit<T>(item: Parser<T>): Parser<readonly T[]> {
  const items = list(item);
  return (value, reading) => {
    if (Array.isArray(value) && value.length > MAX_ITEMS) {
      throw mustBe(value.length, `${MAX_ITEMS} at most`, 'Split the sheet.').within('length');
    }
    return items(value, reading);
  };
}

const userData: Fields<UserData> = { data: optional(text), properties: optional(dictionary(json)) };

const milliseconds = numberThat('a whole number of milliseconds, 1 or more', (ms) => Number.isInteger(ms) && ms >= 1);

const frame = picking<Frame>({
  filename: optional(text),
  duration: (value, reading) => {
    if (value !== undefined) return milliseconds(value, reading);
    throw mustBe(value, 'a time in milliseconds', `Other packers, such as TexturePacker, leave it out. ${EXPORT}`);
  },
  sourceSize: picking({ w: positive, h: positive }),
});

const passes = integerFrom(0);

const tag = refine(
  picking<Tag>({
    name: text,
    from: integerFrom(0),
    to: integerFrom(0),
    direction: optional(oneOf('forward', 'reverse', 'pingpong', 'pingpong_reverse')),
    repeat: optional((value, reading) =>
      passes(typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value, reading),
    ),
    ...userData,
  }),
  ({ from, to }) => {
    if (to < from) throw mustBe(to, `no less than from, ${from}`).within('to');
    if (to >= MAX_ITEMS) throw mustBe(to, `below ${MAX_ITEMS}`).within('to');
  },
);

const keys = upToLimit(
  picking<SliceKey>({
    frame: integerFrom(0),
    bounds: picking<AsepriteBounds>({ x: finite, y: finite, w: nonNegative, h: nonNegative }),
    pivot: optional(picking({ x: finite, y: finite })),
  }),
);

const slice = picking<Slice>({
  name: text,
  // Aseprite writes no list for a slice that has no keys.
  keys: (value, reading) => [...keys(value ?? [], reading)].sort((a, b) => a.frame - b.frame),
  ...userData,
});

const meta = picking<Omit<Sheet, 'frames'>>({
  image: optional(text),
  version: (value) => (typeof value === 'string' ? value : undefined),
  frameTags: optional(upToLimit(tag)),
  slices: optional(upToLimit(slice)),
});

/** The entries of a `frames` hash in the order of the file, when there is a file to ask. */
function entriesOf(hash: Record<string, unknown>, source: string | undefined): [string, unknown][] {
  if (source === undefined) return Object.entries(hash);
  const frames = new Map(membersOf(source)).get('frames')!;
  return membersOf(frames).map(([filename, value]) => [filename, JSON.parse(value)]);
}

/**
 * Aseprite escapes only quotes and backslashes, so a line break or a tab in user data or a name is written raw, which
 * JSON forbids. If the text is no JSON even with those escaped, it is left alone, so that the error has the right line.
 */
function parseExport(text: string): { source: string; root: unknown } {
  let isInString = false;
  const source = text.replace(/\\.|"|\p{Cc}/gu, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString && token < ' ' ? JSON.stringify(token).slice(1, -1) : token;
  });
  try {
    return { source, root: JSON.parse(source) };
  } catch {
    return { source: text, root: parseJson(text, EXPORT) };
  }
}

export function readSheet(input: unknown): Sheet {
  const { source, root } = isFileContents(input) ? parseExport(textOf(input)) : { source: undefined, root: input };
  if (!isPlainObject(root)) throw mustBe(root, "an Aseprite export's text, bytes or object", EXPORT).within('the file');
  let { frames } = root;
  if (isPlainObject(frames)) {
    frames = entriesOf(frames, source).map(([filename, one]) => (isPlainObject(one) ? { ...one, filename } : one));
  }
  if (!Array.isArray(frames) || frames.length === 0) {
    throw fault('the file', `has no frames, so it is not an Aseprite export. ${EXPORT}`);
  }
  return { frames: field('frames', upToLimit(frame), frames), ...field('meta', meta, root.meta ?? {}) };
}
