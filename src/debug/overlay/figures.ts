/** Flat figures, and the figure that each shape makes on two axes: its silhouette, seen along all the others. */
import { Pose } from '../../geometry/pose';
import { setRotation, type Rotation } from '../../geometry/rotation';
import type { Shape } from '../../geometry/shapes';
import { wrapOutline } from '../../geometry/shapes/wrap';
import { readVec, type Vec } from '../../geometry/vector';

/** A place or a direction on the two chosen axes, in world units. */
export type Point = readonly [across: number, down: number];

/** Which of the world's axes run across and down the picture: 0 is x, 1 is y, 2 is z and 3 is w. */
export type Axes = readonly [across: number, down: number];

/** The outline of a shape. Angles are radians from the first axis towards the second. */
export type Figure =
  | { readonly type: 'point'; readonly center: Point }
  | { readonly type: 'circle'; readonly center: Point; readonly radius: number }
  | { readonly type: 'capsule'; readonly from: Point; readonly to: Point; readonly radius: number }
  | { readonly type: 'polygon'; readonly points: readonly Point[] }
  | {
      readonly type: 'sector';
      readonly center: Point;
      readonly radius: number;
      readonly startAngle: number;
      readonly endAngle: number;
    }
  /** Everything behind the line through `point`. `normal` has length 1 and points to the open side. */
  | { readonly type: 'halfPlane'; readonly point: Point; readonly normal: Point };

/** A shape in the world. Without `axes` or a `rotation` it is not turned. */
export interface Placed {
  readonly shape: Shape | undefined;
  readonly position: Vec;
  readonly axes?: readonly Vec[];
  readonly rotation?: Rotation;
}

/** A direction whose picture is shorter than this points straight at the viewer. */
const END_ON = 1e-6;

/** The edges of a curved outline. */
const SEGMENTS = 48;

const UNTURNED = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
  [0, 0, 0, 1],
];

export const flatten = (vector: readonly number[], [across, down]: Axes): Point => [vector[across]!, vector[down]!];

export const along = ([x, y]: Point, [dx, dy]: Point, by: number): Point => [x + dx * by, y + dy * by];

const polar = (angle: number): Point => [Math.cos(angle), Math.sin(angle)];

/** `SEGMENTS + 1` numbers, evenly from `-limit` to `limit`. */
const spread = (limit: number): number[] =>
  Array.from({ length: SEGMENTS + 1 }, (_, i) => limit * ((2 * i) / SEGMENTS - 1));

/** How a unit direction looks: its heading, its length in the picture, and its length out of the picture. */
function seen([x, y]: Point): { heading: number; shown: number; hidden: number } {
  const shown = Math.hypot(x, y);
  return { heading: Math.atan2(y, x), shown, hidden: Math.sqrt(Math.max(0, 1 - shown * shown)) };
}

/** A box's silhouette is a zonogon: its edges in order of angle, and then the same edges backwards. */
function boxFigure(center: Point, edges: readonly Point[]): Figure {
  const rising = edges
    .filter(([x, y]) => x !== 0 || y !== 0)
    .map(([x, y]): Point => (y < 0 || (y === 0 && x < 0) ? [-x, -y] : [x, y]))
    .sort(([ax, ay], [bx, by]) => ay * bx - ax * by);
  let corner = rising.reduce((point, edge) => along(point, edge, -0.5), center);
  const points = [1, -1].flatMap((sign) => rising.map((edge) => (corner = along(corner, edge, sign))));
  return { type: 'polygon', points };
}

/** Each cap is seen as an ellipse, so the silhouette is the outer half of each. */
function cylinderFigure(center: Point, axis: Point, radius: number, height: number): Figure {
  const { heading, shown, hidden } = seen(axis);
  if (shown < END_ON) return { type: 'circle', center, radius };
  const [forward, side] = [polar(heading), polar(heading + Math.PI / 2)];
  const points = [1, -1].flatMap((sign) =>
    spread(Math.PI / 2).map((angle) => {
      const onAxis = along(center, forward, sign * ((shown * height) / 2 + hidden * radius * Math.cos(angle)));
      return along(onAxis, side, sign * radius * Math.sin(angle));
    }),
  );
  return { type: 'polygon', points };
}

