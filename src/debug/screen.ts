/** What the overlay and the inspector both need of a page. */

/** A width and a height, in CSS pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

export function windowOf(element: Element): Window & typeof globalThis {
  return element.ownerDocument.defaultView!;
}

/** Calls `draw` on every frame of the element's window, and returns what stops it. */
export function everyFrame(element: Element, draw: () => void): () => void {
  const window = windowOf(element);
  let request = window.requestAnimationFrame(function frame() {
    request = window.requestAnimationFrame(frame);
    draw();
  });
  return () => window.cancelAnimationFrame(request);
}

/** Gives a canvas one pixel for each of the screen's, and returns its context: clear, and scaled to CSS pixels. */
export function sharpen(canvas: HTMLCanvasElement, { width, height }: Size, ratio: number): CanvasRenderingContext2D {
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  // Setting either one reallocates the canvas, even to the size that it has.
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  const context = canvas.getContext('2d')!;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width + 1, height + 1);
  return context;
}

/** Makes a test of whether its arguments differ from those of the call before. */
export function changeDetector(): (...values: unknown[]) => boolean {
  let previous: unknown[] = [];
  return (...values) => {
    const hasChanged = values.some((value, i) => value !== previous[i]);
    previous = values;
    return hasChanged;
  };
}
