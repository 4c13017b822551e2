/** What stands between a hitbox's owner and the point that it hits. */
import { normalize, scratch } from '../../../geometry/arithmetic';
import { Pose } from '../../../geometry/pose';
import { blocksSight } from '../../../geometry/queries/cast';
import type { Numbers } from '../../../geometry/vector';
import type { QueryCache } from '../../kernel';
import type { HitboxSweep } from './sweep';

const pose = new Pose();
const from = scratch();
const way = scratch();
const lag = scratch();

/** The id of a solid that stops a hitbox short of a point on a target, `at` a fraction of the tick. Of several, the first. */
export function coverOf(
  cache: QueryCache,
  { slot, hitbox }: HitboxSweep,
  target: number,
  point: Numbers,
  at: number,
): string | undefined {
  const { stoppedBy } = hitbox.definition;
  if (!stoppedBy) return undefined;
  const { trails, dimensions, ids, records } = cache;
  trails.lag(slot, at, from);
  for (let axis = 0; axis < dimensions; axis++) {
    way[axis] = point[axis]! - (from[axis]! += cache.position.values[slot * dimensions + axis]!);
  }
  const length = normalize(way, dimensions);
  if (length === 0) return undefined;
  // A projectile flies through the bodies that it does not hit, so they shield nobody from it.
  const isShot = records[slot]!.traits.trigger && hitbox.source !== ids[slot];
  let cover: string | undefined;
  for (const index of isShot ? [cache.statics] : cache.indexes(false)) {
    index.tree.cast(from, way, length, (other) => {
      const { id, alive, traits } = records[other]!;
      if (other === slot || other === target || id === hitbox.source || (cover !== undefined && cover < id))
        return length;
      if (!alive || cache.radius[other] === 0 || !stoppedBy.includes(traits.layer)) return length;
      cache.poseOf(other, pose);
      trails.lag(other, at, lag);
      for (let axis = 0; axis < dimensions; axis++) pose.position[axis]! += lag[axis]!;
      if (blocksSight(cache.colliders[other]!, pose, from, way, length)) cover = id;
      return length;
    });
  }
  return cover;
}
