/** What `askWhy` remembers of a world: enough of each tick to run its tests again. */
import { merge, Subscription, type Observable } from 'rxjs';
import { tracing, type PassedBranch } from '../../ai/trace';
import { projectileEnd } from '../../combat';
import { internals, type World } from '../../create-world';
import type { EventOf, HitscanOptions } from '../../world';
import { attackers, testWatchers, type MovedWorld } from '../../world/features/hitboxes';
import { shotWatchers } from '../../world/features/hits';
import { QueryCache, type State, type TickContext } from '../../world/kernel';
import { Snapshot } from '../../world/snapshot/snapshot';

const HEARD = ['animationEvent', 'hitboxClash', 'hit', 'hitBlocked', 'damage', 'damageBlocked'] as const;

export interface ShotEnd {
  readonly kind: 'shotEnd';
  readonly tick: number;
  readonly entity: string;
  readonly reason: string;
}

export type Heard = EventOf<(typeof HEARD)[number]> | ShotEnd;

/** The world as one tick's hitboxes were tested against it. */
export interface Test extends Omit<MovedWorld, 'cache'> {
  /** The slots that had hitboxes. */
  readonly owners: readonly number[];
  readonly trails: Pick<QueryCache['trails'], 'start' | 'moved' | 'bends' | 'turns'>;
}

export interface Frame {
  /** As the tick ended. */
  readonly snapshot: Snapshot;
  readonly test: Test | undefined;
  readonly shots: readonly { readonly state: State; readonly shot: HitscanOptions }[];
  readonly events: readonly Heard[];
}

interface Turn {
  readonly tick: number;
  readonly branches: readonly PassedBranch[];
  /** The branches as text, by which a turn like the last is not kept. */
  readonly key: string;
}

const startingAt = (snapshot: Snapshot): Frame => ({ snapshot, test: undefined, shots: [], events: [] });

function testOf({ cache, playsAtMove }: MovedWorld): Test {
  const { start, moved, bends, turns } = cache.trails;
  const trails = { start: start.slice(), moved: moved.slice(), bends, turns: new Map(turns) };
  return { state: cache.state, playsAtMove, owners: attackers.of(cache).slots.slice(), trails };
}

export class Memory {
  /** One for each tick, oldest first. */
  frames: Frame[];
  /** Changes whenever the frames do. */
  version = 0;
  isDisposed = false;
  /** Closes by itself when the world is disposed. */
  readonly #subscription = new Subscription();
  /** By entity, each turn that passed over other branches than the one before, oldest first. */
  readonly #turns = new Map<string, Turn[]>();
  readonly #context: TickContext;
  #cache: QueryCache | undefined;

  constructor(
    world: World,
    private readonly maxTicks: number,
  ) {
    this.#context = internals.get(world)!.runtime.context;
    this.frames = [startingAt(world.snapshot)];
    this.#listen(world);
  }

  get latest(): Snapshot {
    return this.frames.at(-1)!.snapshot;
  }

  dispose(): void {
    this.#subscription.unsubscribe();
    this.frames = [startingAt(this.latest)];
    this.#turns.clear();
    this.isDisposed = true;
  }

  /** The frames up to a tick. There is always one. */
  until(tick: number): readonly Frame[] {
    return this.frames.slice(0, Math.max(1, tick - this.frames[0]!.snapshot.tick + 1));
  }

  /** The branches that an entity passed over on its last turn up to a tick. */
  branchesOf(id: string, tick: number): readonly PassedBranch[] | undefined {
    return this.#turns
      .get(id)
      ?.filter((turn) => turn.tick <= tick)
      .at(-1)?.branches;
  }

