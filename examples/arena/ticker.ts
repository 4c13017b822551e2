const TICK_MS = 1000 / 60;
/** After a longer pause, the rest of the time is dropped. */
const MOST_TICKS = 15;

/** Turns the time that passes into calls of `step`. Each call returns how far the clock is into the next tick. */
export function createTicker(step: () => void): (elapsedMs: number) => number {
  let owed = 0;
  return (elapsedMs) => {
    owed = Math.min(owed + Math.max(0, elapsedMs) / TICK_MS, MOST_TICKS);
    for (; owed >= 1; owed--) step();
    return owed;
  };
}
