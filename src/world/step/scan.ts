/** What one sensor has in view. The checks run from cheap to dear: distance, layer, tags, shape, and last of all sight. */
import { scratch, TOUCH } from '../../geometry/arithmetic';
import { Pose } from '../../geometry/pose';
import { touches } from '../../geometry/queries/contact';
import { boundsOf, type Collider } from '../../geometry/shapes';
import { admits } from '../layers';
import { hasLineOfSight } from '../queries/casts';
import { hasAnyTag } from '../queries/filter';
import { aim } from '../queries/placement';
import type { Scene } from '../scene/scene';
import type { ReadySensor } from '../scene/sensor-kits';
import type { State } from '../state';

/** What `Scene.marks` says of an entity while one sensor looks. */
export const Mark = { unknown: 0, inView: 1, remembered: 2, seen: 3 } as const;

const eye = new Pose();
const body = new Pose();
const min = scratch();
const max = scratch();
const outerMin = scratch();
const outerMax = scratch();
const sightEnd = scratch();

function reaches(scene: Scene, collider: Collider, slot: number): boolean {
  return touches(collider, eye, scene.colliders[slot]!, scene.poseOf(slot, body));
}

function isInSight(scene: Scene, owner: number, slot: number, targetOffset: readonly number[] | undefined): boolean {
  for (let axis = 0; axis < scene.dimensions; axis++) {
    sightEnd[axis] = scene.position.values[slot * scene.dimensions + axis]! + (targetOffset?.[axis] ?? 0);
  }
  return hasLineOfSight(scene, eye.position, sightEnd, owner);
}

/**
 * Of the first `count` that the index found, drops the dead and the spheres that a sphere at the eye does not touch.
 * It has no branches, so that the processor fetches them all at once. Returns how many are left.
 */
function cull(
  { actors: { found }, visible, radius, position, dimensions }: Scene,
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

/** Returns how many entities are in view. They are the first in `scene.actors.found`. */
export function scan(scene: Scene, state: State, owner: number, ready: ReadySensor): number {
  const { dimensions, radius, layer, marks, records } = scene;
  const { definition, collider, loseCollider, mask } = ready;
  const { include, exclude, lineOfSight } = definition;
  const targetOffset = typeof lineOfSight === 'object' ? lineOfSight.targetOffset : undefined;
  const isRound = collider.isBall && !loseCollider;
  scene.poseOf(owner, eye);
  if (!isRound || definition.offset) aim(eye, definition, scene.facing.values, owner * dimensions, scene.space);
  boundsOf(collider, eye, min, max);
  if (loseCollider) {
    boundsOf(loseCollider, eye, outerMin, outerMax);
    for (let axis = 0; axis < dimensions; axis++) {
      min[axis] = Math.min(min[axis]!, outerMin[axis]!);
      max[axis] = Math.max(max[axis]!, outerMax[axis]!);
    }
  }

  const candidates = cull(scene, scene.actors.near(min, max), isRound ? collider.radius : Infinity);
  const { found } = scene.actors;
  let count = 0;
  for (let i = 0; i < candidates; i++) {
    const slot = found[i]!;
    if (slot === owner || !admits(mask, layer[slot]!)) continue;
    if (include && !hasAnyTag(state, records[slot]!, include)) continue;
    if (exclude && hasAnyTag(state, records[slot]!, exclude)) continue;
    const isHeld = loseCollider !== undefined && marks[slot] === Mark.inView && reaches(scene, loseCollider, slot);
    if (!isHeld && !(isRound && radius[slot]! >= 0) && !reaches(scene, collider, slot)) continue;
    if (!lineOfSight || isInSight(scene, owner, slot, targetOffset)) found[count++] = slot;
  }
  return count;
}
