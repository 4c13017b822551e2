import { numberThat, type Parser } from '../../check';

/** Something due at time t happens on the first tick whose time is at least t less this many seconds. */
export const TIME_TOLERANCE = 1e-9;

/** How many whole ticks it takes for `seconds` to pass. */
export function ticksFor(seconds: number, tickRate: number): number {
  return Math.max(0, Math.ceil((seconds - TIME_TOLERANCE) * tickRate));
}

export const MAX_TIME_SCALE = 1000;

export const timeScale: Parser<number> = numberThat(
  `a number from 0 to ${MAX_TIME_SCALE}`,
  (scale) => scale >= 0 && scale <= MAX_TIME_SCALE,
);
