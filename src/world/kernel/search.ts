/** The spatial searches that features share. */
import { scratch } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { blocksSight } from '../../geometry/queries/cast';
import { touches } from '../../geometry/queries/contact';
import { boundsOf, colliderOf, type Shape } from '../../geometry/shapes';
import type { Numbers, Vec } from '../../geometry/vector';
import type { QueryCache } from './cache';

const pose = new Pose();
const otherPose = new Pose();
const min = scratch();
const max = scratch();
const eye = scratch();
const travel = scratch();

export function squaredDistance(a: Numbers, atA: number, b: Numbers, atB: number, dimensions: number): number {
  let sum = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    const gap = a[atA + axis]! - b[atB + axis]!;
    sum += gap * gap;
  }
  return sum;
}

/** The slots whose shapes touch this one and that `counts`, by id. */
export function overlapping(
  cache: QueryCache,
  { shape, position, facing }: { readonly shape: Shape; readonly position: Vec; readonly facing?: Vec },
  withTriggers: boolean | undefined,
  counts: (slot: number) => boolean,
): number[] {
  const collider = colliderOf(shape, cache.space);
  boundsOf(collider, pose.set(position, facing, cache.space), min, max);
  const slots: number[] = [];
  for (const index of cache.indexes(withTriggers)) {
    for (let i = index.near(min, max) - 1; i >= 0; i--) {
      const slot = index.found[i]!;
      if (!index.touches(slot, min, max) || !counts(slot)) continue;
      if (touches(collider, pose, cache.colliders[slot]!, cache.poseOf(slot, otherPose))) slots.push(slot);
    }
  }
  return cache.sort(slots);
}

/** Whether no static solid, apart from those ignored and those that are not on `layers`, stands between two points. */
export function hasLineOfSight(
  cache: QueryCache,
  from: Numbers,
  to: Numbers,
  ignored = -1,
  alsoIgnored = -1,
  layers?: readonly string[],
): boolean {
  if (cache.statics.members.size === 0) return true;
  let squared = 0;
  for (let axis = 0; axis < cache.dimensions; axis++) {
    travel[axis] = to[axis]! - (eye[axis] = from[axis]!);
    squared += travel[axis]! * travel[axis]!;
  }
  if (squared === 0) return true;
  const length = Math.sqrt(squared);
  for (let axis = 0; axis < cache.dimensions; axis++) travel[axis]! /= length;
  let isClear = true;
  cache.statics.tree.cast(eye, travel, length, (slot) => {
    if (slot === ignored || slot === alsoIgnored || cache.isSheer[slot] === 1 || cache.alive[slot] === 0) return length;
    if (layers && !layers.includes(cache.records[slot]!.traits.layer)) return length;
    isClear = !blocksSight(cache.colliders[slot]!, cache.poseOf(slot, otherPose), eye, travel, length);
    return isClear ? length : -1;
  });
  return isClear;
}
