/**
 * Keeps text as text in a spreadsheet, which would run `=SUM(A1)`, and would rewrite `007`, `1-2` and `mar1`.
 *
 * Such text is written after an apostrophe. Text that padding or line endings could alter is written after an
 * apostrophe as a JSON string. An apostrophe before anything else, as in `'tis`, is part of the text.
 */

/** What people write in a cell to say that it is empty. */
export const isPlaceholder = (cell: string): boolean => /^([-–—]|n\/a)$/i.test(cell);

/** An East Asian keyboard types `０．３` and `（s）` as readily as `0.3` and `(s)`. */
export const narrow = (text: string): string => text.replace(/[！-～]/g, (wide) => wide.normalize('NFKC'));

const REWRITTEN =
  /^([=+\-@#%'＝＋－＠–—−\p{Sc}\p{Nd}]|[.,(]+\s*[\p{Sc}\p{Nd}]|(true|false|n\/a)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./,-]*\d)/iu;

const FRAGILE = /^\s|\s$|[\p{Cc}\p{Cs}\uFEFF]/u;

export function protect(text: string): string {
  if (FRAGILE.test(text)) return `'${JSON.stringify(text)}`;
  return REWRITTEN.test(text) ? `'${text}` : text;
}

export function unprotect(cell: string): string {
  if (!cell.startsWith("'")) return cell;
  const text = cell.slice(1);
  if (!text.startsWith('"')) return REWRITTEN.test(text) ? text : cell;
  try {
    return JSON.parse(text) as string;
  } catch {
    return cell;
  }
}
