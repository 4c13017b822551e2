/** Traces figures on a canvas. It works in pixels, so that lines and arrowheads keep their size at any zoom. */
import type { Size } from '../screen';
import { Bounds } from './bounds';
import { along, type Figure, type Point } from './figures';
import { pixelOf, type View } from './view';

const TURN = 2 * Math.PI;
const POINT_RADIUS = 3;
const ARROWHEAD = 7;

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
    readonly size: Size,
  ) {}

  pixel(point: Point): Point {
    return pixelOf(this.view, this.size, point);
  }

  /** Whether any of a rectangle, given by its middle and half its sides in pixels, is on the canvas. */
  shows([x, y]: Point, across: number, down: number): boolean {
    return x + across >= 0 && x - across <= this.size.width && y + down >= 0 && y - down <= this.size.height;
  }

  /** Makes a figure the current path. False, and no path, if it is off the canvas. */
  trace(figure: Figure): boolean {
    const { context } = this;
    const { zoom, flipY = false } = this.view;
    const { center, width, height } = new Bounds().add(figure);
    const middle = this.pixel(center);
    const isShown = this.shows(middle, (width * zoom) / 2 + POINT_RADIUS, (height * zoom) / 2 + POINT_RADIUS);
    if (!isShown && figure.type !== 'halfPlane') return false;
    context.beginPath();
    switch (figure.type) {
      case 'point':
        context.arc(middle[0], middle[1], POINT_RADIUS, 0, TURN);
        break;
      case 'circle':
        context.arc(middle[0], middle[1], figure.radius * zoom, 0, TURN);
        return true;
      case 'sector': {
        const sign = flipY ? -1 : 1;
        context.moveTo(middle[0], middle[1]);
        context.arc(
          middle[0],
          middle[1],
          figure.radius * zoom,
          sign * figure.startAngle,
          sign * figure.endAngle,
          flipY,
        );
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
    return true;
  }

  /** Makes a line, with or without a head, the current path. False, and no path, if there is nothing to see. */
  line(start: Point, end: Point, hasHead: boolean): boolean {
    const { context } = this;
    const [from, to] = [this.pixel(start), this.pixel(end)];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const length = Math.sqrt(dx * dx + dy * dy);
    if (length < 2 || !this.shows(along(from, [dx, dy], 0.5), Math.abs(dx) / 2, Math.abs(dy) / 2)) return false;
    context.beginPath();
    context.moveTo(from[0], from[1]);
    context.lineTo(to[0], to[1]);
    if (!hasHead) return true;
    const share = Math.min(ARROWHEAD / length, 0.4);
    context.moveTo(to[0] - (dx + dy / 2) * share, to[1] - (dy - dx / 2) * share);
    context.lineTo(to[0], to[1]);
    context.lineTo(to[0] - (dx - dy / 2) * share, to[1] - (dy + dx / 2) * share);
    return true;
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
