import type { Span } from '../../world';

/** In seconds, as for every time in a clip. */
export const TOLERANCE = 1e-9;

export function isOpen({ from, to }: Span, time: number): boolean {
  return time >= from - TOLERANCE && time < to - TOLERANCE;
}
