import { HUGE, scratch } from '../geometry/arithmetic';
import type { Numbers } from '../geometry/vector';
import { Bvh } from '../geometry/spatial/bvh';
import type { Motion } from '../world';
import type { Solid } from './solid';

const min = /* @__PURE__ */ scratch();
const max = /* @__PURE__ */ scratch();

/** Finds the solids near a path. Rapier's own index will not serve: it knows nothing that is newer than its last step. */
export class Nearby {
  readonly #tree: Bvh;
  readonly #planes = new Set<Solid>();
  /** Those whose boxes are out of date. They wait for a search, since most ticks have none. */
  readonly #stale = new Set<Solid>();

  constructor(
    private readonly dimensions: number,
    private readonly bySlot: ReadonlyMap<number, Solid>,
  ) {
    this.#tree = new Bvh(dimensions);
  }

  /** Notes a solid that is new, or has a new position or `travel`. */
  update(solid: Solid): void {
    (solid.shape.reach === HUGE ? this.#planes : this.#stale).add(solid);
  }

  remove(solid: Solid): void {
    this.#planes.delete(solid);
    this.#stale.delete(solid);
    this.#tree.remove(solid.slot);
  }

  /** The other solids whose paths may cross that of `solid`, in no order. */
  along(solid: Solid, from: Numbers, travel: Numbers, { start }: Motion): Solid[] {
    const { dimensions } = this;
    for (const other of this.#stale) {
      const at = other.slot * dimensions;
      const { body, position } = other.definition;
      this.#bound(other, body === 'static' ? position : start.slice(at, at + dimensions), other.travel);
      this.#tree.set(other.slot, min, max);
    }
    this.#stale.clear();
    this.#bound(solid, from, travel);
    const count = this.#tree.query(min, max);
    const found = Array.from(this.#tree.found.subarray(0, count), (slot) => this.bySlot.get(slot)!);
    return [...found, ...this.#planes].filter((other) => other !== solid);
  }

  #bound({ shape }: Solid, from: Numbers, travel: Numbers): void {
    for (let i = 0; i < this.dimensions; i++) {
      min[i] = from[i]! + shape.min[i]! + Math.min(0, travel[i]!);
      max[i] = from[i]! + shape.max[i]! + Math.max(0, travel[i]!);
    }
  }
}
