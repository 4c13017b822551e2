/** Something due at time t happens on the first tick whose time is at least t less this many seconds. */
export const TIME_TOLERANCE = 1e-9;

/** How many whole ticks it takes for `seconds` to pass. */
export function ticksFor(seconds: number, tickRate: number): number {
  return Math.max(0, Math.ceil((seconds - TIME_TOLERANCE) * tickRate));
}
