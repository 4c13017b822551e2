/** The rule's way to the tables of swarms. It keeps each volley laid out for the loop that moves it. */
import type { RuleContext, TableStore } from '../../streams';
import { defineState } from '../../world';
import { fates, flying, MOST_IN_A_VOLLEY, UNTOUCHED, volleys, type Fates, type Passage, type Volley } from './volleys';

/** How many of the latest volleys a launch looks through for one to join. */
const LOOK_BACK = 8;

const lastVolley = /* @__PURE__ */ defineState('combat/lastVolley', 0);

/** What the shots of one volley share. */
export type Likeness = Omit<Volley, 'sources' | 'positions' | 'velocities'>;

/** A volley whose columns are the rule's own, since V8 reads and copies frozen arrays slowly. */
export interface OwnVolley extends Likeness {
  target?: string;
  since: number;
  readonly sources: string[];
  readonly positions: number[];
  readonly velocities: number[];
}

export interface LiveVolley {
  readonly key: string;
  /** After a change, pass this to `write`. */
  readonly volley: OwnVolley;
  fates: Fates;
  /** Of the shots that are still in flight. It is replaced, never changed. */
  places: readonly number[];
}

function unboxed(column: readonly number[] = []): number[] {
  const copy = [0.5].slice(1);
  for (const part of column) copy.push(part);
  return copy;
}

function ownCopy(likeness: Likeness, columns?: Volley): OwnVolley {
  const { projectile, faction, target, values, stats, since, until } = likeness;
  const [positions, velocities] = [unboxed(columns?.positions), unboxed(columns?.velocities)];
  const sources = [...(columns?.sources ?? [])];
  return { projectile, faction, target, values, stats, since, until, sources, positions, velocities };
}

function areAlike(a: Likeness, b: Likeness): boolean {
  if (a.since !== b.since || a.until !== b.until || a.faction !== b.faction || a.target !== b.target) return false;
  const isSame = (x: unknown, y: unknown): boolean => x === y || JSON.stringify(x) === JSON.stringify(y);
  return a.projectile === b.projectile && isSame(a.values, b.values) && isSame(a.stats, b.stats);
}

const serialOf = (key: string): number => Number(key.slice(key.lastIndexOf('#') + 1));

export class VolleyStore {
  readonly #volleys: TableStore<Volley>;
  readonly #fates: TableStore<Fates>;
  #live: Map<string, LiveVolley> | undefined;

  constructor(private readonly rule: RuleContext) {
    this.#volleys = rule.table(volleys);
    this.#fates = rule.table(fates);
  }

  /** By key, oldest first. */
  get live(): Map<string, LiveVolley> {
    if (this.#live) return this.#live;
    const rows = this.#volleys.entries().sort(([a], [b]) => serialOf(a) - serialOf(b));
    const entries = rows.map(([key, row]): [string, LiveVolley] => {
      const fates = this.#fates.get(key) ?? UNTOUCHED;
      return [key, { key, volley: ownCopy(row, row), fates, places: flying(row, fates) }];
    });
    return (this.#live = new Map(entries));
  }

  /** A volley of this kind that has room for another shot. */
  open(likeness: Likeness): LiveVolley {
    const counter = this.rule.state(lastVolley);
    const last = counter.get();
    for (let serial = last; serial > last - LOOK_BACK; serial--) {
      const live = this.live.get(`${likeness.projectile}#${serial}`);
      if (live && live.volley.sources.length < MOST_IN_A_VOLLEY && areAlike(live.volley, likeness)) return live;
    }
    // A client that predicts from a part of the state has the rows, but not the counter.
    let key: string;
    do {
      counter.set(counter.get() + 1);
      key = `${likeness.projectile}#${counter.get()}`;
    } while (this.live.has(key));
    const live = { key, volley: ownCopy(likeness), fates: UNTOUCHED, places: [] };
    this.live.set(live.key, live);
    return live;
  }

  write(live: LiveVolley): void {
    const { projectile, faction, target, values, stats, since, until, sources, positions, velocities } = live.volley;
    // The table reads copies, since V8 would box the numbers of an array that it reads among others.
    const row = { projectile, faction, target, values, stats, since, until, sources, positions, velocities };
    row.positions = positions.slice();
    row.velocities = velocities.slice();
    this.#volleys.set(live.key, row);
    if (live.places.length + live.fates.ended.length < live.volley.sources.length)
      live.places = flying(live.volley, live.fates);
  }

  pass(live: LiveVolley, place: number, passage: Passage): void {
    const { ended, passages } = live.fates;
    this.#fates.set(live.key, (live.fates = { ended, passages: { ...passages, [place]: passage } }));
  }

  end(live: LiveVolley, places: readonly number[]): void {
    const { ended, passages } = live.fates;
    const kept = passages && Object.entries(passages).filter(([place]) => !places.includes(Number(place)));
    live.fates = { ended: [...ended, ...places], passages: kept && Object.fromEntries(kept) };
    live.places = flying(live.volley, live.fates);
    this.#fates.set(live.key, live.fates);
  }

  forget({ key }: LiveVolley): void {
    this.live.delete(key);
    this.#volleys.set(key, undefined);
    this.#fates.set(key, undefined);
  }
}
