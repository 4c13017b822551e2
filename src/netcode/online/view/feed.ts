/** The host's side of `visible`: each client is sent the changes in its own view, and the events in it. */
import type { Subscription } from 'rxjs';
import { getOwn, mustBe, parse, type Parser } from '../../../check';
import { internals, type World } from '../../../create-world';
import type { Clip, EventBase } from '../../../world';
import { Sight, type State } from '../../../world/kernel';
import { hashJson } from '../../../world/save/hash';
import { Snapshot } from '../../../world/snapshot/snapshot';
import { unlessEmpty, type Feed, type Played } from '../feed';
import type { Inputs, ViewChange } from '../messages';
import type { OnlineGame } from '../options';
import { pack, Packer } from '../packing';
import type { Seat } from '../seat';
import { ViewWriter, type ViewDocument } from './document';
import { tell, type Told } from './events';
import { diff } from './patch';

/** The ids of this many entities that have despawned stay hidden, since a burn or a shot may still name them. */
const MAX_GONE = 10_000;

/** What one client has been sent, and has yet to be. */
interface View {
  /** The entities in view, without the statics. */
  ids: ReadonlySet<string>;
  document: ViewDocument;
  hashedAt: number;
  readonly events: Told[];
  readonly packer: Packer;
}

const someIds: Parser<Iterable<unknown>> = (value) => {
  if (typeof value === 'object' && value !== null && Symbol.iterator in value) return value as Iterable<unknown>;
  throw mustBe(value, 'an array or a set of ids').within('the result');
};

export class ViewFeed implements Feed {
  readonly #views = new WeakMap<Seat, View>();
  readonly #writer: ViewWriter;
  readonly #shared: ReadonlySet<unknown>;
  readonly #gone = new Set<string>();
  /** Of the tick that is running. */
  #events: EventBase[] = [];
  /** The state before that tick. */
  #before: State;
  #players: readonly string[] = [];
  #clips: Clip[] = [];
  /** By source, the entities whose hitboxes are to its credit. */
  #shots: Map<string, string[]> | undefined;

