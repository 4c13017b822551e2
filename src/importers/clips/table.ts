/** Finds the table in a CSV file: its delimiter, its header below any title, and its rows. */
import Papa from 'papaparse';
import { listOf, show } from '../../check';
import { fault } from '../input/faults';
import { columnNamed, COLUMNS, plain, TIME_COLUMNS, unitNamed, type Column, type TimeUnit } from './columns';
import { isPlaceholder } from './spreadsheet-text';

/** A known column, or a field of `data`. */
export type Key = Column | `data.${string}`;

interface Heading {
  readonly key: Key;
  /** As a message names it: `column D ("Start")`. */
  readonly label: string;
  readonly unit?: TimeUnit;
}

export interface Row {
  /** As a spreadsheet counts them, from 1. */
  readonly number: number;
  /** The cells that are not empty, without their padding. */
  readonly cells: ReadonlyMap<Key, string>;
}

export interface Table {
  readonly delimiter: string;
  readonly headings: ReadonlyMap<Key, Heading>;
  readonly rows: readonly Row[];
}

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_LINES = 100;
const MAX_COLUMNS = 16_384;
const MAX_LINES = 1_048_576;

const isNote = (heading: string): boolean => /^(#|(notes?|comments?|description|remarks?)$)/i.test(heading);

function lettersOf(index: number): string {
  return (index >= 26 ? lettersOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

function isHeader(cells: readonly string[]): boolean {
  const columns = cells.slice(0, MAX_COLUMNS).flatMap((cell) => (cell && columnNamed(cell)?.column) || []);
  return columns.includes('clip') && columns.some((column) => column !== 'clip');
}

function delimiterOf(text: string): string {
  for (const line of text.split('\n', MAX_TITLE_LINES)) {
    const found = DELIMITERS.find((delimiter) => isHeader(line.replaceAll('"', '').split(delimiter, MAX_COLUMNS)));
    if (found) return found;
  }
  const fix = 'Begin with a row such as clip,type,name,from,to, with commas, semicolons or tabs between the columns.';
  throw fault('the file', `is not JSON, and has no header row with a "clip" column. ${fix}`, SyntaxError);
}

function recordsOf(text: string, delimiter: string): string[][] {
  if (text.split('\n', MAX_LINES + 1).length > MAX_LINES) {
    throw fault('the file', `passes the limit of ${MAX_LINES} lines. Split it.`, RangeError);
  }
  // The parser sees a quote only at the very start of a cell. Matching quoted text too leaves its inside alone.
  const padded = new RegExp(`(^|[${delimiter}]) +(?=")|("[^"]*")`, 'gm');
  const { data, errors } = Papa.parse<string[]>(text.replace(padded, '$1$2') + '\n', { delimiter, newline: '\n' });
  if (errors[0]) {
    const fix = 'A cell that starts with a quote must end with one, and a quote inside it is written twice.';
    throw fault(`row ${errors[0].row! + 1}`, `has a quote out of place. ${fix}`, SyntaxError);
  }
  return data;
}

/** `null` stands for a column of notes, and `undefined` for one with no heading. */
function headingsOf(cells: readonly string[], row: number): (Heading | null | undefined)[] {
  const seen = new Map<Key, string>();
  return cells.map((padded, i) => {
    const cell = padded.trim();
    if (cell === '') return undefined;
    if (isNote(cell)) return null;
    const label = `column ${lettersOf(i)} (${show(cell)})`;
    const known = columnNamed(cell);
    const key: Key | undefined = /^data\../i.test(cell) ? `data.${cell.slice(5)}` : known?.column;
    if (!key) {
      const fix = `Call it ${show(`data.${cell}`)} to keep it in data, start it with # to skip it, or use one of`;
      const all = `${listOf(COLUMNS.slice(0, 20))}, ${listOf(COLUMNS.slice(20))}`;
      throw fault(`row ${row}, ${label}`, `is not a known column. ${fix} ${all}.`);
    }
    if (seen.has(key)) throw fault(`row ${row}, ${label}`, `means the same as ${seen.get(key)}. Remove one.`);
    seen.set(key, label);
    return { key, label, unit: known?.unit };
  });
}

/** Whether a row only gives the units of its columns. One that contradicts a heading does not, and so is an error. */
function isUnits({ cells }: Row, headings: Table['headings']): boolean {
  return [...cells].every(([key, cell]) => {
    if (!TIME_COLUMNS.includes(key as Column)) return key !== 'clip' && /^(px|pixels|hp|deg|°)$/.test(plain(cell));
    const unit = unitNamed(cell);
    return unit !== undefined && unit === (headings.get(key)!.unit ?? unit);
  });
}

/** Whether a last row sums its columns. A clip that is really called Total has a type or a name. */
function isTotals({ cells }: Row): boolean {
  return (
    /^((grand)?totals?|sum|average)$/.test(plain(cells.get('clip') ?? '')) && !cells.has('type') && !cells.has('name')
  );
}

export function tableOf(text: string): Table {
  const delimiter = delimiterOf(text);
  const records = recordsOf(text, delimiter);
  const top = records.slice(0, MAX_TITLE_LINES).findIndex(isHeader);
  const header = records[top];
  if (!header) throw fault('the header row', 'is inside quotes. Quote each cell on its own, or none.', SyntaxError);
  if (header.length > MAX_COLUMNS) throw fault('the file', `passes the limit of ${MAX_COLUMNS} columns.`, RangeError);
  const headings = headingsOf(header, top + 1);

  const rows: Row[] = [];
  for (let number = top + 2; number <= records.length; number++) {
    const record = records[number - 1]!.map((cell) => cell.trim());
    const isRepeatedHeader = record.length === header.length && record.every((cell, i) => cell === header[i]!.trim());
    if (isRepeatedHeader || (/^#(\s|$)/.test(record[0]!) && headings[0] !== null)) continue;
    const cells = new Map<Key, string>();
    record.forEach((cell, i) => {
      const heading = headings[i];
      if (cell === '' || isPlaceholder(cell) || heading === null) return;
      if (heading) return void cells.set(heading.key, cell);
      const fix = `Give the column a heading, or put quotes round a cell that contains ${show(delimiter)}.`;
      throw fault(`row ${number}, column ${lettersOf(i)}`, `is ${show(cell)} but has no heading. ${fix}`, SyntaxError);
    });
    if (cells.size > 0) rows.push({ number, cells });
  }
  const byKey = new Map(headings.flatMap((heading) => (heading ? [[heading.key, heading]] : [])));
  if (rows[0] && isUnits(rows[0], byKey)) {
    for (const [key, cell] of rows.shift()!.cells) byKey.set(key, { ...byKey.get(key)!, unit: unitNamed(cell) });
  }
  if (rows.length > 1 && isTotals(rows.at(-1)!)) rows.pop();
  return { delimiter, rows, headings: byKey };
}
