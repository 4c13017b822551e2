/** The side panel: the chosen marble's fields and causes, or the copied test, or the answers to why not, or else the keys. */
import { channelOf } from '../../world/kernel/namesakes';
import { describe, fieldsOf, thrown, written, type Happening } from '../causes/describe';
import { chainOf, type Link } from '../causes/explain';
import { changeDetector } from '../screen';
import type { Spec } from '../spec/writer';
import { shorten } from '../text';
import type { Dom } from './dom';
import { colorOf, routesOf, streamName } from './lanes';
import type { Question, Questions } from './questions';
import type { Session } from './session';

const KEYS = [
  ['Space', 'pause or resume'],
  ['← →', 'step a tick, or ten with Shift'],
  ['↑ ↓', 'choose a stream'],
  ['[ ]', 'previous or next marble'],
  ['− +', 'zoom'],
] as const;

/** The most characters of one field that are shown. */
const LONGEST = 2000;

export class Details {
  readonly element: HTMLElement;
  /** Built once, so that its buttons keep the focus as the marble changes. */
  readonly #header: HTMLElement;
  readonly #title: HTMLElement;
  readonly #count: HTMLElement;
  readonly #pager: HTMLElement;
  readonly #content: HTMLElement;
  readonly #hasChanged = changeDetector();

  constructor(
    private readonly dom: Dom,
    private readonly session: Session,
    private readonly questions: Questions,
    /** Takes the focus when what held it is gone. */
    private readonly home: HTMLElement,
  ) {
    this.#title = dom.element('h2');
    this.#count = dom.element('span', { class: 'count' });
    this.#pager = dom.element(
      'span',
      { class: 'group' },
      dom.iconButton('previous', 'Previous marble', () => session.moveMarble(-1), '['),
      dom.iconButton('next', 'Next marble', () => session.moveMarble(1), ']'),
    );
    const close = dom.iconButton('close', 'Close', () => this.close(), 'Esc');
    this.#header = dom.element('header', {}, this.#title, this.#count, this.#pager, close);
    this.#content = dom.element('div', { class: 'content', 'aria-live': 'polite' });
    this.element = dom.element('section', { class: 'details', 'aria-label': 'Details' }, this.#header, this.#content);
  }

  close(): void {
    const { session } = this;
    session.askAbout(session.lane === undefined && !session.test ? undefined : session.other);
    this.home.focus();
  }

