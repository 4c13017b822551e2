/**
 * The exact pieces of faces that are in a walker's way. Each face is cut along the lattice's squares, and a piece is a
 * barrier if it lies more than a step above the floor at a corner of its square, and below the walker's head. So the
 * lattice decides what is a wall and what is a stair, but a wall is kept where it really is, however thin.
 */
import { CLEARANCE, CORNER_EXCESS } from '../map/model';
import { hullOf, inflated, nearestTo, type Polygon } from '../map/polygon';
import { extentOf, type Lattice, type Node } from './lattice';
import { cutFace, flattened, type Face } from './solid';
import { heightOn } from './walker';

export interface Barrier {
  readonly column: number;
  readonly row: number;
  /** Its corners as seen from above, in no order. */
  readonly points: readonly number[];
  /** It is in the way of one who stands between these heights. */
  readonly from: number;
  readonly to: number;
}

/** The corners of a square that can be reached from one of them, along its sides. */
function linkedCorners(node: Node, corner: number): Node[] {
  const [alongX, alongY] = [corner % 2 === 0 ? 'east' : 'west', corner < 2 ? 'north' : 'south'] as const;
  const opposite = node[alongX]?.[alongY] ?? node[alongY]?.[alongX];
  return [node, node[alongX], node[alongY], opposite].filter((found) => found !== undefined);
}

function withinSquare(points: readonly number[], x: number, y: number, side: number): number[] {
  const strip = cutFace(cutFace(points, 1, 0, 0, -x), -1, 0, 0, x + side);
  return cutFace(cutFace(strip, 0, 1, 0, -y), 0, -1, 0, y + side);
}

/** Whether a corner of a square has a floor within a step of a height. */
function hasFloorAt({ nodes, side, walker }: Lattice, column: number, row: number, z: number): boolean {
  for (let corner = 0; corner < 4; corner++)
    for (let node = nodes[(row + (corner >> 1)) * side + column + (corner % 2)]; node; node = node.next)
      if (Math.abs(node.z - z) <= walker.step + walker.tolerance) return true;
  return false;
}

function barrierIn(lattice: Lattice, face: Face, column: number, row: number): Barrier | undefined {
  const { walker, side, nodes } = lattice;
  const { step, spacing, tolerance } = walker;
  const x = lattice.x(column);
  const y = lattice.y(row);
  const isSloped = face.isTop || face.isUnderside;
  const isFloor = face.isTop && walker.canWalk(face);
  const middle = heightOn(face, x + spacing / 2, y + spacing / 2);
  const spread = ((Math.abs(face.a) + Math.abs(face.b)) * spacing) / 2;
  const highest = isSloped ? Math.min(face.highest, middle + spread) : face.highest;
  const lowest = isSloped ? Math.max(face.lowest, middle - spread) : face.lowest;
  let points: number[] | undefined;
  let isBank = false;
  for (let corner = 0; corner < 4; corner++) {
    for (let node = nodes[(row + (corner >> 1)) * side + column + (corner % 2)]; node; node = node.next) {
      const { slope, z } = node;
      if (slope === face) continue;
      const tilt = (Math.abs(slope.a) + Math.abs(slope.b)) * spacing;
      if (highest <= z - tilt + tolerance || lowest >= z + tilt + walker.headroomOn(slope)) continue;
      const corners = linkedCorners(node, corner);
      // A floor may swell between two points. A steep bank that ends the floor is in the way from its very foot.
      const endsFloor = face.isTop && !isFloor && corners.length < 4 && face.highest > z + step + tolerance;
      const allowance = tolerance + (isFloor ? step + spacing : endsFloor ? 0 : step);
      if (highest <= z - tilt + allowance) continue;
      let blocking = cutFace(face.points, slope.a, slope.b, -1, slope.c + walker.headroomOn(slope));
      for (const { slope: floor } of corners) blocking = cutFace(blocking, -floor.a, -floor.b, 1, -floor.c - allowance);
      const part = flattened(withinSquare(blocking, x, y, spacing));
      if (part.length === 0) continue;
      points ??= [];
      if (hasFloorAt(lattice, column, row, highest)) {
        // It is a stair or a floor to another corner. Only its rim is in the way, or narrow stairs would be lost.
        points.push(...nearestTo(part, x + (corner % 2) * spacing, y + (corner >> 1) * spacing));
        for (let i = 0; i < blocking.length; i += 3) {
          const offset = Math.max(
            Math.abs(blocking[i]! - x - spacing / 2),
            Math.abs(blocking[i + 1]! - y - spacing / 2),
          );
          if (offset <= spacing / 2 + tolerance) points.push(blocking[i]!, blocking[i + 1]!);
        }
      } else points.push(...part);
      isBank ||= endsFloor;
    }
  }
  if (!points) return undefined;
  const heights = withinSquare(face.points, x, y, spacing).filter((_, i) => i % 3 === 2);
  const top = isBank ? face.highest : Math.max(...heights);
  const from = Math.min(...heights) - walker.headroomOn({ a: walker.slope, b: 0, c: 0 });
  return { column, row, points, from, to: top - step - tolerance };
}

export function barriersOf(lattice: Lattice, face: Face): Barrier[] {
  const barriers: Barrier[] = [];
  const { tolerance } = lattice.walker;
  const last = lattice.side - 2;
  const lastRow = Math.min(last, lattice.rowAt(face.y1 + tolerance));
  for (let row = Math.max(0, Math.floor(lattice.rowAt(face.y0 - tolerance))); row <= lastRow; row++) {
    const [from, to] = extentOf(face.points, lattice.y(row) - tolerance, lattice.y(row + 1) + tolerance);
    const lastColumn = Math.min(last, lattice.columnAt(to + tolerance));
    for (let column = Math.max(0, Math.floor(lattice.columnAt(from - tolerance))); column <= lastColumn; column++) {
      const barrier = barrierIn(lattice, face, column, row);
      if (barrier) barriers.push(barrier);
    }
  }
  return barriers;
}

/** One obstacle for each unbroken run among barriers of one face. */
export function obstaclesOf(barriers: readonly Barrier[], { side, walker: { radius, tolerance } }: Lattice): Polygon[] {
  const left = new Map(barriers.map((barrier) => [barrier.row * side + barrier.column, barrier]));
  const obstacles: Polygon[] = [];
  for (const first of left.keys()) {
    const points: number[] = [];
    for (const queue = [first]; queue.length > 0;) {
      const index = queue.pop()!;
      const barrier = left.get(index);
      if (!barrier) continue;
      left.delete(index);
      points.push(...barrier.points);
      for (let row = index - side; row <= index + side; row += side) queue.push(row - 1, row, row + 1);
    }
    obstacles.push(inflated(hullOf(points, tolerance), CLEARANCE * radius, CORNER_EXCESS * radius));
  }
  return obstacles;
}
