/**
 * In a large level, fetching a body's own collider from memory costs a ray more than the test does. For a plain sphere
 * or box, the scene's flat arrays say enough to fill in a collider that is already at hand.
 */
import { Collider } from '../../geometry/collider';
import { BALL, BOX } from '../../geometry/kind';
import type { Scene } from '../scene/scene';

let ball: Collider | undefined;
let box: Collider | undefined;

/** A collider that gives `castRay` the same results as this body's own. It lasts until the next call. */
export function standInFor({ simple, radius, extents, colliders, space }: Scene, slot: number): Collider {
  if (simple[slot] === 0) return colliders[slot]!;
  if (radius[slot]! >= 0) {
    if (ball?.space !== space) ball = new Collider(BALL, space, undefined);
    ball.radius = ball.reach = radius[slot]!;
    return ball;
  }
  if (box?.space !== space) box = new Collider(BOX, space, undefined);
  const { dimensions } = space;
  let squared = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    const half = (box.max[axis] = extents[(slot * 2 + 1) * dimensions + axis]!);
    squared += half * half;
  }
  box.reach = Math.sqrt(squared);
  return box;
}
