/** What one entity's hitboxes hit on this tick. A swing hits a target once, even if the hit is then blocked. */
import { scratch } from '../../../geometry/arithmetic';
import { Contact, separation } from '../../../geometry/queries/contact';
import { unit } from '../../../geometry/unit';
import { readVec, type Vec } from '../../../geometry/vector';
import { QueryCache, State } from '../../kernel';
import { attackOf, TIME_TOLERANCE, type HitAttempt } from '../../model';
import { compareText } from '../../store';
import { plays, playTime } from '../clips';
import { isSpared } from '../factions';
import { firstContact, isHittable, struckHurtbox, type CarriedShape } from '../hits';
import { coverOf } from './cover';
import { hitRecords, isStopped, type Hitbox, type HitRecord } from './state';
import { HitboxSweep, type MovedWorld } from './sweep';
import { hitboxesOf, isBody, skinOf } from './touch';

export interface HitCandidate extends HitRecord {
  readonly attempt: HitAttempt;
  /** The fraction of the tick at which it landed. */
  readonly at: number;
  readonly maxTargets: number | undefined;
  readonly isKeyed: boolean;
}

/** Why a hitbox whose box holds a target's did not hit it. */
export type Miss = 'outOfReach' | { readonly cover: string };

const current = new HitboxSweep();
const contact = new Contact();
const ownerLag = scratch();
const targetLag = scratch();

/** Seconds on the clock that times a hitbox's repeats: its play's, which hitstop freezes, or else the world's. */
function clockOf(state: State, slot: number, hitbox: Hitbox): number {
  const play = plays.get(state, slot);
  if (hitbox.play === 0) return state.head.tick / state.constants.tickRate;
  return play?.number === hitbox.play ? playTime(state, play) : 0;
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

/** Why an attack passes an entity by, wherever the two are, if it does. */
export function whyExempt(
  { cache, state }: Pick<MovedWorld, 'cache' | 'state'>,
  slot: number,
  source: string | null,
  mask: readonly string[] | undefined,
  other: number,
): 'dead' | 'noHealth' | 'ally' | 'mask' | undefined {
  const record = cache.records[other]!;
  if (!isHittable(state, record)) return record.alive ? 'noHealth' : 'dead';
  if (isSpared(state, cache.records[slot], record) || record.id === source) return 'ally';
  return mask && !mask.includes(record.traits.layer) ? 'mask' : undefined;
}

/** The hit that a hitbox lands on an entity that is not exempt from it, or why it lands none. */
export function candidateOn(world: MovedWorld, sweep: HitboxSweep, other: number): HitCandidate | Miss {
  const { cache, state } = world;
  const { dimensions, ids } = cache;
  const { slot, hitbox, isKeyed } = sweep;
  let cover: string | undefined;
  const isClear = (at: number): boolean => {
    const solid = coverOf(cache, sweep, other, contact.point, at);
    cover ??= solid;
    return solid === undefined;
  };
  const reach = (hurtbox: CarriedShape): number => {
    const at = firstContact(cache, sweep, hurtbox, contact, isClear);
    if (at !== Infinity || !isBody(hitbox)) return at;
    const gap = separation(sweep.collider, sweep.pose, hurtbox.collider, hurtbox.pose, contact);
    return gap <= Math.min(skinOf(sweep.collider), skinOf(hurtbox.collider)) ? 1 : Infinity;
  };
  // An arc may cross several hurtboxes in one long tick. Taking the soonest is what a short tick would do.
  const struck = struckHurtbox(cache, state, other, reach, world.playsAtMove, isKeyed);
  if (!struck || !isClear(struck.at)) return cover === undefined ? 'outOfReach' : { cover };
  const { source, swing, maxTargets } = hitbox;
  const [owner, target] = [ids[slot]!, ids[other]!];
  const { at } = struck;
  const attempt: HitAttempt = {
    source,
    target,
    hitbox: hitbox.id,
    hurtbox: struck.name,
    point: readVec(contact.point, 0, dimensions),
    // The middle of a long row of spikes says nothing of where it was touched.
    direction: isBody(hitbox) ? readVec(contact.normal, 0, dimensions) : directionOf(cache, slot, other, at),
    attack: attackOf(hitbox.definition, struck.multiplier),
  };
  const time = clockOf(state, slot, hitbox);
  return { swing, target, time, attempt: source === owner ? attempt : { ...attempt, owner }, at, maxTargets, isKeyed };
}

function test(world: MovedWorld, indexes: Indexes, slot: number, hitbox: Hitbox, candidates: HitCandidate[]): void {
  const { cache, state } = world;
  if (isStopped(state, slot, hitbox) || !current.follow(world, slot, hitbox)) return;
  const { min, max } = current;
  for (const index of indexes) {
    const count = index.near(min, max);
    for (let i = 0; i < count; i++) {
      // Most of those found are the owner and whom it has struck, so the tests that read no record come first.
      const other = index.found[i]!;
      if (other === slot || hasStruck(state, slot, hitbox, cache.ids[other]!) || !index.touches(other, min, max))
        continue;
      if (whyExempt(world, slot, hitbox.source, hitbox.definition.mask, other)) continue;
      const candidate = candidateOn(world, current, other);
      if (typeof candidate === 'object' && 'attempt' in candidate) candidates.push(candidate);
    }
  }
}

type Indexes = ReturnType<QueryCache['indexes']>;

/** Of one swing's hits on one target, the first of the strongest. Between two with keys, the sooner comes before that. */
function strongest(candidates: readonly HitCandidate[]): HitCandidate[] {
  const best = new Map<string, HitCandidate>();
  for (const candidate of candidates) {
    const key = JSON.stringify([candidate.swing, candidate.target]);
    const rival = best.get(key);
    const sooner = rival?.isKeyed && candidate.isKeyed ? rival.at - candidate.at : 0;
    if (!rival || (sooner || candidate.attempt.attack.damage - rival.attempt.attack.damage) > 0)
      best.set(key, candidate);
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
export function candidatesOf(world: MovedWorld, indexes: Indexes, slot: number): readonly HitCandidate[] {
  const candidates: HitCandidate[] = [];
  for (const hitbox of hitboxesOf(world.state, slot)) test(world, indexes, slot, hitbox, candidates);
  return candidates.length <= 1 ? candidates : strongest(candidates).sort(inOrder);
}
