/** Works out where each body wants to go, lets the physics decide where it gets to, and writes that to the state. */
import { clamp } from '../../../geometry/arithmetic';
import { unit } from '../../../geometry/unit';
import { QueryCache, TickContext, type EntityRecord } from '../../kernel';
import { characterOf } from '../../model';
import type { Motion } from '../../physics/physics';
import { PAGE_BITS } from '../../store';
import type { RootMotion } from '../clips';
import { ContactReport } from '../contacts';
import { activeModifiers, gravityFactorOf, paceOf, timeScaleOf } from '../modifiers';
import { movementCache } from './cache';
import { physicsEngine } from './engine';
import { reportExternalMoves } from './external';
import { turnLocked } from './lock-on';
import { falls, movementTraits, syncTargets } from './state';
import { along, finishOrders, steer } from './steer';

/** The characters' share of a move, which a later feature supplies. */
export interface Walkers {
  /** Adds to each character's position where it wants to go, and says what the physics must know of them. */
  plan(context: TickContext, cache: QueryCache): Pick<Motion, 'strides' | 'dropping'> | undefined;
  /** Follows up what the physics found. */
  finish(context: TickContext, cache: QueryCache): void;
}

/** A fall slower than this, after landing, is rounding. */
const RESTING_SPEED = 1e-6;

/** The largest coordinate that a save can hold. Space ends there. */
const EDGE = 1e30;
/** Doubles near the edge are further apart than this, so no shorter move can cross it. */
const LEAP = 1e13;
/** A fall gets no faster along any axis. It leaves room below the largest saved number for turning the velocity. */
export const TOP_SPEED = 1e29;

/** Moves a body that gravity, a time scale, a modifier or the game has a say in. */
function drift({ state }: TickContext, cache: QueryCache, slot: number, down: readonly number[] | undefined): void {
  const { dimensions, position, velocity } = cache;
  const { gravity, tickRate } = state.constants;
  const record = cache.records[slot]!;
  const at = slot * dimensions;
  if (record.traits.body === 'external') {
    const target = syncTargets.get(state, slot);
    if (!target) return;
    for (let axis = 0; axis < dimensions; axis++) position.values[at + axis] = target[axis]!;
    syncTargets.set(state, slot, undefined);
    return;
  }
  if (down && characterOf(record.traits)) return;
  const scale = timeScaleOf(state, record);
  const pace = paceOf(state, slot);
  let fall = 0;
  if (down && falls(record)) {
    const pull = (movementTraits(record).gravityScale * gravityFactorOf(state, slot) * scale) / tickRate;
    for (let axis = 0; axis < dimensions; axis++)
      velocity.write(slot, axis, clamp(velocity.values[at + axis]! + gravity![axis]! * pull, -TOP_SPEED, TOP_SPEED));
    fall = along(velocity.values, slot, down);
  }
  for (let axis = 0; axis < dimensions; axis++) {
    let speed = velocity.values[at + axis]! * pace + (fall === 0 ? 0 : fall * down![axis]! * (1 - pace));
    for (const { modifier } of activeModifiers.get(state, slot)) speed += modifier.push?.[axis] ?? 0;
    position.values[at + axis] = clamp(position.values[at + axis]! + (speed * scale) / tickRate, -EDGE, EDGE);
  }
}

/** Velocity outlasts a wall, so that a held key slides a body round it. A fall must not, or it would build up for ever. */
function breakFall(cache: QueryCache, slot: number, wanted: number, down: readonly number[], tickRate: number): void {
  const { velocity, dimensions } = cache;
  const fall = along(velocity.values, slot, down);
  const shortfall = along(cache.position.values, slot, down) - wanted;
  if (shortfall * fall >= 0) return;
  let left = fall + (shortfall * tickRate) / timeScaleOf(cache.state, cache.records[slot]!);
  if (!(left * Math.sign(fall) > RESTING_SPEED)) left = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    velocity.write(slot, axis, velocity.values[slot * dimensions + axis]! - fall * down[axis]! + left * down[axis]!);
  }
}

function integrate(context: TickContext, cache: QueryCache, down: readonly number[] | undefined): void {
  const { dimensions } = cache;
  const { isPlain } = movementCache.of(cache);
  const { tickRate } = context.state.constants;
  const position = cache.position.values;
  const velocity = cache.velocity.values;
  const { start } = cache.trails;
  const movers = cache.stirring.slots;
  for (let i = 0; i < movers.length;) {
    const first = movers[i]!;
    // Neighbours that all move by velocity alone are one run of numbers.
    let end = first + 1;
    for (i++; i < movers.length && movers[i] === end && isPlain[end]! & isPlain[first]!; i++) end++;
    const isRunPlain = isPlain[first] === 1;
    for (let at = first * dimensions, last = end * dimensions; at < last; at++) {
      start[at] = position[at]!;
      if (isRunPlain) position[at]! += velocity[at]! / tickRate;
    }
    if (!isRunPlain) drift(context, cache, first, down);
  }
}

