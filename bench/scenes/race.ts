import { alternate } from '../measure';
import type { Running } from './sensor-scene';

/** The median milliseconds of a tick on each side. They take turns of 10 ticks, after some turns to warm up. */
export function race<Side extends string>(
  sides: Record<Side, Running>,
  rounds = 24,
  warmUp = 12,
): Record<Side, number> {
  const entries = Object.entries<Running>(sides);
  const steps = Object.fromEntries(entries.map(([name, side]) => [name, () => side.step()]));
  globalThis.gc?.();
  const times = alternate(steps as Record<Side, () => void>, { rounds, calls: 10, warmUp });
  for (const [, side] of entries) side.dispose();
  return times;
}

/** Throws unless every side saw as many events as the first, to within 1%. Returns the largest difference, as a share. */
export function assertAgreement(sides: Record<string, Running>): number {
  const counts = Object.values(sides).map(({ events }) => events);
  const difference = Math.max(...counts.map((count) => Math.abs(count / counts[0]! - 1)));
  if (!(difference <= 0.01)) throw new Error(`${Object.keys(sides).join(', ')} disagree: ${counts.join(', ')} events.`);
  return difference;
}
