/** What one sensor has in view. The checks run from cheap to costly: distance, layer, tags, shape, and last of all sight. */
import { scratch, TOUCH } from '../../../geometry/arithmetic';
import { Pose } from '../../../geometry/pose';
import { touches } from '../../../geometry/queries/contact';
import { boundsOf, type Collider } from '../../../geometry/shapes';
import type { Space } from '../../../geometry/space';
import type { Numbers } from '../../../geometry/vector';
import { hasLineOfSight, QueryCache, State } from '../../kernel';
import { admits } from '../../store';
import { hasAnyTag } from '../tags';
import type { ReadySensor } from './cache';
import type { Sensor } from './types';

/** What `QueryCache.marks` says of an entity while one sensor looks. */
export const Mark = { unknown: 0, inView: 1, remembered: 2, seen: 3 } as const;

const eye = new Pose();
const body = new Pose();
const min = scratch();
const max = scratch();
const outerMin = scratch();
const outerMax = scratch();
const sightEnd = scratch();
const looking = scratch();

function reaches(cache: QueryCache, collider: Collider, slot: number): boolean {
  return touches(collider, eye, cache.colliders[slot]!, cache.poseOf(slot, body));
}

function isInSight(
  cache: QueryCache,
  owner: number,
  slot: number,
  targetOffset: readonly number[] | undefined,
): boolean {
  for (let axis = 0; axis < cache.dimensions; axis++) {
    sightEnd[axis] = cache.position.values[slot * cache.dimensions + axis]! + (targetOffset?.[axis] ?? 0);
  }
  return hasLineOfSight(cache, eye.position, sightEnd, owner);
}

/**
 * Of the first `count` that the index found, drops the dead and the spheres that a sphere at the eye does not touch.
 * It has no branches, so that the processor fetches them all at once. Returns how many are left.
 */
function cull(
  { actors: { found }, visible, radius, position, dimensions }: QueryCache,
  count: number,
  range: number,
): number {
  const { values } = position;
  const centre = eye.position;
  const x = centre[0]!;
  const y = centre[1]!;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const slot = found[i]!;
    const reach = range + radius[slot]! + TOUCH;
    const dx = x - values[slot * dimensions]!;
    const dy = y - values[slot * dimensions + 1]!;
    let squared = dx * dx + dy * dy;
    for (let axis = 2; axis < dimensions; axis++) {
      const apart = centre[axis]! - values[slot * dimensions + axis]!;
      squared += apart * apart;
    }
    found[kept] = slot;
    kept += visible[slot]! & (Number(squared <= reach * reach) | Number(radius[slot]! < 0));
  }
  return kept;
}

/** Returns how many entities are in view. They are the first in `cache.actors.found`. */
export function scan(cache: QueryCache, state: State, owner: number, ready: ReadySensor): number {
  const { dimensions, radius, layer, marks, records } = cache;
  const { definition, collider, loseCollider, mask } = ready;
  const { include, exclude, lineOfSight } = definition;
  const targetOffset = typeof lineOfSight === 'object' ? lineOfSight.targetOffset : undefined;
  const isRound = collider.isBall && !loseCollider;
  cache.poseOf(owner, eye);
  if (!isRound || definition.offset) aim(eye, definition, cache.facing.values, owner * dimensions, cache.space);
  boundsOf(collider, eye, min, max);
  if (loseCollider) {
    boundsOf(loseCollider, eye, outerMin, outerMax);
    for (let axis = 0; axis < dimensions; axis++) {
      min[axis] = Math.min(min[axis]!, outerMin[axis]!);
      max[axis] = Math.max(max[axis]!, outerMax[axis]!);
    }
  }

  const candidates = cull(cache, cache.actors.near(min, max), isRound ? collider.radius : Infinity);
  const { found } = cache.actors;
  let count = 0;
  for (let i = 0; i < candidates; i++) {
    const slot = found[i]!;
    if (slot === owner || !admits(mask, layer[slot]!)) continue;
    if (include && !hasAnyTag(state, records[slot]!, include)) continue;
    if (exclude && hasAnyTag(state, records[slot]!, exclude)) continue;
    const isHeld = loseCollider !== undefined && marks[slot] === Mark.inView && reaches(cache, loseCollider, slot);
    if (!isHeld && !(isRound && radius[slot]! >= 0) && !reaches(cache, collider, slot)) continue;
    if (!lineOfSight || isInSight(cache, owner, slot, targetOffset)) found[count++] = slot;
  }
  return count;
}

/** Moves a pose from its owner's position to where a sensor is and looks. */
export function aim(pose: Pose, { offset, direction }: Sensor, facing: Numbers, at: number, space: Space): Pose {
  pose.turnTo(facing, at, space);
  if (offset) pose.shift(offset, space.dimensions);
  if (!direction) return pose;
  pose.toWorld(direction, looking, space.dimensions);
  return pose.turnTo(looking, 0, space);
}
