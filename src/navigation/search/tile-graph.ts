/**
 * The cheapest ways within one tile. They are worked out once for each gate, so that a search across the map need
 * visit only gates, however much detail lies between them.
 */
import { across, type Cell, type Portal, type Spot, type Stop } from '../map/model';
import type { Tile, Tiles } from '../map/tiles';
import { Heap } from './heap';

/** Costs are whole numbers, so that their sums are exact in any order. This many make a radius. */
const COST_OF_RADIUS = 1024;

/** The cells that a straight line passes, from the last back to the first. `portal` leads to `previous`. */
interface Trail {
  readonly cell: Cell;
  readonly portal: Portal | undefined;
  readonly previous: Trail | undefined;
}

/** The stops that can be walked to in a straight line from a point: for each, its number, its cost and its trail. */
export class View {
  /** The lists may be longer, since a view that is used again keeps its room. */
  size = 0;
  readonly stops: number[] = [];
  readonly costs: number[] = [];
  readonly trails: Trail[] = [];
}

/** The cheapest way from each stop to one point: its cost, the next stop or −1, and the trail from that one. */
export interface Field {
  readonly costs: readonly number[];
  readonly next: readonly number[];
  readonly trails: readonly (Trail | undefined)[];
}

export function costScale({ terrain }: Tiles): number {
  return COST_OF_RADIUS / terrain.radius;
}

/** Adds a portal to a way. To cross a portal and at once cross back is not to cross it. */
export function cross(way: Portal[], portal: Portal): void {
  if (way[way.length - 1] === portal) way.pop();
  else way.push(portal);
}

const open = /* @__PURE__ */ new Heap();

export class TileGraph {
  /** Numbered from 0, the gates first. */
  readonly stops: Stop[];
  readonly gateCount: number;
  /** Each gate's index in the map. */
  readonly gateIndexes: number[];
  readonly #views: (View | undefined)[];
  readonly #fields: (Field | undefined)[];
  readonly #scale: number;

  constructor(
    tiles: Tiles,
    readonly tile: Tile,
  ) {
    const [gates, inner]: [Stop[], Stop[]] = [[], []];
    for (const cell of tiles.cellsOf(tile)) {
      for (const { low, high, stops } of tiles.portalsOf(cell)) {
        if (low.tile !== high.tile) gates.push(...stops);
        else if (low === cell) inner.push(...stops);
      }
    }
    this.stops = [...gates, ...inner];
    this.stops.forEach((stop, number) => {
      if (stop.portal.low.tile === tile) stop.inLow = number;
      if (stop.portal.high.tile === tile) stop.inHigh = number;
    });
    this.gateCount = gates.length;
    this.gateIndexes = gates.map(({ index }) => index);
    this.#views = this.stops.map(() => undefined);
    this.#fields = gates.map(() => undefined);
    this.#scale = costScale(tiles);
  }

  static of(tiles: Tiles, tile: Tile): TileGraph {
    return (tile.graph ??= new TileGraph(tiles, tile)) as TileGraph;
  }

  numberOf(stop: Stop): number {
    return stop.portal.low.tile === this.tile ? stop.inLow : stop.inHigh;
  }

  /** Overwrites a view with that from a spot. */
  viewFrom({ x, y, cell }: Spot, view: View): View {
    view.size = 0;
    this.#look(view, x, y, { cell, portal: undefined, previous: undefined }, 0, 0, 0, 0);
    return view;
  }

