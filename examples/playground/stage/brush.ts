import type { Vec } from 'rx-combat';
import { toScreen, type DebugShape, type Point } from 'rx-combat/debug';
// Not public: the playground borrows it so that its picture and the overlay's have the very same outlines.
import { Pen } from '../../../src/debug/overlay/pen';
import { FONT, INK } from './palette';

/** Draws things of the world on a canvas, through a view. */
export class Brush extends Pen {
  /** The pixel of a position in the world. */
  at(position: Vec): Point {
    return toScreen(this.view, this.size, position);
  }

  /** A direction of the world as it points on the screen. */
  heading(direction: Vec): Point {
    const { axes, flipY } = this.view;
    return [direction[axes[0]]!, direction[axes[1]]! * (flipY ? -1 : 1)];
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

  /** A bar or a label has no outline. */
  figure(figure: DebugShape['figure']): this {
    if ('at' in figure) return this.path([]);
    this.trace(figure);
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
