/**
 * Tests every live hitbox against one state, so that neither fighter goes first. Hits are ordered by owner, then by
 * when in the tick they landed, then by target. A swing strikes a target once, even if the hit is then blocked.
 */
import { boundsOf, colliderOf, type Collider } from '../../geometry/collider';
import { Contact, separation, touches } from '../../geometry/contact';
import { Pose } from '../../geometry/pose';
import { readVec, type Vec } from '../../geometry/vector';
import { swingPrefix } from '../commands/clips';
import { closeHitboxes, removeHitboxes } from '../commands/hitboxes';
import { unit } from '../commands/movement';
import type { Draft } from '../draft';
import type { HitAttempt } from '../events/types';
import { compareText } from '../order';
import { nearby } from '../queries/filter';
import { attackOf } from '../queries/hitscan';
import { strike } from '../queries/hurtboxes';
import { place } from '../queries/placement';
import type { EntityRecord, Hitbox, Strike } from '../record';
import { canHurt } from '../relations';
import { landHits, type Pending } from '../resolve';
import type { Scene } from '../scene/scene';
import { Phase, type State } from '../state';
import { TIME_TOLERANCE } from '../time';
import { playTime } from '../timeline';

interface Found extends Strike {
  readonly attempt: HitAttempt;
  /** The fraction of the tick at which it landed. */
  readonly at: number;
  readonly maxTargets: number | undefined;
}

const pose = new Pose();
const contact = new Contact();
const box = new Float64Array(8);
const max = new Float64Array(4);
const ownerLag = new Float64Array(4);
const targetLag = new Float64Array(4);

/** Seconds on the clock that times a hitbox's repeats: its play's, which hitstop freezes, or else the world's. */
function clockOf(state: State, { play }: EntityRecord, hitbox: Hitbox): number {
  if (hitbox.play === 0) return state.head.tick / state.constants.tickRate;
  return play?.number === hitbox.play ? playTime(state, play) : 0;
}

/** From the owner to the target as they stood at the moment of the hit; the owner's facing if they coincide. */
function directionOf(
  { paths, position: { values }, facing, dimensions }: Scene,
  owner: number,
  target: number,
  at: number,
): Vec {
  paths.lag(owner, at, ownerLag);
  paths.lag(target, at, targetLag);
  const way: number[] = [];
  for (let axis = 0; axis < dimensions; axis++) {
    way.push(
      values[target * dimensions + axis]! + targetLag[axis]! - (values[owner * dimensions + axis]! + ownerLag[axis]!),
    );
  }
  const isClear = way.some((part) => part * part > 1e-300);
  return isClear ? readVec(unit(way), 0, dimensions) : readVec(facing.values, owner * dimensions, dimensions);
}

/** Adds to `found` what one hitbox strikes. Of one swing's blows on one target, only the strongest stays. */
function test(scene: Scene, state: State, slot: number, hitbox: Hitbox, found: Map<string, Found>): void {
  const { dimensions, space, paths } = scene;
  const { definition, source, swing } = hitbox;
  const owner = scene.records[slot]!;
  const collider = colliderOf(definition.shape, space);
  // A window that has only just opened was not live during this tick's move, unless it passes within the tick.
  const isSwept = hitbox.sweptFrom <= state.head.tick || (hitbox.play !== 0 && hitbox.closing !== undefined);
  const time = clockOf(state, owner, hitbox);
  const again = (definition.rehitEvery ?? Infinity) - TIME_TOLERANCE;

  place(scene.poseOf(slot, pose), definition, scene.facing.values, slot * dimensions, space);
  boundsOf(collider, pose, box, max);
  for (let axis = 0; axis < dimensions; axis++) box[dimensions + axis] = max[axis]!;
  if (isSwept) paths.cover(slot, box, 0);
  for (let axis = 0; axis < dimensions; axis++) max[axis] = box[dimensions + axis]!;

  for (const other of nearby(scene, box, max, true)) {
    const record = scene.records[other]!;
    const target = record.id;
    if (!canHurt(state.head.relations, owner, record) || target === source) continue;
    if (definition.mask && !definition.mask.includes(record.traits.layer)) continue;
    if (owner.strikes.some((s) => s.target === target && s.swing === swing && time - s.time < again)) continue;

    const struck = strike(scene, state, other, (hurtbox: Collider, where: Pose) => {
      if (isSwept && (paths.moved[slot] === 1 || paths.moved[other] === 1)) {
        return paths.firstTouch({ slot, collider, pose }, { slot: other, collider: hurtbox, pose: where }, contact);
      }
      if (!touches(collider, pose, hurtbox, where)) return Infinity;
      separation(collider, pose, hurtbox, where, contact);
      return 1;
    });
    if (!struck) continue;
    const attack = attackOf(definition, struck.multiplier);
    const key = JSON.stringify([swing, target]);
    if (attack.damage <= (found.get(key)?.attempt.attack.damage ?? -1)) continue;
    const attempt: HitAttempt = {
      source,
      target,
      hitbox: hitbox.id,
      hurtbox: struck.name,
      point: readVec(contact.point, 0, dimensions),
      direction: directionOf(scene, slot, other, struck.at),
      attack,
      ...(source !== owner.id && { owner: owner.id }),
    };
    found.set(key, { swing, target, time, attempt, at: struck.at, maxTargets: hitbox.maxTargets });
  }
}

