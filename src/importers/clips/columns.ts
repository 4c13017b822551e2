/** The vocabulary of a clip sheet: its columns, its kinds of row, and the other words that people use for them. */
import { narrow } from './spreadsheet-text';

/** In the order that they are written. */
// prettier-ignore
export const COLUMNS = [
  'clip', 'type', 'name', 'from', 'to', 'duration', 'fps', 'loop',
  'shape', 'radius', 'width', 'height', 'depth', 'range', 'fovDegrees',
  'x', 'y', 'z', 'w', 'turn', 'offsets', 'keys',
  'damage', 'damageType', 'tags', 'priority', 'group', 'rehitEvery', 'mask', 'stoppedBy', 'clashes', 'multiplier',
  'into', 'on', 'sprite', 'emptyTracks', 'data',
] as const;

export type Column = (typeof COLUMNS)[number];

/** The column of a field of a clip or of one of its entries. */
export function columnFor(field: string): Column {
  return field === 'at' ? 'from' : field === 'tag' ? 'name' : field === 'frame' ? 'sprite' : (field as Column);
}

export const AXES = ['x', 'y', 'z', 'w'] as const;
export const SIDES = ['width', 'height', 'depth'] as const;
export const TIME_COLUMNS: readonly Column[] = ['from', 'to', 'duration', 'rehitEvery'];

/** The track of a clip that each type of row adds to. */
export const TRACKS = {
  hitbox: 'hitboxes',
  hurtbox: 'hurtboxes',
  marker: 'markers',
  window: 'windows',
  cancel: 'cancels',
  motion: 'motion',
  sprite: 'frames',
} as const;

export type RowType = keyof typeof TRACKS | 'clip';

/** The measures that spell out a shape, apart from a box, whose sides are its `size`. */
export const MEASURES = {
  sphere: ['radius'],
  capsule: ['radius', 'height'],
  cylinder: ['radius', 'height'],
  cone: ['range', 'fovDegrees'],
} as const;

export type TimeUnit = 'seconds' | 'milliseconds' | 'frames';

const COLUMN_ALIASES: Partial<Record<Column, string>> = {
  clip: 'clipname animation anim move',
  type: 'kind track eventtype',
  name: 'event eventname tag',
  from: 'start begin at time first',
  to: 'end last',
  duration: 'length total',
  fps: 'framerate',
  loop: 'loops looping',
  fovDegrees: 'fov',
  x: 'offsetx movex',
  y: 'offsety movey',
  z: 'offsetz movez',
  w: 'offsetw movew',
  damage: 'dmg',
};

const UNITS: Record<TimeUnit, string> = {
  seconds: 's sec secs second',
  milliseconds: 'ms msec millisecond',
  frames: 'f frame',
};

const ROW_ALIASES: Record<RowType, string> = {
  clip: 'animation',
  hitbox: 'hitboxes hit',
  hurtbox: 'hurtboxes hurt',
  marker: 'markers event cue',
  window: 'windows tag',
  cancel: 'cancels',
  motion: 'move',
  sprite: 'frame frames',
};

/** A word without its letter case, spaces and punctuation. */
export const plain = (text: string): string =>
  narrow(text)
    .toLowerCase()
    .replace(/[\s_\-()[\]:*?]+/g, '');

function spelledAs<T extends string>(
  word: string,
  all: readonly T[],
  aliases: Partial<Record<T, string>>,
): T | undefined {
  return all.find((one) => plain(one) === word || aliases[one]?.split(' ').includes(word));
}

export const unitNamed = (word: string): TimeUnit | undefined =>
  spelledAs(plain(word), Object.keys(UNITS) as TimeUnit[], UNITS);

export const rowTypeNamed = (word: string): RowType | undefined =>
  spelledAs(plain(word), Object.keys(ROW_ALIASES) as RowType[], ROW_ALIASES);

/** What a heading such as `Damage Type`, `from (ms)` or `start_frame` means. */
export function columnNamed(heading: string): { column: Column; unit?: TimeUnit } | undefined {
  const word = plain(heading);
  const column = spelledAs(word, COLUMNS, COLUMN_ALIASES);
  if (column) return { column };
  if (word === 'frame') return { column: 'from', unit: 'frames' };
  if (word === 'frames') return { column: 'duration', unit: 'frames' };
  for (const timed of TIME_COLUMNS) {
    for (const stem of [plain(timed), ...(COLUMN_ALIASES[timed]?.split(' ') ?? [])]) {
      if (!word.startsWith(stem)) continue;
      const suffix = word.slice(stem.length).replace(/^(time)?(in)?/, '');
      const unit = unitNamed(suffix);
      if (unit || suffix === '') return { column: timed, unit };
    }
  }
  return undefined;
}
