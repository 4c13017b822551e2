/** What one entity's hitboxes hit on this tick. A swing hits a target once, even if the hit is then blocked. */
import { scratch } from '../../../geometry/arithmetic';
import { doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact, separation, touches } from '../../../geometry/queries/contact';
import { boundsOf, colliderOf, type Collider } from '../../../geometry/shapes';
import { unit } from '../../../geometry/unit';
import { readVec, type Vec } from '../../../geometry/vector';
import { hasLineOfSight, QueryCache, State } from '../../kernel';
import { attackOf, place, TIME_TOLERANCE, type HitAttempt } from '../../model';
import { compareText } from '../../store';
import { plays, playTime } from '../clips';
import { canHurt } from '../factions';
import { struckHurtbox } from '../hits';
import { hitRecords, openHitboxes, type Hitbox, type HitRecord } from './state';

export interface HitCandidate extends HitRecord {
  readonly attempt: HitAttempt;
  /** The fraction of the tick at which it landed. */
  readonly at: number;
  readonly maxTargets: number | undefined;
}

/** Where the hitbox being tested is. */
const pose = new Pose();
const contact = new Contact();
const box = doubles(8);
const max = scratch();
const ownerLag = scratch();
const targetLag = scratch();

/** Seconds on the clock that times a hitbox's repeats: its play's, which hitstop freezes, or else the world's. */
function clockOf(state: State, slot: number, hitbox: Hitbox): number {
  const play = plays.get(state, slot);
  if (hitbox.play === 0) return state.head.tick / state.constants.tickRate;
  return play?.number === hitbox.play ? playTime(state, play) : 0;
}

/** A window that has only just opened was not live during this tick's move, unless it passes within the tick. */
function isSwept(state: State, hitbox: Hitbox): boolean {
  return hitbox.sweptFrom <= state.head.tick || (hitbox.play !== 0 && hitbox.closing !== undefined);
}

/** Whether a hitbox's swing has struck a target, and may not yet hit it again. */
function hasStruck(state: State, slot: number, hitbox: Hitbox, target: string): boolean {
  const { rehitEvery = Infinity } = hitbox.definition;
  for (const struck of hitRecords.get(state, slot)) {
    if (struck.target !== target || struck.swing !== hitbox.swing) continue;
    return clockOf(state, slot, hitbox) - struck.time < rehitEvery - TIME_TOLERANCE;
  }
  return false;
}

/** From the owner to the target as they stood at the moment of the hit; the owner's facing if they coincide. */
function directionOf(
  { trails, position, facing, dimensions }: QueryCache,
  owner: number,
  target: number,
  at: number,
): Vec {
  const { values } = position;
  trails.lag(owner, at, ownerLag);
  trails.lag(target, at, targetLag);
  for (let axis = 0; axis < dimensions; axis++) {
    targetLag[axis] =
      values[target * dimensions + axis]! + targetLag[axis]! - (values[owner * dimensions + axis]! + ownerLag[axis]!);
  }
  const way = readVec(targetLag, 0, dimensions);
  const isClear = way.some((part) => part * part > 1e-300);
  return isClear ? readVec(unit(way), 0, dimensions) : readVec(facing.values, owner * dimensions, dimensions);
}

function positionAt({ trails, position, dimensions }: QueryCache, slot: number, at: number): number[] {
  trails.lag(slot, at, ownerLag);
  return readVec(position.values, slot * dimensions, dimensions).map((part, axis) => part + ownerLag[axis]!);
}