/** Drops the blows on new targets that come after a swing has had all that it may. */
function withinLimits({ strikes }: EntityRecord, found: readonly Found[]): Found[] {
  const struck: Strike[] = [...strikes];
  return found.filter((blow) => {
    if (blow.maxTargets === undefined) return true;
    const others = struck.filter(({ swing, target }) => swing === blow.swing && target !== blow.target);
    return new Set(others.map(({ target }) => target)).size < blow.maxTargets && struck.push(blow) > 0;
  });
}

/** Remembers new strikes, and forgets those of the swings that can strike no more. */
function remember(state: State, slot: number, found: readonly Found[]): void {
  const record = state.edit(slot);
  const { play, hitboxes } = record;
  const matters = ({ swing, target }: Strike): boolean =>
    !found.some((fresh) => fresh.swing === swing && fresh.target === target) &&
    (hitboxes.some((hitbox) => hitbox.swing === swing) || (!!play && swing.startsWith(swingPrefix(play))));
  record.strikes = [
    ...record.strikes.filter(matters),
    ...found.map(({ swing, target, time }) => ({ swing, target, time })),
  ];
}

function closeExpired(draft: Draft): void {
  const scene = draft.scene();
  const isOver = ({ play }: EntityRecord, hitbox: Hitbox): boolean =>
    (hitbox.play !== 0 && hitbox.play !== play?.number) || (hitbox.until ?? Infinity) <= draft.tick;
  const owners = scene.armed.slots.filter((slot) =>
    scene.records[slot]!.hitboxes.some((h) => isOver(scene.records[slot]!, h)),
  );
  for (const slot of scene.sort(owners)) closeHitboxes(draft, slot, 'finished', (h) => isOver(scene.records[slot]!, h));
}

export function testHitboxes(draft: Draft): void {
  const { state } = draft;
  closeExpired(draft);
  const scene = draft.scene();
  const byOwner = new Map<number, Found[]>();
  const found = new Map<string, Found>();
  for (const slot of scene.armed.slots) {
    for (const hitbox of scene.records[slot]!.hitboxes) test(scene, state, slot, hitbox, found);
    if (found.size === 0) continue;
    const inOrder = (a: Found, b: Found): number =>
      a.at - b.at || compareText(a.target, b.target) || compareText(a.swing, b.swing);
    const landed = withinLimits(scene.records[slot]!, [...found.values()].sort(inOrder));
    if (landed.length > 0) byOwner.set(slot, landed);
    found.clear();
  }

  const hits: Pending<HitAttempt>[] = [];
  for (const slot of scene.sort([...byOwner.keys()])) {
    remember(state, slot, byOwner.get(slot)!);
    for (const { attempt } of byOwner.get(slot)!)
      hits.push({ attempt, cause: draft.opened.get(attempt.hitbox!), blocked: undefined });
  }
  state.head.phase = Phase.tested;
  landHits(draft, hits);
}

/** Despawns the hitboxes that were only waiting to be tested. */
export function removeSpentHitboxes(draft: Draft): void {
  const scene = draft.scene();
  const reasonFor = ({ closing, testedFrom }: Hitbox): Hitbox['closing'] =>
    testedFrom <= draft.tick ? closing : undefined;
  const owners = scene.armed.slots.filter((slot) => scene.records[slot]!.hitboxes.some(reasonFor));
  for (const slot of scene.sort(owners)) removeHitboxes(draft, slot, reasonFor);
}