  /** @param attempt - Runs the game's code, and keeps what it throws for later. */
  constructor(
    private readonly world: World,
    private readonly game: OnlineGame,
    private readonly attempt: (action: () => void) => void,
    following: Subscription,
  ) {
    this.#writer = new ViewWriter(internals.get(world)!.saving.context);
    this.#shared = new Set(game.shared);
    this.#before = this.#state;
    following.add(world.changes$.subscribe((event) => this.#events.push(event)));
  }

  noteTick({ players, clips }: Played, _: Inputs, seats: Iterable<Seat>): void {
    const [events, before] = [this.#events, this.#before];
    [this.#events, this.#before, this.#shots, this.#players] = [[], this.#state, undefined, players];
    this.#clips.push(...clips);
    for (const { kind, entity } of events as (EventBase & { readonly entity: string })[]) {
      if (kind === 'despawn') this.#noteGone(entity);
    }
    for (const seat of seats) {
      const view = seat.outbox && this.#views.get(seat);
      if (view) this.#look(seat, view, events, before);
    }
  }

  takeNews(): (seat: Seat) => Uint8Array {
    const { tick } = this.world;
    const clips = unlessEmpty(this.#clips.splice(0));
    this.#before = this.#state;
    return (seat) => {
      const view = this.#views.get(seat)!;
      const document = this.#write(seat, view.ids);
      const isHashed = tick - view.hashedAt >= (this.game.hashEveryTicks ?? 60);
      if (isHashed) view.hashedAt = tick;
      const change: ViewChange = {
        view: tick,
        patch: diff(view.document, document),
        events: unlessEmpty(view.events.splice(0)),
        clips,
        hash: isHashed ? hashJson(document) : undefined,
      };
      view.document = document;
      return view.packer.packAfterLast(change);
    };
  }

  wholeState(_: Inputs, clips: readonly Clip[]): (seat: Seat) => Uint8Array {
    const { tick } = this.world;
    return (seat) => {
      const ids = this.#visibleTo(seat);
      const document = this.#write(seat, ids);
      this.#views.set(seat, { ids, document, hashedAt: tick, events: [], packer: new Packer() });
      return pack({ view: tick, isWhole: true, patch: [document], clips } satisfies ViewChange);
    };
  }

  get #state(): State {
    return Snapshot.stateOf(this.world.snapshot);
  }

  #noteGone(id: string): void {
    this.#gone.delete(id);
    if (this.#gone.add(id).size > MAX_GONE) this.#gone.delete(this.#gone.values().next().value!);
  }

  /** If `visible` throws, the client sees only what is its own. */
  #visibleTo({ name, isSpectator }: Seat): Set<string> {
    const { snapshot } = this.world;
    if (!this.#shots) {
      this.#shots = new Map();
      for (const { source, owner } of snapshot.hitboxes()) {
        if (source !== owner) (this.#shots.get(source) ?? this.#shots.set(source, []).get(source)!).push(owner);
      }
    }
    const ids = new Set<string>();
    const state = this.#state;
    const add = (id: unknown): void => {
      if (typeof id !== 'string') throw mustBe(id, 'an id', 'Return ids, not entities.').within('a part of the result');
      const body = state.find(id)?.traits.body;
      if (body && body !== 'static') ids.add(id);
    };
    // A spectator may have chosen the name of an entity.
    if (!isSpectator) [name, ...(this.#shots.get(name) ?? [])].forEach(add);
    const addAll: Parser<void> = (value, reading) => {
      for (const id of someIds(value, reading)) add(id);
    };
    this.attempt(() => parse('visible', addAll, this.game.visible!(snapshot, name)));
    return ids;
  }

  /** A player's own name is in view even between its lives, and with it the rows that have that key. */
  #sightOf({ name, isSpectator }: Seat, isInView: (id: string) => boolean): Sight {
    const sees = (id: string): boolean => isInView(id) || (id === name && !isSpectator);
    const state = this.#state;
    const rowInView = (table: string): ((row: never, key: string) => unknown) | null => {
      const { declarations } = internals.get(this.world)!.runtime.needs;
      const filter = declarations.map(({ rowsInView = {} }) => getOwn(rowsInView, table)).find(Boolean);
      return filter ? (row, key) => filter(row, { key, sees, snapshot: this.world.snapshot }) : null;
    };
    const isHidden = (id: string): boolean => (state.slotOf(id) !== undefined || this.#gone.has(id)) && !sees(id);
    return new Sight(sees, isHidden, (name) => this.#shared.has(name), rowInView);
  }

  #write(seat: Seat, ids: ReadonlySet<string>): ViewDocument {
    const state = this.#state;
    const sight = this.#sightOf(seat, (id) => ids.has(id) || isStatic(state, id));
    return this.#writer.write(state, ids, sight, this.#players.includes(seat.name));
  }

  /** An entity's events are told if it is in view at the end of the tick, or was in view and has despawned. */
  #look(seat: Seat, view: View, events: readonly EventBase[], before: State): void {
    const ids = this.#visibleTo(seat);
    const [state, { tick }] = [this.#state, this.world];
    const wasSeen = (id: string): boolean => view.ids.has(id) || isStatic(before, id);
    const isSeen = (id: string): boolean => ids.has(id) || isStatic(state, id);
    const note = (entities: string[], visible: boolean): void => {
      for (const entity of entities.sort()) view.events.push([{ kind: 'view', tick, entity, visible }]);
    };
    const come = [...ids].filter((id) => !wasSeen(id) && before.slotOf(id) !== undefined);
    note(come, true);
    if (events.length > 0) {
      const sight = this.#sightOf(seat, (id) => isSeen(id) || (wasSeen(id) && state.slotOf(id) === undefined));
      for (const event of events) {
        const told = tell(event, sight);
        if (told) view.events.push(told);
      }
    }
    const left = [...view.ids].filter((id) => !isSeen(id) && state.slotOf(id) !== undefined);
    note(left, false);
    view.ids = ids;
  }
}

function isStatic(state: State, id: string): boolean {
  return state.find(id)?.traits.body === 'static';
}
