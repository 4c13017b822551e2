/** Timing that is fair to every side: they take turns in one process, so a busy moment slows them alike. */

export function percentile(values: readonly number[], fraction: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))]!;
}

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** Milliseconds that one call takes. */
export function time(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** The median milliseconds of one call of each side. A round calls each side `calls` times, and counts their mean. */
export function alternate<Side extends string>(
  sides: Record<Side, () => unknown>,
  { rounds = 15, calls = 1, warmUp = 3 } = {},
): Record<Side, number> {
  const runs = Object.entries<() => unknown>(sides).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { run, times } of runs) {
      const total = time(() => {
        for (let call = 0; call < calls; call++) run();
      });
      if (round >= 0) times.push(total / calls);
    }
  }
  return Object.fromEntries(runs.map(({ name, times }) => [name, median(times)])) as Record<Side, number>;
}

/** The heap and its array buffers, after a full collection. */
export function bytesInUse(): number {
  // The second pass frees what the first one's weak references let go of.
  globalThis.gc!();
  globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Three significant digits. */
export const figure = (value: number): string => Number(value.toPrecision(3)).toLocaleString('en');

export const ms = (value: number): string => `${figure(value)} ms`;

/** A generator of numbers from 0 to 1 (mulberry32), so that every side gets the same scene. */
export function seeded(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  };
}
