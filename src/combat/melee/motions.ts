/** Motions in number-pad notation, such as `236` and `[4]6`, and whether a stick has just made one. */
import { mustBe, type Parser } from '../../parsers';
import type { Tilt } from './stick';

type Held = Pick<Tilt, 'digit' | 'since'>;

/** In ticks. */
export interface Timing {
  readonly now: number;
  /** The longest pause between two directions, and between the last and the button. */
  readonly leniency: number;
  readonly charge: number;
}

/** In a charge, a straight direction includes the diagonals beside it. */
const WIDENED: Readonly<Record<string, string>> = { 2: '123', 4: '147', 6: '369', 8: '789' };

export const motion: Parser<string> = (value) => {
  if (typeof value === 'string' && /^(\[[1-9]\])?[1-9]{1,16}$/.test(value)) return value;
  const expectation = 'a string of 1 to 16 digits of a number pad, with 6 as forward';
  throw mustBe(value, expectation, 'Write "236" for a quarter circle, or "[4]6" for a charge.');
};

const isAmong = (digits: string, held: Held | undefined): boolean => !!held && digits.includes(String(held.digit));

/** The tick from which the stick had been within some directions without a break, up to `tilts[at]`. */
function heldSince(tilts: readonly Held[], at: number, digits: string): number {
  while (isAmong(digits, tilts[at - 1])) at--;
  return tilts[at]!.since;
}

/**
 * Whether the stick has gone through a motion's directions in order, whatever came between them. The first may have
 * been held for any time. A motion of one digit is a direction that is held now.
 */
export function hasMade(notation: string, tilts: readonly Held[], { now, leniency, charge }: Timing): boolean {
  if (notation.length === 1) return notation === String(tilts.at(-1)?.digit ?? 5);
  const isCharge = notation.startsWith('[');
  const [first, ...rest] = notation.match(/\d/g)!.map((digit) => (isCharge ? (WIDENED[digit] ?? digit) : digit));

  // For each tilt, the tick from which the pause runs if the motion so far can end on it.
  let reached = tilts.map((tilt, at) => {
    const left = tilts[at + 1]?.since;
    if (left === undefined || !isAmong(first!, tilt)) return -Infinity;
    return isCharge && left - heldSince(tilts, at, first!) < charge ? -Infinity : left;
  });
  for (const digits of rest) {
    const before = reached;
    reached = tilts.map((tilt, at) =>
      isAmong(digits, tilt) && tilt.since - Math.max(...before.slice(0, at)) <= leniency ? tilt.since : -Infinity,
    );
  }
  return now - Math.max(...reached) <= leniency;
}