  update(): void {
    const { lane, test, tick, index } = this.session;
    const events = lane === undefined ? [] : this.session.eventsAt(tick, lane);
    const event = events[Math.min(index, events.length - 1)];
    const questions = test || lane !== undefined ? [] : this.questions.asked.all;
    const answers = JSON.stringify(questions, ['title', 'answers', 'text']);
    if (!this.#hasChanged(lane, test, event, events.length, lane && tick, this.session.entity, answers)) return;
    if (questions.length > 0) return this.#showAnswers(questions);

    this.element.dataset.shows = test ? 'test' : lane === undefined ? 'keys' : 'marble';
    this.#title.textContent = test ? 'Test' : streamName(lane ?? '');
    this.#title.style.color = test ? '' : colorOf(lane ?? '');
    const place = events.length > 1 ? ` · ${events.indexOf(event!) + 1} of ${events.length}` : '';
    this.#count.textContent = test ? '' : `tick ${tick}${place}`;
    this.#content.replaceChildren(
      ...(test ? this.#test(test) : lane === undefined ? this.#keys() : this.#marble(event)),
    );
    this.#content.scrollTop = 0;
  }

  /** They change as the world runs, so the panel stays scrolled to where it was. */
  #showAnswers(questions: readonly Question[]): void {
    const { dom } = this;
    const scrollTop = this.element.dataset.shows === 'why' ? this.#content.scrollTop : 0;
    this.element.dataset.shows = 'why';
    this.#title.textContent = 'Why not?';
    this.#title.style.color = this.#count.textContent = '';
    const line = ({ reason, text }: Question['answers'][number]): HTMLElement =>
      dom.element(
        'p',
        { class: 'answer' },
        ...(reason ? [dom.element('span', { class: 'rule' }, reason), ' '] : []),
        text,
      );
    this.#content.replaceChildren(
      ...questions.flatMap(({ title, answers }) => [dom.element('h4', {}, title), ...answers.map(line)]),
    );
    this.#content.scrollTop = scrollTop;
  }

  #keys(): Node[] {
    const { dom } = this;
    const rows = KEYS.flatMap(([keys, meaning]) => [
      dom.element('dt', {}, ...keys.split(' ').map((key) => dom.element('kbd', {}, key))),
      dom.element('dd', {}, meaning),
    ]);
    return [
      dom.element('p', {}, 'Click a marble for its fields and causes. A ring stands for several events.'),
      dom.element('p', {}, 'Choose an entity, and then another, to ask why one missed or does not sense the other.'),
      dom.element('dl', { class: 'keys' }, ...rows),
    ];
  }

  #test({ text, note }: Spec): Node[] {
    const area = this.dom.element('textarea', { readonly: '', wrap: 'off', spellcheck: 'false', 'aria-label': 'Test' });
    area.value = text;
    return [this.dom.element('p', { role: 'status' }, note), ...(text ? [area] : [])];
  }

  #marble(event: Happening | undefined): Node[] {
    const { dom } = this;
    if (!event) return [dom.element('p', { class: 'muted' }, 'No marble on this tick.')];
    const [own, ...causes] = chainOf(event, this.session.history.recall);
    const fields = fieldsOf(event).flatMap(([field, value]) => [
      dom.element('dt', {}, field),
      dom.element('dd', {}, this.#value(event, field, value)),
    ]);
    return [
      dom.element('p', { class: 'summary' }, own!.text, ...this.#rule(own!)),
      ...(causes.length > 0
        ? [dom.element('h3', {}, 'Caused by'), dom.element('ol', {}, ...causes.map((link) => this.#cause(link)))]
        : []),
      ...(fields.length > 0
        ? [dom.element('h3', {}, 'Fields'), dom.element('dl', { class: 'fields' }, ...fields)]
        : []),
    ];
  }

  #value(event: Happening, field: string, value: unknown): Node | string {
    if (typeof value === 'string' && value !== '' && routesOf(channelOf(event)).includes(field)) {
      const filter = (): void => {
        this.session.filter(value);
        this.#go(event);
      };
      return this.dom.button({ class: 'link', title: 'Show only this entity' }, filter, value);
    }
    if (event.kind === 'death' && field === 'damage') return describe(event.damage);
    return shorten(event.kind === 'error' ? thrown(value) : written(value), LONGEST);
  }

  #rule({ rule }: Link): (Node | string)[] {
    return rule === undefined ? [] : [' ', this.dom.element('span', { class: 'rule' }, `rule ${rule}`)];
  }

  #cause(link: Link): HTMLElement {
    const { dom, session } = this;
    const { event, kind, text } = link;
    const { history } = session;
    const isMarble = event && history.lanesAt(history.clamp(event.tick), undefined).get(kind)?.includes(event);
    const name = isMarble
      ? dom.button({ class: 'link', title: 'Go to this marble' }, () => this.#go(event), streamName(kind))
      : dom.element('span', { class: 'kind' }, kind);
    const when =
      event && event.tick !== session.tick ? [dom.element('span', { class: 'count' }, ` tick ${event.tick}`)] : [];
    const item = dom.element('li', {}, name, ...when, ...this.#rule(link), dom.element('div', {}, text));
    item.style.setProperty('--lane', colorOf(kind));
    return item;
  }

  #go(event: Happening): void {
    this.session.reveal(event);
    this.home.focus();
  }
}
