/** What one entity's hitboxes strike on this tick. A swing strikes a target once, even if the hit is then blocked. */
import { scratch } from '../../geometry/arithmetic';
import { doubles } from '../../geometry/buffers';
import { Pose } from '../../geometry/pose';
import { Contact, separation, touches } from '../../geometry/queries/contact';
import { boundsOf, colliderOf, type Collider } from '../../geometry/shapes';
import { unit } from '../../geometry/unit';
import { readVec, type Vec } from '../../geometry/vector';
import { attackOf } from '../attack';
import type { HitAttempt } from '../events/types';
import { compareText } from '../order';
import { indexesFor } from '../queries/filter';
import { strike } from '../queries/hurtboxes';
import { place } from '../queries/placement';
import type { EntityRecord, Hitbox, Strike } from '../record';
import { canHurt } from '../relations';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { NONE } from '../store/lists';
import { same } from '../store/same';
import { TIME_TOLERANCE } from '../time';
import { playTime } from '../timeline';

export interface Blow extends Strike {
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
function clockOf(state: State, { play }: EntityRecord, hitbox: Hitbox): number {
  if (hitbox.play === 0) return state.head.tick / state.constants.tickRate;
  return play?.number === hitbox.play ? playTime(state, play) : 0;
}

/** A window that has only just opened was not live during this tick's move, unless it passes within the tick. */
function isSwept(state: State, hitbox: Hitbox): boolean {
  return hitbox.sweptFrom <= state.head.tick || (hitbox.play !== 0 && hitbox.closing !== undefined);
}

/** Whether a hitbox's swing has struck a target, and may not yet strike it again. */
function hasStruck(state: State, slot: number, hitbox: Hitbox, target: string): boolean {
  const { rehitEvery = Infinity } = hitbox.definition;
  for (const strike of state.strikes.get(slot)) {
    if (!same(strike.target, target) || !same(strike.swing, hitbox.swing)) continue;
    return clockOf(state, state.at(slot), hitbox) - strike.time < rehitEvery - TIME_TOLERANCE;
  }
  return false;
}

/** From the owner to the target as they stood at the moment of the hit; the owner's facing if they coincide. */
function directionOf({ paths, position, facing, dimensions }: Scene, owner: number, target: number, at: number): Vec {
  const { values } = position;
  paths.lag(owner, at, ownerLag);
  paths.lag(target, at, targetLag);
  for (let axis = 0; axis < dimensions; axis++) {
    targetLag[axis] =
      values[target * dimensions + axis]! + targetLag[axis]! - (values[owner * dimensions + axis]! + ownerLag[axis]!);
  }
  const way = readVec(targetLag, 0, dimensions);
  const isClear = way.some((part) => part * part > 1e-300);
  return isClear ? readVec(unit(way), 0, dimensions) : readVec(facing.values, owner * dimensions, dimensions);
}

/** The blow, if any, that the hitbox at `pose` lands on another entity. */
function blowOn(
  scene: Scene,
  state: State,
  slot: number,
  hitbox: Hitbox,
  collider: Collider,
  other: number,
): Blow | undefined {
  const { paths, dimensions, ids } = scene;
  const sweeps = isSwept(state, hitbox) && (paths.moved[slot] === 1 || paths.moved[other] === 1);
  const struck = strike(scene, state, other, (hurtbox, where) => {
    if (sweeps)
      return paths.firstTouch({ slot, collider, pose }, { slot: other, collider: hurtbox, pose: where }, contact);
    if (!touches(collider, pose, hurtbox, where)) return Infinity;
    separation(collider, pose, hurtbox, where, contact);
    return 1;
  });
  if (!struck) return undefined;
  const { source, swing, maxTargets } = hitbox;
  const [owner, target] = [ids[slot]!, ids[other]!];
  const attempt: HitAttempt = {
    source,
    target,
    hitbox: hitbox.id,
    hurtbox: struck.name,
    point: readVec(contact.point, 0, dimensions),
    direction: directionOf(scene, slot, other, struck.at),
    attack: attackOf(hitbox.definition, struck.multiplier),
  };
  const time = clockOf(state, scene.records[slot]!, hitbox);
  return {
    swing,
    target,
    time,
    attempt: source === owner ? attempt : { ...attempt, owner },
    at: struck.at,
    maxTargets,
  };
}

function test(scene: Scene, state: State, slot: number, hitbox: Hitbox, blows: Blow[]): void {
  const { dimensions, space, ids } = scene;
  const { definition } = hitbox;
  const owner = scene.records[slot]!;
  const collider = colliderOf(definition.shape, space);
  place(scene.poseOf(slot, pose), definition, scene.facing.values, slot * dimensions, space);
  boundsOf(collider, pose, box, max);
  for (let axis = 0; axis < dimensions; axis++) box[dimensions + axis] = max[axis]!;
  if (isSwept(state, hitbox)) scene.paths.cover(slot, box, 0);
  for (let axis = 0; axis < dimensions; axis++) max[axis] = box[dimensions + axis]!;

  for (const index of indexesFor(scene, true)) {
    const count = index.near(box, max);
    for (let i = 0; i < count; i++) {
      // Most of those found are the owner and whom it has struck, so the tests that read no record come first.
      const other = index.found[i]!;
      if (other === slot || hasStruck(state, slot, hitbox, ids[other]!) || !index.touches(other, box, max)) continue;
      const record = scene.records[other]!;
      if (!canHurt(state.head.relations, owner, record) || record.id === hitbox.source) continue;
      if (definition.mask && !definition.mask.includes(record.traits.layer)) continue;
      const blow = blowOn(scene, state, slot, hitbox, collider, other);
      if (blow) blows.push(blow);
    }
  }
}

/** Of one swing's blows on one target, the first of the strongest. */
function strongest(blows: readonly Blow[]): Blow[] {
  const best = new Map<string, Blow>();
  for (const blow of blows) {
    const key = JSON.stringify([blow.swing, blow.target]);
    if (blow.attempt.attack.damage > (best.get(key)?.attempt.attack.damage ?? -1)) best.set(key, blow);
  }
  return [...best.values()];
}

/** Drops the blows on new targets that come after a swing has had all that it may. */
function withinLimits(strikes: readonly Strike[], blows: readonly Blow[]): Blow[] {
  const struck: Strike[] = [...strikes];
  return blows.filter((blow) => {
    if (blow.maxTargets === undefined) return true;
    const others = struck.filter(({ swing, target }) => swing === blow.swing && target !== blow.target);
    return new Set(others.map(({ target }) => target)).size < blow.maxTargets && struck.push(blow) > 0;
  });
}

function inOrder(a: Blow, b: Blow): number {
  return a.at - b.at || compareText(a.target, b.target) || compareText(a.swing, b.swing);
}

/** By when in the tick they landed, then by target. */
export function blowsOf(scene: Scene, state: State, slot: number): readonly Blow[] {
  const blows: Blow[] = [];
  for (const hitbox of state.hitboxes.get(slot)) test(scene, state, slot, hitbox, blows);
  if (blows.length === 0) return NONE;
  return withinLimits(state.strikes.get(slot), blows.length === 1 ? blows : strongest(blows).sort(inOrder));
}
