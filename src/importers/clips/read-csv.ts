/** Reads clips from a sheet with one row for each event or window. */
import { getOwn, listOf, mustBe, oneOf, positive, Problem, show } from '../../check';
import type { Clip } from '../../world';
import { clip } from '../../world/model/clip';
import { AXES, columnFor, MEASURES, rowTypeNamed, SIDES, TIME_COLUMNS, TRACKS } from './columns';
import type { Column, RowType } from './columns';
import { markIn } from './numbers';
import type { ParseClipsOptions } from './options';
import { RowReader, splitTime, type Conventions } from './row-reader';
import { narrow } from './spreadsheet-text';
import { tableOf, type Key, type Table } from './table';

type Fields = Record<string, unknown>;
type Track = (typeof TRACKS)[keyof typeof TRACKS];

const TEXT_COLUMNS: readonly Key[] = ['clip', 'name', 'damageType', 'tags', 'group', 'mask', 'stoppedBy', 'into'];
const SHAPE_COLUMNS: readonly Column[] = ['radius', ...SIDES, ...MEASURES.cone];
const SHAPE_ALIASES: Readonly<Record<string, string>> = { circle: 'sphere', rect: 'box', rectangle: 'box' };

function conventionsOf(table: Table, options: ParseClipsOptions): Conventions {
  const marks = new Set<ReturnType<typeof markIn>>();
  const used = new Set<Key>();
  for (const { cells } of table.rows) {
    for (const [key, cell] of cells) {
      used.add(key);
      if (!TEXT_COLUMNS.includes(key)) marks.add(markIn(splitTime(cell)[0]));
    }
  }
  marks.delete(undefined);
  // Where commas part the cells, the sheet comes from a place that writes decimal points.
  if (marks.size === 0 && table.delimiter === ',') marks.add('.');
  return {
    ...options,
    table,
    decimal: options.decimal ?? (marks.size === 1 ? [...marks][0] : undefined),
    dimensions: options.dimensions ?? (used.has('w') ? 4 : used.has('z') || used.has('depth') ? 3 : 2),
  };
}

/** Bare times are seconds. But a sheet of nothing but whole numbers is more likely in frames, so it must say. */
function checkUnitIsClear(readers: readonly RowReader[], { table, unit, fps }: Conventions): void {
  if (unit || fps || readers.some((reader) => reader.has('fps'))) return;
  const bare = TIME_COLUMNS.filter((column) => !table.headings.get(column)?.unit);
  const times = readers.flatMap((reader) =>
    bare.flatMap((column) =>
      reader.has(column) ? { reader, column, cell: narrow(reader.row.cells.get(column)!) } : [],
    ),
  );
  const unitless = times.filter(({ cell }) => !splitTime(cell)[1]);
  const doubtful = unitless.every(({ cell }) => /^\d+$/.test(cell)) && unitless.find(({ cell }) => Number(cell) > 1);
  if (!doubtful) return;
  const fix = 'Put the unit in the heading, as in "from (s)" or "from (frames)", or pass unit or fps.';
  throw doubtful.reader.blame(
    doubtful.column,
    new Problem(`is ${doubtful.cell}, which could be seconds or frames. ${fix}`),
  );
}

function typeOf(reader: RowReader, { headings }: Table): RowType {
  const stated = reader.read('type', (cell) => {
    const type = rowTypeNamed(cell);
    if (!type) throw mustBe(cell, `one of ${listOf(['clip', ...Object.keys(TRACKS)])}`);
    return type;
  });
  if (stated) return stated;
  const hasAny = (...columns: Column[]): boolean => columns.some((column) => reader.has(column));
  if (hasAny('multiplier')) return 'hurtbox';
  if (hasAny('damage', 'shape', 'radius', 'width', 'range')) return 'hitbox';
  if (!hasAny('to')) return hasAny('name', 'from') ? 'marker' : 'clip';
  // A window with its measure left empty, where the fault is that cell's rather than the type's.
  const hasShapes = !headings.has('type') && SHAPE_COLUMNS.some((column) => headings.has(column));
  if (hasShapes || hasAny(...SHAPE_COLUMNS)) return 'hitbox';
  throw reader.blame(
    'type',
    mustBe(undefined, `one of ${listOf(Object.keys(TRACKS))}`, 'For a hitbox, a radius will also do.'),
  );
}

