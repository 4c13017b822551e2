/** Turns Tiled's figures into the library's shapes. A body's shape does not turn, so each is built already turned. */
import type { Shape } from '../../geometry/shapes';
import { cornersOf, findCrossing } from '../../geometry/shapes/outline';
import { fault } from '../input/faults';
import { apply, inTurn, linear, moving, scaling, swapping, type Affine, type Pair } from './affine';
import { boundsOf, centreOf, type Bounds } from './bounds';
import type { MapObject } from './model';
import type { Repairs } from './repair';

/** A shape and its centre, in pixels. With no shape it is a point. */
export interface Body {
  readonly position: Pair;
  readonly shape?: Shape<2>;
  /** Of the figure as it was drawn, so without the thickness of a wall. */
  readonly bounds: Bounds;
}

/** How figures become shapes. */
export interface Precision {
  /** In pixels. */
  readonly tolerance: number;
  /** In pixels. */
  readonly wallThickness: number;
  /** World units to a pixel. */
  readonly scale: number;
  readonly repairs: Repairs;
}

/** Rounding errors are far smaller than this, and anything that an editor can draw is far larger. */
const NEGLIGIBLE = 1e-9;

/** The most that a polygon shape may have. */
const MAX_POINTS = 10_000;

/** Halving eight arcs this often gives 8,192 corners, just within what a polygon may have. */
const MAX_HALVINGS = 10;

export const pointAt = ([x, y]: Pair): Body => ({ position: [x, y], bounds: [x, y, x, y] });

export function boxOver(bounds: Bounds): Body {
  const [left, top, right, bottom] = bounds;
  return { position: centreOf(bounds), shape: { type: 'box', size: [right - left, bottom - top] }, bounds };
}

function rod(from: Pair, to: Pair, radius: number, margin: number): Body {
  const [left, top, right, bottom] = boundsOf([from, to]);
  const bounds: Bounds = [left - margin, top - margin, right + margin, bottom + margin];
  const [x, y] = centreOf([left, top, right, bottom]);
  const shape: Shape<2> =
    left === right && top === bottom
      ? { type: 'sphere', radius }
      : { type: 'capsule', radius, from: [from[0] - x, from[1] - y], to: [to[0] - x, to[1] - y] };
  return { position: [x, y], shape, bounds };
}

function walls(points: readonly Pair[], { wallThickness }: Precision): Body[] {
  const bodies = points.slice(1).flatMap((to, i) => {
    const from = points[i]!;
    return from[0] === to[0] && from[1] === to[1] ? [] : rod(from, to, wallThickness / 2, 0);
  });
  return bodies.length > 0 ? bodies : [pointAt(points[0]!)];
}

/** A polygon, or a box if that is what the outline is, since boxes are cheaper and can merge. */
export function filled(points: readonly Pair[]): Body {
  const bounds = boundsOf(points);
  const corners = cornersOf(points);
  const isSquare = ([x, y]: readonly number[], i: number): boolean =>
    x === corners.at(i - 1)![0] || y === corners.at(i - 1)![1];
  if (corners.length === 4 && corners.every(isSquare)) return boxOver(bounds);
  const [x, y] = centreOf(bounds);
  return {
    position: [x, y],
    shape: { type: 'polygon', points: points.map((point) => [point[0] - x, point[1] - y]) },
    bounds,
  };
}

/** Whether the world will take a body's outline. Rounding can decide that, so it is asked of the scaled points. */
function isSimple({ shape }: Body, scale: number): boolean {
  if (shape?.type !== 'polygon') return true;
  const corners = cornersOf(shape.points.map(([x, y]): Pair => [x * scale, y * scale]));
  return corners.length >= 3 && !findCrossing(corners);
}

/** A drawn polygon, in several pieces if it crosses or touches itself. One that encloses nothing is a closed line. */
function polygonsOf(object: MapObject, points: readonly Pair[], map: Affine, precision: Precision): Body[] {
  if (points.length > MAX_POINTS) {
    throw fault('its polygon', `has ${points.length} points but can have ${MAX_POINTS} at most. Split it.`, RangeError);
  }
  const whole = filled(points);
  if (isSimple(whole, precision.scale)) return [whole];
  const placed = (piece: readonly Pair[]): Body => filled(piece.map(([x, y]) => apply(map, x, y)));
  const pieces = precision.repairs.piecesOf(object, (piece) => isSimple(placed(piece), precision.scale)).map(placed);
  return pieces.length > 0 ? pieces : walls([...points, points[0]!], precision);
}

