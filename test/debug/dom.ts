/** What happy-dom lacks: a canvas that remembers what is drawn on it, sizes for elements, and frames on demand. */
import { afterEach, beforeEach, vi } from 'vitest';

/** A filled or stroked path, a rectangle or a text, in CSS pixels. */
export interface Mark {
  readonly how: 'fill' | 'stroke' | 'fillRect' | 'fillText';
  readonly color: string;
  readonly alpha: number;
  readonly width: number;
  readonly args: readonly unknown[];
  readonly path: readonly (readonly [call: string, ...args: number[]])[];
}

export type Recording = CanvasRenderingContext2D & { marks: Mark[]; clears: number; scale: number; depth: number };

export function recordingContext(canvas: { width: number; height: number }): Recording {
  let path: [string, ...number[]][] = [];
  const context: Record<string, unknown> & Pick<Recording, 'marks' | 'clears' | 'depth'> = {
    canvas,
    marks: [],
    clears: 0,
    depth: 0,
    save: () => context.depth++,
    restore: () => context.depth--,
    setTransform: (scale: number) => (context.scale = scale),
    clearRect: () => Object.assign(context, { marks: [], clears: context.clears + 1 }),
    beginPath: () => (path = []),
    setLineDash() {},
    strokeText() {},
  };
  for (const call of ['moveTo', 'lineTo', 'arc', 'roundRect', 'closePath']) {
    context[call] = (...args: number[]) => path.push([call, ...args]);
  }
  for (const how of ['fill', 'stroke', 'fillRect', 'fillText'] as const) {
    context[how] = (...args: unknown[]) => {
      const color = context[how === 'stroke' ? 'strokeStyle' : 'fillStyle'] as string;
      const [alpha, width] = [context.globalAlpha as number, context.lineWidth as number];
      context.marks.push({ how, color, alpha, width, args, path: args.length > 0 ? [] : path });
    };
  }
  return context as unknown as Recording;
}

export const textsOn = ({ marks }: Recording): string[] =>
  marks.flatMap(({ how, args }) => (how === 'fillText' ? (args[0] as string) : []));

export const contextOf = (canvas: HTMLCanvasElement): Recording => canvas.getContext('2d') as Recording;

/** Sets the page up for each test of a file. Every element has the size that it returns. */
export function usePage(): { width: number; height: number; requests: Map<number, () => void>; frame(): void } {
  let lastRequest = 0;
  const page = {
    width: 0,
    height: 0,
    requests: new Map<number, () => void>(),
    frame() {
      const due = [...page.requests.values()];
      page.requests.clear();
      for (const callback of due) callback();
    },
  };
  beforeEach(() => {
    Object.assign(page, { width: 748, height: 322 }).requests.clear();
    const contexts = new WeakMap<object, Recording>();
    vi.spyOn(HTMLCanvasElement.prototype, 'getContext').mockImplementation(function (this: HTMLCanvasElement) {
      return (contexts.get(this) ?? contexts.set(this, recordingContext(this)).get(this)) as never;
    });
    vi.spyOn(HTMLElement.prototype, 'clientWidth', 'get').mockImplementation(() => page.width);
    vi.spyOn(HTMLElement.prototype, 'clientHeight', 'get').mockImplementation(() => page.height);
    const view = document.defaultView!;
    vi.spyOn(view, 'requestAnimationFrame').mockImplementation((callback) => {
      page.requests.set(++lastRequest, callback as () => void);
      return lastRequest;
    });
    vi.spyOn(view, 'cancelAnimationFrame').mockImplementation((request) => void page.requests.delete(request));
  });
  afterEach(() => {
    vi.restoreAllMocks();
    document.body.replaceChildren();
  });
  return page;
}

/** Presses a key, and returns the event. */
export function press(target: EventTarget, key: string, init: KeyboardEventInit = {}): KeyboardEvent {
  const event = new KeyboardEvent('keydown', {
    key,
    code: key,
    bubbles: true,
    composed: true,
    cancelable: true,
    ...init,
  });
  target.dispatchEvent(event);
  return event;
}
