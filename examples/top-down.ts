/** What the top-down examples share. Their units are pixels, with y down. */
import { box, vec, type EntityDefinition, type Vec } from 'rx-combat';
import type { Keys } from './scene';

export type Rectangle = readonly [left: number, top: number, width: number, height: number];

/** The edges of a level 800 wide and 500 high. */
export const border: readonly Rectangle[] = [
  [0, 0, 800, 10],
  [0, 490, 800, 10],
  [0, 10, 10, 480],
  [790, 10, 10, 480],
];

export function walls(rectangles: readonly Rectangle[]): EntityDefinition<2, never>[] {
  return rectangles.map(([left, top, width, height], i) => ({
    id: `wall${i}`,
    position: [left + width / 2, top + height / 2],
    shape: box([width, height]),
    body: 'static',
  }));
}

/** Where W, A, S and D point: a unit vector, or zeros. */
export function heading({ held }: Keys): Vec<2> {
  const axis = (less: string, more: string) => Number(held.has(more)) - Number(held.has(less));
  return vec.normalize([axis('KeyA', 'KeyD'), axis('KeyW', 'KeyS')]);
}
