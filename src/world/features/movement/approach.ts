/**
 * Walking up to an entity until the two shapes touch, when one of them is not a ball.
 *
 * In both functions `way` is what remains of the walk, and `down` is given for a walker that falls.
 */
import { MAX_MAGNITUDE } from '../../../check';
import { dot, flatten, scale, scratch } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact, gapAlong, separation } from '../../../geometry/queries/contact';
import { sweep } from '../../../geometry/queries/sweep';
import type { Collider } from '../../../geometry/shapes';
import type { QueryCache } from '../../kernel';

/** Solids are kept apart to within rounding, and must still count as having arrived at each other. */
export const ARRIVAL_TOLERANCE = 1e-6;

type Down = readonly number[] | undefined;

const ownPose = /* @__PURE__ */ new Pose();
const quarryPose = /* @__PURE__ */ new Pose();
const contact = /* @__PURE__ */ new Contact();
const line = /* @__PURE__ */ scratch();

function gapBetween(cache: QueryCache, slot: number, quarry: number): number {
  const { colliders } = cache;
  return separation(
    colliders[slot]!,
    cache.poseOf(slot, ownPose),
    colliders[quarry]!,
    cache.poseOf(quarry, quarryPose),
    contact,
  );
}

/** Whether the walker would touch its quarry if it moved by `direction × length`. */
function wouldMeet(
  cache: QueryCache,
  slot: number,
  quarry: number,
  direction: readonly number[],
  length: number,
): boolean {
  const { colliders } = cache;
  scale(line, direction, length, cache.dimensions);
  return (
    sweep(
      colliders[slot]!,
      cache.poseOf(slot, ownPose),
      line,
      colliders[quarry]!,
      cache.poseOf(quarry, quarryPose),
      contact,
    ) <= 1
  );
}

/**
 * A polygon, a plane or a capsule need not hold its own position, so a walk to that position can miss it. Such a walk
 * is turned towards the nearest point of the shape. Returns whether it was.
 */
export function aimAtShape(cache: QueryCache, slot: number, quarry: number, way: Doubles, down: Down): boolean {
  const own = cache.colliders[slot]!;
  const other = cache.colliders[quarry]!;
  if ((own.inner >= 0 && other.inner >= 0) || wouldMeet(cache, slot, quarry, way, 1)) return false;
  const gap = gapBetween(cache, slot, quarry);
  // Aiming at the very surface would leave a chaser for ever one step behind.
  scale(way, contact.normal, gap + Math.min(own.thickness + other.thickness, MAX_MAGNITUDE), cache.dimensions);
  if (down) flatten(way, down, cache.dimensions);
  return true;
}

/** Whether the shapes touch. One who falls, and would pass over or under its quarry, need only be above or below it. */
export function hasReached(cache: QueryCache, slot: number, quarry: number, way: Doubles, down: Down): boolean {
  const own = cache.colliders[slot]!;
  const other = cache.colliders[quarry]!;
  const reach = own.reach + other.reach + ARRIVAL_TOLERANCE;
  // A way that was aimed at the shape is longer than the gap by both thicknesses.
  if (Math.sqrt(dot(way, way, cache.dimensions)) > reach + own.thickness + other.thickness) return false;
  const gap = gapBetween(cache, slot, quarry);
  if (gap <= ARRIVAL_TOLERANCE) return true;
  if (!down || wouldMeet(cache, slot, quarry, way, 1)) return false;
  const height = Math.min(gap + 2 * reach, MAX_MAGNITUDE);
  return wouldMeet(cache, slot, quarry, down, height) || wouldMeet(cache, slot, quarry, down, -height);
}

/** The height between two shapes, or 0 if they share some. */
export function heightGap(a: Collider, poseA: Pose, b: Collider, poseB: Pose, vertical: readonly number[]): number {
  return Math.max(0, gapAlong(a, poseA, b, poseB, vertical), gapAlong(b, poseB, a, poseA, vertical));
}

/** The level distance at which a character is `within` range, given the gap in height. −1 if that gap alone is too much. */
export function levelWithin(cache: QueryCache, slot: number, quarry: number, within: number, down: Down): number {
  const { colliders } = cache;
  if (quarry < 0) return within;
  const [own, theirs] = [cache.poseOf(slot, ownPose), cache.poseOf(quarry, quarryPose)];
  const gap = heightGap(colliders[slot]!, own, colliders[quarry]!, theirs, down!);
  return gap <= ARRIVAL_TOLERANCE ? within : gap > within ? -1 : Math.sqrt(within * within - gap * gap);
}