function coneFigure(center: Point, axis: Point, radius: number, fovDegrees: number, isFlat: boolean): Figure {
  if (fovDegrees === 360) return { type: 'circle', center, radius };
  const half = (fovDegrees * Math.PI) / 360;
  const { heading, shown, hidden } = seen(axis);
  if (isFlat || (hidden < END_ON && fovDegrees <= 180)) {
    return { type: 'sector', center, radius, startAngle: heading - half, endAngle: heading + half };
  }
  // Of the cone's directions that are seen at a given angle, the one that leans least out of the picture reaches
  // furthest. The nearest of them to the axis leans by atan2(hidden, ahead), and the cone allows some slack from there.
  const cosine = Math.cos(half);
  const showsApex = hidden < cosine;
  const limit = showsApex ? Math.acos(Math.min(1, Math.sqrt(cosine * cosine - hidden * hidden) / shown)) : Math.PI;
  const rim = spread(limit).map((angle) => {
    const ahead = shown * Math.cos(angle);
    const slack = Math.acos(Math.max(-1, Math.min(1, cosine / (Math.hypot(ahead, hidden) || END_ON))));
    const lean = Math.max(0, Math.atan2(hidden, ahead) - slack);
    return along(center, polar(heading + angle), radius * Math.max(0, Math.cos(lean)));
  });
  return { type: 'polygon', points: showsApex ? [center, ...rim] : rim };
}

/** A plane's silhouette would fill the picture, so it is cut through its position instead. One seen face on has no line. */
function planeFigure(center: Point, normal: Point, distance: number): Figure | undefined {
  const shown = Math.hypot(...normal);
  if (shown < END_ON) return undefined;
  const unit = along([0, 0], normal, 1 / shown);
  return { type: 'halfPlane', point: along(center, unit, distance / shown), normal: unit };
}

function basisOf({ axes, rotation }: Placed): readonly (readonly number[])[] {
  if (rotation === undefined) return axes ?? UNTURNED;
  const { basis } = setRotation(new Pose(), rotation);
  return [0, 4, 8].map((at) => readVec(basis, at, 3));
}

/** A mesh has no one outline. See `meshFigures`. */
export function figureOf(placed: Placed, up: Vec, axes: Axes): Figure | undefined {
  const { shape, position } = placed;
  const center = flatten(position, axes);
  if (!shape) return { type: 'point', center };
  if (shape.type === 'sphere') return { type: 'circle', center, radius: shape.radius };

  const localAxes = basisOf(placed).map((axis) => flatten(axis, axes));
  const turn = (local: readonly number[], origin: Point = [0, 0]): Point =>
    local.reduce((point, part, i) => along(point, localAxes[i]!, part), origin);
  switch (shape.type) {
    case 'box':
      return boxFigure(
        center,
        shape.size.map((side, i) => along([0, 0], localAxes[i]!, side)),
      );
    case 'capsule': {
      const { radius } = shape;
      if ('from' in shape)
        return { type: 'capsule', from: turn(shape.from, center), to: turn(shape.to, center), radius };
      const core = shape.height / 2 - radius;
      return { type: 'capsule', from: along(center, turn(up), -core), to: along(center, turn(up), core), radius };
    }
    case 'polygon':
      return { type: 'polygon', points: shape.points.map((point) => turn(point, center)) };
    case 'plane':
      return planeFigure(center, turn(shape.normal), shape.distance);
    case 'cone':
      return coneFigure(center, localAxes[0]!, shape.range, shape.fovDegrees, position.length === 2);
    case 'cylinder':
      return cylinderFigure(center, turn(up), shape.radius, shape.height);
    case 'hull':
      return { type: 'polygon', points: wrapOutline(shape.points.map((point) => turn(point, center))) };
    case 'mesh':
      return undefined;
    default:
      return shape satisfies never;
  }
}
