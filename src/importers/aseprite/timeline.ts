/** Lays a tag's frames out in time, as Aseprite plays them. */
import type { Span } from '../../world';
import type { Budget } from '../input/budget';
import type { Animation, Picture } from './animation';
import { orderOf } from './playback';
import type { Frame } from './sheet';

/** One showing of a frame. Times are whole milliseconds, whose sums are exact. */
export interface Showing extends Picture {
  readonly start: number;
  readonly end: number;
}

export function timelineOf(
  animation: Animation,
  repeating: readonly Animation[],
  frames: readonly Frame[],
  budget: Budget,
): Showing[] {
  let time = 0;
  return orderOf(animation, repeating, budget).map(({ index, number }) => {
    const start = time;
    time += frames[index]!.duration;
    return { index, number, start, end: time };
  });
}

/** A window for each stretch over which `valueAt` gives the same thing. There is none while it gives nothing. */
export function windowsOf<T extends object>(
  timeline: readonly Showing[],
  valueAt: (showing: Showing) => T | undefined,
): (T & Span)[] {
  const windows: (T & { from: number; to: number })[] = [];
  let previous: string | undefined;
  for (const showing of timeline) {
    const value = valueAt(showing);
    const current = value && JSON.stringify(value);
    if (value && current === previous) windows.at(-1)!.to = showing.end / 1000;
    else if (value) windows.push({ ...value, from: showing.start / 1000, to: showing.end / 1000 });
    previous = current;
  }
  return windows;
}
