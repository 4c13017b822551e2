/** A yard 1,600 wide and 800 high. Its walls turn the horde aside, and are the only cover from the boss. */
import type { Vec } from 'rx-combat';
import type { Rectangle } from '../top-down';

export const ruins: readonly Rectangle[] = [
  [0, 0, 1600, 10],
  [0, 790, 1600, 10],
  [0, 10, 10, 780],
  [1590, 10, 10, 780],
  // Two sheds that open away from the nearest edge.
  [300, 280, 20, 240],
  [320, 280, 90, 20],
  [320, 500, 90, 20],
  [1280, 280, 20, 240],
  [1190, 280, 90, 20],
  [1190, 500, 90, 20],
  [560, 150, 110, 20],
  [930, 150, 110, 20],
  [560, 630, 110, 20],
  [930, 630, 110, 20],
  [640, 385, 30, 30],
  [930, 385, 30, 30],
];

/** Where the horde rises: in ranks along the left and right edges. */
export function grave(index: number): Vec<2> {
  const place = Math.floor(index / 2);
  const inset = 24 + 14 * Math.floor(place / 54);
  return [index % 2 === 0 ? inset : 1600 - inset, 29 + 14 * ((place * 23) % 54)];
}
