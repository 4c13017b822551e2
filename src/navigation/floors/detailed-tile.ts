/**
 * The patches of a tile that has edges in it. The lattice's squares that are at least one square from the end of
 * their floor are joined into rectangles, and each rectangle gets the barriers that are near it and at its height.
 */
import type { HeightAt, Patch } from '../map/model';
import { touches, widened, type Bounds } from '../map/polygon';
import { barriersOf, obstaclesOf, type Barrier } from './barriers';
import { Lattice, marginOf, TILE_SQUARES, type Node } from './lattice';
import { cutToBounds, type Solid } from './solid';
import { heightOn, type Walker } from './walker';

/** In radii: the height of a wall that has no end. */
const ENDLESS = 1e8;

/** Squares of one floor. `node` is the south-west corner. */
interface Block {
  node: Node;
  column: number;
  row: number;
  columns: number;
  rows: number;
}

function isInner(node: Node): boolean {
  return node.hasSquare && !!node.west?.hasSquare && !!node.south?.hasSquare && !!node.west.south?.hasSquare;
}

function walk(node: Node, way: 'east' | 'north', count: number): Node {
  for (let i = 0; i < count; i++) node = node[way]!;
  return node;
}

function isFreeRun(first: Node | undefined, way: 'east' | 'north', count: number): boolean {
  for (let [i, node] = [0, first]; i < count; i++, node = node[way]) if (!node?.isFree) return false;
  return true;
}

/** Grows a block as far as it can go, a row and a column at a time so that it stays nearly square. */
function grow(block: Block): void {
  for (let size = 0; size !== block.columns + block.rows;) {
    size = block.columns + block.rows;
    if (isFreeRun(walk(block.node, 'east', block.columns), 'north', block.rows)) block.columns++;
    if (isFreeRun(walk(block.node, 'north', block.rows), 'east', block.columns)) block.rows++;
    if (isFreeRun(block.node.west, 'north', block.rows)) {
      block.node = block.node.west!;
      block.column--;
      block.columns++;
    }
    if (isFreeRun(block.node.south, 'east', block.columns)) {
      block.node = block.node.south!;
      block.row--;
      block.rows++;
    }
  }
}

/** Large blocks are taken first, which leaves the slivers along walls, where the barriers cut most of them away. */
function blocksOf({ nodes, side, margin }: Lattice): Block[] {
  const end = margin + TILE_SQUARES;
  for (let row = margin; row < end; row++)
    for (let column = margin; column < end; column++)
      for (let node = nodes[row * side + column]; node; node = node.next)
        node.isFree = isInner(node) && isInner(node.east!) && isInner(node.north!) && isInner(node.east!.north!);

  const blocks: Block[] = [];
  for (let size = TILE_SQUARES / 2; size >= 1; size /= 2) {
    for (let row = margin; row < end; row += size) {
      for (let column = margin; column < end; column += size) {
        for (let node = nodes[row * side + column]; node; node = node.next) {
          let rows = 0;
          for (let first = node; rows < size && isFreeRun(first, 'east', size); first = first.north!) rows++;
          if (rows < size) continue;
          const block = { node, column, row, columns: size, rows };
          grow(block);
          for (let [j, first] = [0, block.node]; j < block.rows; j++, first = first.north!)
            for (let [i, taken] = [0, first]; i < block.columns; i++, taken = taken.east!) taken.isFree = false;
          blocks.push(block);
        }
      }
    }
  }
  return blocks;
}

/** The floor's height over a block, and beyond it that of its nearest point. It keeps no node alive. */
function heightsOf(
  { node, columns, rows }: Block,
  { x0, y0, x1, y1 }: Bounds,
  { spacing, tolerance }: Walker,
): HeightAt {
  const slope = { a: node.slope.a, b: node.slope.b, c: node.slope.c };
  const heights = new Float64Array((columns + 1) * (rows + 1));
  let isFlat = true;
  for (let [j, first] = [0, node]; j <= rows; j++, first = first.north!) {
    for (let [i, at] = [0, first]; i <= columns; i++, at = at.east!) {
      heights[j * (columns + 1) + i] = at.z;
      isFlat &&= Math.abs(at.z - heightOn(slope, x0 + i * spacing, y0 + j * spacing)) <= tolerance;
    }
  }
  return isFlat ? onSlope(slope, { x0, y0, x1, y1 }) : onGrid(heights, columns, rows, x0, y0, spacing);
}

function onSlope(slope: Node['slope'], { x0, y0, x1, y1 }: Bounds): HeightAt {
  return (x, y) => heightOn(slope, Math.max(x0, Math.min(x1, x)), Math.max(y0, Math.min(y1, y)));
}

function onGrid(
  heights: Float64Array,
  columns: number,
  rows: number,
  x0: number,
  y0: number,
  spacing: number,
): HeightAt {
  return (x, y) => {
    const u = Math.max(0, Math.min(columns, (x - x0) / spacing));
    const v = Math.max(0, Math.min(rows, (y - y0) / spacing));
    const i = Math.min(columns - 1, Math.floor(u));
    const j = Math.min(rows - 1, Math.floor(v));
    const along = (at: number): number => heights[at]! + (heights[at + 1]! - heights[at]!) * (u - i);
    const south = along(j * (columns + 1) + i);
    return south + (along((j + 1) * (columns + 1) + i) - south) * (v - j);
  };
}

export function detailedPatches(walker: Walker, tile: Bounds, solids: readonly Solid[]): Patch[] {
  const { spacing, radius } = walker;
  const around = widened(tile, (marginOf(walker) + 1) * spacing);
  const finite = solids.map((solid) => ('normal' in solid ? cutToBounds(solid, around, ENDLESS * radius) : solid));
  const lattice = new Lattice(walker, tile, finite);
  const blocks = blocksOf(lattice);
  if (blocks.length === 0) return [];
  const byFace = finite
    .flatMap(({ faces, isOneWay }) =>
      isOneWay ? [] : faces.map((face) => ({ face, barriers: barriersOf(lattice, face) })),
    )
    .filter(({ barriers }) => barriers.length > 0);

  return blocks.map((block) => {
    const { column, row, columns, rows } = block;
    const bounds = {
      x0: lattice.x(column),
      y0: lattice.y(row),
      x1: lattice.x(column + columns),
      y1: lattice.y(row + rows),
    };
    const heightAt = heightsOf(block, bounds, walker);
    const near = widened(bounds, 1.11 * radius + 2 * spacing);
    const isInTheWay = (barrier: Barrier): boolean => {
      const [x, y] = [lattice.x(barrier.column + 0.5), lattice.y(barrier.row + 0.5)];
      if (x < near.x0 || x > near.x1 || y < near.y0 || y > near.y1) return false;
      // The floor that matters is anywhere within a radius of it.
      const heights = [-1, 1].flatMap((way) => [heightAt(x + way * radius, y), heightAt(x, y + way * radius)]);
      return [heightAt(x, y), ...heights].some((height) => height > barrier.from && height < barrier.to);
    };
    const obstacles = byFace.flatMap(({ face, barriers }) =>
      touches(face, near) ? obstaclesOf(barriers.filter(isInTheWay), lattice) : [],
    );
    return { ...bounds, obstacles, heightAt };
  });
}