  /** The ways to a gate. */
  fieldOf(gate: number): Field {
    return (this.#fields[gate] ??= this.fieldTo(this.#viewOf(gate)));
  }

  /** The ways to the point that has this view (Dijkstra's algorithm). */
  fieldTo(first: View): Field {
    const costs = this.stops.map(() => Infinity);
    const next = this.stops.map(() => -1);
    const trails = this.stops.map((): Trail | undefined => undefined);
    const reach = (view: View, from: number, cost: number): void => {
      for (let i = 0; i < view.size; i++) {
        const stop = view.stops[i]!;
        if (cost + view.costs[i]! >= costs[stop]!) continue;
        next[stop] = from;
        trails[stop] = view.trails[i];
        open.push(stop, (costs[stop] = cost + view.costs[i]!));
      }
    };
    reach(first, -1, 0);
    while (open.size > 0) {
      const cost = open.least;
      const stop = open.pop();
      if (cost === costs[stop]) reach(this.#viewOf(stop), stop, cost);
    }
    return { costs, next, trails };
  }

  /** The cost from the point that has a view to the point of a field. */
  costOf({ size, stops, costs }: View, { costs: onward }: Field): number {
    let least = Infinity;
    for (let i = 0; i < size; i++) {
      const cost = costs[i]! + onward[stops[i]!]!;
      if (cost < least) least = cost;
    }
    return least;
  }

  /** The portals from the point that has a view to the point of a field. There must be a way. */
  wayFrom(view: View, field: Field): Portal[] {
    const least = this.costOf(view, field);
    let entry = 0;
    while (view.costs[entry]! + field.costs[view.stops[entry]!]! !== least) entry++;
    const way: Portal[] = [];
    for (let trail = view.trails[entry]!; trail.previous; trail = trail.previous) way.push(trail.portal!);
    this.follow(way.reverse(), view.stops[entry]!, view.trails[entry]!.cell, field);
    return way;
  }

  /** Adds the portals from a stop, where a way has got as far as `cell`, to the point of a field. */
  follow(way: Portal[], from: number, cell: Cell, { next, trails }: Field): void {
    for (let stop = from; stop >= 0; stop = next[stop]!) {
      let trail = trails[stop]!;
      if (trail.cell !== cell) cross(way, this.stops[stop]!.portal);
      for (; trail.previous; trail = trail.previous) cross(way, trail.portal!);
      cell = trail.cell;
    }
  }

  #viewOf(number: number): View {
    if (this.#views[number]) return this.#views[number];
    const view = new View();
    const { x, y, portal } = this.stops[number]!;
    for (const cell of [portal.low, portal.high])
      if (cell.tile === this.tile) this.#look(view, x, y, { cell, portal: undefined, previous: undefined }, 0, 0, 0, 0);
    return (this.#views[number] = view);
  }

  /**
   * Adds the stops that are in view of `x, y` through a trail's last cell. Past the first cell, only those between the
   * directions `right` and `left` are.
   */
  #look(view: View, x: number, y: number, trail: Trail, rightX: number, rightY: number, leftX: number, leftY: number) {
    const { cell } = trail;
    for (const portal of cell.portals) {
      if (portal === trail.portal) continue;
      for (const stop of portal.stops) {
        const dx = stop.x - x;
        const dy = stop.y - y;
        if (rightX * dy < rightY * dx || leftX * dy > leftY * dx) continue;
        view.stops[view.size] = cell === portal.low ? stop.inLow : stop.inHigh;
        // Rounding up, and a toll for each stop, keep every cost above the fall in the search's estimate.
        view.costs[view.size] = Math.ceil(Math.sqrt(dx * dx + dy * dy) * this.#scale) + 2;
        view.trails[view.size++] = trail;
      }
      const next = across(portal, cell);
      const isAlongY = portal.axis === 0;
      const depth = portal.at - (isAlongY ? x : y);
      if (next.tile !== cell.tile || (next === portal.high ? depth <= 0 : depth >= 0)) continue;
      const isFromRight = isAlongY === depth > 0;
      const right = (isFromRight ? portal.from : portal.to) - (isAlongY ? y : x);
      const left = (isFromRight ? portal.to : portal.from) - (isAlongY ? y : x);
      let ax = isAlongY ? depth : right;
      let ay = isAlongY ? right : depth;
      let bx = isAlongY ? depth : left;
      let by = isAlongY ? left : depth;
      if (rightX * ay < rightY * ax) {
        ax = rightX;
        ay = rightY;
      }
      if (leftX * by > leftY * bx) {
        bx = leftX;
        by = leftY;
      }
      if (ax * by > ay * bx) this.#look(view, x, y, { cell: next, portal, previous: trail }, ax, ay, bx, by);
    }
  }
}
