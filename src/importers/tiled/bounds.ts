/** Upright rectangles round figures. */
import type { Pair } from './affine';

export type Bounds = [left: number, top: number, right: number, bottom: number];

export function boundsOf(points: readonly Pair[]): Bounds {
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    bounds[0] = Math.min(bounds[0], x);
    bounds[1] = Math.min(bounds[1], y);
    bounds[2] = Math.max(bounds[2], x);
    bounds[3] = Math.max(bounds[3], y);
  }
  return bounds;
}

export const centreOf = ([left, top, right, bottom]: Bounds): Pair => [(left + right) / 2, (top + bottom) / 2];
