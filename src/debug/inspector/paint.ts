/** Paints the marble diagram: only the ticks and the lanes that are on show, and one mark for each lane and tick. */
import { isStay } from '../../world/snapshot/events';
import type { Size } from '../screen';
import { LETTER_WIDTH, shorten } from '../text';
import { colorOf, streamName } from './lanes';
import type { Session } from './session';

export const RULER = 22;

/** Room at both ends of a lane, for the half of a marble that is wider than its tick. */
export const MARGIN = 8;

const SHORTEST_JOINED = 5;

const TURN = 2 * Math.PI;

/** Where things are, in CSS pixels. */
export interface Layout extends Size {
  /** The width of the lanes' names. */
  readonly gutter: number;
  readonly rowHeight: number;
  readonly scroll: number;
  readonly lanes: readonly string[];
}

export type Theme = Readonly<Record<'background' | 'panel' | 'border' | 'text' | 'muted' | 'accent' | 'mono', string>>;

export class Painter {
  readonly #first: number;
  readonly #last: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly session: Session,
    private readonly layout: Layout,
    private readonly theme: Theme,
  ) {
    ({ first: this.#first, last: this.#last } = session.visible);
  }

  paint(): void {
    const { context, layout, theme, session } = this;
    const { width, height, gutter, rowHeight, scroll, lanes } = layout;
    context.textBaseline = 'middle';
    const marks = this.#rulerMarks();
    this.#rectangle(theme.panel, 1, 0, 0, gutter, height);
    for (const tick of marks) this.#rectangle(theme.border, 0.5, Math.floor(this.#x(tick)), RULER, 1, height);
    const x = this.#x(session.tick);
    this.#rectangle(theme.accent, 0.9, Math.floor(x), RULER, 1, height);
    lanes.forEach((lane, row) => {
      const top = RULER + row * rowHeight - scroll;
      if (top + rowHeight > RULER && top < height) this.#lane(lane, top);
    });

    this.#rectangle(theme.panel, 1, 0, 0, width, RULER);
    this.#rectangle(theme.border, 1, 0, RULER - 1, width, 1);
    this.#rectangle(theme.border, 1, gutter - 1, 0, 1, height);
    context.font = `10px ${theme.mono}`;
    this.#text('tick', theme.muted, 'left', 10, RULER / 2);
    const half = String(session.tick).length * 3 + 6;
    const flag = Math.max(gutter + half, Math.min(width - half, x));
    for (const tick of marks) {
      const at = this.#x(tick);
      const isClear = Math.abs(at - flag) > 2 * half && at - half + 6 > gutter && at + half - 6 < width;
      if (isClear) this.#text(String(tick), theme.muted, 'center', at, RULER / 2);
    }
    context.fillStyle = theme.accent;
    context.beginPath();
    context.roundRect(flag - half, 3, 2 * half, RULER - 7, 3);
    context.fill();
    context.font = `600 10px ${theme.mono}`;
    this.#text(String(session.tick), theme.background, 'center', flag, RULER / 2);
  }

  #x(tick: number): number {
    return this.layout.gutter + MARGIN + (tick - this.#first + 0.5) * this.session.tickWidth;
  }

  /** Round ticks, across the whole width even while the history is shorter. */
  #rulerMarks(): number[] {
    const { tickWidth, width } = this.session;
    const every = [5, 10, 20, 50].find((ticks) => ticks * tickWidth >= 70)!;
    const marks: number[] = [];
    for (let tick = Math.ceil(this.#first / every) * every; tick < this.#first + width / tickWidth; tick += every) {
      marks.push(tick);
    }
    return marks;
  }

  #lane(lane: string, top: number): void {
    const { context, session, theme } = this;
    const { width, gutter, rowHeight } = this.layout;
    const { tickWidth } = session;
    const y = top + Math.floor(rowHeight / 2) + 0.5;
    const color = colorOf(lane);
    const isChosen = lane === session.lane;
    if (isChosen) this.#rectangle(theme.accent, 0.12, 0, top, width, rowHeight);
    this.#rectangle(theme.border, 1, gutter, y - 0.5, width, 1);

    const counts: number[] = [];
    for (let tick = this.#first; tick <= this.#last; tick++) counts.push(session.eventsAt(tick, lane).length);
    const radius = Math.max(tickWidth < 7 ? 2.5 : 4, Math.min(tickWidth / 2 - 1, rowHeight / 2 - 2));
    if (isStay(lane)) this.#stays(lane, counts, y);
    else this.#marbles(counts, y, radius, color);
    if (isChosen) {
      Object.assign(context, { strokeStyle: theme.text, lineWidth: 1.5 }).beginPath();
      context.arc(this.#x(session.tick), y, radius + 2.5, 0, TURN);
      context.stroke();
    }

    const isQuiet = !isChosen && counts.every((count) => count === 0);
    this.#rectangle(color, isQuiet ? 0.35 : 1, 0, top + 3, 3, rowHeight - 6);
    context.font = `11px ${theme.mono}`;
    const label = shorten(streamName(lane), Math.floor((gutter - 12) / LETTER_WIDTH));
    this.#text(label, isQuiet ? theme.muted : theme.text, 'left', 10, y);
  }

  /**
   * Several events on one tick share a marble, which shows their number or, if too small for that, a hole.
   * A long run of those with holes joins into one, which is easier on the eye and far quicker to fill.
   */
  #marbles(counts: readonly number[], y: number, radius: number, color: string): void {
    const { context, theme } = this;
    const fill = (from: number, to: number, size: number, style: string): void => {
      const [left, right] = [this.#x(this.#first + from), this.#x(this.#first + to)];
      context.fillStyle = style;
      context.beginPath();
      if (to === from) context.arc(left, y, size, 0, TURN);
      else context.roundRect(left - size, y - size, right - left + 2 * size, 2 * size, size);
      context.fill();
    };
    const isCrowded = (count = 0): boolean => count > 99 || (count > 1 && radius < 7);
    context.font = `700 9px ${theme.mono}`;
    for (let from = 0; from < counts.length; from++) {
      const count = counts[from]!;
      if (count === 0) continue;
      let run = 0;
      while (isCrowded(counts[from + run])) run++;
      const to = run < SHORTEST_JOINED ? from : from + run - 1;
      fill(from, to, radius, color);
      if (run > 0 && radius >= 4) fill(from, to, radius * 0.4, theme.background);
      else if (run === 0 && count > 1)
        this.#text(String(count), theme.background, 'center', this.#x(this.#first + from), y + 0.5);
      from = to;
    }
  }

  /** A stay is a state, so its ticks join into a bar. */
  #stays(lane: string, counts: readonly number[], y: number): void {
    const { context, session, theme } = this;
    const { tickWidth, history } = session;
    const states = counts.map((count, i) =>
      history.at(this.#first + i).skipped.includes(lane) ? 'skipped' : count > 0 ? 'on' : 'off',
    );
    for (let from = 0, to = 0; from < states.length; from = to) {
      while (states[to] === states[from]) to++;
      const [left, length] = [this.#x(this.#first + from) - tickWidth / 2, (to - from) * tickWidth];
      if (states[from] === 'on') this.#rectangle(colorOf(lane), 0.6, left, y - 2.5, length, 5);
      if (states[from] !== 'skipped') continue;
      this.#rectangle(theme.border, 1, left, y - 7, length, 14);
      context.font = `10px ${theme.mono}`;
      if (length > 130) this.#text('too busy to record', theme.muted, 'center', left + length / 2, y);
    }
  }

  #rectangle(color: string, opacity: number, x: number, y: number, width: number, height: number): void {
    const { context } = this;
    context.fillStyle = color;
    context.globalAlpha = opacity;
    context.fillRect(x, y, width, height);
    context.globalAlpha = 1;
  }

  #text(text: string, color: string, align: CanvasTextAlign, x: number, y: number): void {
    Object.assign(this.context, { fillStyle: color, textAlign: align }).fillText(text, x, y);
  }
}
