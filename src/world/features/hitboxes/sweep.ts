/** Where a hitbox goes on one tick. */
import { clamp, scratch } from '../../../geometry/arithmetic';
import { doubles } from '../../../geometry/buffers';
import { boundsOf } from '../../../geometry/shapes';
import { CachePart, QueryCache, State, TickContext } from '../../kernel';
import { reachOf, TIME_TOLERANCE, type Clip } from '../../model';
import { SlotSet } from '../../store';
import { plays, playTime, timesOfMove, type Play } from '../clips';
import { CarriedShape, type KeyTimes } from '../hits';
import { openHitboxes, stances, type Hitbox } from './state';
import { isBody, skinOf } from './touch';

/** A world between a tick's move and its hits: all that the tests of hitboxes read. */
export interface MovedWorld {
  readonly cache: QueryCache;
  readonly state: State;
  readonly playsAtMove: ReadonlyMap<number, Play>;
}

/** The time of a hitbox's keys. Once its play is over, that is the end of its window. */
export function keyTimeOf(state: State, slot: number, hitbox: Hitbox, play = plays.get(state, slot)): number {
  if (!hitbox.arc) return 0;
  const { zero, from, to = Infinity } = hitbox.arc;
  if (hitbox.play === 0) return clamp(state.movedTick / state.constants.tickRate - zero, from, to);
  return play?.number === hitbox.play ? clamp(playTime(state, play) - zero, from, to) : to;
}

/** A window that has only just opened was not live during this tick's move, unless it passes within the tick. */
function isSwept(state: State, hitbox: Hitbox): boolean {
  return hitbox.sweptFrom <= state.head.tick || (hitbox.play !== 0 && hitbox.closing !== undefined);
}

/** Mutable, so that a hot loop can reuse one. */
export class HitboxSweep extends CarriedShape {
  hitbox!: Hitbox;
  /** The corners of a box that holds it all the way. `min` is followed by a copy of `max`. */
  readonly min = doubles(8);
  readonly max = scratch();

  /** Becomes the sweep of a hitbox. False if that was there for no part of this tick. */
  follow(world: MovedWorld, slot: number, hitbox: Hitbox): boolean {
    const { cache, state } = world;
    const { dimensions } = cache;
    const { min, max } = this;
    this.hitbox = hitbox;
    if (hitbox.arc) {
      if (!this.#followKeys(world, slot, hitbox)) return false;
    } else {
      this.set(cache, slot, isBody(hitbox) ? undefined : hitbox.definition);
      this.first = isSwept(state, hitbox) ? 0 : 1;
    }
    if (this.curves) {
      const reach = isBody(hitbox) ? this.collider.reach : reachOf(hitbox.definition, cache.space);
      for (let axis = 0; axis < dimensions; axis++) {
        min[axis] = cache.position.values[slot * dimensions + axis]! - reach;
        max[axis] = cache.position.values[slot * dimensions + axis]! + reach;
      }
    } else {
      boundsOf(this.collider, this.pose, min, max);
    }
    const skin = isBody(hitbox) ? skinOf(this.collider) : 0;
    for (let axis = 0; axis < dimensions; axis++) {
      min[axis]! -= skin;
      min[dimensions + axis] = max[axis]! + skin;
    }
    if (this.first < 1) cache.trails.cover(slot, min, 0);
    for (let axis = 0; axis < dimensions; axis++) max[axis] = min[dimensions + axis]!;
    return true;
  }

  #followKeys({ cache, state, playsAtMove }: MovedWorld, slot: number, hitbox: Hitbox): boolean {
    const { tick } = state.head;
    const { tickRate } = state.constants;
    const { zero, from, to = Infinity } = hitbox.arc!;
    const move =
      hitbox.play === 0 ? [(tick - 1) / tickRate, tick / tickRate] : timesOfMove(state, playsAtMove, slot, hitbox.play);
    const end = move ? move[1]! - zero : keyTimeOf(state, slot, hitbox);
    const times: KeyTimes = { start: move ? move[0]! - zero : end, end, from, to };
    const isOver = times.start >= to - TIME_TOLERANCE;
    if (isOver && hitbox.testedFrom < tick) return false;
    this.set(cache, slot, hitbox.definition, times);
    const seconds = end - times.start;
    if (!move || (isOver && hitbox.sweptFrom > tick)) this.first = 1;
    else if (seconds === 0) this.first = hitbox.sweptFrom <= tick ? 0 : 1;
    else {
      this.first = clamp((from - times.start) / seconds, 0, 1);
      this.last = to > end - TIME_TOLERANCE ? 1 : clamp((to - times.start) / seconds, this.first, 1);
    }

    const stance = stances.get(state, slot);
    const continues = hitbox.play === 0 ? hitbox.testedFrom < tick : hitbox.play === stance?.play;
    if (!stance || !continues) return true;
    const isInPlace = (part: number, axis: number): boolean =>
      part === (cache.trails.moved[slot] ? cache.trails.start : cache.position.values)[slot * cache.dimensions + axis];
    // A turn that comes with a teleport is a part of that jump.
    if (stance.position.every(isInPlace)) this.turnFrom(stance.facing);
    return true;
  }
}

const swings = (clip: Clip | undefined): boolean => !!clip?.hitboxes?.some(({ keys }) => keys);

/** Whether an entity has a keyed hitbox, or plays a clip that has one. */
function isSwinging(state: State, slot: number): boolean {
  return swings(plays.get(state, slot)?.clip) || openHitboxes.get(state, slot).some(({ arc }) => arc);
}

/** Those who need a stance, or still have one. */
export const swingers = new CachePart((cache) => {
  const members = new SlotSet();
  const update = (slot: number): void =>
    members.toggle(slot, !!stances.get(cache.state, slot) || isSwinging(cache.state, slot));
  cache.watch(plays, update);
  cache.watch(openHitboxes, update);
  cache.watch(stances, (slot, stance) => (stance && members.has(slot) ? undefined : update(slot)));
  return members;
});

/** Notes how each owner of keyed hitboxes stands at this tick's test, which is where the next tick's turn starts. */
export function keepStances({ state }: TickContext, cache: QueryCache): void {
  for (const slot of swingers.of(cache).slots) {
    const before = stances.get(state, slot);
    const play = plays.get(state, slot)?.number ?? 0;
    const [position, facing] = [state.position.get(slot), state.facing.get(slot)];
    const isAsBefore =
      before?.play === play &&
      position.every((part, i) => part === before.position[i] && facing[i] === before.facing[i]);
    if (!isSwinging(state, slot)) stances.set(state, slot, undefined);
    else if (!isAsBefore) stances.set(state, slot, { play, position, facing });
  }
}
