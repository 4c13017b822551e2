import { object, optional } from '../../check';
import { limit } from '../../geometry/ray';
import { direction, type Dimensions, type Vec } from '../../geometry/vector';
import { QueryCache, squaredDistance, State } from '../kernel';
import { counts, spaceFilterFields, type SpaceFilter } from './filter';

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

/** The id of the entity whose position is nearest. Every body's box holds its position, so the index can prune. */
export function nearest(cache: QueryCache, state: State, position: Vec, options: NearestOptions): string | undefined {
  const { dimensions } = cache;
  let furthest = options.maxDistance ?? Infinity;
  let best: string | undefined;
  const visit = (slot: number): number => {
    const distance = Math.sqrt(squaredDistance(position, 0, cache.position.values, slot * dimensions, dimensions));
    const isBetter = distance < furthest || (distance === furthest && (best === undefined || cache.ids[slot]! < best));
    if (isBetter && counts(state, cache.records[slot]!, options)) {
      best = cache.ids[slot];
      furthest = distance;
    }
    return furthest;
  };
  for (const index of cache.indexes(options.triggers)) index.tree.nearest(position, furthest, visit);
  return best;
}
