import { nonNegative, numberThat, parse, parseArgument } from '../../../check';
import { clip as clipParser, TIME_TOLERANCE, type Clip } from '../../model';
import { timelineOf, type ClipEvent } from './timeline';

const MAX_CYCLES = 100_000;

/**
 * The hitbox and marker events of a clip from `from` up to just before `to`, in order, so that consecutive ranges give
 * each event once. An event at the very end comes with the range that reaches the end.
 *
 * A looping clip wraps around: `to` may lie cycles ahead, or be less than `from`.
 */
export function eventsInRange(clip: Clip, from: number, to: number): ClipEvent[] {
  const checked = parse('eventsInRange', clipParser, clip);
  const { duration, loop } = checked;
  const start = parseArgument('eventsInRange', 'from', nonNegative, from);
  const reachable = numberThat(
    loop ? `0 or more, and within ${MAX_CYCLES} cycles of from` : `at least from, ${from}, as the clip does not loop`,
    (time) => (loop ? time >= 0 && time - start <= MAX_CYCLES * duration : time >= start),
  );
  let end = parseArgument('eventsInRange', 'to', reachable, to);
  if (end < start) end += Math.ceil((start - end) / duration) * duration;

  const events: ClipEvent[] = [];
  const skipped = loop ? Math.floor(start / duration) * duration : 0;
  for (let cycle = 0; cycle === 0 || (loop && cycle * duration <= end - skipped); cycle++) {
    for (const { type, name, at, data } of timelineOf(checked).cues) {
      const time = skipped + cycle * duration + at + (at < duration - TIME_TOLERANCE ? 1 : -2) * TIME_TOLERANCE;
      if (time >= start && time < end) events.push({ type, name, at, ...(data !== undefined && { data }) });
    }
  }
  return events;
}
