/** Reads the cells of one row as values, and blames the right cell when one is wrong. */
import { mustBe, Problem, show } from '../../check';
import { fault } from '../input/faults';
import { syntaxOf } from '../input/json';
import { plain, unitNamed, type Column, type TimeUnit } from './columns';
import { amountFrom, numberFrom, type DecimalMark } from './numbers';
import type { ParseClipsOptions } from './options';
import { narrow, unprotect } from './spreadsheet-text';
import type { Key, Row, Table } from './table';

/** What holds for a whole sheet. */
export interface Conventions extends ParseClipsOptions {
  readonly table: Table;
  readonly decimal: DecimalMark | undefined;
}

/** Splits `50 ms` into its number and its unit. */
export function splitTime(typed: string): [number: string, unit: TimeUnit | undefined] {
  const cell = narrow(typed);
  const suffix = /[a-z]{1,12}$/i.exec(cell.slice(-13))?.[0] ?? '';
  const unit = suffix ? unitNamed(suffix) : undefined;
  return [unit ? cell.slice(0, -suffix.length).trim() : cell, unit];
}

function jsonFrom(cell: string): unknown {
  try {
    return JSON.parse(cell);
  } catch (error) {
    throw new Problem(`is ${show(cell)}, which is not valid JSON: ${syntaxOf(error)}.`, SyntaxError);
  }
}

function flagFrom(typed: string): boolean {
  const cell = narrow(typed);
  if (/^(true|t|yes|y|1|x|on|wahr|vrai|verdadero)$/i.test(cell)) return true;
  if (/^(false|f|no|n|0|off|falsch|faux|falso)$/i.test(cell)) return false;
  throw mustBe(cell, 'true or false');
}

export class RowReader {
  readonly #unread: Set<Key>;
  /** The times that were not typed in seconds. */
  readonly #converted = new Set<Key>();

  constructor(
    readonly row: Row,
    private readonly sheet: Conventions,
  ) {
    this.#unread = new Set(row.cells.keys());
  }

  has(key: Key): boolean {
    return this.row.cells.has(key);
  }

  /** The problem of one of this row's cells. */
  blame(key: Key, { complaint, type }: Problem): Problem {
    const column = this.sheet.table.headings.get(key)?.label ?? `column ${show(key)}`;
    return fault(`row ${this.row.number}, ${column}`, complaint, type);
  }

  /** The same for a value that was read from a cell. A time in another unit is shown as it was typed, too. */
  blameValue(key: Key, problem: Problem): Problem {
    if (!this.#converted.has(key)) return this.blame(key, problem);
    const inSeconds = problem.complaint.replace(/\d+\.\d{5,}/g, (long) => String(Number(Number(long).toPrecision(4))));
    const complaint = `is ${show(this.row.cells.get(key))}, which in seconds ${inSeconds.replace(' Times are in seconds.', '')}`;
    return this.blame(key, new Problem(complaint, problem.type));
  }

  read<T>(key: Key, convert: (cell: string) => T): T | undefined {
    const cell = this.row.cells.get(key);
    this.#unread.delete(key);
    try {
      return cell === undefined ? undefined : convert(cell);
    } catch (error) {
      throw error instanceof Problem ? this.blame(key, error) : error;
    }
  }

  text(column: Column): string | undefined {
    return this.read(column, unprotect);
  }

  word(column: Column): string | undefined {
    return this.read(column, plain);
  }

  number(column: Column): number | undefined {
    // A spreadsheet puts an apostrophe before a number that was typed as text.
    return this.read(column, (cell) => amountFrom(unprotect(cell), this.sheet.decimal));
  }

  flag(column: Column): boolean | undefined {
    return this.read(column, flagFrom);
  }

  json(column: Column): unknown {
    return this.read(column, jsonFrom);
  }

  list(column: Column): unknown {
    const split = (cell: string): string[] =>
      unprotect(cell)
        .split(/[|,;\n]/)
        .map((item) => item.trim());
    return this.read(column, (cell) =>
      cell.startsWith('[') ? jsonFrom(cell) : split(cell).filter((item) => item !== ''),
    );
  }

  /** In seconds. A window in frames includes its last frame, so `to` is the time at which that frame ends. */
  time(column: Column, fps: number | undefined, edge = column === 'to' ? 'end' : 'start'): number | undefined {
    return this.read(column, (cell) => {
      const { table, firstFrame = 1 } = this.sheet;
      const [digits, stated] = splitTime(unprotect(cell));
      const unit = stated ?? table.headings.get(column)!.unit ?? this.sheet.unit ?? (fps ? 'frames' : 'seconds');
      const amount = numberFrom(digits, this.sheet.decimal);
      if (amount === undefined) throw mustBe(cell, 'a time', 'Write it as 0.25, 0.25s, 250ms or, in frames, 15f.');
      if (unit !== 'seconds') this.#converted.add(column);
      if (unit !== 'frames') return unit === 'seconds' ? amount : amount / 1000;
      if (!fps)
        throw new Problem(
          `is ${show(cell)}, in frames, but the frame rate is unknown. Add an fps column, or pass fps.`,
        );
      if (!Number.isInteger(amount)) throw mustBe(amount, 'a whole number of frames', `For seconds, write ${digits}s.`);
      if (column !== 'from' && column !== 'to') return amount / fps;
      if (amount < firstFrame)
        throw mustBe(amount, `a frame from ${firstFrame} up`, firstFrame ? 'To count from 0, pass firstFrame: 0.' : '');
      return (amount - firstFrame + Number(edge === 'end')) / fps;
    });
  }

  /** The `data` cell, or the `data.*` cells as an object. Each is JSON, a number, or else text. */
  data(): unknown {
    const valueOf = (cell: string): unknown => {
      if (/^[[{"]|^null$/.test(cell)) return jsonFrom(cell);
      if (/^(true|false)$/i.test(cell)) return flagFrom(cell);
      return numberFrom(cell, this.sheet.decimal) ?? unprotect(cell);
    };
    const keys = [...this.#unread].filter((key) => key.startsWith('data.'));
    if (keys.length === 0) return this.read('data', valueOf);
    if (this.has('data'))
      throw this.blame('data', new Problem(`is given together with ${show(keys[0])}. Use one or the other.`));
    return Object.fromEntries(keys.map((key) => [key.slice('data.'.length), this.read(key, valueOf)]));
  }

  /** Refuses a cell that nothing has read, so that no value is lost in silence. */
  finish(what: string): void {
    for (const key of this.#unread) {
      const value = show(this.row.cells.get(key));
      throw this.blame(
        key,
        new Problem(`is ${value} but means nothing for ${what}. Clear it, or change the row's type.`),
      );
    }
  }
}
