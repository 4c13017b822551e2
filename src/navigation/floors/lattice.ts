/**
 * The floors of a tile, sampled on a square lattice. A node is a point of a floor with headroom above it, and it is
 * linked to each of its four neighbours that a walker can step to. The lattice reaches past the tile on every side,
 * so two tiles agree about all that is near their border.
 */
import type { Bounds } from '../map/polygon';
import type { Face, Polyhedron } from './solid';
import { heightOn, type Slope, type Walker } from './walker';

/** Squares along a tile's side. */
export const TILE_SQUARES = 64;

export class Node {
  east: Node | undefined = undefined;
  north: Node | undefined = undefined;
  west: Node | undefined = undefined;
  south: Node | undefined = undefined;
  /** Whether the square to its north-east is yet to be put in a patch. */
  isFree = false;

  constructor(
    readonly z: number,
    readonly slope: Slope,
    /** The next in its column. */
    readonly next: Node | undefined,
  ) {}

  /** Whether all four corners of the square to its north-east are linked. */
  get hasSquare(): boolean {
    const corner = this.east?.north;
    return corner !== undefined && corner === this.north?.east;
  }
}

/** Where a column passes through one solid. */
interface Span {
  low: number;
  high: number;
  top: Face | undefined;
  readonly solid: Polyhedron;
  readonly next: Span | undefined;
}

/** How many squares from a tile a solid can matter: a radius and a corner, and then a crack and the edge of a floor. */
export function marginOf({ radius, spacing }: Walker): number {
  return Math.ceil((1.11 * radius) / spacing) + 5;
}

export class Lattice {
  /** Points along a side. A column's index is `row × side + column`. */
  readonly side: number;
  readonly margin: number;
  readonly nodes: (Node | undefined)[];
  readonly #spans: (Span | undefined)[];
  /** How many spacings its first point is from the origin. */
  readonly #firstColumn: number;
  readonly #firstRow: number;

  constructor(
    readonly walker: Walker,
    tile: Bounds,
    solids: readonly Polyhedron[],
  ) {
    this.margin = marginOf(walker);
    this.side = TILE_SQUARES + 2 * this.margin + 1;
    this.#firstColumn = Math.round(tile.x0 / walker.spacing) - this.margin;
    this.#firstRow = Math.round(tile.y0 / walker.spacing) - this.margin;
    this.nodes = new Array<undefined>(this.side * this.side).fill(undefined);
    this.#spans = new Array<undefined>(this.side * this.side).fill(undefined);
    for (const solid of solids) this.#sample(solid);
    for (let index = 0; index < this.nodes.length; index++) this.#findFloors(index);
    this.#fillCracks();
    this.#link();
  }

  x(column: number): number {
    return (this.#firstColumn + column) * this.walker.spacing;
  }

  y(row: number): number {
    return (this.#firstRow + row) * this.walker.spacing;
  }

  /** These two have fractions. */
  columnAt(x: number): number {
    return x / this.walker.spacing - this.#firstColumn;
  }

  rowAt(y: number): number {
    return y / this.walker.spacing - this.#firstRow;
  }

  #sample(solid: Polyhedron): void {
    const { side } = this;
    const spans = this.#spans;
    const { tolerance } = this.walker;
    const isEndlessUp = !solid.faces.some((face) => face.isTop);
    const isEndlessDown = !solid.faces.some((face) => face.isUnderside);
    for (const face of solid.faces) {
      if (!face.isTop && !face.isUnderside) continue;
      const lastRow = Math.min(side - 1, this.rowAt(face.y1 + tolerance));
      for (let row = Math.max(0, Math.ceil(this.rowAt(face.y0 - tolerance))); row <= lastRow; row++) {
        const y = this.y(row);
        const [from, to] = extentOf(face.points, y - tolerance, y + tolerance);
        const last = Math.min(side - 1, this.columnAt(to + tolerance));
        for (let column = Math.max(0, Math.ceil(this.columnAt(from - tolerance))); column <= last; column++) {
          const z = Math.max(face.lowest, Math.min(face.highest, heightOn(face, this.x(column), y)));
          let span = spans[row * side + column];
          if (span?.solid !== solid) {
            const [low, high] = [isEndlessDown ? -Infinity : z, isEndlessUp ? Infinity : z];
            span = spans[row * side + column] = { low, high, top: undefined, solid, next: span };
          }
          if (face.isTop && (!span.top || isBetter(z, face, span.high, span.top, tolerance))) {
            span.top = face;
            span.high = z;
          }
          if (z < span.low) span.low = z;
        }
      }
    }
  }

  #findFloors(index: number): void {
    const { walker } = this;
    const { tolerance } = walker;
    for (let span = this.#spans[index]; span; span = span.next) {
      const { high: z, top } = span;
      if (!top || !walker.canWalk(top)) continue;
      const ceiling = z + walker.headroomOn(top);
      let other = this.#spans[index];
      for (; other; other = other.next) {
        if (other.high > z + tolerance) {
          if (other.low < ceiling && (!other.solid.isOneWay || other.high <= z + walker.step)) break;
        } else if (other.high >= z - tolerance && other.top && isBetter(other.high, other.top, z, top, tolerance))
          break;
      }
      if (!other) this.#add(index, z, top);
    }
  }

