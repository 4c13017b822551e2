/** The camera: which two axes are shown, where and how large. */
import { finite, flag, list, mustBe, nonNegative, object, optional, parseArgument, positive } from '../../check';
import type { Parser } from '../../check';
import type { Vec } from '../../geometry/vector';
import type { Entity, Snapshot } from '../../world';
import { aSnapshot } from '../parsers';
import type { Size } from '../screen';
import { Bounds } from './bounds';
import { figureOf, flatten, type Axes, type Point } from './figures';
import { meshLines } from './mesh';

/** Where a picture looks. Plain data, for a game to keep and change. */
export interface View {
  readonly axes: Axes;
  /** The point on those axes that is at the middle of the canvas. */
  readonly center: Point;
  /** CSS pixels for each unit of the world. */
  readonly zoom: number;
  /** Whether the second axis points up the screen. Default: false. */
  readonly flipY?: boolean;
}

export interface FitOptions {
  /** Default: x and y in 2D; otherwise the ground, which is the first two axes that are not `up`. */
  readonly axes?: Axes;
  /** Default: true if the second axis leads against gravity, or in 3D and 4D is `up`. */
  readonly flipY?: boolean;
  /** The room left at each edge, in CSS pixels. Default: 32. */
  readonly padding?: number;
  /** Whether sensors must fit too. Default: false. */
  readonly sensors?: boolean;
}

export const axesParser: Parser<Axes> = (value, { dimensions }) => {
  const isAxis = (axis: number): boolean => Number.isInteger(axis) && axis >= 0 && axis < dimensions;
  if (!Array.isArray(value) || value.length !== 2 || !value.every(isAxis) || value[0] === value[1]) {
    throw mustBe(value, `two different axes from 0 to ${dimensions - 1}`, 'Write [0, 1] for x and y.');
  }
  return [value[0], value[1]];
};

const point: Parser<Point> = (value, reading) => {
  const numbers = list(finite)(value, reading);
  if (numbers.length !== 2) throw mustBe(value, 'two numbers, one for each axis of the view');
  return numbers as Point;
};

export const viewParser: Parser<View> = /* @__PURE__ */ object<View>({
  axes: axesParser,
  center: point,
  zoom: positive,
  flipY: /* @__PURE__ */ optional(flag),
});

/** Takes the two fields from anything that has them, such as a canvas or a `DOMRect`. */
const sizeParser: Parser<Size> = (value, reading) => {
  const { width, height } = (value ?? {}) as Size;
  return object<Size>({ width: nonNegative, height: nonNegative })({ width, height }, reading);
};

export function defaultAxes({ dimensions, up }: Snapshot): Axes {
  if (dimensions === 2) return [0, 1];
  const leans = up.map(Math.abs);
  const [across, down] = [0, 1, 2].filter((axis) => axis !== leans.indexOf(Math.max(...leans)));
  return [across!, down!];
}

function pointsUp({ dimensions, up, gravity }: Snapshot, axis: number): boolean {
  // A 2D world's `up` is +y even when it is laid out as a screen is, so there only gravity tells.
  return gravity ? gravity[axis]! < 0 : dimensions > 2 && up[axis]! > 0.5;
}

/** Makes a function that fits a view to every snapshot that it has been given so far. */
export function fitter(first: Snapshot, options: FitOptions = {}): (snapshot: Snapshot, size: Size) => View {
  const { axes = defaultAxes(first), flipY = pointsUp(first, axes[1]), padding = 32, sensors } = options;
  const bounds = new Bounds();
  return (snapshot, { width, height }) => {
    for (const placed of [...snapshot.entities(), ...(sensors ? snapshot.sensors() : [])]) {
      if (placed.shape?.type === 'mesh') {
        for (const points of meshLines(snapshot, placed as Entity, axes)) bounds.add({ type: 'polygon', points });
      } else if (placed.shape?.type !== 'plane') bounds.add(figureOf(placed, snapshot.up, axes)!);
    }
    if (bounds.width < 0) return { axes, center: [0, 0], zoom: 1, flipY };
    const room = (length: number): number => Math.max(length - 2 * padding, length / 2, 1);
    const zoom = Math.min(room(width) / bounds.width, room(height) / bounds.height);
    return { axes, center: bounds.center, zoom: zoom < 1e9 ? zoom : 1, flipY };
  };
}

/**
 * The view that just holds every entity of a snapshot, or of several. Planes, which are endless, do not count.
 *
 * @example drawDebug(context, snapshot, { view: fitView(snapshot, canvas, { axes: [0, 2] }) })
 */
export function fitView(snapshots: Snapshot | readonly Snapshot[], size: Size, options: FitOptions = {}): View {
  const [first, ...rest] = [snapshots].flat();
  const all = [first, ...rest].map((snapshot) => parseArgument('fitView', 'snapshot', aSnapshot, snapshot));
  const parser = object<FitOptions>({
    axes: optional(axesParser),
    flipY: optional(flag),
    padding: optional(nonNegative),
    sensors: optional(flag),
  });
  const fit = fitter(all[0]!, parseArgument('fitView', 'options', parser, options, all[0]!.dimensions));
  const room = parseArgument('fitView', 'size', sizeParser, size);
  return all.map((snapshot) => fit(snapshot, room)).pop()!;
}

/** As {@link toScreen}, for a point that is already on the view's axes. */
export function pixelOf({ center, zoom, flipY }: View, size: Size, point: Point): Point {
  return [
    size.width / 2 + (point[0] - center[0]) * zoom,
    size.height / 2 + (point[1] - center[1]) * (flipY ? -zoom : zoom),
  ];
}

/** Where a position of the world is drawn, in CSS pixels from the top left of a canvas of this size. */
export function toScreen(view: View, size: Size, position: Vec): Point {
  return pixelOf(view, size, flatten(position, view.axes));
}

/** The point on the view's two axes that is drawn at a CSS pixel. */
export function fromScreen({ center, zoom, flipY }: View, size: Size, [x, y]: Point): Point {
  return [center[0] + (x - size.width / 2) / zoom, center[1] + (y - size.height / 2) / (flipY ? -zoom : zoom)];
}
