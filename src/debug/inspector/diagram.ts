/** The diagram as an element: its layout, its scrolling and the pointer. */
import { changeDetector, sharpen, windowOf } from '../screen';
import type { Dom } from './dom';
import { MARGIN, Painter, RULER, type Layout, type Theme } from './paint';
import type { Session } from './session';
import { DEFAULT_THEME } from './styles';

/** How many CSS pixels a pointer may miss a marble by. */
const SLACK = 10;

export class Diagram {
  readonly element: HTMLElement;
  readonly #canvas: HTMLCanvasElement;
  /** Makes the element scroll as if the canvas were as tall as all the lanes. */
  readonly #spacer: HTMLElement;
  readonly #hasChanged = changeDetector();
  readonly #hasLaneChanged = changeDetector();
  #wheeled = 0;

  constructor(
    dom: Dom,
    private readonly session: Session,
  ) {
    const canvas = (this.#canvas = dom.element('canvas'));
    this.#spacer = dom.element('div', { class: 'spacer' }, canvas);
    const label = 'Marble diagram. Left and right arrows step, up and down choose a stream, brackets choose a marble.';
    this.element = dom.element(
      'div',
      { class: 'diagram', tabindex: '0', role: 'application', 'aria-label': label },
      this.#spacer,
    );

    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      // A finger may be about to scroll, so it chooses only as it lifts.
      if (event.pointerType !== 'touch') this.#choose(event);
    });
    canvas.addEventListener('pointerup', (event) => event.pointerType === 'touch' && this.#choose(event));
    canvas.addEventListener('pointermove', (event) => {
      const { tick, marble } = this.#find(event);
      canvas.style.cursor = marble === undefined ? 'default' : 'pointer';
      if (canvas.hasPointerCapture(event.pointerId) && tick !== undefined) {
        if ((marble ?? tick) !== session.tick) session.scrubTo(marble ?? tick);
      }
    });
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
  }

  /** Measures the element, and tells the session how much time fits. */
  layOut(): Layout {
    const { clientWidth: width, clientHeight: height, scrollTop: scroll } = this.element;
    const { lanes } = this.session;
    const gutter = width < 480 ? 118 : 132;
    this.session.width = Math.max(0, width - gutter - 2 * MARGIN);
    const rowHeight = Math.max(17, Math.min(28, Math.floor((height - RULER) / lanes.length)));
    return { width, height, gutter, rowHeight, scroll, lanes };
  }

  draw(): void {
    const { element, session } = this;
    const window = windowOf(element);
    const ratio = window.devicePixelRatio;
    const { clientWidth, clientHeight, scrollTop } = element;
    const hasChanged = this.#hasChanged(
      session.version,
      session.history.version,
      clientWidth,
      clientHeight,
      scrollTop,
      ratio,
    );
    if (!hasChanged || clientWidth === 0) return;

    const style = window.getComputedStyle(element);
    const theme = Object.entries(DEFAULT_THEME).map(([key, value]) => [
      key,
      style.getPropertyValue(`--rxc-${key}`) || value,
    ]);
    const layout = this.layOut();
    const { lanes, rowHeight, height } = layout;
    this.#spacer.style.height = `${Math.max(height, RULER + lanes.length * rowHeight)}px`;
    let { scroll } = layout;
    if (this.#hasLaneChanged(session.lane, height) && session.lane !== undefined) {
      const top = lanes.indexOf(session.lane) * rowHeight;
      scroll = element.scrollTop = Math.max(0, Math.min(top, Math.max(scroll, top + rowHeight + RULER - height)));
    }
    const context = sharpen(this.#canvas, layout, ratio);
    new Painter(context, session, { ...layout, scroll }, Object.fromEntries(theme) as Theme).paint();
  }

  /** The lane and the tick under the pointer, and the tick of the nearest marble within its reach. */
  #find({ offsetX, offsetY }: PointerEvent): { lane?: string; tick?: number; marble?: number } {
    const { session } = this;
    const { gutter, rowHeight, scroll, lanes } = this.layOut();
    const { first, last } = session.visible;
    const lane = offsetY < RULER ? undefined : lanes[Math.floor((offsetY - RULER + scroll) / rowHeight)];
    const exact = first + (offsetX - gutter - MARGIN) / session.tickWidth - 0.5;
    if (offsetX < gutter) return { lane };
    const reach = Math.max(0.5, SLACK / session.tickWidth);
    let marble: number | undefined;
    for (let tick = Math.max(first, Math.ceil(exact - reach)); tick <= Math.min(last, exact + reach); tick++) {
      const isNearer = Math.abs(tick - exact) < Math.abs((marble ?? Infinity) - exact);
      if (lane !== undefined && isNearer && session.eventsAt(tick, lane).length > 0) marble = tick;
    }
    return { lane, tick: Math.round(exact), marble };
  }

  #choose(event: PointerEvent): void {
    const { session } = this;
    const { lane, tick, marble } = this.#find(event);
    if (marble === undefined && tick !== undefined) {
      session.change({ lane: undefined });
      session.scrubTo(tick);
    } else if (lane !== undefined) {
      session.select(lane, marble ?? session.tick);
    }
  }

  /** A sideways wheel scrubs. An upright one scrolls the lanes, as the browser has it. */
  #wheel(event: WheelEvent): void {
    const { session } = this;
    if (Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    this.#wheeled += event.deltaX / session.tickWidth;
    const ticks = Math.trunc(this.#wheeled);
    this.#wheeled -= ticks;
    if (ticks !== 0) session.scrubTo(session.tick + ticks);
  }
}
