/** Numbers that may scale with a stat. */
import { finite, isPlainObject, MAX_MAGNITUDE, name, nonNegative, object, optional, type Parser } from '../../check';

/** A stat's value × `times` + `plus`. */
export interface StatAmount {
  readonly stat: string;
  /** Default: 1. */
  readonly times?: number;
  /** Default: 0. */
  readonly plus?: number;
}

/** A number, or one that is read from a stat of its source. What is read is never below 0. */
export type Amount = number | StatAmount;

const statAmount = object<StatAmount>({ stat: name, times: optional(finite), plus: optional(finite) });

/** Reads `{ stat, times, plus }`, and gives anything else to a parser of numbers. */
export function amountOr(plain: Parser<number>): Parser<Amount> {
  return (value, reading) => (isPlainObject(value) ? statAmount : plain)(value, reading);
}

/** A number, 0 or more, or `{ stat, times, plus }`. */
export const anAmount: Parser<Amount> = amountOr(nonNegative);

/** Keeps a result within what a game may give. It is NaN if it overflowed before a 0, and the 0 wins. */
export function withinMagnitude(value: number): number {
  return Math.max(-MAX_MAGNITUDE, Math.min(value, MAX_MAGNITUDE)) || 0;
}

/** What an amount comes to, given the value of each stat. It may be below 0. */
export function evaluate(amount: Amount, statOf: (stat: string) => number): number {
  if (typeof amount === 'number') return amount;
  return withinMagnitude(statOf(amount.stat) * (amount.times ?? 1) + (amount.plus ?? 0));
}
