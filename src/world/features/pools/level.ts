/** What one pool holds is a function of the tick, so a refill costs no writes until it is complete. */
import { ticksFor } from '../../model';

export interface Level {
  readonly name: string;
  /** What it holds up to the tick `since`, from which it refills or drains. */
  readonly held: number;
  /** 0 while it is at rest. */
  readonly since: number;
  readonly max: number;
  readonly perSecond: number;
}

/** No game lasts this many ticks, and a save can hold it. */
export const NEVER = 1e30;

/** Where it is heading. */
function goalOf({ held, max, perSecond }: Level): number {
  return perSecond > 0 ? max : perSecond < 0 ? 0 : held;
}

/** The tick on which it stops refilling or draining, or {@link NEVER} if it is at rest. */
export function dueOf(level: Level, tickRate: number): number {
  const gap = goalOf(level) - level.held;
  return gap === 0 ? NEVER : Math.min(level.since + Math.max(1, ticksFor(gap / level.perSecond, tickRate)), NEVER);
}

export function heldAt(level: Level, tick: number, tickRate: number): number {
  const { held, since, max, perSecond } = level;
  if (tick <= since) return held;
  if (tick >= dueOf(level, tickRate)) return goalOf(level);
  return Math.max(0, Math.min(held + (perSecond * (tick - since)) / tickRate, max));
}