/** The hit, if any, that the hitbox at `pose` lands on another entity. */
function candidateOn(
  cache: QueryCache,
  state: State,
  slot: number,
  hitbox: Hitbox,
  collider: Collider,
  other: number,
): HitCandidate | undefined {
  const { trails, dimensions, ids } = cache;
  const sweeps = isSwept(state, hitbox) && (trails.moved[slot] === 1 || trails.moved[other] === 1);
  const struck = struckHurtbox(cache, state, other, (hurtbox, where) => {
    if (sweeps)
      return trails.firstTouch({ slot, collider, pose }, { slot: other, collider: hurtbox, pose: where }, contact);
    if (!touches(collider, pose, hurtbox, where)) return Infinity;
    separation(collider, pose, hurtbox, where, contact);
    return 1;
  });
  if (!struck) return undefined;
  const point = readVec(contact.point, 0, dimensions);
  const { stoppedBy } = hitbox.definition;
  if (stoppedBy && !hasLineOfSight(cache, positionAt(cache, slot, struck.at), point, slot, other, stoppedBy)) return;
  const { source, swing, maxTargets } = hitbox;
  const [owner, target] = [ids[slot]!, ids[other]!];
  const attempt: HitAttempt = {
    source,
    target,
    hitbox: hitbox.id,
    hurtbox: struck.name,
    point,
    direction: directionOf(cache, slot, other, struck.at),
    attack: attackOf(hitbox.definition, struck.multiplier),
  };
  const time = clockOf(state, slot, hitbox);
  const { at } = struck;
  return { swing, target, time, attempt: source === owner ? attempt : { ...attempt, owner }, at, maxTargets };
}

function test(cache: QueryCache, state: State, slot: number, hitbox: Hitbox, candidates: HitCandidate[]): void {
  const { dimensions, space, ids } = cache;
  const { definition } = hitbox;
  const owner = cache.records[slot]!;
  const collider = colliderOf(definition.shape, space);
  place(cache.poseOf(slot, pose), definition, cache.facing.values, slot * dimensions, space);
  boundsOf(collider, pose, box, max);
  for (let axis = 0; axis < dimensions; axis++) box[dimensions + axis] = max[axis]!;
  if (isSwept(state, hitbox)) cache.trails.cover(slot, box, 0);
  for (let axis = 0; axis < dimensions; axis++) max[axis] = box[dimensions + axis]!;

  for (const index of cache.indexes(true)) {
    const count = index.near(box, max);
    for (let i = 0; i < count; i++) {
      // Most of those found are the owner and whom it has struck, so the tests that read no record come first.
      const other = index.found[i]!;
      if (other === slot || hasStruck(state, slot, hitbox, ids[other]!) || !index.touches(other, box, max)) continue;
      const record = cache.records[other]!;
      if (!canHurt(state, owner, record) || record.id === hitbox.source) continue;
      if (definition.mask && !definition.mask.includes(record.traits.layer)) continue;
      const candidate = candidateOn(cache, state, slot, hitbox, collider, other);
      if (candidate) candidates.push(candidate);
    }
  }
}

/** Of one swing's hits on one target, the first of the strongest. */
function strongest(candidates: readonly HitCandidate[]): HitCandidate[] {
  const best = new Map<string, HitCandidate>();
  for (const candidate of candidates) {
    const key = JSON.stringify([candidate.swing, candidate.target]);
    if (candidate.attempt.attack.damage > (best.get(key)?.attempt.attack.damage ?? -1)) best.set(key, candidate);
  }
  return [...best.values()];
}

/** Drops the hits on new targets that come after a swing has had all that it may. */
export function withinLimits(records: readonly HitRecord[], candidates: readonly HitCandidate[]): HitCandidate[] {
  const struck: HitRecord[] = [...records];
  return candidates.filter((candidate) => {
    if (candidate.maxTargets === undefined) return true;
    const others = struck.filter(({ swing, target }) => swing === candidate.swing && target !== candidate.target);
    return new Set(others.map(({ target }) => target)).size < candidate.maxTargets && struck.push(candidate) > 0;
  });
}

function inOrder(a: HitCandidate, b: HitCandidate): number {
  return a.at - b.at || compareText(a.target, b.target) || compareText(a.swing, b.swing);
}

/** By when in the tick they landed, then by target. Some may be past their swing's limit. */
export function candidatesOf(cache: QueryCache, state: State, slot: number): readonly HitCandidate[] {
  const candidates: HitCandidate[] = [];
  for (const hitbox of openHitboxes.get(state, slot)) test(cache, state, slot, hitbox, candidates);
  return candidates.length <= 1 ? candidates : strongest(candidates).sort(inOrder);
}
