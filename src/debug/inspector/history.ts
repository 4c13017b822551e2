/**
 * The last ticks of a world: one frame for each, with no gaps.
 *
 * The oldest frame is only a starting point. It has a snapshot and no events, so that every event in the history
 * has the snapshot before it, from which it can be played again.
 */
import type { Snapshot } from '../../world';
import type { Happening } from '../causes/describe';
import type { Memory } from '../causes/explain';
import { concerns } from './lanes';

/** Events by kind, in order. */
export type Lanes = ReadonlyMap<string, readonly Happening[]>;

export interface Frame {
  /** What the next tick began from. */
  readonly snapshot: Snapshot;
  /** As the tick itself ended. It is not `snapshot` if the world has been restored to this tick since. */
  readonly ended: Snapshot;
  readonly lanes: Lanes;
  /** The lanes that were too busy to record. */
  readonly skipped: readonly string[];
  /** How many of its events count towards the limit. */
  readonly weight: number;
}

export interface TickRange {
  readonly first: number;
  /** Included. */
  readonly last: number;
}

const startingAt = (snapshot: Snapshot): Frame => ({
  snapshot,
  ended: snapshot,
  lanes: new Map(),
  skipped: [],
  weight: 0,
});

export class History implements TickRange {
  /** Changes whenever the frames do. */
  version = 0;
  #frames: Frame[];
  #weight = 0;
  #filter: { entity: string; lanes: WeakMap<Frame, Lanes> } | undefined;

  constructor(
    snapshot: Snapshot,
    private readonly maxTicks: number,
    private readonly maxEvents: number,
  ) {
    this.#frames = [startingAt(snapshot)];
  }

  get first(): number {
    return this.#frames[0]!.snapshot.tick;
  }

  get last(): number {
    return this.first + this.#frames.length - 1;
  }

  clamp(tick: number): number {
    return Math.max(this.first, Math.min(this.last, tick));
  }

  at(tick: number): Frame {
    return this.#frames[tick - this.first]!;
  }

  /** The events of a tick; with an entity, those that concern it. */
  lanesAt(tick: number, entity: string | undefined): Lanes {
    const frame = this.at(tick);
    if (entity === undefined) return frame.lanes;
    if (this.#filter?.entity !== entity) this.#filter = { entity, lanes: new WeakMap() };
    let lanes = this.#filter.lanes.get(frame);
    if (!lanes) {
      const all = [...frame.lanes].map(([kind, events]) => [kind, events.filter((e) => concerns(e, entity))] as const);
      this.#filter.lanes.set(frame, (lanes = new Map(all.filter(([, events]) => events.length > 0))));
    }
    return lanes;
  }

  readonly recall: Memory = (kind, latest, test) => {
    for (let tick = this.clamp(latest); tick > this.first; tick--) {
      const matching = this.at(tick)
        .lanes.get(kind)
        ?.filter(test as (event: Happening) => boolean);
      if (matching?.length) return matching.at(-1);
    }
    return undefined;
  };

  add(frame: Frame): void {
    // Only when recording began in the middle of this tick.
    if (frame.snapshot.tick !== this.last + 1) return this.#startAgain(frame.snapshot);
    const frames = this.#frames;
    frames.push(frame);
    this.#weight += frame.weight;
    while (frames.length > this.maxTicks + 1 || (this.#weight > this.maxEvents && frames.length > 2)) {
      frames.shift();
      this.#weight -= frames[0]!.weight;
      frames[0] = startingAt(frames[0]!.snapshot);
    }
    this.version++;
  }

  /** Forgets the ticks after a restored one, which now never happened. */
  restore(snapshot: Snapshot): void {
    const { tick } = snapshot;
    const from = this.last;
    if (this.clamp(tick) !== tick) this.#startAgain(snapshot);
    const index = tick - this.first;
    for (const { weight } of this.#frames.splice(index + 1)) this.#weight -= weight;
    const frame = this.at(tick);
    const lanes = new Map(frame.lanes).set('restore', [{ kind: 'restore', tick, from }]);
    this.#frames[index] = { ...frame, snapshot, lanes };
    this.version++;
  }

  #startAgain(snapshot: Snapshot): void {
    this.#frames = [startingAt(snapshot)];
    this.#weight = 0;
    this.version++;
  }
}