  /** Columns are kept highest first, so that the order of the solids decides nothing. */
  #add(index: number, z: number, slope: Slope): void {
    const insert = (node: Node | undefined): Node => {
      if (!node || node.z < z - this.walker.step) return new Node(z, slope, node);
      return node.z <= z + this.walker.step ? node : new Node(node.z, node.slope, insert(node.next));
    };
    this.nodes[index] = insert(this.nodes[index]);
  }

  /**
   * Carries a floor over one missing point, such as a crack between boards, or over two that lie on something near its
   * height, such as a bevel. If what lies there is a wall, the barriers will say so.
   */
  #fillCracks(): void {
    const { side, nodes } = this;
    const { step, tolerance } = this.walker;
    const floorNear = (index: number, z: number): Node | undefined => {
      let node = nodes[index];
      while (node && Math.abs(node.z - z) > step + tolerance) node = node.next;
      return node;
    };
    const hasTopNear = (index: number, z: number): boolean => {
      let span = this.#spans[index];
      while (span && Math.abs(span.high - z) > step) span = span.next;
      return span !== undefined;
    };
    const fills: [index: number, z: number][] = [];
    for (let index = 0; index < nodes.length; index++) {
      for (let node = nodes[index]; node; node = node.next) {
        for (let stride = 1; stride <= side; stride += side - 1) {
          const room = side - 1 - (stride === 1 ? index % side : Math.floor(index / side));
          if (room < 3 || this.#stepFrom(node, index, stride) || floorNear(index + stride, node.z)) continue;
          const isWide = !floorNear(index + 2 * stride, node.z);
          const far = floorNear(index + (isWide ? 3 : 2) * stride, node.z);
          if (!far || (isWide && !(hasTopNear(index + stride, node.z) && hasTopNear(index + 2 * stride, node.z))))
            continue;
          fills.push([index + stride, (node.z + far.z) / 2]);
          if (isWide) fills.push([index + 2 * stride, (node.z + far.z) / 2]);
        }
      }
    }
    for (const [index, z] of fills) this.#add(index, z, { a: 0, b: 0, c: z });
  }

  /** The node of the next column that a walker can step to, if any. */
  #stepFrom(node: Node, index: number, stride: number): Node | undefined {
    const { step, tolerance, spacing } = this.walker;
    for (let other = this.nodes[index + stride]; other; other = other.next) {
      const rise = other.z - node.z;
      if (Math.abs(rise) <= step + tolerance) return other;
      // What is left of the rise if either slope went all the way. Between the two, the floors meet with no step.
      const first = rise - spacing * (stride === 1 ? node.slope.a : node.slope.b);
      const second = rise - spacing * (stride === 1 ? other.slope.a : other.slope.b);
      if (Math.abs(first + second) / 2 <= step + tolerance) return other;
      if (Math.min(first, second) <= tolerance && Math.max(first, second) >= -tolerance) return other;
    }
    return undefined;
  }

  #link(): void {
    const { side, nodes } = this;
    for (let index = 0; index < nodes.length; index++) {
      for (let node = nodes[index]; node; node = node.next) {
        const east = (index + 1) % side > 0 ? this.#stepFrom(node, index, 1) : undefined;
        const north = index + side < nodes.length ? this.#stepFrom(node, index, side) : undefined;
        if (east && !east.west) (node.east = east).west = node;
        if (north && !north.south) (node.north = north).south = node;
      }
    }
  }
}

/** Of two tops over one point: the higher, or at the same height the flatter. Ties are broken by the numbers alone. */
function isBetter(z: number, face: Face, otherZ: number, other: Face, tolerance: number): boolean {
  if (Math.abs(z - otherZ) > tolerance) return z > otherZ;
  const flatter = other.a * other.a + other.b * other.b - (face.a * face.a + face.b * face.b);
  return (flatter || z - otherZ || face.a - other.a || face.b - other.b || face.c - other.c) > 0;
}

/** The least and greatest x of a face's points between two values of y. */
export function extentOf(points: readonly number[], low: number, high: number): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let from = points.length - 3, to = 0; to < points.length; from = to, to += 3) {
    const y = points[from + 1]!;
    const nextY = points[to + 1]!;
    if (Math.max(y, nextY) < low || Math.min(y, nextY) > high) continue;
    const run = points[to]! - points[from]!;
    const start = y === nextY ? 0 : (Math.max(low, Math.min(high, y)) - y) / (nextY - y);
    const end = y === nextY ? 1 : (Math.max(low, Math.min(high, nextY)) - y) / (nextY - y);
    least = Math.min(least, points[from]! + run * start, points[from]! + run * end);
    greatest = Math.max(greatest, points[from]! + run * start, points[from]! + run * end);
  }
  return [least, greatest];
}
