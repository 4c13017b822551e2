import type { Play } from '../record';
import { TIME_TOLERANCE } from '../time';
import { timelineOf } from '../timeline';

/** A tick before which a play neither moves its entity nor reaches a cue. It errs early, since it decides nothing. */
export function restsUntil({ clip, cycle, cursor, since, elapsed, rate }: Play, tickRate: number): number {
  const next = cycle * clip.duration + (timelineOf(clip).cues[cursor]?.at ?? clip.duration);
  const ticksLeft = (next * (1 - 1e-12) - 4 * TIME_TOLERANCE) * tickRate - elapsed;
  return clip.motion || ticksLeft <= 0 ? 0 : since + Math.floor(ticksLeft / rate);
}
