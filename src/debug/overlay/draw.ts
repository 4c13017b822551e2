import {
  having,
  list,
  mustBe,
  name,
  object,
  optional,
  parseArgument,
  positive,
  type Fields,
  type Parser,
} from '../../check';
import type { Snapshot } from '../../world';
import { aSnapshot } from '../parsers';
import type { NearMiss } from '../why/answers';
import { Bounds } from './bounds';
import { drawBar, drawLabels } from './captions';
import { colorsParser, Palette, type DebugColors } from './colors';
import { figureOf, type Figure } from './figures';
import { drawNearMiss } from './near-miss';
import { isLine, Pen } from './pen';
import { debugShapes, layersParser, type DebugLayers, type DebugRole, type DebugShape } from './shapes';
import { fitter, viewParser, type View } from './view';

/** What to draw, and in which colours. */
export interface PictureOptions {
  /** Default: all. */
  readonly layers?: DebugLayers;
  /** The id of an entity to outline, and to label even in a crowd. */
  readonly selected?: string;
  readonly colors?: DebugColors;
  /**
   * Each is the `nearest` of an answer of `why.missed`, and is drawn with its gap. Default: none, except that an overlay
   * draws those of the two entities that are chosen in the world's inspector.
   */
  readonly nearMisses?: readonly NearMiss[];
}

export interface DrawOptions extends PictureOptions {
  /** Default: the one that fits the snapshot. */
  readonly view?: View;
  /** How many pixels of the canvas make one CSS pixel. Default: 1. */
  readonly pixelRatio?: number;
}

const nearMiss: Parser<NearMiss> = (value) => {
  if (typeof value === 'object' && value && 'hitbox' in value && 'from' in value) return value as NearMiss;
  throw mustBe(value, 'the nearest of an answer of why.missed');
};

export const pictureFields: Fields<PictureOptions> = {
  layers: /* @__PURE__ */ optional(layersParser),
  selected: /* @__PURE__ */ optional(name),
  colors: /* @__PURE__ */ optional(colorsParser),
  nearMisses: /* @__PURE__ */ optional(/* @__PURE__ */ list(nearMiss)),
};

/** The opacity of a figure's inside and of its outline, and the outline's width in CSS pixels. */
const INKS: Readonly<Partial<Record<DebugRole, readonly [fill: number, stroke: number, width: number]>>> = {
  solid: [0.22, 0.8, 1],
  body: [0.7, 1, 1],
  dead: [0.15, 0.7, 1],
  trigger: [0.12, 0.8, 1],
  sensor: [0.05, 0.45, 1],
  sensorLit: [0.1, 0.8, 1],
  hurtbox: [0, 0.9, 1],
  hitbox: [0.28, 1, 1.5],
  aggro: [0, 0.8, 1],
  text: [0, 0.9, 1],
};

/** More sensors than this in view are drawn as faint outlines: filled, they would hide the fight and take most of the frame. */
const MANY_SENSORS = 48;

/**
 * With more shapes than this in view, painting would take most of the frame. Lines become one pixel of the screen, which is
 * far quicker, bodies lose their outlines and details, and hitboxes their fills.
 */
const MANY_SHAPES = 1000;

/** A body's line for its facing, or a hurtbox that is just the body again. */
const isDetail = ({ layer, role, name }: DebugShape): boolean =>
  layer === 'hurtboxes' ? name === 'body' : layer === 'bodies' && role === 'text';

/** How much of the canvas a figure is as large as, up to 1. */
function shareOf({ view: { zoom }, size }: Pen, figure: Figure): number {
  const { width, height } = new Bounds().add(figure);
  return Math.min(1, (width * zoom * height * zoom) / (size.width * size.height));
}

function drawShapes(pen: Pen, shapes: readonly DebugShape[], palette: Palette, pixelRatio: number): void {
  const { context } = pen;
  const sensors = shapes.filter(({ layer }) => layer === 'sensors');
  const isCrowded = sensors.length > MANY_SENSORS;
  // Sensors that are large, or that together cover the canvas many times, would only tint the whole picture.
  const covered = isCrowded ? 0 : sensors.reduce((sum, { figure }) => sum + shareOf(pen, figure as Figure), 0);
  const fade = (figure: Figure): number => (isCrowded ? 0 : (1 - shareOf(pen, figure)) / Math.max(1, covered));
  // Walls do not count, or a fight of two in a level of tiles would be drawn as a crowd.
  const isBusy = shapes.filter(({ role }) => role !== 'solid').length > MANY_SHAPES;
  let inUse: string | undefined;
  for (const shape of shapes) {
    const { figure, role, layer } = shape;
    if (figure.type === 'label') break;
    if (isBusy && isDetail(shape)) continue;
    const color = palette.of(shape);
    if (figure.type === 'bar') {
      context.globalAlpha = 1;
      drawBar(pen, figure, color, palette.roles.halo);
      continue;
    }
    pen.trace(figure);
    const [fill, stroke, width] = INKS[role]!;
    const isFaint = isCrowded && layer === 'sensors';
    // Each new colour is parsed, and most shapes have that of the one before.
    if (color !== inUse) context.fillStyle = context.strokeStyle = inUse = color;
    const opacity =
      isLine(figure) || (isBusy && role === 'hitbox') ? 0 : layer === 'sensors' ? fill * fade(figure) : fill;
    if (opacity > 0) {
      context.globalAlpha = opacity;
      context.fill();
    }
    if (isBusy && role === 'body') continue;
    context.globalAlpha = isFaint ? stroke / 5 : stroke;
    context.lineWidth = isBusy ? 1 / pixelRatio : width;
    context.stroke();
  }
  context.globalAlpha = 1;
}

/**
 * Draws {@link debugShapes} over whatever is on a canvas. It ignores the context's transform, and leaves the context
 * as it found it.
 *
 * @example drawDebug(context, world.snapshot, { view: { axes: [0, 1], center: [0, 0], zoom: 2 } })
 */
export function drawDebug(context: CanvasRenderingContext2D, snapshot: Snapshot, options: DrawOptions = {}): void {
  parseArgument('drawDebug', 'context', having(['arc'], "the result of a canvas's getContext('2d')"), context);
  const { dimensions, up } = parseArgument('drawDebug', 'snapshot', aSnapshot, snapshot);
  const parser = object<DrawOptions>({ ...pictureFields, view: optional(viewParser), pixelRatio: optional(positive) });
  const checked = parseArgument('drawDebug', 'options', parser, options, dimensions);
  const { layers, selected, colors, nearMisses = [], pixelRatio = 1 } = checked;
  const size = { width: context.canvas.width / pixelRatio, height: context.canvas.height / pixelRatio };
  const view = checked.view ?? fitter(snapshot)(snapshot, size);
  const all = debugShapes(snapshot, { axes: view.axes, layers });
  const palette = new Palette(all, colors);
  const pen = new Pen(context, view, size);
  const shapes = all.filter(({ figure }) => pen.sees(figure));

  context.save();
  context.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
  context.setLineDash([]);
  context.lineJoin = 'round';
  drawShapes(pen, shapes, palette, pixelRatio);
  const entity = snapshot.get(selected);
  const outline = entity && figureOf(entity, up, view.axes);
  if (outline) {
    pen.trace(outline);
    Object.assign(context, { strokeStyle: palette.roles.selected, lineWidth: 2.5 }).stroke();
  }
  const labels = shapes.filter(({ figure }) => figure.type === 'label');
  drawLabels(pen, labels, palette, selected);
  for (const miss of nearMisses) drawNearMiss(pen, miss, up, palette);
  context.restore();
}