/** The kind of shape that a row's cells imply. If the telling cell is empty, the sheet's columns say which was meant. */
function impliedShape(reader: RowReader, { headings }: Table): string {
  if (reader.has('width')) return 'box';
  if (reader.has('range')) return 'cone';
  if (reader.has('radius')) return reader.has('height') ? 'capsule' : 'sphere';
  if (reader.has('fovDegrees')) return 'cone';
  if (reader.has('depth')) return 'box';
  if (reader.has('height')) return headings.has('radius') && !headings.has('width') ? 'capsule' : 'box';
  if (headings.has('radius')) return 'sphere';
  return SIDES.some((side) => headings.has(side)) ? 'box' : headings.has('range') ? 'cone' : 'sphere';
}

function shapeOf(reader: RowReader, { table, dimensions = 2 }: Conventions): unknown {
  if (reader.row.cells.get('shape')?.startsWith('{')) return reader.json('shape');
  const word = reader.word('shape') ?? impliedShape(reader, table);
  const type = getOwn(SHAPE_ALIASES, word) ?? word;
  if (type === 'box' && dimensions < 4)
    return { type, size: SIDES.slice(0, dimensions).map((side) => reader.number(side)) };
  const measures = getOwn<readonly Column[]>(MEASURES, type);
  if (measures) return { type, ...Object.fromEntries(measures.map((measure) => [measure, reader.number(measure)])) };
  const advice = 'Write any other, and a 4D box, as JSON: {"type":"polygon","points":[[0,0],[9,0],[0,9]]}.';
  throw reader.blame('shape', mustBe(word, `one of ${listOf(['box', ...Object.keys(MEASURES)])}`, advice));
}

function entryOf(reader: RowReader, type: keyof typeof TRACKS, sheet: Conventions, fps: number | undefined): Fields {
  const from = reader.time('from', fps);
  if (type === 'marker') return { name: reader.text('name'), at: from, data: reader.data() };
  const span = { from, to: reader.time('to', fps) };
  if (type === 'window') return { ...span, tag: reader.text('name') };
  if (type === 'sprite') return { ...span, frame: reader.number('sprite') };
  if (type === 'cancel')
    return { ...span, into: reader.list('into'), on: reader.word('on'), priority: reader.number('priority') };

  const parts = AXES.slice(0, sheet.dimensions).map((axis) => reader.number(axis));
  const vector = parts.some((part) => part !== undefined) ? parts.map((part) => part ?? 0) : undefined;
  const turn = reader.word('turn');
  if (type === 'motion') return { ...span, move: vector, turn };
  const name = reader.text('name') ?? type;
  const placed = {
    ...span,
    name,
    shape: shapeOf(reader, sheet),
    offset: vector,
    turn,
    offsets: reader.json('offsets'),
    keys: reader.json('keys'),
  };
  if (type === 'hurtbox') return { ...placed, multiplier: reader.number('multiplier') };
  return {
    ...placed,
    damage: reader.row.cells.get('damage')?.startsWith('{') ? reader.json('damage') : reader.number('damage'),
    damageType: reader.text('damageType'),
    tags: reader.list('tags'),
    priority: reader.number('priority'),
    group: reader.text('group'),
    rehitEvery: reader.time('rehitEvery', fps),
    mask: reader.list('mask'),
    stoppedBy: reader.list('stoppedBy'),
    clashes: reader.flag('clashes'),
    data: reader.data(),
  };
}

/** Puts the problem of an entry's field in the cell that the field came from. */
function blameField(reader: RowReader, [key, ...inner]: readonly (string | number)[], problem: Problem): Problem {
  const [part, index] = inner;
  if (key === 'offset' || key === 'move') return reader.blame(AXES[(part as number | undefined) ?? 0]!, problem);
  if (key === 'shape' && !reader.row.cells.get('shape')?.startsWith('{')) {
    return reader.blame(part === 'size' ? SIDES[index as number]! : ((part ?? 'shape') as Column), problem);
  }
  const path = inner.map((step, i) => (typeof step === 'number' ? `[${step}]` : i === 0 ? step : `.${step}`)).join('');
  return reader.blameValue(
    columnFor(key as string),
    new Problem(`${path} ${problem.complaint}`.trimStart(), problem.type),
  );
}

/** One value for a whole clip, which any of its rows may state so long as they agree. */
function agreed<T>(
  readers: readonly RowReader[],
  column: Column,
  read: (reader: RowReader) => T | undefined,
): T | undefined {
  let first: { value: T; reader: RowReader } | undefined;
  for (const reader of readers) {
    const value = read(reader);
    if (value === undefined) continue;
    first ??= { value, reader };
    if (value === first.value) continue;
    const clash = `is ${show(value)}, but row ${first.reader.row.number} gives the same clip ${show(first.value)}.`;
    throw reader.blame(column, new Problem(`${clash} It is the whole clip's, so state it once.`));
  }
  return first?.value;
}

