/**
 * The map as a quadtree of tiles: small where there is detail, and vast where there is none. Its shape, and all that
 * is in a tile, follow from the solids alone, so it does not matter in what order tiles were built or solids changed.
 * A tile is carved when it is first needed, and again only if a solid near it changes.
 */
import { show } from '../../check';
import { carve } from './carve';
import { across, Tile, TOLERANCE, type Cell, type Portal, type Side, type Stretch, type Terrain } from './model';
import { boundsOf, touches, type Bounds } from './polygon';

/** In smallest tiles. The origin lies a third of the way across, so no long border runs near it. */
const ROOT_SIZE = 1 << 26;
const ROOT_START = -0x1555555;
const REGION_SIZE = 64;
const MAX_TILES = 100_000;

/** In radii: a portal has a stop for each stretch of this length, up to three. A longer one also has one at each end. */
const STOP_SPACING = 10;
const LONG_PORTAL = 64;

function portalOf({ axis, at, from, to }: Stretch, low: Cell, high: Cell): Portal {
  return { axis, at, from, to, low, high, stops: [] };
}

function withStops(portal: Portal, places: readonly number[], index = -1): Portal {
  const { axis, at, stops } = portal;
  for (const place of places)
    stops.push({ x: axis === 0 ? at : place, y: axis === 0 ? place : at, portal, inLow: 0, inHigh: 0, index });
  return portal;
}

export class Tiles {
  readonly root: Tile;
  readonly tolerance: number;
  /** Above the index of every gate. */
  gateCount = 0;
  readonly #freeIndexes: number[] = [];
  #count = 1;
  /** A large tile round the last point that was looked up, which saves descending from the vast root each time. */
  #region: Tile;

  constructor(readonly terrain: Terrain) {
    this.root = this.#region = new Tile(ROOT_START, ROOT_START, ROOT_SIZE, terrain);
    this.tolerance = TOLERANCE * terrain.radius;
  }

  change(removed: readonly Bounds[], added: readonly Bounds[]): void {
    this.#region = this.root;
    this.#change(this.root, removed, added, new Set(removed));
  }

  /** The tiles that touch some bounds, in a fixed order. */
  touching(bounds: Bounds, tile = this.root, found: Tile[] = []): Tile[] {
    if (!touches(tile, bounds)) return found;
    if (!tile.quarters) found.push(tile);
    else for (const quarter of tile.quarters) this.touching(bounds, quarter, found);
    return found;
  }

  at(x: number, y: number): Tile {
    const region = this.#region;
    let tile = x >= region.x0 && x < region.x1 && y >= region.y0 && y < region.y1 ? region : this.root;
    while (tile.quarters) {
      if (tile.size === REGION_SIZE) this.#region = tile;
      const last = tile.quarters[3]!;
      tile = tile.quarters[(x < last.x0 ? 0 : 1) + (y < last.y0 ? 0 : 2)]!;
    }
    return tile;
  }

  cellsOf(tile: Tile): readonly Cell[] {
    if (tile.cells) return tile.cells;
    const carved = this.terrain.patchesOf(tile, tile.solids).map((patch) => carve(patch, tile, this.tolerance));
    const sides = carved.flatMap((patch) => patch.sides);
    const isOuter = ({ axis, at }: Side): boolean =>
      axis === 0 ? at === tile.x0 || at === tile.x1 : at === tile.y0 || at === tile.y1;
    const inner = sides.filter((side) => !isOuter(side));
    const seams = carved
      .flatMap((patch) => patch.seams)
      .map((seam) => withStops(portalOf(seam, seam.low, seam.high), seam.corners));
    const joins = this.#join(inner, inner).map((portal) => withStops(portal, this.#spread(portal.from, portal.to)));
    for (const portal of [...seams, ...joins]) {
      portal.low.portals.push(portal);
      portal.high.portals.push(portal);
    }
    tile.sides = sides.filter(isOuter);
    tile.cells = carved.flatMap((patch) => patch.cells);
    tile.cellBounds = [];
    for (const { x0, x1, lower, upper } of tile.cells)
      tile.cellBounds.push(x0, x1, boundsOf(lower).y0, boundsOf(upper).y1);
    return tile.cells;
  }

  /** A cell's portals, those to other tiles included. */
  portalsOf(cell: Cell): readonly Portal[] {
    if (!cell.tile.isLinked) this.#link(cell.tile);
    return cell.portals;
  }

