/** The map of one world for one size of walker, kept up to date with whichever snapshot is asked about. */
import { show } from '../check';
import type { Vec } from '../geometry';
import type { Snapshot } from '../world';
import { CLEARANCE, type Portal, type Spot, type Terrain } from './map/model';
import { lengthOf, type Bounds } from './map/polygon';
import { Tiles } from './map/tiles';
import { Gates } from './search/gates';
import { spotAt, spotNear } from './search/locate';
import { Search } from './search/search';
import { walkStraight } from './search/sight';
import { straighten } from './search/straighten';
import { cross, TileGraph } from './search/tile-graph';
import { Statics } from './statics';

/** How many goals keep their searches. */
const SEARCHES = 8;
/** A first guess at how many portals must be followed to find one waypoint. */
const PORTALS_TO_A_TURN = 8;
/** In radii: how far from an end its standing place may be, and how near it must be to count as the end itself. */
const SNAP = 4;
const SAME_PLACE = 0.002;
/** In radii: the spacing of the points that stand in for a moving goal. */
const ANCHOR_SPACING = 4;

/** An end of a path. One that is itself a solid, such as a tower, names itself and says how far it extends. */
export interface End {
  readonly point: Vec;
  readonly isMoving?: boolean;
  readonly solid?: { readonly id: string; readonly reach: number };
}

export class Level {
  readonly #tiles: Tiles;
  #gates: Gates;
  readonly #statics: Statics<Bounds>;
  /** The most recently used comes first. */
  #searches: Search[] = [];

  constructor(
    private readonly terrain: Terrain,
    private readonly mask: readonly string[] | undefined,
  ) {
    this.#tiles = new Tiles(terrain);
    this.#gates = new Gates(this.#tiles);
    this.#statics = new Statics(mask, (entity, snapshot) => terrain.solidsOf(entity, snapshot));
  }

  get digest(): number {
    return this.#statics.digest;
  }

  follow(snapshot: Snapshot): void {
    const change = this.#statics.follow(snapshot);
    if (!change) return;
    this.#searches = [];
    this.#gates = new Gates(this.#tiles);
    this.#tiles.change(change.removed, change.added);
  }

  prepare(): void {
    const tiles = this.#tiles;
    for (const tile of tiles.touching(tiles.root)) {
      const graph = TileGraph.of(tiles, tile);
      for (let gate = 0; gate < graph.gateCount; gate++) graph.fieldOf(gate);
      for (const cell of tiles.cellsOf(tile)) graph.shortlistOf(cell);
    }
  }

  /**
   * The waypoints after `from`. The last is `to` itself, or its standing place.
   * @param most - With it, a long path is cut short after this many or more, and `isWhole` is false.
   * @param hovers - With it, they are as high above the floor as `from` is.
   */
  route(
    snapshot: Snapshot,
    from: End,
    to: End,
    most = Infinity,
    hovers = false,
  ): { points: Vec[]; isWhole: boolean } | undefined {
    const tiles = this.#tiles;
    const start = this.#locate(snapshot, from);
    const goal = start && this.#locate(snapshot, to);
    if (!start || !goal) return undefined;
    let spots = [goal];
    if (!walkStraight(tiles, start, goal)) {
      const { anchor, rest } = to.isMoving ? this.#anchorOf(goal) : { anchor: goal, rest: [] };
      const search = this.#searchTo(anchor);
      spots = [];
      for (let portals = most * PORTALS_TO_A_TURN; spots.length < most && spots.at(-1) !== goal; portals *= 2) {
        const found = search.portalsFrom(start, portals);
        if (!found) return undefined;
        if (found.isWhole) for (const portal of rest) cross(found.way, portal);
        spots = straighten(tiles, start, found.way, found.isWhole ? goal : undefined);
      }
    }
    const isWhole = spots.at(-1) === goal;
    if (!this.#isAt(start, from.point)) spots.unshift(start);
    const { terrain } = this;
    const lift = hovers ? terrain.toMap(from.point)[2] - start.cell.heightAt(start.x, start.y) : 0;
    const points = spots.map(({ x, y, cell }) => terrain.toWorld(x, y, cell.heightAt(x, y) + lift));
    if (isWhole && lift === 0 && this.#isAt(goal, to.point)) points[points.length - 1] = to.point;
    return { points, isWhole };
  }

  #isAt({ x, y }: Spot, point: Vec): boolean {
    const [pointX, pointY] = this.terrain.toMap(point);
    return lengthOf(pointX - x, pointY - y) <= SAME_PLACE * this.terrain.radius;
  }

  #locate(snapshot: Snapshot, { point, solid }: End): Spot | undefined {
    const { terrain, mask } = this;
    const { radius } = terrain;
    const place = terrain.toMap(point);
    const limit = -this.#tiles.root.x0;
    if (Math.abs(place[0]) > limit || Math.abs(place[1]) > limit) {
      throw new RangeError(
        `navigation: ${show(point)} is too far out for a radius of ${show(radius)}. ` +
          `Keep the level within ${show(Math.floor(limit))} of the origin.`,
      );
    }
    // A spot is a radius from every wall, so one that is no further than that cannot be behind one.
    const isOnThisSide = (spot: Spot, distance: number): boolean => {
      if (distance <= (solid ? 0 : CLEARANCE * radius)) return true;
      const height = Math.max(place[2], spot.cell.heightAt(spot.x, spot.y) + terrain.headroom / 2);
      const from = solid?.id ?? terrain.toWorld(place[0], place[1], height);
      return snapshot.lineOfSight(from, terrain.toWorld(spot.x, spot.y, height), { mask });
    };
    const reach = SNAP * radius + (solid?.reach ?? 0);
    return spotAt(this.#tiles, place[0], place[1], place[2]) ?? spotNear(this.#tiles, place, reach, isOnThisSide);
  }

  /**
   * A point of a coarse grid from which a goal is in plain view, and the portals from there to the goal. A search to it
   * lasts for many ticks while the goal moves about, which gains a quarter on the horde in the maze.
   */
  #anchorOf(goal: Spot): { anchor: Spot; rest: Portal[] } {
    const spacing = ANCHOR_SPACING * this.terrain.radius;
    const [column, row] = [Math.round(goal.x / spacing), Math.round(goal.y / spacing)];
    for (const x of [column * spacing, (column + Math.sign(goal.x / spacing - column)) * spacing]) {
      for (const y of [row * spacing, (row + Math.sign(goal.y / spacing - row)) * spacing]) {
        const anchor = spotAt(this.#tiles, x, y, goal.cell.heightAt(goal.x, goal.y) + this.terrain.headroom / 2);
        const rest: Portal[] = [];
        if (anchor && walkStraight(this.#tiles, anchor, goal, rest)) return { anchor, rest };
      }
    }
    return { anchor: goal, rest: [] };
  }

  #searchTo(goal: Spot): Search {
    const searches = this.#searches;
    const index = searches.findIndex(({ goal: { x, y, cell } }) => x === goal.x && y === goal.y && cell === goal.cell);
    if (index === 0) return searches[0]!;
    const search =
      index > 0
        ? searches.splice(index, 1)[0]!
        : (searches.length < SEARCHES ? new Search(this.#gates) : searches.pop()!).restart(goal);
    searches.unshift(search);
    return search;
  }
}
