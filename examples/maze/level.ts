import type { Vec } from 'rx-combat';
import type { Rectangle } from '../top-down';

export const TILE = 40;

export const rows = [
  '#####################',
  '#.....#.........#...#',
  '#.###.#.#######.#.#.#',
  '#.#...#.#.....#...#.#',
  '#.#.###.#.###.#####.#',
  '#.#.......#.#.......#',
  '#.#########.#######.#',
  '#.......#.....#.....#',
  '#######.#.###.#.#####',
  '#.......#.#.#.#.....#',
  '#.#######.###.#####.#',
  '#...................#',
  '#####################',
];

export const centreOf = (column: number, row: number): Vec<2> => [(column + 0.5) * TILE, (row + 0.5) * TILE];

/** One for each run of wall tiles in a row. */
export const hedges = rows.flatMap((tiles, row) =>
  [...tiles.matchAll(/#+/g)].map((run): Rectangle => [run.index * TILE, row * TILE, run[0].length * TILE, TILE]),
);
