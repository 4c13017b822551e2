import { addScaled, clear, copy, dot, scratch, setAxis } from '../../geometry/arithmetic';
import type { Doubles } from '../../geometry/buffers';
import { gapAlong } from '../../geometry/queries/contact';
import type { Collider } from '../../geometry/shapes';
import type { Surfaces } from './surfaces';

/** How many statics in a row a way out may pass through. */
const MAX_STEPS = 32;
/** A way out this long leads along a plane, and so nowhere. */
const ENDLESS = 1e50;

const origin = /* @__PURE__ */ scratch();
const offset = /* @__PURE__ */ scratch();
const inwards = /* @__PURE__ */ scratch();
const still = /* @__PURE__ */ scratch();

/**
 * Moves a body that overlaps statics to the nearest free place that it can find, and writes the move to `best`.
 * It tries the way that the surfaces push, then each axis, because within a block of tiles they push at each other.
 * A body that is merely wedged stays where it is: popping out on the far side of a wall would be tunnelling.
 */
export function escape(surfaces: Surfaces, slot: number, { space, thickness }: Collider, best: Doubles): void {
  const { dimensions } = space;
  const { position } = surfaces.pose;
  let least = surfaces.depth < 0.99 * thickness ? 2 * thickness : ENDLESS;
  const limit = surfaces.depth + surfaces.tolerance;
  copy(origin, position, dimensions);
  clear(best);
  // The last axis comes first, so that a body in the very middle of a tile leaves by its top or bottom.
  for (let way = 2 * dimensions; way >= 0 && least > limit; way--) {
    let length = 0;
    for (let step = 0; step < MAX_STEPS && surfaces.depth > 0 && length < least; step++) {
      if (way === 2 * dimensions) followSurfaces(surfaces, dimensions);
      else followAxis(surfaces, way >> 1, way & 1 ? -1 : 1, dimensions);
      addScaled(offset, position, origin, -1, dimensions);
      length = Math.sqrt(dot(offset, offset, dimensions));
      if (length < least) surfaces.gather(slot);
    }
    if (surfaces.depth === 0 && length < least) {
      least = length;
      copy(best, offset, dimensions);
    }
    copy(position, origin, dimensions);
    surfaces.gather(slot);
  }
  addScaled(position, origin, best, 1, dimensions);
  surfaces.gather(slot);
}

function followSurfaces(surfaces: Surfaces, dimensions: number): void {
  surfaces.smooth(still);
  surfaces.confine(clear(offset), true);
  addScaled(surfaces.pose.position, surfaces.pose.position, offset, 1, dimensions);
}

function followAxis(surfaces: Surfaces, axis: number, sign: number, dimensions: number): void {
  const { pose } = surfaces;
  setAxis(inwards, axis, sign);
  let gap = 0;
  for (let i = 0; i < surfaces.count; i++) {
    const { slot, own, part, contact } = surfaces.list[i]!;
    if (contact.distance >= -surfaces.tolerance) continue;
    gap = Math.min(gap, gapAlong(own, pose, part, surfaces.poseOf(slot), inwards));
  }
  addScaled(pose.position, pose.position, inwards, gap, dimensions);
}
