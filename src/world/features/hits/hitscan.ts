import { Pose } from '../../../geometry/pose';
import { blocksSight, castRay } from '../../../geometry/queries/cast';
import { Contact } from '../../../geometry/queries/contact';
import { ray } from '../../../geometry/ray';
import { readVec } from '../../../geometry/vector';
import { QueryCache, State } from '../../kernel';
import { attackOf, type HitAttempt } from '../../model';
import { compareText } from '../../store';
import { struckHurtbox } from './hurtboxes';
import { scaled } from './scaled';
import { canHit } from './targets';
import type { HitscanOptions } from './types';

const pose = new Pose();
const contact = new Contact();

/** What a shot would hit, nearest first. */
export function traceShot(cache: QueryCache, state: State, shot: HitscanOptions): HitAttempt[] {
  const { source = null, range = Infinity, pierce = 0, mask } = shot;
  const { origin, direction } = ray(shot.origin, shot.direction);
  const shooter = source === null ? undefined : state.find(source);
  const meets = (slot: number): boolean => {
    const record = cache.records[slot]!;
    return record.id !== source && record.alive && (!mask || mask.includes(record.traits.layer));
  };

  let reach = range;
  // As with sight, a wall stops no shot by merely touching the muzzle. These are judged for each target instead.
  const touched: number[] = [];
  const isShielded = (distance: number): boolean =>
    touched.some((slot) => blocksSight(cache.colliders[slot]!, cache.poseOf(slot, pose), origin, direction, distance));
  cache.statics.tree.cast(origin, direction, range, (slot) => {
    if (cache.isSheer[slot] === 1 || !meets(slot)) return reach;
    const wall = castRay(cache.colliders[slot]!, cache.poseOf(slot, pose), origin, direction, range, true, contact);
    if (wall === 0) touched.push(slot);
    else reach = Math.min(reach, wall);
    return reach;
  });

  const hits: { distance: number; attempt: HitAttempt }[] = [];
  for (const index of cache.indexes(true)) {
    index.tree.cast(origin, direction, reach, (slot) => {
      if (!meets(slot) || !canHit(state, shooter, cache.records[slot]!)) return reach;
      // Targets are met in the order of their first hurtboxes, which need not be the ones that take the hit.
      let first = Infinity;
      const struck = struckHurtbox(cache, state, slot, ({ collider, pose: at }) => {
        const distance = castRay(collider, at, origin, direction, reach, true, contact);
        if (distance === Infinity || isShielded(distance)) return Infinity;
        first = Math.min(first, distance);
        return distance;
      });
      if (!struck) return reach;
      const point = readVec(contact.point, 0, cache.dimensions);
      const attack = attackOf(scaled(state, source, shot), struck.multiplier);
      const target = cache.ids[slot]!;
      const attempt = { source, target, hitbox: null, hurtbox: struck.name, point, direction, attack };
      hits.push({ distance: first, attempt });
      return reach;
    });
  }
  hits.sort((a, b) => a.distance - b.distance || compareText(a.attempt.target, b.attempt.target));
  return hits.slice(0, pierce + 1).map(({ attempt }) => attempt);
}
