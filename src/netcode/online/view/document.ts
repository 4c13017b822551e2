/**
 * A client's view as plain JSON: a save's fields, each as its feature lets that client see it.
 *
 * Most of a level is statics that never change. They are kept apart, as *scenery*, so that neither the host nor a
 * client spends time on them again.
 */
import { registeredClips, type Play } from '../../../world/features/clips';
import { FEATURES } from '../../../world/features';
import { Sight, type AnyFeature, type ByName, type EntityRecord, type PerEntity } from '../../../world/kernel';
import type { SavedOnWorld, State, TickContext } from '../../../world/kernel';
import { entityForms, entityOf, worldForms } from '../../../world/save/document';

export type Fields = ByName<unknown>;

export interface ViewDocument {
  readonly isPlaying: boolean;
  readonly lastId: number;
  /** One of these comes or goes whole. */
  readonly scenery: ByName<Fields>;
  readonly entities: ByName<Fields>;
  /** The fields of the save itself. */
  readonly world: Fields;
}

/** A static that has changed is scenery again once it has been still for this long. */
const STILL_SECONDS = 5;

const parts = Object.assign({}, ...FEATURES.map((feature: AnyFeature) => feature.state)) as ByName<PerEntity<unknown>>;

/** What a static was made of when it last changed. */
interface Still {
  readonly record: EntityRecord;
  readonly values: readonly unknown[];
  readonly since: number;
  /** Its saved form, if that can be kept. */
  readonly saved: Fields | undefined;
}

/** Writes the views of one world. What they have in common is worked out once for each tick. */
export class ViewWriter {
  #state: State | undefined;
  #stills = new Map<string, Still>();
  #scenery: ByName<Fields> = {};
  #sceneryCount = 0;
  /** The statics that are not scenery. */
  #restless: string[] = [];
  readonly #entities = new Map<string, Fields>();
  #world: (readonly [field: string, form: SavedOnWorld, saved: unknown])[] = [];

  constructor(private readonly context: TickContext) {}

  /** @param ids - The entities in view, besides the statics. */
  write(state: State, ids: Iterable<string>, sight: Sight, isPlaying: boolean): ViewDocument {
    if (state !== this.#state) this.#follow(state);
    const entities: Record<string, Fields> = Object.create(null);
    for (const id of [...this.#restless, ...ids]) {
      if (!this.#entities.has(id)) this.#entities.set(id, this.#save(state, state.slotOf(id)!));
      entities[id] = inView(this.#entities.get(id)!, sight);
    }
    const world = this.#world.map(([field, form, saved]) => [field, form.inView!(saved, sight)]);
    return { isPlaying, lastId: state.head.lastId, scenery: this.#scenery, entities, world: Object.fromEntries(world) };
  }

  #follow(state: State): void {
    const isFirst = !this.#state;
    this.#state = state;
    this.#entities.clear();
    this.#world = worldForms.filter(([, form]) => form.inView).map(([field, form]) => [field, form, form.write(state)]);

    const { tick } = state.head;
    const stills = new Map<string, Still>();
    const scenery: [string, Fields][] = [];
    this.#restless = [];
    for (let slot = 0; slot < state.head.slotCount; slot++) {
      const record = state.records.get(slot);
      if (record?.traits.body !== 'static') continue;
      const values: unknown[] = [...state.position.get(slot), ...state.facing.get(slot)];
      for (const part of state.constants.entityParts) values.push(part.of(state).get(slot));
      let still = this.#stills.get(record.id);
      if (still?.record !== record || still.values.some((value, i) => value !== values[i]))
        still = { record, values, since: isFirst ? -Infinity : tick, saved: this.#saveForGood(state, slot) };
      stills.set(record.id, still);
      const isStill = Math.abs(tick - still.since) >= STILL_SECONDS * state.constants.tickRate;
      if (still.saved && isStill) scenery.push([record.id, still.saved]);
      else this.#restless.push(record.id);
    }
    this.#stills = stills;
    const isSame = scenery.length === this.#sceneryCount && scenery.every(([id, saved]) => this.#scenery[id] === saved);
    if (!isSame) this.#scenery = Object.freeze(Object.fromEntries(scenery));
    this.#sceneryCount = scenery.length;
  }

  /** As in a save, but a clip that the client has goes by its name. */
  #save(state: State, slot: number): Fields {
    const saved = entityOf(state, slot) as unknown as Fields;
    const play = saved['play'] as Play | undefined;
    const isKnown = play && registeredClips.get(this.context).get(play.clip.name) === play.clip;
    return isKnown ? { ...saved, play: { ...play, clip: play.clip.name } } : saved;
  }

  /** Its saved form, unless that names an entity or is worked out from more than its own parts. */
  #saveForGood(state: State, slot: number): Fields | undefined {
    const saved = this.#save(state, slot);
    const isStored = entityForms.every(([field]) => saved[field] === parts[field]!.of(state).get(slot));
    const never = (): boolean => false;
    const blind = new Sight(never, (id) => state.slotOf(id) !== undefined, never);
    return isStored && inView(saved, blind) === saved ? Object.freeze(saved) : undefined;
  }
}

function inView(saved: Fields, sight: Sight): Fields {
  let seen = saved;
  for (const [field, form] of entityForms) {
    const value = saved[field];
    if (value === undefined || value === null) continue;
    const kept = form.inView ? form.inView(value, sight) : sight.drop(value);
    if (kept !== value) seen = { ...seen, [field]: kept };
  }
  return seen;
}
