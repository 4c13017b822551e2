/** Rays and moving shapes. Ties go to the lower id, so the index's shape never shows. */
import { flag, object, optional } from '../../check';
import { scratch, TOUCH } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { castRay } from '../../geometry/queries/cast';
import { Contact } from '../../geometry/queries/contact';
import { sweep } from '../../geometry/queries/sweep';
import { limit, type Ray } from '../../geometry/ray';
import { boundsOf, colliderOf, type Collider, type Shape } from '../../geometry/shapes';
import type { Triangles } from '../../geometry/shapes/collider';
import { direction, readVec, type Dimensions, type Numbers, type Vec } from '../../geometry/vector';
import { overlapping, QueryCache, State } from '../kernel';
import type { BodyKind } from '../model';
import { compareText } from '../store';
import { blockingTest } from './blocking';
import { admitsAll, counts, spaceFilterFields, type SpaceFilter } from './filter';

export interface RaycastOptions extends SpaceFilter {
  /** A hit at exactly this distance counts. Default: unlimited. */
  readonly maxDistance?: number;
  /** With `false`, a ray that starts inside a shape hits where it leaves, rather than at 0. Default: true. */
  readonly solid?: boolean;
}

export interface ShapeCastOptions<D extends Dimensions = Dimensions> extends SpaceFilter {
  /** Default: 1e9. */
  readonly maxDistance?: number;
  /** Turns the shape. Default: +x. */
  readonly facing?: Vec<D>;
  /** With true it ignores `oneWay` solids and what the shape is only leaving or sliding along, and finds what would stop it. */
  readonly blocking?: boolean;
  /** With true only static solids count. */
  readonly statics?: boolean;
}

export interface RayHit<D extends Dimensions = Dimensions> {
  readonly entity: string;
  readonly body: BodyKind;
  readonly distance: number;
  readonly point: Vec<D>;
  /** The surface's, as a unit vector that faces back at what was cast. */
  readonly normal: Vec<D>;
}

export const raycastOptions = object<RaycastOptions>({
  ...spaceFilterFields,
  maxDistance: limit,
  solid: optional(flag),
});

export const shapeCastOptions = object<ShapeCastOptions>({
  ...spaceFilterFields,
  maxDistance: limit,
  facing: optional(direction),
  blocking: optional(flag),
  statics: optional(flag),
});

const FURTHEST_SHAPE_CAST = 1e9;

const pose = new Pose();
const castPose = new Pose();
const contact = new Contact();
const min = scratch();
const max = scratch();
const travel = scratch();

function hitOn(cache: QueryCache, slot: number, distance: number): RayHit {
  return {
    entity: cache.ids[slot]!,
    body: cache.statics.members.has(slot) ? 'static' : cache.records[slot]!.traits.body,
    distance: distance + 0,
    point: readVec(contact.point, 0, cache.dimensions),
    normal: readVec(contact.normal, 0, cache.dimensions),
  };
}

/** How far along a ray a body is, or Infinity. A point has nothing to hit. Leaves the details in `contact`. */
function rayDistance(
  cache: QueryCache,
  slot: number,
  { origin, direction }: Ray,
  furthest: number,
  solid: boolean,
): number {
  if (cache.radius[slot] === 0) return Infinity;
  return castRay(cache.colliders[slot]!, cache.poseOf(slot, pose), origin, direction, furthest, solid, contact);
}

/** The nearest body that passes the filter, by a `distanceTo` that leaves its details in `contact`. */
function nearestAlong(
  cache: QueryCache,
  state: State,
  ray: Ray,
  furthest: number,
  filter: SpaceFilter & Pick<ShapeCastOptions, 'statics'>,
  distanceTo: (slot: number) => number,
  extent?: Numbers,
): RayHit | undefined {
  const isOpen = admitsAll(filter);
  let hit: RayHit | undefined;
  const visit = (slot: number): number => {
    // With no filter, the record of a living body need not be fetched.
    if (!(isOpen && cache.alive[slot] === 1) && !counts(state, cache.records[slot]!, filter)) return furthest;
    const distance = distanceTo(slot);
    const isBetter = distance < furthest || (distance === furthest && (!hit || cache.ids[slot]! < hit.entity));
    if (distance !== Infinity && isBetter) hit = hitOn(cache, slot, (furthest = distance));
    return furthest;
  };
  for (const index of filter.statics ? [cache.statics] : cache.indexes(filter.triggers)) {
    if (index.members.size > 0) index.tree.cast(ray.origin, ray.direction, furthest, visit, extent);
  }
  return hit;
}

