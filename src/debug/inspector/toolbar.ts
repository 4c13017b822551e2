import { changeDetector } from '../screen';
import { shorten } from '../text';
import type { Dom } from './dom';
import type { Session } from './session';

/** The most entities that the filter offers. A level's walls come last, so it is they that are left out. */
const MAX_CHOICES = 2000;

/** The transport, the scrubber, the two entities and "Copy as test". */
export class Toolbar {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #slider: HTMLInputElement;
  readonly #tick: HTMLElement;
  readonly #status: HTMLElement;
  readonly #filter: HTMLSelectElement;
  readonly #other: HTMLSelectElement;
  readonly #quiet: HTMLButtonElement;
  readonly #zoomers: readonly (readonly [by: number, button: HTMLButtonElement])[];
  readonly #hasModeChanged = changeDetector();

  constructor(
    private readonly dom: Dom,
    private readonly session: Session,
    copy: () => void,
  ) {
    this.#play = dom.button({ class: 'tool primary' }, () => session.toggle());
    this.#slider = dom.element('input', { type: 'range', 'aria-label': 'Tick' });
    this.#slider.addEventListener('input', () => session.scrubTo(Number(this.#slider.value)));
    // A live slider would move its own ends from under the pointer.
    this.#slider.addEventListener('pointerdown', () => session.pause());
    this.#tick = dom.element('span', { class: 'tick' });
    this.#status = dom.element('span', { class: 'status' });

    this.#filter = dom.element('select', { 'aria-label': 'Filter by entity' });
    this.#filter.addEventListener('change', () => session.filter(this.#filter.value || undefined));
    this.#other = dom.element('select', { 'aria-label': 'Ask why not, about another entity' });
    this.#other.addEventListener('change', () => session.askAbout(this.#other.value || undefined));
    for (const select of [this.#filter, this.#other]) {
      for (const type of ['focus', 'pointerdown']) select.addEventListener(type, () => this.#listEntities());
    }
    this.#quiet = dom.iconButton('lanes', 'Show quiet streams', () =>
      session.change({ showsQuietLanes: !session.showsQuietLanes }),
    );
    this.#zoomers = [
      [-1, dom.iconButton('minus', 'Zoom out', () => session.zoom(-1), '−')],
      [1, dom.iconButton('plus', 'Zoom in', () => session.zoom(1), '+')],
    ];

    this.element = dom.element(
      'div',
      { class: 'toolbar' },
      dom.element(
        'div',
        { class: 'group transport' },
        dom.iconButton('back', 'Step back', () => session.step(-1), '←'),
        this.#play,
        dom.iconButton('forward', 'Step forward', () => session.step(1), '→'),
        this.#slider,
        dom.element('span', { class: 'readout' }, this.#status, this.#tick),
      ),
      dom.element(
        'div',
        { class: 'group' },
        this.#filter,
        this.#quiet,
        ...this.#zoomers.map(([, button]) => button),
        dom.button({ class: 'tool wide' }, copy, dom.icon('copy'), 'Copy as test'),
      ),
    );
    // A click leaves the focus where it was, so that the game keeps its keys.
    this.element.addEventListener('mousedown', (event) => {
      if ((event.target as Element).closest('button')) event.preventDefault();
    });
  }

  update(): void {
    const { history, tick, paused, entity, other, showsQuietLanes } = this.session;
    Object.assign(this.#slider, { min: String(history.first), max: String(history.last), value: String(tick) });
    this.#tick.textContent = `tick ${tick}`;
    const status = !paused ? 'Live' : tick === history.last ? 'Paused' : `−${history.last - tick}`;
    if (this.#status.textContent !== status) this.#status.textContent = status;
    if (!this.#hasModeChanged(paused, entity, other, showsQuietLanes, this.session.tickWidth)) return;

    const action = paused ? 'Resume' : 'Pause';
    this.#play.setAttribute('aria-label', action);
    this.#play.title = `${action} (Space)`;
    this.#play.replaceChildren(this.dom.icon(paused ? 'play' : 'pause'));
    this.#status.classList.toggle('live', !paused);
    this.#quiet.setAttribute('aria-pressed', String(showsQuietLanes));
    for (const [by, button] of this.#zoomers) button.setAttribute('aria-disabled', String(!this.session.canZoom(by)));
    this.#listEntities();
  }

  #listEntities(): void {
    const { entity, other, snapshot } = this.session;
    const ids = snapshot
      .entities()
      .sort((a, b) => Number(a.body === 'static' && !a.health) - Number(b.body === 'static' && !b.health))
      .slice(0, MAX_CHOICES)
      .map(({ id }) => id);
    const fill = (select: HTMLSelectElement, chosen: string | undefined, none: string, choices: string[]): void => {
      const option = (value: string): HTMLElement => this.dom.element('option', { value }, shorten(value, 60) || none);
      const kept = chosen === undefined || choices.includes(chosen) ? [] : [chosen];
      select.replaceChildren(...['', ...kept, ...choices].map(option));
      select.value = chosen ?? '';
    };
    fill(this.#filter, entity, 'All entities', ids);
    fill(this.#other, other, 'Ask why not…', entity === undefined ? [] : ids.filter((id) => id !== entity));
    if (entity === undefined) this.#other.remove();
    else if (!this.#other.parentNode) this.#filter.after(this.#other);
  }
}
