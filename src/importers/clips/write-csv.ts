/** Writes clips as a sheet, with only the columns that they need. */
import { getOwn, isPlainObject } from '../../check';
import type { Shape } from '../../geometry/shapes';
import type { Clip } from '../../world';
import { AXES, columnFor, COLUMNS, MEASURES, SIDES, TIME_COLUMNS, TRACKS, type Column } from './columns';
import { protect } from './spreadsheet-text';

type Cells = Partial<Record<Column, string>>;

const ALWAYS: readonly Column[] = ['clip', 'type', 'name', 'from', 'to', 'duration'];

function spread(columns: readonly Column[], values: readonly unknown[]): Cells {
  return Object.fromEntries(values.map((value, i) => [columns[i], String(value)]));
}

function shapeCells(shape: Shape): Cells {
  if (shape.type === 'box' && shape.size.length <= SIDES.length) return { shape: 'box', ...spread(SIDES, shape.size) };
  const measures = 'from' in shape ? undefined : getOwn<readonly Column[]>(MEASURES, shape.type);
  if (!measures) return { shape: JSON.stringify(shape) };
  return {
    shape: shape.type,
    ...spread(
      measures,
      measures.map((measure) => Reflect.get(shape, measure)),
    ),
  };
}

function listCell(items: readonly string[]): string {
  const isSimple = items.length > 0 && items.every((item) => protect(item) === item && !/[|,;[]/.test(item));
  return isSimple ? items.join('|') : JSON.stringify(items);
}

function cellsOf(key: string, value: unknown): Cells {
  if (key === 'shape') return shapeCells(value as Shape);
  if (key === 'offset' || key === 'move') return spread(AXES, value as number[]);
  const column = columnFor(key);
  if (key === 'data' || key === 'keys' || isPlainObject(value)) return { [column]: JSON.stringify(value) };
  if (Array.isArray(value)) return { [column]: listCell(value) };
  return { [column]: typeof value === 'string' ? protect(value) : String(value) };
}

function rowsOf(clip: Clip): Cells[] {
  const row = (type: string, fields: object): Cells =>
    Object.entries(fields).reduce<Cells>(
      (cells, [key, value]) => (value === undefined ? cells : Object.assign(cells, cellsOf(key, value))),
      { clip: protect(clip.name), type },
    );
  const empty = Object.values(TRACKS).filter((track) => clip[track]?.length === 0);
  const { duration, loop, data } = clip;
  return [
    row('clip', { duration, loop, data, emptyTracks: empty.length > 0 ? empty : undefined }),
    ...Object.entries(TRACKS).flatMap(([type, track]) => (clip[track] ?? []).map((entry) => row(type, entry))),
  ];
}

/** A semicolon or a tab parts cells in some spreadsheets, so those are quoted as well. */
const quoted = (cell: string): string => (/[",;\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export function writeCsv(clips: readonly Clip[]): string {
  const rows = clips.flatMap(rowsOf);
  const columns = COLUMNS.filter((column) => ALWAYS.includes(column) || rows.some((row) => column in row));
  const header = columns.map((column) => (TIME_COLUMNS.includes(column) ? `${column} (s)` : column));
  const lines = [header, ...rows.map((row) => columns.map((column) => quoted(row[column] ?? '')))];
  const text = lines.map((cells) => `${cells.join(',')}\n`).join('');
  // Without the mark, Excel reads UTF-8 in the system's old encoding.
  return /\P{ASCII}/u.test(text) ? `\uFEFF${text}` : text;
}
