/** What stands between a hitbox's owner and the point that it hits. */
import { normalize, scratch } from '../../../geometry/arithmetic';
import { Pose } from '../../../geometry/pose';
import { blocksSight } from '../../../geometry/queries/cast';
import type { Numbers } from '../../../geometry/vector';
import type { EntityRecord, QueryCache } from '../../kernel';
import type { HitboxSweep } from './sweep';

const pose = new Pose();
const from = scratch();
const way = scratch();
const lag = scratch();

/**
 * The id of a solid that `counts`, and that stands between two points `at` a fraction of the tick. Of several, the first
 * by id.
 */
export function solidBetween(
  cache: QueryCache,
  [start, end]: readonly [Numbers, Numbers],
  at: number,
  onlyStatics: boolean,
  counts: (record: EntityRecord) => boolean,
): string | undefined {
  const { trails, dimensions, records } = cache;
  for (let axis = 0; axis < dimensions; axis++) way[axis] = end[axis]! - start[axis]!;
  const length = normalize(way, dimensions);
  if (length === 0) return undefined;
  let found: string | undefined;
  for (const index of onlyStatics ? [cache.statics] : cache.indexes(false)) {
    index.tree.cast(start, way, length, (slot) => {
      const record = records[slot]!;
      if (!record.alive || cache.isSheer[slot] === 1 || (found !== undefined && found < record.id) || !counts(record))
        return length;
      cache.poseOf(slot, pose);
      trails.lag(slot, at, lag);
      for (let axis = 0; axis < dimensions; axis++) pose.position[axis]! += lag[axis]!;
      if (blocksSight(cache.colliders[slot]!, pose, start, way, length)) found = record.id;
      return length;
    });
  }
  return found;
}

/** The id of a solid that stops a hitbox short of a point on a target, `at` a fraction of the tick. */
export function coverOf(
  cache: QueryCache,
  { slot, hitbox: { source, definition } }: HitboxSweep,
  target: number,
  point: Numbers,
  at: number,
): string | undefined {
  const { stoppedBy } = definition;
  if (!stoppedBy) return undefined;
  const { dimensions } = cache;
  cache.trails.lag(slot, at, from);
  for (let axis = 0; axis < dimensions; axis++) from[axis]! += cache.position.values[slot * dimensions + axis]!;
  const owner = cache.records[slot]!;
  // A projectile flies through the bodies that it does not hit, so they shield nobody from it.
  const isShot = owner.traits.trigger && source !== owner.id;
  const stops = (other: EntityRecord): boolean =>
    other !== owner && other.slot !== target && other.id !== source && stoppedBy.includes(other.traits.layer);
  return solidBetween(cache, [from, point], at, isShot, stops);
}