/** Whether a body will stay where it is until something changes it or pushes it. */
function isAtRest(cache: QueryCache, slot: number): boolean {
  const { dimensions, velocity } = cache;
  const { isPlain, ordered } = movementCache.of(cache);
  if (isPlain[slot] === 0 || ordered.has(slot)) return false;
  for (let at = slot * dimensions; at < (slot + 1) * dimensions; at++) if (velocity.values[at] !== 0) return false;
  return true;
}

/** Marks the bodies that have moved, and returns the furthest that any has been from its start along an axis. */
function noteMoves(cache: QueryCache, slots: readonly number[]): number {
  const { dimensions, position, trails, stirring } = cache;
  const { start, moved, bends } = trails;
  const { values } = position;
  let furthest = 0;
  let page = -1;
  const isEveryone = slots === cache.movers.slots;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i]!;
    const first = slot * dimensions;
    const x = Math.abs(values[first]! - start[first]!);
    const y = Math.abs(values[first + 1]! - start[first + 1]!);
    if (x > furthest) furthest = x;
    if (y > furthest) furthest = y;
    let sum = x + y;
    for (let at = first + 2; at < first + dimensions; at++) {
      const travel = Math.abs(values[at]! - start[at]!);
      if (travel > furthest) furthest = travel;
      sum += travel;
    }
    moved[slot] = sum === 0 ? 0 : 1;
    if (sum === 0) stirring.toggle(slot, !isAtRest(cache, slot));
    else if (isEveryone) stirring.toggle(slot, true);
    // `touch` would pass over a page that it has seen, but calling it for each body costs a small cache 3%.
    if (sum === 0 || slot >> PAGE_BITS === page) continue;
    page = slot >> PAGE_BITS;
    position.touch(slot);
  }
  for (const [slot, corners] of bends) {
    moved[slot] = 1;
    cache.stir(slot);
    for (let at = 0; at < corners.length; at += dimensions + 1) {
      for (let axis = 0; axis < dimensions; axis++) {
        furthest = Math.max(furthest, Math.abs(corners[at + 1 + axis]! - start[slot * dimensions + axis]!));
      }
    }
  }
  return furthest;
}

/** Brings back those whom a plain velocity, root motion or a push took over the edge of space. */
function keepInSpace({ dimensions, position: { values }, movers }: QueryCache): void {
  for (const slot of movers.slots) {
    for (let at = slot * dimensions; at < (slot + 1) * dimensions; at++) values[at] = clamp(values[at]!, -EDGE, EDGE);
  }
}

export function move(context: TickContext, cache: QueryCache, rootMotion: RootMotion, walkers: Walkers): void {
  const { state } = context;
  const physics = physicsEngine.get(context)!;
  const { gravity, tickRate } = state.constants;
  const { position, trails, dimensions } = cache;
  const down = gravity && unit(gravity);

  const there = steer(cache, tickRate, down);
  integrate(context, cache, down);
  for (const [slot, travel] of rootMotion) {
    if (cache.records[slot]!.traits.body === 'external') continue;
    cache.stir(slot);
    travel.forEach((part, axis) => (position.values[slot * dimensions + axis]! += part));
  }
  const walking = walkers.plan(context, cache);
  const isFaller = (record: EntityRecord): boolean => falls(record) && !characterOf(record.traits);
  const fallers = down ? cache.stirring.slots.filter((slot) => isFaller(cache.records[slot]!)) : [];
  const wanted = fallers.map((slot) => along(position.values, slot, down!));

  const contacts = new ContactReport(cache, physics.isBuiltIn);
  trails.bends = new Map();
  physics.step({
    dt: 1 / tickRate,
    start: trails.start,
    end: position.values,
    turns: trails.turns,
    stirring: cache.stirring,
    strides: walking?.strides,
    dropping: walking?.dropping,
    gravity,
    touch: (a, b, contact) => contacts.touch(a, b, contact),
    bend: (slot, fraction, corner) => trails.bend(slot, fraction, corner),
  });
  fallers.forEach((slot, i) => breakFall(cache, slot, wanted[i]!, down!, tickRate));
  if (walking) walkers.finish(context, cache);
  turnLocked(context, cache);

  // Another engine does not say whom it has pushed.
  const travel = noteMoves(cache, (physics.isBuiltIn ? cache.stirring : cache.movers).slots);
  if (travel > LEAP) keepInSpace(cache);
  position.publish(state.position);
  cache.velocity.publish(state.velocity);
  cache.facing.publish(state.facing);
  cache.actors.drift(travel);
  cache.triggers.drift(travel);
  finishOrders(context, cache, there, down);
  context.batch(['moveEnd']);
  contacts.commit(context);
  reportExternalMoves(context, cache, rootMotion);
}
