import { BehaviorSubject, type Observable } from 'rxjs';
import { callable, flag, having, name, object, optional, parseArgument, type Fields } from '../../check';
import type { World } from '../../create-world';
import type { Dimensions } from '../../geometry/vector';
import type { Snapshot } from '../../world';
import { aWorld } from '../parsers';
import { changeDetector, everyFrame, sharpen, windowOf, type Size } from '../screen';
import { drawDebug, pictureFields, type PictureOptions } from './draw';
import { inspectedMisses } from './near-miss';
import { fitter, viewParser, type View } from './view';

/** What an overlay shows. `update` can change any of it. */
export interface OverlaySettings<D extends Dimensions = Dimensions, Data = unknown> extends PictureOptions {
  /** The game's camera, or a function that is asked for it on each frame. Default: one that fits all it has shown. */
  readonly view?: View | ((snapshot: Snapshot<D, Data>, size: Size) => View);
  /** Asked on each frame. With an inspector, pass `() => inspector.snapshot`. Default: the world's. */
  readonly snapshot?: () => Snapshot<D, Data>;
}

export interface OverlayOptions<D extends Dimensions = Dimensions, Data = unknown> extends OverlaySettings<D, Data> {
  /** Default: true. */
  readonly visible?: boolean;
  /** The `KeyboardEvent.code` that shows and hides it, or `false` for none. Default: `'F3'`. */
  readonly key?: string | false;
}

/** A debug picture that lies over a game's canvas. */
export interface Overlay<D extends Dimensions = Dimensions, Data = unknown> {
  visible: boolean;
  /** Whether it is visible now, and then each change. */
  readonly visible$: Observable<boolean>;
  /** Its own canvas, which has the class `rx-combat-overlay`. */
  readonly canvas: HTMLCanvasElement;
  /** Replaces the settings given, and keeps the rest. `undefined` brings back a default. */
  update(settings: OverlaySettings<D, Data>): void;
  /** Draws any change now, rather than on the next animation frame. */
  draw(): void;
  /** Removes it from the page. */
  dispose(): void;
}

const settingFields = (): Fields<OverlaySettings> => ({
  ...pictureFields,
  view: optional((value, reading) =>
    (typeof value === 'function' ? callable<() => View>() : viewParser)(value, reading),
  ),
  snapshot: optional(callable()),
});

/** Moves `cover` onto `target` by how far off it is on the screen, which holds however the page has placed either. */
function lieOver(cover: HTMLElement, target: HTMLElement): void {
  const { style } = cover;
  const [wanted, actual] = [target.getBoundingClientRect(), cover.getBoundingClientRect()];
  // Not 1 under an ancestor that a transform scales.
  const scale = actual.width / cover.offsetWidth || 1;
  const across = (wanted.left - actual.left) / scale + target.clientLeft;
  const down = (wanted.top - actual.top) / scale + target.clientTop;
  if (Math.abs(across) + Math.abs(down) < 0.1) return;
  style.left = `${parseFloat(style.left) + across}px`;
  style.top = `${parseFloat(style.top) + down}px`;
}

/**
 * Lays a debug picture over a game's canvas, which may be 2D or WebGL, and keeps it up to date. F3 shows and hides it.
 * It draws on a canvas of its own, which the pointer passes through, and does no work while it is hidden.
 *
 * @example const overlay = attachOverlay(world, canvas, { view: () => camera });
 */
export function attachOverlay<D extends Dimensions, Data>(
  world: World<D, Data>,
  canvas: HTMLCanvasElement,
  options: OverlayOptions<D, Data> = {},
): Overlay<D, Data> {
  const { dimensions } = parseArgument('attachOverlay', 'world', aWorld, world).snapshot;
  parseArgument('attachOverlay', 'canvas', having(['after'], 'a <canvas> element'), canvas);
  const parser = object<OverlayOptions>({
    ...settingFields(),
    visible: optional(flag),
    key: optional((value, reading) => value !== false && name(value, reading)),
  });
  const {
    visible = true,
    key = 'F3',
    ...first
  } = parseArgument('attachOverlay', 'options', parser, options, dimensions);
  let settings: OverlaySettings = first;

  const window = windowOf(canvas);
  const cover = canvas.ownerDocument.createElement('canvas');
  cover.className = 'rx-combat-overlay';
  cover.setAttribute('aria-hidden', 'true');
  // A page's rules for `canvas`, such as a background, must not reach this one.
  cover.style.cssText =
    'all: initial; position: absolute; left: 0px; top: 0px; pointer-events: none; visibility: inherit';
  const visible$ = new BehaviorSubject(visible);
  const fit = fitter(world.snapshot);
  const [hasChanged, hasViewChanged] = [changeDetector(), changeDetector()];

  function paint(size: Size): void {
    const { view: camera = fit, snapshot: source, nearMisses = inspectedMisses.get(world)?.(), ...picture } = settings;
    const snapshot = source ? source() : world.snapshot;
    const pixelRatio = window.devicePixelRatio;
    const isStale = hasChanged(snapshot, settings, nearMisses, size.width, size.height, pixelRatio);
    if (!isStale && camera === fit) return;
    const view = typeof camera === 'function' ? camera(snapshot, size) : camera;
    if (!hasViewChanged(JSON.stringify(view)) && !isStale) return;
    drawDebug(sharpen(cover, size, pixelRatio), snapshot, { ...picture, nearMisses, view, pixelRatio });
  }

  function draw(): void {
    const isShown = visible$.value && canvas.clientWidth > 0;
    if (cover.hidden !== !isShown) {
      cover.hidden = !isShown;
      cover.style.display = isShown ? 'block' : 'none';
    }
    if (!isShown) return;
    if (cover.parentNode !== canvas.parentNode) {
      canvas.after(cover);
      cover.style.zIndex = window.getComputedStyle(canvas).zIndex;
    }
    paint({ width: canvas.clientWidth, height: canvas.clientHeight });
    lieOver(cover, canvas);
  }

  function onKey(event: KeyboardEvent): void {
    if (event.code !== key || event.ctrlKey || event.metaKey || event.altKey) return;
    // In most browsers F3 would open the search bar.
    event.preventDefault();
    if (!event.repeat) overlay.visible = !overlay.visible;
  }

  window.addEventListener('keydown', onKey, true);
  const stop = everyFrame(canvas, draw);
  let isDisposed = false;
  const overlay: Overlay<D, Data> = {
    get visible() {
      return visible$.value;
    },
    set visible(value) {
      if (parseArgument('overlay', 'visible', flag, value) === visible$.value || isDisposed) return;
      visible$.next(value);
      draw();
    },
    visible$: visible$.asObservable(),
    canvas: cover,
    update(changes) {
      const checked = parseArgument('overlay.update', 'settings', object(settingFields()), changes, dimensions);
      const cleared = Object.fromEntries(Object.keys(changes).map((field) => [field, undefined]));
      settings = { ...settings, ...cleared, ...checked };
    },
    draw,
    dispose() {
      overlay.visible = false;
      isDisposed = true;
      stop();
      window.removeEventListener('keydown', onKey, true);
      cover.remove();
      visible$.complete();
    },
  };
  return overlay;
}
