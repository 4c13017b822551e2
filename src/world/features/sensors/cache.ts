import { grown } from '../../../geometry/buffers';
import { colliderOf, type Collider } from '../../../geometry/shapes';
import { CachePart, QueryCache } from '../../kernel';
import { compareText, EMPTY, Links, SlotSet, type Mask } from '../../store';
import { sensorsOf, sightings, turns } from './state';
import type { Sensor } from './types';

/** A sensor with its shapes and its mask looked up. */
export interface ReadySensor {
  readonly name: string;
  readonly definition: Sensor;
  readonly collider: Collider;
  readonly loseCollider: Collider | undefined;
  readonly mask: Mask;
  readonly everyTicks: number;
}

/** A game that resizes sensors on every tick must not fill the memory. */
const MOST_KEPT = 256;

export class SensorCache {
  /** The living entities that have an enabled sensor. */
  readonly watching = new SlotSet();
  /** By slot: its enabled sensors, by name. */
  readonly sensors: (readonly ReadySensor[])[] = [];
  turns = new Int32Array(0);
  /** 1 for an owner whose first sighting has `positions`. */
  keepsPositions = new Uint8Array(0);
  /** Whom each entity senses. */
  readonly links: Links;
  /** Entities with equal sensors share one list, which then stays in the processor's cache. */
  readonly #shared = new Map<string, readonly ReadySensor[]>();

  constructor(private readonly cache: QueryCache) {
    cache.onGrow((capacity) => {
      this.turns = grown(this.turns, capacity);
      this.keepsPositions = grown(this.keepsPositions, capacity);
      while (this.sensors.length < capacity) this.sensors.push(EMPTY);
    });
    cache.watchRecords((slot, record, previous) => {
      if (record && (!previous || sensorsOf(record) !== sensorsOf(previous)))
        this.sensors[slot] = this.#ready(sensorsOf(record));
      this.watching.toggle(slot, !!record?.alive && this.sensors[slot]!.length > 0);
    });
    cache.watch(turns, (slot, turn = 0) => (this.turns[slot] = turn));
    cache.watch(sightings, (slot, all) => (this.keepsPositions[slot] = all?.[0]!.positions ? 1 : 0));
    this.links = cache.link(sightings, 16, (all) =>
      all.length > 1 ? all.flatMap(({ slots }) => slots) : all[0]!.slots,
    );
  }

  #ready(sensors: Readonly<Record<string, Sensor>>): readonly ReadySensor[] {
    const enabled = Object.keys(sensors).filter((name) => sensors[name]!.enabled !== false);
    if (enabled.length === 0) return EMPTY;
    const key = JSON.stringify(sensors);
    let ready = this.#shared.get(key);
    if (!ready) {
      ready = enabled.sort(compareText).map((name) => this.#readyOne(name, sensors[name]!));
      if (this.#shared.size === MOST_KEPT) this.#shared.clear();
      this.#shared.set(key, ready);
    }
    return ready;
  }

  #readyOne(name: string, definition: Sensor): ReadySensor {
    const { space, layers } = this.cache;
    return {
      name,
      definition,
      collider: colliderOf(definition.shape, space),
      loseCollider: definition.loseShape && colliderOf(definition.loseShape, space),
      mask: layers.maskOf(definition.mask),
      everyTicks: definition.everyTicks ?? 1,
    };
  }
}

export const sensorCache = new CachePart((cache) => new SensorCache(cache));