  #link(tile: Tile): void {
    for (const other of this.touching(tile)) {
      const isDiagonal =
        (other.x0 === tile.x1 || other.x1 === tile.x0) && (other.y0 === tile.y1 || other.y1 === tile.y0);
      if (other === tile || isDiagonal) continue;
      let border = tile.borders.get(other);
      if (!border) {
        this.cellsOf(other);
        const isLow = tile.x1 === other.x0 || tile.y1 === other.y0;
        border = isLow ? this.#join(tile.sides, other.sides) : this.#join(other.sides, tile.sides);
        this.#addGates(border);
        tile.borders.set(other, border);
        other.borders.set(tile, border);
      }
      for (const portal of border) (portal.low.tile === tile ? portal.low : portal.high).portals.push(portal);
    }
    tile.isLinked = true;
  }

  /** The portals where cells of the first list lie just before cells of the second, on the same floor. */
  #join(lows: readonly Side[], highs: readonly Side[]): Portal[] {
    const byLine = new Map<number, Side[]>();
    for (const side of highs) {
      if (!side.isHigh) continue;
      if (!byLine.get(side.at)?.push(side)) byLine.set(side.at, [side]);
    }
    const portals: Portal[] = [];
    for (const low of lows) {
      if (low.isHigh) continue;
      const { axis, at } = low;
      for (const high of byLine.get(at) ?? []) {
        const [from, to] = [Math.max(low.from, high.from), Math.min(low.to, high.to)];
        if (high.axis !== axis || to - from <= this.tolerance) continue;
        const [x, y] = axis === 0 ? [at, (from + to) / 2] : [(from + to) / 2, at];
        if (Math.abs(low.cell.heightAt(x, y) - high.cell.heightAt(x, y)) > this.terrain.storey) continue;
        portals.push(portalOf({ axis, at, from, to }, low.cell, high.cell));
      }
    }
    return portals;
  }

  #spread(from: number, to: number): number[] {
    const radii = (to - from) / this.terrain.radius;
    const count = Math.min(3, Math.ceil(radii / STOP_SPACING));
    const places = Array.from({ length: count }, (_, i) => from + ((to - from) * (i + 0.5)) / count);
    return radii > LONG_PORTAL ? [from, ...places, to] : places;
  }

  /** A border's portals may be many and narrow, so those that adjoin share their gates. */
  #addGates(border: readonly Portal[]): void {
    const meet = (a: Cell, b: Cell): boolean => a === b || a.portals.some((portal) => across(portal, a) === b);
    const runs: Portal[][] = [];
    for (const portal of [...border].sort((a, b) => a.from - b.from)) {
      const adjoins = ({ to, low, high }: Portal): boolean =>
        Math.abs(to - portal.from) <= this.tolerance && meet(low, portal.low) && meet(high, portal.high);
      if (!runs.find((run) => adjoins(run.at(-1)!))?.push(portal)) runs.push([portal]);
    }
    for (const run of runs) {
      for (const place of this.#spread(run[0]!.from, run.at(-1)!.to)) {
        const portal = run.find(({ to }) => place <= to)!;
        withStops(portal, [Math.max(place, portal.from)], this.#freeIndexes.pop() ?? this.gateCount++);
      }
    }
  }

  #change(tile: Tile, allRemoved: readonly Bounds[], allAdded: readonly Bounds[], gone: ReadonlySet<Bounds>): void {
    const removed = allRemoved.filter((solid) => touches(solid, tile));
    let added: readonly Bounds[] = allAdded.filter((solid) => touches(solid, tile));
    if (removed.length + added.length === 0) return;
    tile.solids = (removed.length > 0 ? tile.solids.filter((solid) => !gone.has(solid)) : tile.solids).concat(added);
    const isCut = tile.size > 1 && this.terrain.isTooDetailed(tile, tile.solids);
    if (!isCut || !tile.quarters) this.#clear(tile);
    if (!isCut) return;
    if (!tile.quarters) {
      const { column, row, size } = tile;
      const half = size / 2;
      tile.quarters = [0, 1, 2, 3].map(
        (i) => new Tile(column + (i % 2) * half, row + (i >> 1) * half, half, this.terrain),
      );
      added = tile.solids;
      if ((this.#count += 3) > MAX_TILES) throw this.#tooLarge();
    }
    for (const quarter of tile.quarters) this.#change(quarter, removed, added, gone);
  }

  #tooLarge(): Error {
    const { radius, spacing, cellsPerTile } = this.terrain;
    return new RangeError(
      `navigation: the level is too large for a radius of ${show(radius)}. It has solids in more than ${MAX_TILES} ` +
        `squares that are ${show(Number((spacing * cellsPerTile).toPrecision(3)))} wide. Check that the radius is in ` +
        "the level's units, or leave distant scenery out with mask.",
    );
  }

  /** Forgets all that was worked out in a tile, and all that its neighbours knew of it. */
  #clear(tile: Tile): void {
    if (tile.quarters) this.#count -= 3;
    for (const quarter of tile.quarters ?? []) this.#clear(quarter);
    this.#unlink(tile);
    for (const [other, border] of tile.borders) {
      this.#unlink(other);
      other.borders.delete(tile);
      for (const { stops } of border) for (const { index } of stops) this.#freeIndexes.push(index);
    }
    tile.borders.clear();
    tile.quarters = tile.cells = undefined;
    tile.sides = [];
  }

  #unlink(tile: Tile): void {
    tile.graph = undefined;
    if (!tile.isLinked) return;
    tile.isLinked = false;
    for (const { portals } of tile.cells!) {
      while (portals.length > 0 && portals.at(-1)!.low.tile !== portals.at(-1)!.high.tile) portals.pop();
    }
  }
}
