import { object, optional } from '../../check';
import { scratch } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { touches } from '../../geometry/queries/contact';
import { limit } from '../../geometry/ray';
import { boundsOf, colliderOf, type Shape } from '../../geometry/shapes';
import { direction, type Dimensions, type Numbers, type Vec } from '../../geometry/vector';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { counts, indexesFor, spaceFilterFields, type SpaceFilter } from './filter';

export interface OverlapOptions<D extends Dimensions = Dimensions> extends SpaceFilter {
  /** Turns the shape. Default: +x. */
  readonly facing?: Vec<D>;
}

export interface NearestOptions extends SpaceFilter {
  /** Default: unlimited. */
  readonly maxDistance?: number;
}

export const overlapOptions = object<OverlapOptions>({ ...spaceFilterFields, facing: optional(direction) });
export const nearestOptions = object<NearestOptions>({ ...spaceFilterFields, maxDistance: limit });

const pose = new Pose();
const otherPose = new Pose();
const min = scratch();
const max = scratch();

export function squaredDistance(a: Numbers, atA: number, b: Numbers, atB: number, dimensions: number): number {
  let sum = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    const gap = a[atA + axis]! - b[atB + axis]!;
    sum += gap * gap;
  }
  return sum;
}

/** The slots whose shapes touch this one, by id. */
export function overlapping(
  scene: Scene,
  state: State,
  shape: Shape,
  position: Vec,
  options: OverlapOptions,
): number[] {
  const collider = colliderOf(shape, scene.space);
  boundsOf(collider, pose.set(position, options.facing, scene.space), min, max);
  const slots: number[] = [];
  for (const index of indexesFor(scene, options.triggers)) {
    for (let i = index.near(min, max) - 1; i >= 0; i--) {
      const slot = index.found[i]!;
      if (!index.touches(slot, min, max) || !counts(state, scene.records[slot]!, options)) continue;
      if (touches(collider, pose, scene.colliders[slot]!, scene.poseOf(slot, otherPose))) slots.push(slot);
    }
  }
  return scene.sort(slots);
}

/** The id of the entity whose position is nearest. Every body's box holds its position, so the index can prune. */
export function nearest(scene: Scene, state: State, position: Vec, options: NearestOptions): string | undefined {
  const { dimensions } = scene;
  let furthest = options.maxDistance ?? Infinity;
  let best: string | undefined;
  const visit = (slot: number): number => {
    const distance = Math.sqrt(squaredDistance(position, 0, scene.position.values, slot * dimensions, dimensions));
    const isBetter = distance < furthest || (distance === furthest && (best === undefined || scene.ids[slot]! < best));
    if (isBetter && counts(state, scene.records[slot]!, options)) {
      best = scene.ids[slot];
      furthest = distance;
    }
    return furthest;
  };
  for (const index of indexesFor(scene, options.triggers)) index.tree.nearest(position, furthest, visit);
  return best;
}
