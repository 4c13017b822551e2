import type { Vec } from 'rx-combat';
import { toScreen, type DebugShape, type Point, type Size, type View } from 'rx-combat/debug';
import { FONT, INK } from './palette';

/** Draws things of the world on a canvas, through a view. */
export class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
    readonly size: Size,
  ) {}

  /** The pixel of a position in the world. */
  at(position: Vec): Point {
    return toScreen(this.view, this.size, position);
  }

  /** The pixel of a point that is already on the view's axes. */
  pixel([x, y]: Point): Point {
    const { center, zoom, flipY } = this.view;
    return [
      this.size.width / 2 + (x - center[0]) * zoom,
      this.size.height / 2 + (y - center[1]) * (flipY ? -zoom : zoom),
    ];
  }

  /** A direction of the world as it points on the screen. */
  heading(direction: Vec): Point {
    const { axes, flipY } = this.view;
    return [direction[axes[0]]!, direction[axes[1]]! * (flipY ? -1 : 1)];
  }

  /** False for a polygon that lies wholly beyond one edge, as most of a large map does. */
  mayShow(figure: DebugShape['figure']): boolean {
    if (figure.type !== 'polygon') return true;
    const { center, zoom } = this.view;
    const reaches = (side: 0 | 1, pixels: number): boolean =>
      figure.points.some((point) => (point[side] - center[side]) * zoom > -pixels / 2) &&
      figure.points.some((point) => (point[side] - center[side]) * zoom < pixels / 2);
    return reaches(0, this.size.width) && reaches(1, this.size.height);
  }

  circle([x, y]: Point, radius: number): this {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  path(points: readonly Point[]): this {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    return this;
  }

  figure(figure: DebugShape['figure']): this {
    const { context } = this;
    const { zoom, flipY = false } = this.view;
    switch (figure.type) {
      case 'point':
        return this.circle(this.pixel(figure.center), 3);
      case 'circle':
        return this.circle(this.pixel(figure.center), figure.radius * zoom);
      case 'polygon':
        this.path(figure.points.map((point) => this.pixel(point)));
        break;
      case 'sector': {
        const [apex, sign] = [this.pixel(figure.center), flipY ? -1 : 1];
        this.path([apex]);
        context.arc(...apex, figure.radius * zoom, sign * figure.startAngle, sign * figure.endAngle, flipY);
        break;
      }
      case 'capsule': {
        const [from, to] = [this.pixel(figure.from), this.pixel(figure.to)];
        const side = Math.atan2(from[0] - to[0], to[1] - from[1]);
        this.path([]);
        context.arc(...to, figure.radius * zoom, side, side + Math.PI);
        context.arc(...from, figure.radius * zoom, side + Math.PI, side);
        break;
      }
      case 'halfPlane': {
        const far = (4 * (this.size.width + this.size.height)) / zoom;
        const [[x, y], [nx, ny]] = [figure.point, figure.normal];
        const corner = (side: number, depth: number): Point =>
          this.pixel([x - far * (side * ny + depth * nx), y + far * (side * nx - depth * ny)]);
        this.path([corner(-1, 0), corner(1, 0), corner(1, 1), corner(-1, 1)]);
        break;
      }
      default:
        return this.path([]);
    }
    context.closePath();
    return this;
  }

  fill(color: string | CanvasGradient, alpha = 1): this {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = color;
    this.context.fill();
    return this;
  }

  stroke(color: string | CanvasGradient, width: number, alpha = 1): this {
    this.context.globalAlpha = alpha;
    this.context.strokeStyle = color;
    this.context.lineWidth = width;
    this.context.stroke();
    return this;
  }

  measure(text: string, font: string): number {
    this.context.font = `${font} ${FONT}`;
    return this.context.measureText(text).width;
  }

  /** Centred on a pixel, with a dark edge that keeps it legible over anything. */
  text(text: string, [x, y]: Point, color: string, font: string, alpha = 1): void {
    const { context } = this;
    Object.assign(context, {
      globalAlpha: alpha,
      font: `${font} ${FONT}`,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    Object.assign(context, { strokeStyle: INK.halo, lineWidth: 3, fillStyle: color });
    context.strokeText(text, x, y);
    context.fillText(text, x, y);
  }

  /** A colour that fades with distance from a pixel, or grows with it. */
  glow([x, y]: Point, radius: number, inner: string, outer: string): CanvasGradient {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, inner);
    gradient.addColorStop(1, outer);
    return gradient;
  }
}
