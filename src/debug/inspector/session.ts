/** What the person is looking at: the tick, the stretch of time around it, the entity and the marble. No DOM here. */
import { Subject } from 'rxjs';
import type { Snapshot } from '../../world';
import { channelOf } from '../../world/kernel/namesakes';
import type { Happening } from '../causes/describe';
import type { Spec } from '../spec/writer';
import type { History, TickRange } from './history';
import { ALWAYS_SHOWN, BUILT_IN, inOrder } from './lanes';

/** The widths that one tick can have, in CSS pixels. */
const ZOOMS = [2, 4, 7, 12, 18, 28];

/** How a session runs its world. */
export interface Driver {
  /** The world's tick, which within a step is ahead of the history. */
  now(): number;
  step(): void;
}

export class Session {
  /** Emits after anything here has been changed. */
  readonly changed$ = new Subject<void>();
  /** Counts those changes. */
  version = 0;
  entity: string | undefined;
  /** The one about whom `entity` is asked why not. */
  other: string | undefined;
  /** The chosen lane. The chosen marble is number `index` of its events on the current tick. */
  lane: string | undefined;
  index = 0;
  showsQuietLanes = false;
  /** The test that was copied, while it is on show. */
  test: Spec | undefined;
  /** How wide the marbles' part of the diagram is, in CSS pixels, once it has been laid out. */
  width = 0;
  #chosenZoom: number | undefined;
  /** Absent while it follows the world. It may lie outside the history, as during a rollback. */
  #pausedAt: number | undefined;
  #leftmost = 0;
  /** Lanes stay once they have had an event, so that rows do not jump as the history moves on. */
  #heard = new Set<string>();
  #heardVersion = -1;
  readonly #noted = new WeakSet<object>();

  constructor(
    readonly history: History,
    private readonly driver: Driver,
  ) {}

  get paused(): boolean {
    return this.#pausedAt !== undefined;
  }

  get tick(): number {
    return this.history.clamp(this.#pausedAt ?? Infinity);
  }

  get snapshot(): Snapshot {
    return this.history.at(this.tick).snapshot;
  }

  /** Until somebody zooms, a narrow diagram has narrower ticks. */
  get #zoom(): number {
    return this.#chosenZoom ?? (this.width < 400 ? 2 : 3);
  }

  get tickWidth(): number {
    return ZOOMS[this.#zoom]!;
  }

  /** The ticks on show. They scroll only as far as it takes to keep the current one among them. */
  get visible(): TickRange {
    const { first, last } = this.history;
    const count = Math.floor(this.width / this.tickWidth) || Infinity;
    const leftmost = Math.min(Math.max(this.#leftmost, this.tick - count + 1), this.tick, last - count + 1);
    this.#leftmost = Math.max(first, leftmost);
    return { first: this.#leftmost, last: Math.min(last, this.#leftmost + count - 1) };
  }

  get lanes(): string[] {
    const { history } = this;
    const isFresh = this.#heardVersion < 0;
    for (let tick = history.last; tick >= history.first && this.#heardVersion !== history.version; tick--) {
      const frame = history.at(tick);
      if (this.#noted.has(frame) && !isFresh) break;
      this.#noted.add(frame);
      for (const lane of [...history.lanesAt(tick, this.entity).keys(), ...frame.skipped]) this.#heard.add(lane);
    }
    this.#heardVersion = history.version;
    return inOrder(new Set([...this.#heard, ...(this.showsQuietLanes ? BUILT_IN : ALWAYS_SHOWN)]));
  }

  eventsAt(tick: number, lane: string): readonly Happening[] {
    return this.history.lanesAt(tick, this.entity).get(lane) ?? [];
  }

  change(fields: Partial<Pick<Session, 'lane' | 'index' | 'showsQuietLanes' | 'test'>> = {}): void {
    Object.assign(this, fields);
    this.version++;
    this.changed$.next();
  }

  pause(): void {
    this.#pausedAt ??= this.driver.now();
    this.change();
  }

  resume(): void {
    this.#pausedAt = undefined;
    this.change({ lane: undefined, test: undefined });
  }

  toggle(): void {
    if (this.paused) this.resume();
    else this.pause();
  }

  scrubTo(tick: number): void {
    this.#pausedAt = this.history.clamp(tick);
    this.change({ index: 0 });
  }

  /** Moves through the history, and past its end runs the world. */
  step(ticks: number): void {
    const goal = this.tick + ticks;
    try {
      for (let owed = goal - this.history.last; owed > 0; owed--) this.driver.step();
    } finally {
      this.scrubTo(goal);
    }
  }

  select(lane: string, tick: number, index = 0): void {
    this.#pausedAt = this.history.clamp(tick);
    this.change({ lane, index, test: undefined });
  }

  /** Chooses the lane `by` rows down, or with none chosen the first. */
  moveLane(by: number): void {
    const { lanes } = this;
    const row = this.lane === undefined ? 0 : lanes.indexOf(this.lane) + by;
    this.select(lanes[Math.max(0, Math.min(lanes.length - 1, row))]!, this.tick);
  }

  /** Chooses the next or the previous marble of the chosen lane, on this tick or another. */
  moveMarble(by: 1 | -1): void {
    const { lane, history } = this;
    if (lane === undefined) return;
    if (this.eventsAt(this.tick, lane)[this.index + by]) return this.change({ index: this.index + by });
    for (let tick = this.tick + by; history.clamp(tick) === tick; tick += by) {
      const { length } = this.eventsAt(tick, lane);
      if (length > 0) return this.select(lane, tick, by > 0 ? 0 : length - 1);
    }
  }

  /** Goes to an event of the history, lifting the filter if that hides it. */
  reveal(event: Happening): void {
    const tick = this.history.clamp(event.tick);
    if (!this.eventsAt(tick, channelOf(event)).includes(event)) this.filter(undefined);
    this.select(channelOf(event), tick, this.eventsAt(tick, channelOf(event)).indexOf(event));
  }

  filter(entity: string | undefined): void {
    this.entity = entity;
    if (entity === undefined || entity === this.other) this.other = undefined;
    this.#heard = new Set();
    this.#heardVersion = -1;
    this.change({ index: 0 });
  }

  askAbout(other: string | undefined): void {
    this.other = other;
    this.change({ lane: undefined, test: undefined });
  }

  canZoom(by: number): boolean {
    return ZOOMS[this.#zoom + by] !== undefined;
  }

  zoom(by: number): void {
    if (this.canZoom(by)) this.#chosenZoom = this.#zoom + by;
    this.change();
  }
}
