/** A client's side of `visible`: it patches its copy of the view, and makes a state of it. */
import { Subject } from 'rxjs';
import { dictionary, flag, getOwn, integerFrom, isPlainObject, list, mustBe, object } from '../../../check';
import type { Parser } from '../../../check';
import { internals, type Internals, type World } from '../../../create-world';
import type { EventBase } from '../../../world';
import { registeredClips } from '../../../world/features/clips';
import { seal, State, type ByName } from '../../../world/kernel';
import { clip as clipParser, type Clip } from '../../../world/model';
import { toDocument } from '../../../world/save/document';
import { hashJson } from '../../../world/save/hash';
import { rebuild } from '../../../world/save/rebuild';
import { saveSchema, type Save } from '../../../world/save/schema';
import type { ViewChange } from '../messages';
import type { Fields, ViewDocument } from './document';
import { heard, type Heard } from './events';
import { applyPatch } from './patch';

const record = <T>(value: unknown): ByName<T> => {
  if (!isPlainObject(value)) throw mustBe(value, 'an object');
  return value as ByName<T>;
};

const documentParser = object<ViewDocument>({
  isPlaying: flag,
  lastId: integerFrom(0),
  scenery: record,
  entities: record,
  world: record,
});

export class ViewReader {
  /** Each entity that comes into view or leaves it. */
  readonly view$ = new Subject<EventBase>();
  /** Whether the host has sent more than the world has been given. */
  hasNews = false;
  readonly #own: Internals;
  readonly #parser: Parser<Save>;
  /** The fields of a save of a world that has nothing in it. */
  readonly #empty: object;
  #document: ViewDocument | undefined;
  #tick = 0;
  #events: Heard[] = [];
  /** A state with the scenery alone. Each view is a fork of it. */
  #scenery: { readonly saved: ByName<Fields>; readonly state: State };

  constructor(private readonly world: World) {
    this.#own = internals.get(world)!;
    const { context } = this.#own.saving;
    const state = new State(context.state.constants);
    const { phase: _, ...empty } = toDocument(state);
    this.#empty = empty;
    this.#scenery = { saved: {}, state };
    const asIs = <T>(value: unknown): T => value as T;
    this.#parser = saveSchema(context, asIs, asIs);
  }

  get isPlaying(): boolean {
    return this.#document?.isPlaying ?? false;
  }

  /**
   * Returns false if the view does not have the hash that the host says.
   * @throws A problem, if the message does not follow the last.
   */
  add({ view: tick, isWhole, patch, events = [], hash }: ViewChange): boolean {
    const reading = { dimensions: 0 };
    const told = list(heard)(events, reading);
    const document = documentParser(applyPatch(isWhole ? undefined : this.#document, patch), reading);
    for (const event of told) this.#events.push(event);
    if (isWhole && this.#document) this.#noteJump(this.#document, document, tick);
    [this.#document, this.#tick, this.hasNews] = [document, tick, true];
    // Frozen, its hash is remembered.
    Object.freeze(document.scenery);
    return hash === undefined || hash === hashJson(document);
  }

  /**
   * Restores the world to the latest view.
   * @throws A problem, and changes nothing, if no world could be like that.
   */
  load(): void {
    this.hasNews = false;
    const { scenery, entities, world, lastId } = this.#document!;
    if (scenery !== this.#scenery.saved) this.#followScenery(scenery);
    const state = this.#withEntities(this.#scenery.state.fork(), entities, { ...world, lastId });
    this.#own.runtime.restore(state);
  }

  /** Emits the host's events since the last call, as the world's own. */
  retell(): void {
    const { snapshot } = this.world;
    for (const { isView, toEvent } of this.#events.splice(0)) {
      if (isView) this.view$.next(toEvent(snapshot));
      else this.#own.runtime.observers.deliver(toEvent(snapshot));
    }
  }

  /** After a gap, whatever is new has come into view, and whatever is missing has left it. */
  #noteJump(before: ViewDocument, after: ViewDocument, tick: number): void {
    const note = (from: ViewDocument, other: ViewDocument, visible: boolean): void => {
      for (const entity of Object.keys({ ...from.scenery, ...from.entities }).sort()) {
        if (Object.hasOwn(other.scenery, entity) || Object.hasOwn(other.entities, entity)) continue;
        const fields = { kind: 'view', tick, entity, visible };
        this.#events.push({ isView: true, toEvent: (snapshot) => seal(fields, snapshot) });
      }
    };
    note(before, after, false);
    note(after, before, true);
  }

  #followScenery(saved: ByName<Fields>): void {
    const before = this.#scenery.saved;
    const state = this.#scenery.state.fork();
    for (const id in before) {
      if (getOwn(saved, id) === before[id]) continue;
      const slot = state.slotOf(id)!;
      state.unlist(id);
      state.vacate(slot);
    }
    const added = Object.entries(saved).filter(([id, entity]) => getOwn(before, id) !== entity);
    this.#scenery = { saved, state: this.#withEntities(state, Object.fromEntries(added), {}) };
  }

  #withEntities(state: State, given: ByName<Fields>, fields: object): State {
    const { constants } = state;
    const reading = { dimensions: constants.space.dimensions };
    const clips: Clip[] = [];
    const withClip: Parser<Fields> = (value) => {
      const entity = record(value);
      if (entity['play'] === undefined) return entity;
      const play = record(entity['play']);
      const clip = registeredClips.get(this.#own.saving.context).get(play['clip'] as string);
      return { ...entity, play: { ...play, clip: clips.push(clip ?? clipParser(play['clip'], reading)) - 1 } };
    };
    const entities = dictionary(withClip)(given, reading);
    for (const id in entities) if (state.find(id)) throw mustBe(id, 'an id that the scenery does not have');
    const save = this.#parser({ ...this.#empty, ...fields, tick: this.#tick, seed: 0, playing: [], entities }, reading);
    return rebuild(save, constants, clips, state);
  }
}
