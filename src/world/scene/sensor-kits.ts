import { colliderOf, type Collider } from '../../geometry/shapes';
import type { Space } from '../../geometry/space';
import type { Sensor } from '../definitions/sensor';
import type { Layers, Mask } from '../layers';
import { compareText } from '../order';
import { NONE } from '../store/lists';
import type { Traits } from '../traits';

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

/** Readies sensors. Entities with equal ones share the result, which so stays in the processor's cache. */
export class SensorKits {
  readonly #kits = new Map<string, readonly ReadySensor[]>();

  constructor(
    private readonly space: Space,
    private readonly layers: Layers,
  ) {}

  /** The enabled ones, by name. */
  ready(sensors: Traits['sensors']): readonly ReadySensor[] {
    const names = Object.keys(sensors).filter((name) => sensors[name]!.enabled !== false);
    if (names.length === 0) return NONE;
    const key = JSON.stringify(sensors);
    let kit = this.#kits.get(key);
    if (!kit) {
      kit = names.sort(compareText).map((name) => this.#readyOne(name, sensors[name]!));
      if (this.#kits.size === MOST_KEPT) this.#kits.clear();
      this.#kits.set(key, kit);
    }
    return kit;
  }

  #readyOne(name: string, definition: Sensor): ReadySensor {
    return {
      name,
      definition,
      collider: colliderOf(definition.shape, this.space),
      loseCollider: definition.loseShape && colliderOf(definition.loseShape, this.space),
      mask: this.layers.maskOf(definition.mask),
      everyTicks: definition.everyTicks ?? 1,
    };
  }
}