export function raycast(cache: QueryCache, state: State, ray: Ray, options: RaycastOptions): RayHit | undefined {
  const { maxDistance = Infinity, solid = true } = options;
  return nearestAlong(cache, state, ray, maxDistance, options, (slot) =>
    rayDistance(cache, slot, ray, maxDistance, solid),
  );
}

export function raycastAll(cache: QueryCache, state: State, ray: Ray, options: RaycastOptions): RayHit[] {
  const { maxDistance = Infinity, solid = true } = options;
  const hits: RayHit[] = [];
  for (const index of cache.indexes(options.triggers)) {
    index.tree.cast(ray.origin, ray.direction, maxDistance, (slot) => {
      const distance = rayDistance(cache, slot, ray, maxDistance, solid);
      if (distance !== Infinity && counts(state, cache.records[slot]!, options))
        hits.push(hitOn(cache, slot, distance));
      return maxDistance;
    });
  }
  return hits.sort((a, b) => a.distance - b.distance || compareText(a.entity, b.entity));
}

export function shapeCast(
  cache: QueryCache,
  state: State,
  shape: Shape,
  ray: Ray,
  options: ShapeCastOptions,
): RayHit | undefined {
  const { dimensions, space } = cache;
  const { maxDistance = FURTHEST_SHAPE_CAST, facing } = options;
  const collider = colliderOf(shape, space);
  boundsOf(collider, castPose.set(ray.origin, facing, space), min, max);
  const extent = ray.origin.map((centre, axis) => Math.max(centre - min[axis]!, max[axis]! - centre));

  const isPassed = (slot: number): boolean => !!options.blocking && cache.isSheer[slot] === 1;
  const isCounted = (slot: number): boolean =>
    (!options.statics || cache.statics.members.has(slot)) &&
    !isPassed(slot) &&
    counts(state, cache.records[slot]!, options);
  let blocks: ((slot: number, part: Collider) => boolean) | undefined;
  if (options.blocking) {
    const touched = overlapping(cache, { shape, position: ray.origin, facing }, options.triggers, isCounted);
    blocks = blockingTest(cache, collider, ray, facing, touched);
  }

  /** The first of a mesh's triangles along `travel` that blocks. */
  const firstBlocking = (
    slot: number,
    triangles: Triangles,
    test: NonNullable<typeof blocks>,
  ): Collider | undefined => {
    let first: Collider | undefined;
    let least = 1;
    const middle = ray.origin.map((part, axis) => part - pose.position[axis]!);
    triangles.along(middle, extent, travel, (triangle) => {
      const fraction = sweep(collider, castPose, travel, triangle, pose, contact);
      if ((first ? fraction < least : fraction <= 1) && test(slot, triangle)) [first, least] = [triangle, fraction];
      return least;
    });
    return first;
  };

  const distanceTo = (slot: number): number => {
    const other = cache.colliders[slot]!;
    if (!other.shape || isPassed(slot)) return Infinity;
    cache.poseOf(slot, pose);
    // Sweeping no further than just past this body keeps the precision that a very long sweep would lose.
    let beyond = collider.reach + other.reach;
    for (let axis = 0; axis < dimensions; axis++) beyond += Math.abs(pose.position[axis]! - ray.origin[axis]!);
    // A power of two scales without rounding, so that bodies at one distance tie.
    let length = 1;
    while (length < Math.min(beyond, maxDistance)) length *= 2;
    for (let axis = 0; axis < dimensions; axis++) travel[axis] = ray.direction[axis]! * length;
    const part = blocks && other.triangles ? firstBlocking(slot, other.triangles, blocks) : other;
    const distance = part ? sweep(collider, castPose, travel, part, pose, contact) * length : Infinity;
    for (let axis = 0; axis < dimensions; axis++) contact.normal[axis]! *= -1;
    return distance > maxDistance + TOUCH || blocks?.(slot, part!) === false
      ? Infinity
      : Math.min(distance, maxDistance);
  };
  return nearestAlong(cache, state, ray, maxDistance, options, distanceTo, extent);
}
