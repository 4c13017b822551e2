/** Whom an attack can hit. */
import { CachePart, State, traitsOf, type EntityRecord, type QueryCache } from '../../kernel';
import { SlotSet } from '../../store';
import { isSpared } from '../factions';
import { healths, isHurtable } from '../health';
import type { HitTypes } from './types';

/** Whether an entity is alive, and has health or is `hittable`. */
export function isHittable(state: State, record: EntityRecord): boolean {
  return isHurtable(state, record) || (record.alive && traitsOf<HitTypes['traits']>(record).hittable === true);
}

/** Whether an attack may land: on one who is no ally, or with friendly fire on anyone but the attacker. */
export function canHit(state: State, attacker: EntityRecord | undefined, target: EntityRecord): boolean {
  return !isSpared(state, attacker, target) && isHittable(state, target);
}

/** For each index, those in it who can be hit. */
export const hittables = new CachePart((cache) => {
  const own = cache.indexes(true).map((index) => ({ index, members: new SlotSet() }));
  const update = (slot: number): void => {
    const record = cache.records[slot];
    const counts = !!record && isHittable(cache.state, record);
    for (const { index, members } of own) members.toggle(slot, counts && index.members.has(slot));
  };
  cache.watchRecords(update);
  cache.watch(healths, update);
  return own;
});

/** The indexes that are worth searching for targets. That leaves out the triggers, where shots are, in most games. */
export function indexesOfTargets(cache: QueryCache): QueryCache['actors'][] {
  return hittables.of(cache).flatMap(({ index, members }) => (members.size > 0 ? index : []));
}
