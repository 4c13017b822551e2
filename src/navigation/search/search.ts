/**
 * The cheapest ways over the gates to one goal. It searches from the goal towards whoever asks, and keeps what it has
 * settled for the next (Silver's reverse resumable A*), so many chasers of one target cost about one search.
 *
 * Who asked before changes no answer: costs are exact, and ties are broken by where the gates are.
 */
import type { Portal, Spot, Stop } from '../map/model';
import type { Gates } from './gates';
import { Heap } from './heap';
import { costScale, cross, TileGraph, View, type Field } from './tile-graph';

/** What {@link Search} finds in place of a gate's number. */
const NO_WAY = -2;
const WITHIN_TILE = -1;

function isBefore(a: Stop, b: Stop): boolean {
  const order = a.x - b.x || a.y - b.y || a.portal.axis - b.portal.axis;
  return (order || a.portal.low.heightAt(a.x, a.y) - b.portal.low.heightAt(b.x, b.y)) < 0;
}

export class Search {
  goal!: Spot;
  #home!: TileGraph;
  readonly #view = new View();
  readonly #askersView = new View();
  /** The ways to the goal within its own tile, once somebody there has asked. */
  #field: Field | undefined;

  /** These are by the index of a gate. Its mark is `#round` once it is reached, and one more once it is settled. */
  readonly #marks: number[] = [];
  readonly #costs: number[] = [];
  /** The next gate towards the goal, or −1, and the tile that is crossed to reach it or the goal. */
  readonly #next: number[] = [];
  readonly #via: (TileGraph | undefined)[] = [];
  readonly #open = new Heap();
  #round = 0;
  /** How many have had it search on. */
  #askers = 0;

  constructor(private readonly gates: Gates) {}

  restart(goal: Spot): this {
    const home = TileGraph.of(this.gates.tiles, goal.cell.tile);
    this.goal = goal;
    this.#home = home;
    home.viewOfExits(goal, this.#view);
    this.#field = undefined;
    this.#round += 2;
    this.#askers = 0;
    this.#open.clear();
    this.#grow();
    for (let number = 0; number < home.gateCount; number++) {
      const gate = home.stops[number]!;
      const cost = home.costOf(this.#view, home.fieldOf(number));
      this.gates.note(gate);
      if (cost < Infinity && this.#reach(gate.index, cost, -1, home)) this.#open.push(gate.index, 0);
    }
    return this;
  }

  /** The portals between a spot and the goal, in order, or nothing if there is no way. With `most`, the first so many. */
  portalsFrom(start: Spot, most: number): { way: Portal[]; isWhole: boolean } | undefined {
    let graph = TileGraph.of(this.gates.tiles, start.cell.tile);
    const view =
      graph === this.#home ? graph.viewFrom(start, this.#askersView) : graph.viewOfExits(start, this.#askersView);
    const exit = this.#exitOf(start, graph, view);
    if (exit === NO_WAY) return undefined;
    if (exit === WITHIN_TILE) return { way: graph.wayFrom(view, this.#field!), isWhole: true };
    const way = graph.wayFrom(view, graph.fieldOf(exit));
    for (let gate = graph.stops[exit]!; way.length < most;) {
      const { portal, index } = gate;
      if (this.#via[index] !== graph) cross(way, portal);
      graph = this.#via[index]!;
      const next = this.#next[index]! < 0 ? undefined : this.gates.stops[this.#next[index]!];
      if (!next) {
        const back = graph.wayFrom(this.#view, graph.fieldOf(graph.numberOf(gate)));
        while (back.length > 0) cross(way, back.pop()!);
        return { way, isWhole: true };
      }
      for (const crossed of graph.wayBetween(gate, next)) cross(way, crossed);
      gate = next;
    }
    return { way, isWhole: false };
  }

  /** The number of the gate by which a spot had best leave its tile. It searches on until that is certain. */
  #exitOf({ x, y }: Spot, graph: TileGraph, view: View): number {
    this.#grow();
    const marks = this.#marks;
    const costs = this.#costs;
    const open = this.#open;
    const settled = this.#round + 1;
    let least =
      graph === this.#home
        ? graph.costOf(view, (this.#field ??= graph.fieldTo(graph.viewFrom(this.goal, new View()))))
        : Infinity;
    let best = least < Infinity ? WITHIN_TILE : NO_WAY;
    const consider = (number: number): void => {
      const total = costs[graph.gateIndexes[number]!]! + graph.costOf(view, graph.fieldOf(number));
      if (total > least || (total === least && number > best)) return;
      best = number;
      least = total;
    };
    let unsettled = 0;
    for (let number = 0; number < graph.gateCount; number++) {
      if (marks[graph.gateIndexes[number]!] === settled) consider(number);
      else unsettled++;
    }
    if (unsettled === 0) return best;

    // Aiming at each of many askers in turn costs more than spreading evenly, so only the first is aimed at.
    const scale = this.#askers++ === 0 ? costScale(this.gates.tiles) : 0;
    const { xs, ys, graphs, links, stops } = this.gates;
    const estimate = (index: number): number => {
      const dx = xs[index]! - x;
      const dy = ys[index]! - y;
      return costs[index]! + Math.floor(Math.sqrt(dx * dx + dy * dy) * scale);
    };
    if (this.#askers <= 2) open.reorder((index) => (marks[index] === settled ? undefined : estimate(index)));
    while (unsettled > 0 && open.size > 0 && open.least <= least) {
      const index = open.pop();
      if (marks[index] === settled) continue;
      marks[index] = settled;
      if (!links[2 * index]) {
        this.gates.open(index);
        this.#grow();
      }
      for (let side = 2 * index; side < 2 * index + 2; side++) {
        const via = graphs[side]!;
        if (via === graph) {
          consider(graph.numberOf(stops[index]!));
          unsettled--;
        }
        // Any way on through the tile that it was reached by is cheaper from the gate before.
        if (via === this.#via[index]) continue;
        const onward = links[side]!;
        for (let at = 0; at < onward.length; at += 2) {
          const other = onward[at]!;
          if (this.#reach(other, costs[index]! + onward[at + 1]!, index, via)) open.push(other, estimate(other));
        }
      }
    }
    return best;
  }

  /** Notes a way to a gate, if it is the best so far. Returns whether the gate's cost fell. */
  #reach(index: number, cost: number, next: number, via: TileGraph): boolean {
    const known = this.#marks[index]! < this.#round ? Infinity : this.#costs[index]!;
    if (cost > known) return false;
    const { stops } = this.gates;
    const rival = this.#next[index]!;
    if (cost === known && !(next >= 0 && rival >= 0 && isBefore(stops[next]!, stops[rival]!))) return false;
    this.#marks[index] = this.#round;
    this.#costs[index] = cost;
    this.#next[index] = next;
    this.#via[index] = via;
    return cost < known;
  }

  #grow(): void {
    while (this.#marks.length < this.gates.tiles.gateCount) {
      this.#marks.push(0);
      this.#costs.push(0);
      this.#next.push(-1);
      this.#via.push(undefined);
    }
  }
}
