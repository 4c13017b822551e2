import type { Size } from 'rx-combat/debug';

/** A canvas that keeps as many pixels as it covers on the screen. */
export class Surface implements Size {
  readonly canvas = document.createElement('canvas');
  readonly context = this.canvas.getContext('2d')!;
  width = 0;
  height = 0;
  pixelRatio = 1;
  /** Counts the times that it has been resized, and so wiped. */
  version = 0;

  constructor(label: string, redraw: () => void) {
    this.canvas.role = 'img';
    this.canvas.ariaLabel = label;
    new ResizeObserver(() => {
      this.width = this.canvas.clientWidth;
      this.height = this.canvas.clientHeight;
      this.pixelRatio = Math.min(devicePixelRatio, 2);
      this.canvas.width = Math.round(this.width * this.pixelRatio);
      this.canvas.height = Math.round(this.height * this.pixelRatio);
      this.version++;
      redraw();
    }).observe(this.canvas);
  }

  /** Wipes it, to be drawn on in CSS pixels. Gives nothing while it is hidden. */
  begin(): CanvasRenderingContext2D | undefined {
    if (this.width === 0 || this.height === 0) return undefined;
    this.context.setTransform(this.pixelRatio, 0, 0, this.pixelRatio, 0, 0);
    this.context.clearRect(0, 0, this.width, this.height);
    return this.context;
  }
}
