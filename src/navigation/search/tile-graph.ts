/**
 * The cheapest ways within one tile. They are worked out once for each gate, so that a search across the map need
 * visit only gates, however much detail lies between them.
 */
import { across, type Cell, type Portal, type Spot, type Stop, type Tile } from '../map/model';
import { lengthOf } from '../map/polygon';
import type { Tiles } from '../map/tiles';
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

  add(stop: number, cost: number, trail: Trail): void {
    this.stops[this.size] = stop;
    this.costs[this.size] = cost;
    this.trails[this.size++] = trail;
  }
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

/** A cell with more stops than this in view gets a shortlist. */
const MANY_STOPS = 12;
/** In radii. */
const LARGE_CELL = 4;

const open = /* @__PURE__ */ new Heap();

/** The middle of a cell, and points most of the way from there to those of its corners that are further than `far`. */
function samplesOf(cell: Cell, far: number): Spot[] {
  const corners = [cell.lower, cell.upper].flatMap((chain) => [chain.slice(0, 2), chain.slice(-2)]);
  const all = [...cell.lower, ...cell.upper];
  const [x, y] = [0, 1].map(
    (axis) => (2 * all.reduce((sum, part, i) => (i % 2 === axis ? sum + part : sum), 0)) / all.length,
  ) as [number, number];
  const outer = corners
    .filter((corner) => lengthOf(corner[0]! - x, corner[1]! - y) > far)
    .map((corner) => ({ x: x + 0.8 * (corner[0]! - x), y: y + 0.8 * (corner[1]! - y), cell }));
  return [{ x, y, cell }, ...outer];
}

export class TileGraph {
  /** Numbered from 0, the gates first. */
  readonly stops: Stop[];
  readonly gateCount: number;
  /** Each gate's index in the map. */
  readonly gateIndexes: number[];
  readonly #views: (View | undefined)[];
  readonly #fields: (Field | undefined)[];
  readonly #scale: number;
  readonly #ways = new Map<number, Portal[]>();
  /** `null` for a cell that needs none. */
  readonly #shortlists = new Map<Cell, View | null>();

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

  /**
   * As {@link viewFrom}, with only the stops that are worth heading for on the way to a gate. Where many are in view,
   * they are chosen once for each cell, which gains two thirds on a level with curved walls.
   */
  viewOfExits(spot: Spot, view: View): View {
    const shortlist = this.shortlistOf(spot.cell);
    if (!shortlist) return this.viewFrom(spot, view);
    view.size = 0;
    for (let i = 0; i < shortlist.size; i++) {
      const stop = this.stops[shortlist.stops[i]!]!;
      view.add(shortlist.stops[i]!, this.#costOver(stop.x - spot.x, stop.y - spot.y), shortlist.trails[i]!);
    }
    return view;
  }

  /** The first stop on the way to each gate, from the middle of a cell and, if it is large, from near its corners. */
  shortlistOf(cell: Cell): View | null {
    let shortlist = this.#shortlists.get(cell);
    if (shortlist !== undefined) return shortlist;
    shortlist = null;
    const view = new View();
    for (const spot of samplesOf(cell, (LARGE_CELL * COST_OF_RADIUS) / this.#scale)) {
      if (this.viewFrom(spot, view).size <= MANY_STOPS && !shortlist) break;
      shortlist ??= new View();
      for (let gate = 0; gate < this.gateCount; gate++) {
        const entry = this.#entryOf(view, this.fieldOf(gate));
        if (entry >= 0 && !shortlist.stops.includes(view.stops[entry]!))
          shortlist.add(view.stops[entry]!, 0, view.trails[entry]!);
      }
    }
    this.#shortlists.set(cell, shortlist);
    return shortlist;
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
    const entry = this.#entryOf(view, field);
    const way: Portal[] = [];
    for (let trail = view.trails[entry]!; trail.previous; trail = trail.previous) way.push(trail.portal!);
    this.#follow(way.reverse(), view.stops[entry]!, view.trails[entry]!.cell, field);
    return way;
  }

  /** The portals from one gate to another. There must be a way. */
  wayBetween(from: Stop, to: Stop): readonly Portal[] {
    const key = this.numberOf(from) * this.gateCount + this.numberOf(to);
    let way = this.#ways.get(key);
    if (way) return way;
    this.#ways.set(key, (way = []));
    const { low, high } = from.portal;
    this.#follow(way, this.numberOf(from), low.tile === this.tile ? low : high, this.fieldOf(this.numberOf(to)));
    return way;
  }

  /** Adds the portals from a stop, where a way has got as far as `cell`, to the point of a field. */
  #follow(way: Portal[], from: number, cell: Cell, { next, trails }: Field): void {
    for (let stop = from; stop >= 0; stop = next[stop]!) {
      let trail = trails[stop]!;
      if (trail.cell !== cell) cross(way, this.stops[stop]!.portal);
      for (; trail.previous; trail = trail.previous) cross(way, trail.portal!);
      cell = trail.cell;
    }
  }

  /** Rounding up, and a toll for each stop, keep every cost above the fall in the search's estimate. */
  #costOver(dx: number, dy: number): number {
    return Math.ceil(Math.sqrt(dx * dx + dy * dy) * this.#scale) + 2;
  }

  /** The entry of a view by which the point of a field is best reached, or −1. */
  #entryOf(view: View, field: Field): number {
    const least = this.costOf(view, field);
    if (least === Infinity) return -1;
    let entry = 0;
    while (view.costs[entry]! + field.costs[view.stops[entry]!]! !== least) entry++;
    return entry;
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
        view.add(cell === portal.low ? stop.inLow : stop.inHigh, this.#costOver(dx, dy), trail);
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
