/**
 * Who is in which trigger. Exits come first, then enters, then the exits of bodies that crossed a trigger within the
 * tick. Each of the three is ordered by trigger and then by entity.
 */
import { scratch } from '../../../geometry/arithmetic';
import { doubles } from '../../../geometry/buffers';
import { Pose } from '../../../geometry/pose';
import { Contact, touches } from '../../../geometry/queries/contact';
import { BOX } from '../../../geometry/shapes';
import { CachePart, ListPerEntity, QueryCache, State, TickContext } from '../../kernel';
import type { EventIn, FeatureTypes } from '../../kernel';
import type { ExitReason } from '../../model';
import { admits, compareText, EMPTY } from '../../store';

export interface TriggerFields {
  readonly trigger: string;
  readonly entity: string;
}

export interface TriggerTypes extends FeatureTypes {
  events: {
    triggerEnter: TriggerFields;
    /** Every tick from the one after the enter. */
    triggerStay: TriggerFields;
    triggerExit: TriggerFields & { readonly reason: ExitReason };
  };
}

type Events = TriggerTypes['events'];

/** The triggers that each entity is in. */
export const inside = new ListPerEntity<number>();

export const triggerCache = new CachePart((cache) => ({
  occupants: cache.entitiesWith(inside),
  links: cache.link(inside, 4, (slots) => slots),
}));

type Pair = readonly [trigger: number, slot: number];

const triggerPose = new Pose();
const bodyPose = new Pose();
const contact = new Contact();
const box = doubles(8);
const high = scratch();

function isWorking(cache: QueryCache, trigger: number): boolean {
  return cache.triggers.members.has(trigger) && cache.alive[trigger] === 1;
}

function sees(cache: QueryCache, trigger: number, slot: number): boolean {
  return cache.visible[slot] === 1 && admits(cache.masks[trigger], cache.layer[slot]!);
}

/** Whether the centre of a sphere is in a box, which settles most of those in a large room. */
function isWellInside({ colliders, radius, position, dimensions }: QueryCache, trigger: number, slot: number): boolean {
  const { form, max } = colliders[trigger]!;
  let isInside = form === BOX && radius[slot]! >= 0;
  for (let axis = 0; isInside && axis < dimensions; axis++) {
    const apart = position.values[slot * dimensions + axis]! - position.values[trigger * dimensions + axis]!;
    isInside = Math.abs(apart) < max[axis]!;
  }
  return isInside;
}

function holds(cache: QueryCache, trigger: number, slot: number): boolean {
  if (isWellInside(cache, trigger, slot)) return true;
  const { colliders } = cache;
  cache.poseOf(trigger, triggerPose);
  return touches(colliders[trigger]!, triggerPose, colliders[slot]!, cache.poseOf(slot, bodyPose));
}

function crossed(cache: QueryCache, trigger: number, slot: number): boolean {
  const { colliders, trails } = cache;
  const isTurning = trails.turns.size > 0 && (trails.turns.has(trigger) || trails.turns.has(slot));
  if (!isTurning && trails.moved[trigger] === 0 && trails.moved[slot] === 0) return false;
  const body = { slot, collider: colliders[slot]!, pose: cache.poseOf(slot, bodyPose) };
  const zone = { slot: trigger, collider: colliders[trigger]!, pose: cache.poseOf(trigger, triggerPose) };
  return isTurning ? trails.touchedTurning(body, zone, contact) : trails.firstTouch(body, zone, contact) !== Infinity;
}

/**
 * Visits each trigger and body that it sees whose boxes touch, searching from whichever side has fewer. A body that was
 * in the trigger may be visited even if they no longer do.
 */
function forEachCandidate(cache: QueryCache, visit: (trigger: number, slot: number, wasInside: boolean) => void): void {
  const { triggers, actors, dimensions } = cache;
  const entered = triggerCache.of(cache).links.lists;
  const fromTriggers = triggers.members.size <= actors.members.size;
  const [few, many] = fromTriggers ? [triggers, actors] : [actors, triggers];
  for (const one of few.members.slots) {
    if (fromTriggers && (!isWorking(cache, one) || cache.records[one]!.traits.mask?.length === 0)) continue;
    few.boxOf(one, box, 0);
    for (let axis = 0; axis < dimensions; axis++) high[axis] = box[dimensions + axis]!;
    const count = many.near(box, high);
    const { found } = many;
    for (let i = 0; i < count; i++) {
      const trigger = fromTriggers ? one : found[i]!;
      const slot = fromTriggers ? found[i]! : one;
      if (!sees(cache, trigger, slot) || !(fromTriggers || isWorking(cache, trigger))) continue;
      const wasInside = entered.has(slot, trigger);
      if (wasInside || many.touches(found[i]!, box, high)) visit(trigger, slot, wasInside);
    }
  }
}

export function find(context: TickContext, cache: QueryCache): void {
  const { state, tick } = context;
  const { ids, marks: stays } = cache;
  const { links, occupants } = triggerCache.of(cache);
  const entered = links.lists;
  const exits: Pair[] = [];
  const enters: Pair[] = [];
  const crossings: Pair[] = [];
  forEachCandidate(cache, (trigger, slot, wasInside) => {
    if (wasInside) {
      if (holds(cache, trigger, slot)) stays[slot]!++;
      return;
    }
    if (holds(cache, trigger, slot)) return void enters.push([trigger, slot]);
    if (!crossed(cache, trigger, slot)) return;
    enters.push([trigger, slot]);
    crossings.push([trigger, slot]);
  });
  for (const slot of occupants.slots) {
    for (const trigger of stays[slot] === entered.sizeOf(slot) ? EMPTY : inside.get(state, slot)) {
      if (!(isWorking(cache, trigger) && sees(cache, trigger, slot) && holds(cache, trigger, slot)))
        exits.push([trigger, slot]);
    }
    stays[slot] = 0;
  }

  const sorted = (pairs: Pair[]): Pair[] =>
    pairs.sort((a, b) => compareText(ids[a[0]]!, ids[b[0]]!) || compareText(ids[a[1]]!, ids[b[1]]!));
  const exit = ([trigger, slot]: Pair): void => {
    const kept = inside.get(state, slot).filter((other) => other !== trigger);
    inside.set(state, slot, kept);
    context.emit<Events>({ kind: 'triggerExit', tick, trigger: ids[trigger]!, entity: ids[slot]!, reason: 'left' });
  };
  sorted(exits).forEach(exit);
  for (const [trigger, slot] of sorted(enters)) {
    inside.set(state, slot, [...inside.get(state, slot), trigger]);
    context.emit<Events>({ kind: 'triggerEnter', tick, trigger: ids[trigger]!, entity: ids[slot]! });
  }
  sorted(crossings).forEach(exit);
  const [{ caches }, before] = [context, cache.state];
  context.batch(['triggerExit', 'triggerEnter']);
  context.batchLazily(['triggerStay'], (after) => staysOf(caches.of(after), before, after));
}

/** A stay for each body that was in a trigger both before this tick's move and after it. */
function staysOf(cache: QueryCache, before: State, after: State): EventIn<Events>[] {
  const { tick } = after.head;
  const stays = triggerCache
    .of(cache)
    .occupants.inOrder(cache.ids)
    .flatMap((slot) => {
      const entity = cache.ids[slot]!;
      const kept = inside.get(after, slot).filter((trigger) => inside.get(before, slot).includes(trigger));
      return kept.map((trigger) => ({ kind: 'triggerStay' as const, tick, trigger: cache.ids[trigger]!, entity }));
    });
  return stays.sort((a, b) => compareText(a.trigger, b.trigger));
}