  /** A query cache of our own, so that a question never disturbs the world's. It lasts until the next call. */
  cacheOf(state: State, trails?: Test['trails']): QueryCache {
    const cache = (this.#cache ??= new QueryCache(state.constants, this.#context.mechanics.caches)).follow(state);
    cache.trails.moved.fill(0);
    cache.trails.bends = trails?.bends ?? new Map();
    cache.trails.turns.clear();
    if (!trails) return cache;
    for (const [slot, turn] of trails.turns) cache.trails.turns.set(slot, turn);
    const slots = Math.min(cache.trails.moved.length, trails.moved.length);
    cache.trails.moved.set(trails.moved.subarray(0, slots));
    for (let i = 0; i < slots * cache.dimensions; i++) cache.trails.start[i] = trails.start[i]!;
    for (const index of [cache.actors, cache.triggers]) index.drift(Infinity);
    return cache;
  }

  #listen(world: World): void {
    let test: Test | undefined;
    let shots: Frame['shots'][number][] = [];
    let events: Heard[] = [];
    const onTest = (moved: MovedWorld): void => void (test = testOf(moved));
    const onShot = (state: State, shot: HitscanOptions): void => void shots.push({ state, shot });
    testWatchers.get(this.#context).add(onTest);
    shotWatchers.get(this.#context).add(onShot);
    tracing.listeners++;
    tracing.epoch++;
    const subscription = this.#subscription;
    subscription.add(() => {
      testWatchers.get(this.#context).delete(onTest);
      shotWatchers.get(this.#context).delete(onShot);
      tracing.listeners--;
    });

    const streams = HEARD.map((kind) => world[`${kind}$`] as Observable<Heard>);
    subscription.add(merge(...streams).subscribe((event) => events.push(event)));
    subscription.add(
      world
        .on(projectileEnd)
        .subscribe(({ tick, entity, reason }) => events.push({ kind: 'shotEnd', tick, entity, reason })),
    );
    subscription.add(world.act$.subscribe(({ snapshot }) => this.#noteTurns(snapshot)));
    subscription.add(
      world.snapshot$.subscribe((snapshot) => {
        this.#add({ snapshot, test, shots, events });
        [test, shots, events] = [undefined, [], []];
      }),
    );
    subscription.add(
      world.restore$.subscribe({
        next: (snapshot) => this.#restore(snapshot, internals.get(world)!.restoring),
        complete: () => subscription.unsubscribe(),
      }),
    );
  }

  #noteTurns(snapshot: Snapshot): void {
    for (const [id, branches] of tracing.notes.get(snapshot) ?? []) {
      const turns = this.#turns.get(id) ?? [];
      const key = JSON.stringify(branches);
      if (key !== turns.at(-1)?.key) this.#turns.set(id, turns).get(id)!.push({ tick: snapshot.tick, branches, key });
    }
  }

  #add(frame: Frame): void {
    const { tick } = frame.snapshot;
    // Only when listening began in the middle of this tick.
    if (this.frames.at(-1)!.snapshot.tick === tick) this.frames.pop();
    if (this.frames.push(frame) > this.maxTicks + 1) this.frames.shift();
    this.version++;
    if (tick % this.maxTicks !== 0) return;
    const oldest = this.frames[0]!.snapshot;
    for (const [id, turns] of this.#turns) {
      // A sleeping entity's last turn still holds, however old it is.
      while (turns.length > 1 && turns[1]!.tick <= oldest.tick) turns.shift();
      if (turns.at(-1)!.tick <= oldest.tick && !oldest.has(id)) this.#turns.delete(id);
    }
  }

  /** Forgets the ticks that now never happened: those after a restored one, or all if that is of another timeline. */
  #restore(snapshot: Snapshot, given: unknown): void {
    const kept = this.until(snapshot.tick);
    const { snapshot: last } = kept.at(-1)!;
    const isOnTimeline = last.tick === snapshot.tick && (last === given || last.hash() === snapshot.hash());
    this.frames = isOnTimeline ? [...kept] : [startingAt(snapshot)];
    for (const [id, turns] of this.#turns) {
      while (turns.length > 0 && (!isOnTimeline || turns.at(-1)!.tick > snapshot.tick)) turns.pop();
      if (turns.length === 0) this.#turns.delete(id);
    }
    this.version++;
  }
}

export const stateOf = (snapshot: Snapshot): State => Snapshot.stateOf(snapshot);
