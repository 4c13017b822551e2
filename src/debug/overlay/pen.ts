/** Traces figures on a canvas. It works in pixels, so that lines and arrowheads keep their size at any zoom. */
import type { Size } from '../screen';
import { Bounds } from './bounds';
import { along, type Figure, type Point } from './figures';
import type { Annotation, DebugShape } from './shapes';
import { pixelOf, type View } from './view';

const TURN = 2 * Math.PI;
const POINT_RADIUS = 3;
const ARROWHEAD = 7;

/** How far off the canvas something may be and still reach onto it with a line, an arrowhead or a bar. */
const OVERHANG = 8;

type Line = Extract<Annotation, { from: Point }>;

export const isLine = (figure: DebugShape['figure']): figure is Line =>
  figure.type === 'line' || figure.type === 'arrow';

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
    readonly size: Size,
  ) {}

  pixel(point: Point): Point {
    return pixelOf(this.view, this.size, point);
  }

  /** Whether any of a figure may be on the canvas. */
  sees(figure: DebugShape['figure']): boolean {
    if (figure.type === 'halfPlane') return true;
    if ('at' in figure) return this.#shows(figure.at, 0, 2 * figure.clearance);
    const { center, width, height } = new Bounds().add(
      isLine(figure) ? { type: 'capsule', from: figure.from, to: figure.to, radius: 0 } : figure,
    );
    return this.#shows(center, width, height);
  }

  #shows(center: Point, width: number, height: number): boolean {
    const { size, view } = this;
    const [x, y] = this.pixel(center);
    const [across, down] = [(width * view.zoom) / 2 + OVERHANG, (height * view.zoom) / 2 + OVERHANG];
    return x + across >= 0 && x - across <= size.width && y + down >= 0 && y - down <= size.height;
  }

  /** Makes a figure the current path. */
  trace(figure: Figure | Line): void {
    const { context } = this;
    const { zoom, flipY = false } = this.view;
    context.beginPath();
    switch (figure.type) {
      case 'line':
      case 'arrow':
        return this.#line(figure);
      case 'point':
      case 'circle': {
        const [x, y] = this.pixel(figure.center);
        return context.arc(x, y, figure.type === 'point' ? POINT_RADIUS : figure.radius * zoom, 0, TURN);
      }
      case 'sector': {
        const [[x, y], sign] = [this.pixel(figure.center), flipY ? -1 : 1];
        context.moveTo(x, y);
        context.arc(x, y, figure.radius * zoom, sign * figure.startAngle, sign * figure.endAngle, flipY);
        break;
      }
      case 'capsule': {
        const [from, to] = [this.pixel(figure.from), this.pixel(figure.to)];
        const side = Math.atan2(to[1] - from[1], to[0] - from[0]) + Math.PI / 2;
        context.arc(from[0], from[1], figure.radius * zoom, side, side + Math.PI);
        context.arc(to[0], to[1], figure.radius * zoom, side + Math.PI, side + TURN);
        break;
      }
      case 'polygon':
        this.#join(figure.points);
        break;
      case 'halfPlane':
        this.#join(this.#behind(figure.point, figure.normal));
    }
    context.closePath();
  }

  #line(line: Line): void {
    const { context } = this;
    const [from, to] = [this.pixel(line.from), this.pixel(line.to)];
    context.moveTo(from[0], from[1]);
    context.lineTo(to[0], to[1]);
    if (line.type === 'line') return;
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const share = Math.min(ARROWHEAD / Math.sqrt(dx * dx + dy * dy), 0.4);
    context.moveTo(to[0] - (dx + dy / 2) * share, to[1] - (dy - dx / 2) * share);
    context.lineTo(to[0], to[1]);
    context.lineTo(to[0] - (dx - dy / 2) * share, to[1] - (dy + dx / 2) * share);
  }

  #join(points: readonly Point[]): void {
    for (const point of points) this.context.lineTo(...this.pixel(point));
  }

  /** A rectangle that covers all of a half-plane that is on the canvas, and has no other edge there. */
  #behind(point: Point, normal: Point): Point[] {
    const { center, zoom } = this.view;
    const reach = (this.size.width + this.size.height) / zoom;
    const height = (center[0] - point[0]) * normal[0] + (center[1] - point[1]) * normal[1];
    const foot = along(center, normal, -Math.max(-reach, Math.min(reach, height)));
    const ends = [-reach, reach].map((by) => along(foot, [-normal[1], normal[0]], by));
    return [...ends, ...ends.map((end) => along(end, normal, -2 * reach)).reverse()];
  }
}
