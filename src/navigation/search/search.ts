/**
 * The cheapest ways over the stops to one goal. It searches from the goal towards whoever asks, and keeps what it has
 * settled for the next (Silver's reverse resumable A*), so many chasers of one target cost about one search.
 *
 * Who asked before changes no answer: costs are exact, and ties are broken by where the stops are.
 */
import type { Portal, Spot, Stop, Trail } from '../map/model';
import { lengthOf } from '../map/polygon';
import type { Tiles } from '../map/tiles';
import { Heap } from './heap';
import { costScale, viewOfSpot, viewOfStop } from './sight';

function isBefore(a: Stop, b: Stop): boolean {
  const [p, q] = [a.portal, b.portal];
  const order = a.x - b.x || a.y - b.y || p.axis - q.axis || p.from - q.from || p.to - q.to;
  return (order || p.low.heightAt(a.x, a.y) - q.low.heightAt(b.x, b.y)) < 0;
}

export class Search {
  goal!: Spot;
  /** These are by the index of a stop. Its mark is `#round` once it is reached, and one more once it is settled. */
  readonly #marks: number[] = [];
  readonly #costs: number[] = [];
  readonly #stops: (Stop | undefined)[] = [];
  /** The next stop towards the goal, if any, and the trail from that one, or from the goal. */
  readonly #next: (Stop | undefined)[] = [];
  readonly #trails: (Trail | undefined)[] = [];
  /** Which entry of the asker's view a stop is, and otherwise −1. */
  readonly #seen: number[] = [];
  readonly #open = new Heap();
  #round = 0;

  constructor(private readonly tiles: Tiles) {}

  restart(goal: Spot): this {
    this.goal = goal;
    this.#round += 2;
    this.#open.clear();
    const { stops, costs, trails } = viewOfSpot(this.tiles, goal);
    this.#grow();
    stops.forEach((stop, i) => this.#reach(stop, costs[i]!, undefined, trails[i]!) && this.#open.push(stop.index, 0));
    return this;
  }

  /** The portals between a spot and the goal, in order, or nothing if there is no way. */
  portalsFrom(start: Spot): Portal[] | undefined {
    const view = viewOfSpot(this.tiles, start);
    const entry = this.#bestOf(start, view.stops, view.costs);
    if (entry < 0) return undefined;
    const portals: Portal[] = [];
    // To cross a portal and at once cross back is not to cross it.
    const cross = (portal: Portal): unknown => (portals.at(-1) === portal ? portals.pop() : portals.push(portal));
    let trail = view.trails[entry]!;
    let { cell } = trail;
    for (; trail.previous; trail = trail.previous) portals.push(trail.portal!);
    portals.reverse();
    for (let stop: Stop | undefined = view.stops[entry]; stop; stop = this.#next[stop.index]) {
      trail = this.#trails[stop.index]!;
      if (trail.cell !== cell) cross(stop.portal);
      for (; trail.previous; trail = trail.previous) cross(trail.portal!);
      cell = trail.cell;
    }
    return portals;
  }

  /** Which of the stops in view of a spot is the best to head for, or −1. It searches on until that is certain. */
  #bestOf({ x, y }: Spot, inView: readonly Stop[], walks: readonly number[]): number {
    this.#grow();
    const [marks, costs, seen, open] = [this.#marks, this.#costs, this.#seen, this.#open];
    const settled = this.#round + 1;
    let [best, least] = [-1, Infinity];
    const consider = (entry: number): void => {
      const total = costs[inView[entry]!.index]! + walks[entry]!;
      if (total < least || (total === least && entry < best)) [best, least] = [entry, total];
    };
    let isCertain = true;
    for (let entry = inView.length - 1; entry >= 0; entry--) {
      const { index } = inView[entry]!;
      seen[index] = entry;
      if (marks[index] === settled) consider(entry);
      else isCertain = false;
    }
    if (!isCertain) {
      const scale = costScale(this.tiles);
      const estimate = (stop: Stop): number =>
        costs[stop.index]! + Math.floor(lengthOf(stop.x - x, stop.y - y) * scale);
      open.reorder((index) => (marks[index] === settled ? undefined : estimate(this.#stops[index]!)));
      while (open.size > 0 && open.least <= least) {
        const index = open.pop();
        if (marks[index] === settled) continue;
        marks[index] = settled;
        if (seen[index]! >= 0) consider(seen[index]!);
        const from = this.#stops[index]!;
        const view = viewOfStop(this.tiles, from);
        this.#grow();
        const cost = costs[index]!;
        for (let i = 0; i < view.stops.length; i++) {
          const stop = view.stops[i]!;
          if (this.#reach(stop, cost + view.costs[i]!, from, view.trails[i]!)) open.push(stop.index, estimate(stop));
        }
      }
    }
    for (const { index } of inView) seen[index] = -1;
    return best;
  }

  /** Notes a way to a stop, if it is the best so far. Returns whether the stop's cost fell. */
  #reach(stop: Stop, cost: number, next: Stop | undefined, trail: Trail): boolean {
    const { index } = stop;
    const known = this.#marks[index]! < this.#round ? Infinity : this.#costs[index]!;
    if (cost > known) return false;
    if (cost === known && !(next && this.#next[index] && isBefore(next, this.#next[index]))) return false;
    this.#marks[index] = this.#round;
    this.#costs[index] = cost;
    this.#stops[index] = stop;
    this.#next[index] = next;
    this.#trails[index] = trail;
    return cost < known;
  }

  #grow(): void {
    while (this.#marks.length < this.tiles.stopCount) {
      this.#marks.push(0);
      this.#costs.push(0);
      this.#seen.push(-1);
      this.#stops.push(undefined);
      this.#next.push(undefined);
      this.#trails.push(undefined);
    }
  }
}
