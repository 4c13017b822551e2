/** What `navigation` offers a behaviour, beyond being a path function. */
import type { Vec } from '../geometry';
import type { Snapshot } from '../world';

export interface Guide {
  readonly radius: number;
  /** A number that changes when the solids that paths depend on do. */
  digest(snapshot: Snapshot): number;
  /**
   * The waypoints of an entity's way, or at least the first `most` of them. Both entities must exist.
   * @param hovers - Whether they must keep its present height above the floor, since gravity will not.
   */
  route(
    snapshot: Snapshot,
    id: string,
    to: Vec | string,
    most: number,
    hovers: boolean,
  ): { readonly points: readonly Vec[]; readonly isWhole: boolean } | undefined;
}

export const GUIDE: unique symbol = /* @__PURE__ */ Symbol.for('rx-combat/guide');

export function guideOf(path: object | undefined): Guide | undefined {
  return (path as { readonly [GUIDE]?: Guide } | undefined)?.[GUIDE];
}
