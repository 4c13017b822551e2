/**
 * Who is in which trigger. Exits come first, then enters, then the exits of bodies that crossed a trigger within the
 * tick. Each of the three is ordered by trigger and then by entity.
 */
import { scratch } from '../../geometry/arithmetic';
import { doubles } from '../../geometry/buffers';
import { Pose } from '../../geometry/pose';
import { Contact, touches } from '../../geometry/queries/contact';
import type { Draft } from '../draft';
import type { RawEvent } from '../events/seal';
import { admits } from '../layers';
import { compareText } from '../order';
import { isDead } from '../record';
import type { Scene } from '../scene/scene';
import type { State } from '../state';
import { NONE } from '../store/lists';

type Pair = readonly [trigger: number, slot: number];

const triggerPose = new Pose();
const bodyPose = new Pose();
const contact = new Contact();
const box = doubles(8);
const high = scratch();

function isWorking(scene: Scene, trigger: number): boolean {
  return scene.triggers.members.has(trigger) && !isDead(scene.records[trigger]!);
}

function sees(scene: Scene, trigger: number, slot: number): boolean {
  return scene.visible[slot] === 1 && admits(scene.masks[trigger], scene.layer[slot]!);
}

/** Whether the centre of a sphere is in a box, which settles most of those in a large room. */
function isWellInside(
  { simple, radius, extents, position, dimensions }: Scene,
  trigger: number,
  slot: number,
): boolean {
  let isInside = simple[trigger] === 1 && radius[trigger]! < 0 && radius[slot]! >= 0;
  for (let axis = 0; isInside && axis < dimensions; axis++) {
    const apart = position.values[slot * dimensions + axis]! - position.values[trigger * dimensions + axis]!;
    isInside = Math.abs(apart) < extents[(2 * trigger + 1) * dimensions + axis]!;
  }
  return isInside;
}

function holds(scene: Scene, trigger: number, slot: number): boolean {
  if (isWellInside(scene, trigger, slot)) return true;
  const { colliders } = scene;
  return touches(
    colliders[trigger]!,
    scene.poseOf(trigger, triggerPose),
    colliders[slot]!,
    scene.poseOf(slot, bodyPose),
  );
}

function crossed(scene: Scene, trigger: number, slot: number): boolean {
  const { colliders, paths } = scene;
  if (paths.moved[trigger] === 0 && paths.moved[slot] === 0) return false;
  const body = { slot, collider: colliders[slot]!, pose: scene.poseOf(slot, bodyPose) };
  const zone = { slot: trigger, collider: colliders[trigger]!, pose: scene.poseOf(trigger, triggerPose) };
  return paths.firstTouch(body, zone, contact) !== Infinity;
}

/**
 * Visits each trigger and body that it sees whose boxes touch, searching from whichever side has fewer. A body that was
 * in the trigger may be visited even if they no longer do.
 */
function forEachCandidate(scene: Scene, visit: (trigger: number, slot: number, wasInside: boolean) => void): void {
  const { triggers, actors, dimensions } = scene;
  const entered = scene.entered.lists;
  const fromTriggers = triggers.members.size <= actors.members.size;
  const [few, many] = fromTriggers ? [triggers, actors] : [actors, triggers];
  for (const one of few.members.slots) {
    if (fromTriggers && (!isWorking(scene, one) || scene.records[one]!.traits.mask?.length === 0)) continue;
    few.boxOf(one, box, 0);
    for (let axis = 0; axis < dimensions; axis++) high[axis] = box[dimensions + axis]!;
    const count = many.near(box, high);
    const { found } = many;
    for (let i = 0; i < count; i++) {
      const trigger = fromTriggers ? one : found[i]!;
      const slot = fromTriggers ? found[i]! : one;
      if (!sees(scene, trigger, slot) || !(fromTriggers || isWorking(scene, trigger))) continue;
      const wasInside = entered.has(slot, trigger);
      if (wasInside || many.touches(found[i]!, box, high)) visit(trigger, slot, wasInside);
    }
  }
}

export function findTriggers(draft: Draft, scene: Scene): void {
  const { state, tick } = draft;
  const { ids, marks: stays } = scene;
  const entered = scene.entered.lists;
  const exits: Pair[] = [];
  const enters: Pair[] = [];
  const crossings: Pair[] = [];
  forEachCandidate(scene, (trigger, slot, wasInside) => {
    if (wasInside) {
      if (holds(scene, trigger, slot)) stays[slot]!++;
      return;
    }
    if (holds(scene, trigger, slot)) return void enters.push([trigger, slot]);
    if (!crossed(scene, trigger, slot)) return;
    enters.push([trigger, slot]);
    crossings.push([trigger, slot]);
  });
  for (const slot of scene.inside.slots) {
    for (const trigger of stays[slot] === entered.sizeOf(slot) ? NONE : state.inside.get(slot)) {
      if (!(isWorking(scene, trigger) && sees(scene, trigger, slot) && holds(scene, trigger, slot)))
        exits.push([trigger, slot]);
    }
    stays[slot] = 0;
  }

  const sorted = (pairs: Pair[]): Pair[] =>
    pairs.sort((a, b) => compareText(ids[a[0]]!, ids[b[0]]!) || compareText(ids[a[1]]!, ids[b[1]]!));
  const exit = ([trigger, slot]: Pair): void => {
    const kept = state.inside.get(slot).filter((other) => other !== trigger);
    state.inside.set(slot, kept);
    draft.emit({ kind: 'triggerExit', tick, trigger: ids[trigger]!, entity: ids[slot]!, reason: 'left' });
  };
  sorted(exits).forEach(exit);
  for (const [trigger, slot] of sorted(enters)) {
    state.inside.set(slot, [...state.inside.get(slot), trigger]);
    draft.emit({ kind: 'triggerEnter', tick, trigger: ids[trigger]!, entity: ids[slot]! });
  }
  sorted(crossings).forEach(exit);
}

/** A stay for each body that was in a trigger both before this tick's move and after it. */
export function triggerStays(scene: Scene, before: State, after: State): RawEvent[] {
  const { tick } = after.head;
  const stays = scene.inside.inOrder(scene.ids).flatMap((slot) => {
    const entity = scene.ids[slot]!;
    const kept = after.inside.get(slot).filter((trigger) => before.inside.get(slot).includes(trigger));
    return kept.map((trigger) => ({ kind: 'triggerStay' as const, tick, trigger: scene.ids[trigger]!, entity }));
  });
  return stays.sort((a, b) => compareText(a.trigger, b.trigger));
}