function lengthOf([x, y]: Pair): number {
  return Math.sqrt(x * x + y * y);
}

function unit(vector: Pair): Pair {
  const length = lengthOf(vector);
  return [vector[0] / length, vector[1] / length];
}

/**
 * Directions round the right half of a unit circle, close enough that after `map` no chord is further than `tolerance`
 * from its arc. They include those that `map` makes leftmost, topmost and so on, which keeps the bounds exact.
 */
function halfCircle(map: Affine, tolerance: number): Pair[] {
  const [a, b, c, d] = map;
  const extremes = [unit([a, c]), unit([b, d])].map(([x, y]): Pair => (x < 0 ? [-x, -y] : [x, y]));
  const stops: Pair[] = [[1, 0], [0, 1], ...extremes];
  const directions: Pair[] = [[0, -1]];
  const reach = (to: Pair, halvings: number): void => {
    const from = directions.at(-1)!;
    const chord: Pair = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
    const arc = unit(chord);
    if (halvings < MAX_HALVINGS && lengthOf(apply(map, arc[0] - chord[0], arc[1] - chord[1])) > tolerance) {
      reach(arc, halvings + 1);
      reach(to, halvings + 1);
    } else directions.push(to);
  };
  for (const stop of stops.sort((p, q) => p[1] - q[1]))
    if (stop[1] - directions.at(-1)![1] > NEGLIGIBLE) reach(stop, 0);
  return directions;
}

/** The image under `map` of all that is within 1 of the line from `[-reach, 0]` to `[reach, 0]`. */
function rounded(map: Affine, reach: number, tolerance: number): Body {
  const [a, b, c, d] = map;
  const radius = lengthOf([a, b]);
  const keepsCircles =
    Math.abs(radius - lengthOf([c, d])) <= NEGLIGIBLE * radius &&
    Math.abs(a * c + b * d) <= NEGLIGIBLE * radius * radius;
  if (keepsCircles) return rod(apply(map, -reach, 0), apply(map, reach, 0), radius, radius);
  const half = halfCircle(linear(map), tolerance);
  // An oval's halves share their ends.
  if (reach === 0) half.pop();
  return filled([1, -1].flatMap((side) => half.map(([x, y]) => apply(map, side * (x + reach), side * y))));
}

/** The bodies of an object. `map` takes the object's own space, whose origin is its x and y, to the screen. */
export function bodiesOf(object: MapObject, map: Affine, precision: Precision): Body[] {
  const drawn = object.polygon ?? object.polyline;
  const [width, height] = object.point || drawn ? [0, 0] : [object.width ?? 0, object.height ?? 0];
  if (drawn?.length) {
    const points = drawn.map(({ x, y }) => apply(map, x, y));
    const hasArea = object.polygon && cornersOf(drawn.map(({ x, y }): Pair => [x, y])).length >= 3;
    return hasArea ? polygonsOf(object, points, map, precision) : walls(points, precision);
  }
  const corners = [apply(map, 0, 0), apply(map, width, 0), apply(map, width, height), apply(map, 0, height)];
  if (width === 0 || height === 0) return walls([corners[0]!, corners[2]!], precision);
  if (!object.ellipse && !object.capsule) return [filled(corners)];

  const centred = inTurn(moving(width / 2, height / 2), map);
  const [halfWidth, halfHeight] = [Math.abs(width) / 2, Math.abs(height) / 2];
  if (object.ellipse) return [rounded(inTurn(scaling(halfWidth, halfHeight), centred), 0, precision.tolerance)];
  const radius = Math.min(halfWidth, halfHeight);
  const lying = inTurn(scaling(radius, radius), halfHeight > halfWidth ? swapping() : moving(0, 0), centred);
  return [rounded(lying, Math.max(halfWidth, halfHeight) / radius - 1, precision.tolerance)];
}
