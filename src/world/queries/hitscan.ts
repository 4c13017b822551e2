import { Pose } from '../../geometry/pose';
import { blocksSight, castRay } from '../../geometry/queries/cast';
import { Contact } from '../../geometry/queries/contact';
import { ray } from '../../geometry/ray';
import { readVec } from '../../geometry/vector';
import { attackOf } from '../attack';
import type { HitscanOptions } from '../commands/types';
import type { HitAttempt } from '../events/types';
import { compareText } from '../order';
import { isDead } from '../record';
import { canHurt } from '../relations';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { indexesFor } from './filter';
import { strike } from './hurtboxes';

const pose = new Pose();
const contact = new Contact();

/** What a shot would hit, nearest first. */
export function traceShot(scene: Scene, state: State, shot: HitscanOptions): HitAttempt[] {
  const { source = null, range = Infinity, pierce = 0, mask } = shot;
  const { origin, direction } = ray(shot.origin, shot.direction);
  const shooter = source === null ? undefined : state.find(source);
  const meets = (slot: number): boolean => {
    const record = scene.records[slot]!;
    return record.id !== source && !isDead(record) && (!mask || mask.includes(record.traits.layer));
  };

  let reach = range;
  // As with sight, a wall stops no shot by merely touching the muzzle. These are judged for each target instead.
  const touched: number[] = [];
  const isShielded = (distance: number): boolean =>
    touched.some((slot) => blocksSight(scene.colliders[slot]!, scene.poseOf(slot, pose), origin, direction, distance));
  scene.statics.tree.cast(origin, direction, range, (slot) => {
    if (scene.radius[slot] === 0 || !meets(slot)) return reach;
    const wall = castRay(scene.colliders[slot]!, scene.poseOf(slot, pose), origin, direction, range, true, contact);
    if (wall === 0) touched.push(slot);
    else reach = Math.min(reach, wall);
    return reach;
  });

  const hits: { distance: number; attempt: HitAttempt }[] = [];
  for (const index of indexesFor(scene, true)) {
    index.tree.cast(origin, direction, reach, (slot) => {
      if (!meets(slot) || !canHurt(state.head.relations, shooter, scene.records[slot]!)) return reach;
      // Targets are met in the order of their first hurtboxes, which need not be the ones that take the blow.
      let first = Infinity;
      const struck = strike(scene, state, slot, (collider, at) => {
        const distance = castRay(collider, at, origin, direction, reach, true, contact);
        if (distance === Infinity || isShielded(distance)) return Infinity;
        first = Math.min(first, distance);
        return distance;
      });
      if (!struck) return reach;
      const point = readVec(contact.point, 0, scene.dimensions);
      const attack = attackOf(shot, struck.multiplier);
      const attempt = {
        source,
        target: scene.ids[slot]!,
        hitbox: null,
        hurtbox: struck.name,
        point,
        direction,
        attack,
      };
      hits.push({ distance: first, attempt });
      return reach;
    });
  }
  hits.sort((a, b) => a.distance - b.distance || compareText(a.attempt.target, b.attempt.target));
  return hits.slice(0, pierce + 1).map(({ attempt }) => attempt);
}