function clipOf(
  name: string,
  readers: readonly RowReader[],
  sheet: Conventions,
  reading: { dimensions: number },
): Clip {
  const rateIn = (reader: RowReader): number | undefined =>
    reader.read('fps', () => positive(reader.number('fps'), reading));
  const fps = agreed(readers, 'fps', rateIn) ?? sheet.fps;
  const stated = agreed(readers, 'duration', (reader) => reader.time('duration', fps));
  const fields: Fields = { name, loop: agreed(readers, 'loop', (reader) => reader.flag('loop')) };
  const tracks: Partial<Record<Track, { reader: RowReader; entry: Fields }[]>> = {};
  let own: RowReader | undefined;
  let latest = 0;

  for (const reader of readers) {
    const type = typeOf(reader, sheet.table);
    if (type !== 'clip') {
      const entry = entryOf(reader, type, sheet, fps);
      (tracks[TRACKS[type]] ??= []).push({ reader, entry });
      // A marker on the last frame is at that frame's start, and the clip lasts to its end.
      const end = entry.to ?? reader.time('from', fps, 'end');
      latest = Math.max(latest, (end as number | undefined) ?? 0);
    } else if (own) {
      throw reader.blame(
        'clip',
        new Problem(`is ${show(name)}, which row ${own.row.number} already defines. Remove or rename one.`),
      );
    } else {
      own = reader;
      fields.data = reader.data();
      const empty = reader.read('emptyTracks', (cell) =>
        cell.split('|').map((track) => oneOf(...Object.values(TRACKS))(track.trim(), reading)),
      );
      for (const track of empty ?? []) tracks[track] ??= [];
    }
    reader.finish(`this ${type}`);
  }

  for (const [track, entries] of Object.entries(tracks)) fields[track] = entries.map(({ entry }) => entry);
  const checked = (duration: number | undefined): Clip => {
    try {
      return clip({ ...fields, duration }, reading);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      const [key, index, ...rest] = error.path;
      const reader = getOwn(tracks, key as string)?.[index as number]?.reader;
      if (reader) throw blameField(reader, rest, error);
      throw (readers.find((one) => one.has(key as Column)) ?? readers[0]!).blameValue(key as Column, error);
    }
  };
  // If the rows give the clip no length, a fault in their own times is the cause, and comes first.
  if (stated === undefined && latest === 0) checked(1);
  return checked(stated ?? (latest || undefined));
}

const declaresClip = ({ row }: RowReader): boolean => rowTypeNamed(row.cells.get('type') ?? '') === 'clip';

/** Refuses what would silently become a clip of its own: a footnote, or one clip's name typed in two ways. */
function checkClipsAreMeant(byClip: ReadonlyMap<string, readonly RowReader[]>): void {
  const spellings = new Map<string, { name: string; row: number; isDeclared: boolean }>();
  for (const [name, readers] of byClip) {
    const first = readers[0]!;
    if (readers.length === 1 && first.row.cells.size === 1) {
      const fix = 'Give that clip a duration or an event or, if this is a note, start the row with "# ".';
      throw first.blame('clip', new Problem(`is ${show(name)}, and the sheet says no more about it. ${fix}`));
    }
    const isDeclared = readers.some(declaresClip);
    const key = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '');
    const other = spellings.get(key);
    if (other && !(isDeclared && other.isDeclared)) {
      const fix = 'Spell them alike or, if they are two clips, give each a row of type "clip".';
      throw first.blame('clip', new Problem(`is ${show(name)}, but row ${other.row} has ${show(other.name)}. ${fix}`));
    }
    spellings.set(key, { name, row: first.row.number, isDeclared });
  }
}

export function readCsv(text: string, options: ParseClipsOptions): Clip[] {
  const sheet = conventionsOf(tableOf(text), options);
  const readers = sheet.table.rows.map((row) => new RowReader(row, sheet));
  checkUnitIsClear(readers, sheet);
  const byClip = new Map<string, RowReader[]>();
  const byLook = new Map<string, RowReader[]>();
  let name: string | undefined;
  for (const reader of readers) {
    // Merged cells are saved as a value and then blanks.
    name = reader.text('clip') ?? name;
    if (name === undefined) throw reader.blame('clip', mustBe(undefined, "a clip's name"));
    // An accent may be a character of its own in one row and not in the next, and nobody can see the difference.
    const look = name.normalize();
    const rows = byClip.get(name) ?? (declaresClip(reader) ? undefined : byLook.get(look));
    if (rows) rows.push(reader);
    else byLook.set(look, byClip.set(name, [reader]).get(name)!);
  }
  checkClipsAreMeant(byClip);
  const reading = { dimensions: options.dimensions ?? 0 };
  return [...byClip].map(([clipName, rows]) => clipOf(clipName, rows, sheet, reading));
}
