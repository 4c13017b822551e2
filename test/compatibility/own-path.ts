/** The maze with a path function of the game's own, ngraph.path's A*. A golden log was made from it: leave it as it is. */
import createGraph from 'ngraph.graph';
import { aStar } from 'ngraph.path';
import { vec, type PathFunction, type Vec } from 'rx-combat';
import { minotaur } from '../../examples/maze/game';
import { centreOf, rows, TILE } from '../../examples/maze/level';
import { scene } from '../../examples/maze/scene';

const tileAt = ([x, y]: Vec<2>) => `${Math.floor(x / TILE)},${Math.floor(y / TILE)}`;
const floor = rows.flatMap((tiles, row) => [...tiles.matchAll(/\./g)].map(({ index }) => centreOf(index, row)));
const graph = createGraph<Vec<2>>();
for (const centre of floor) graph.addNode(tileAt(centre), centre);
for (const [x, y] of floor) {
  const neighbours = [tileAt([x + TILE, y]), tileAt([x, y + TILE])];
  for (const tile of neighbours) if (graph.hasNode(tile)) graph.addLink(tileAt([x, y]), tile);
}

const search = aStar(graph, { distance: () => TILE, heuristic: (a, b) => vec.distance(a.data, b.data) });

/** The centres of the tiles on the way, after the one it starts in; or nothing if there is no way. */
const path: PathFunction<2> = (from, to) => {
  const [start, end] = [tileAt(from), tileAt(to)];
  if (!graph.hasNode(start) || !graph.hasNode(end)) return undefined;
  // The search lists its result from the end backwards.
  const tiles = search.find(start, end).map(({ data }) => data);
  return tiles.length === 0 ? undefined : tiles.reverse().slice(1);
};

export const mazeWithOwnPath = { ...scene, options: { ...scene.options, behaviors: { minotaur: minotaur(path) } } };
