/**
 * The gates of a map and the costs between them, in flat lists by a gate's index. They are copied from the tiles as
 * searches come to them. Searching these and not the tiles gains a tenth on a path.
 */
import type { Stop } from '../map/model';
import type { Tiles } from '../map/tiles';
import { TileGraph } from './tile-graph';

export class Gates {
  readonly stops: (Stop | undefined)[] = [];
  readonly xs: number[] = [];
  readonly ys: number[] = [];
  /** These two are by side: twice a gate's index, plus 1 for its high side. They are set by {@link open}. */
  readonly graphs: (TileGraph | undefined)[] = [];
  /** The index of each gate that can be reached through that tile, and then the cost. */
  readonly links: (number[] | undefined)[] = [];

  constructor(readonly tiles: Tiles) {}

  note(gate: Stop): void {
    while (this.stops.length <= gate.index) {
      this.stops.push(undefined);
      this.xs.push(NaN);
      this.ys.push(NaN);
      this.graphs.push(undefined, undefined);
      this.links.push(undefined, undefined);
    }
    this.stops[gate.index] = gate;
    this.xs[gate.index] = gate.x;
    this.ys[gate.index] = gate.y;
  }

  /** Finds where a gate that has been noted leads. */
  open(index: number): void {
    const from = this.stops[index]!;
    [from.portal.low, from.portal.high].forEach(({ tile }, side) => {
      const graph = TileGraph.of(this.tiles, tile);
      const { costs } = graph.fieldOf(graph.numberOf(from));
      const links: number[] = [];
      for (let number = 0; number < graph.gateCount; number++) {
        const gate = graph.stops[number]!;
        if (gate === from || costs[number] === Infinity) continue;
        this.note(gate);
        links.push(gate.index, costs[number]!);
      }
      this.graphs[2 * index + side] = graph;
      this.links[2 * index + side] = links;
    });
  }
}
