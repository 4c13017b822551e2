/** Reads numbers as spreadsheets write them, with either decimal mark and with or without thousands separators. */
import { mustBe, Problem, show } from '../../check';
import { narrow } from './spreadsheet-text';

export type DecimalMark = '.' | ',';

const PLAIN = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
/** `1,250` is a little over one in Paris and over a thousand in London. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^[-+]?[1-9]\d{0,2}([., '’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?$/;

const tidy = (text: string): string =>
  narrow(text)
    .replace(/^[−–]/, '-')
    .replace(/[\u00A0\u202F\u2009]/g, ' ');

/** The decimal mark that a number shows beyond doubt, if any. */
export function markIn(text: string): DecimalMark | undefined {
  const number = tidy(text);
  if (AMBIGUOUS.test(number)) return undefined;
  return /^[-+]?\d*([.,])\d+$/.exec(number)?.[1] as DecimalMark | undefined;
}

/** Returns `undefined` for what is not a number. */
export function numberFrom(text: string, mark: DecimalMark | undefined): number | undefined {
  let number = tidy(text);
  const separator = GROUPED.exec(number)?.[1];
  const isAmbiguous = AMBIGUOUS.test(number);
  if (isAmbiguous && !mark) {
    const fix = "Pass decimal: '.' or decimal: ',' to say which mark comes before a fraction.";
    throw new Problem(`is ${show(text)}, which could be a fraction or thousands. ${fix}`, SyntaxError);
  }
  if (separator && !(isAmbiguous && separator === mark)) number = number.replaceAll(separator, '');
  number = number.replace(',', '.');
  return PLAIN.test(number) ? Number(number) : undefined;
}

/** A number, or a percentage. */
export function amountFrom(text: string, mark: DecimalMark | undefined): number {
  const isPercent = narrow(text).endsWith('%');
  const number = numberFrom(isPercent ? text.slice(0, -1).trim() : text, mark);
  if (number === undefined) throw mustBe(text, 'a number', 'Write digits alone, as in 12 or 0.5.');
  return isPercent ? number / 100 : number;
}
