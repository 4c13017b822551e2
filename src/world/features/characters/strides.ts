/** A character's part of the move: where it wants to go, and what follows from where the physics lets it. */
import { addScaled, clamp, copy, dot, flatten, normalize, scratch } from '../../../geometry/arithmetic';
import type { Doubles } from '../../../geometry/buffers';
import { cosDegrees } from '../../../geometry/trig';
import { frozenVec, readVec, type Vec } from '../../../geometry/vector';
import { Local, type QueryCache, type State, type TickContext } from '../../kernel';
import { characterOf, ticksFor, upOf, type CharacterOptions } from '../../model';
import { NOTHING, Stride } from '../../physics/walking/stride';
import { activeModifiers, paceOf, timeScaleOf } from '../modifiers';
import { TOP_SPEED, type Walkers } from '../movement';
import { beginJump, changeFlight, characterCache, drops, earlyJumps, flights, grounds } from './state';
import { pullOn, takeOff, walks, type Walk } from './state';
import type { CharacterTypes, Ground } from './types';

type Events = CharacterTypes['events'];

/** A slope of exactly the limit is ground, whatever the rounding. */
const SLOPE_TOLERANCE = 1e-9;
/** Normals this alike are one, so that rounding on a slope costs no write. */
const SAME_NORMAL = 1 - 1e-15;

class Plan extends Stride {
  /** What its numbers were last worked out from. Reading frozen values on every tick costs a walker a tenth. */
  options: CharacterOptions | undefined;
  plainTraits: object | undefined;
  walk: Walk | undefined;
  footing: Ground | undefined;
  readonly wanted = scratch();
  /** Its own seconds in this tick. */
  seconds = 0.5;
  /** Upwards, in units a second: its velocity at the start and at the end of the tick, and its pushes. */
  firstRise = 0.5;
  rise = 0.5;
  lift = 0.5;
  pull = 0.5;
  pace = 0.5;
}

const plans = new Local('world', (): (Plan | undefined)[] => []);
const ups = new Local('world', ({ state }) => load(scratch(), upOf(state.constants)));

const level = scratch();
const change = scratch();
const pushed = scratch();
const addPush = (part: number, axis: number): number => (pushed[axis]! += part);

/** As `copy`, for a frozen vector. One of those would make that slow for all its other callers. */
function load(out: Doubles, source: readonly number[]): Doubles {
  for (let axis = 0; axis < source.length; axis++) out[axis] = source[axis]!;
  return out;
}

/** Brings the velocity in `level` nearer to that of a standing walk. */
function followWalk(state: State, cache: QueryCache, slot: number, plan: Plan): void {
  const walk = walks.get(state, slot);
  if (!walk) return;
  const { dimensions } = cache;
  const { wanted, seconds } = plan;
  if (walk !== plan.walk) load(wanted, (plan.walk = walk).velocity);
  if (walk.face && seconds * plan.pace > 0) {
    copy(change, wanted, dimensions);
    if (normalize(change, dimensions) > 0) for (let i = 0; i < dimensions; i++) cache.facing.write(slot, i, change[i]!);
  }
  if (walk.acceleration === undefined) return copy(level, wanted, dimensions);
  addScaled(change, wanted, level, -1, dimensions);
  const most = walk.acceleration * seconds;
  if (normalize(change, dimensions) <= most * (1 + 1e-9)) copy(level, wanted, dimensions);
  else addScaled(level, level, change, most, dimensions);
}

function planStride(state: State, cache: QueryCache, slot: number, plan: Plan, up: readonly number[]): void {
  const { dimensions, velocity, position, trails } = cache;
  const record = cache.records[slot]!;
  const options = characterOf(record.traits)!;
  const at = slot * dimensions;
  if (plan.options !== options) plan.cosSlope = cosDegrees(options.maxSlopeDegrees ?? 50) - SLOPE_TOLERANCE;
  plan.options = options;
  plan.stepHeight = options.stepHeight ?? 0;
  const isModified = activeModifiers.get(state, slot).length > 0;
  if (isModified || record.traits !== plan.plainTraits) {
    plan.seconds = timeScaleOf(state, record) / state.constants.tickRate;
    plan.pull = pullOn(state, slot);
    plan.pace = paceOf(state, slot);
    plan.plainTraits = isModified ? undefined : record.traits;
  }
  const { seconds, pace } = plan;

  for (let axis = 0; axis < dimensions; axis++) {
    level[axis] = velocity.values[at + axis]!;
    pushed[axis] = 0;
  }
  if (isModified) for (const { modifier } of activeModifiers.get(state, slot)) modifier.push?.forEach(addPush);
  const rise = flatten(level, up, dimensions);
  const fastest = options.maxFallSpeed ?? TOP_SPEED;
  followWalk(state, cache, slot, plan);
  plan.rise = seconds > 0 ? Math.max(rise - plan.pull * seconds, -fastest) : rise;
  plan.firstRise = rise;
  plan.lift = dot(pushed, up, dimensions);

  const ground = grounds.get(state, slot);
  const carried = ground ? undefined : flights.get(state, slot)?.carried;
  // The mean of the two speeds puts each tick on the true parabola, whatever the tick rate.
  const meanRise = (Math.max(rise, -fastest) + plan.rise) / 2;
  let climb = 0;
  for (let axis = 0; axis < dimensions; axis++) {
    const speed = level[axis]! * pace + (carried?.[axis] ?? 0) + pushed[axis]! + up[axis]! * meanRise;
    position.values[at + axis]! += speed * seconds;
    climb += (position.values[at + axis]! - trails.start[at + axis]!) * up[axis]!;
    velocity.write(slot, axis, level[axis]! + up[axis]! * plan.rise);
  }
  plan.isRising = climb > 1e-9;
  plan.mayBeResting = rise === 0;
  plan.stopsAtLedges = options.stopAtLedges === true && dot(pushed, pushed, dimensions) === 0;
  if (!ground) plan.ground = NOTHING;
  else if (plan.ground === NOTHING || cache.ids[plan.ground] !== ground.entity)
    plan.ground = state.slotOf(ground.entity) ?? NOTHING;
  if (ground && ground !== plan.footing) load(plan.normal, (plan.footing = ground).normal);
  plan.clearResults();
}

function setRise({ velocity, dimensions }: QueryCache, slot: number, speed: number, up: readonly number[]): void {
  for (let axis = 0; axis < dimensions; axis++) level[axis] = velocity.values[slot * dimensions + axis]!;
  flatten(level, up, dimensions);
  for (let axis = 0; axis < dimensions; axis++) velocity.write(slot, axis, level[axis]! + up[axis]! * speed);
}

/** How fast it was falling at the moment that it landed. */
function impactOf(
  { position, trails, dimensions }: QueryCache,
  slot: number,
  plan: Plan,
  up: readonly number[],
): number {
  let unfallen = 0;
  for (let axis = 0, at = slot * dimensions; axis < dimensions; axis++, at++) {
    unfallen += (position.values[at]! - trails.start[at]! - plan.carried[axis]!) * up[axis]!;
  }
  const atEnd = -(plan.rise + plan.lift);
  const atStart = plan.firstRise + plan.lift;
  return clamp(Math.sqrt(Math.max(0, atStart * atStart - 2 * plan.pull * unfallen)), 0, Math.max(0, atEnd));
}

function stand(context: TickContext, cache: QueryCache, slot: number, plan: Plan, up: readonly number[]): void {
  const { state, tick } = context;
  const { dimensions, ids } = cache;
  const entity = ids[slot]!;
  const ground = ids[plan.newGround]!;
  const last = grounds.get(state, slot);
  if (last?.entity !== ground || dot(plan.newNormal, plan.normal, dimensions) < SAME_NORMAL) {
    const normal = frozenVec(readVec(plan.newNormal, 0, dimensions));
    grounds.set(state, slot, Object.freeze({ entity: ground, normal }));
  }
  if (!last) context.emit<Events>({ kind: 'land', tick, entity, ground, speed: impactOf(cache, slot, plan, up) });
  if (plan.isAtLedge) context.emit<Events>({ kind: 'ledge', tick, entity, ground });
  // One who is frozen keeps the jump or the launch that is about to begin.
  if (plan.seconds === 0 && plan.rise > 0) return;
  flights.set(state, slot, undefined);
  const early = earlyJumps.get(state, slot);
  setRise(cache, slot, early ? beginJump(state, slot, early) : 0, up);
}

function fly(context: TickContext, cache: QueryCache, slot: number, plan: Plan, up: readonly number[]): void {
  const { state, tick } = context;
  const { tickRate } = state.constants;
  const { dimensions } = cache;
  const flight = flights.get(state, slot);
  let rise = plan.hasHitCeiling ? Math.min(0, plan.rise) : plan.rise;
  if (grounds.get(state, slot)) {
    const groundRise = flatten(plan.carried, up, dimensions) * tickRate;
    const isCarried = dot(plan.carried, plan.carried, dimensions) > 0;
    const coyote = ticksFor(plan.options!.coyote ?? 0.1, tickRate);
    if (plan.isRising && !plan.hasHitCeiling) rise += groundRise;
    takeOff(context, slot, !plan.isRising ? 'left' : flight?.jump ? 'jumped' : 'launched');
    changeFlight(state, slot, {
      carried: isCarried
        ? (up.slice(0, dimensions).map((_, i) => plan.carried[i]! * tickRate + 0) as unknown as Vec)
        : undefined,
      coyoteUntil: plan.isRising || coyote === 0 || drops.get(state, slot) ? undefined : tick + coyote,
    });
  } else if (flight?.coyoteUntil !== undefined && (flight.coyoteUntil < tick || plan.hasHitCeiling)) {
    changeFlight(state, slot, { coyoteUntil: undefined });
  }
  if (flight?.jump && rise <= 0) changeFlight(state, slot, { jump: undefined });
  if (rise !== plan.rise) setRise(cache, slot, rise, up);
}

/** Whether a stride has anything to report. Those that do are finished in order of id. */
function isEventful(state: State, slot: number, plan: Plan): boolean {
  return (plan.newGround !== NOTHING) !== !!grounds.get(state, slot) || plan.isAtLedge || plan.crushedBy !== NOTHING;
}

export const walkers: Walkers = {
  plan(context, cache) {
    const { all, dropping } = characterCache.of(cache);
    if (all.size + dropping.size === 0) return undefined;
    const { state } = context;
    const strides = plans.get(context);
    for (const slot of all.slots) {
      // Filling the gaps keeps the array dense, and so fast.
      while (strides.length < slot) strides.push(undefined);
      planStride(state, cache, slot, (strides[slot] ??= new Plan()), ups.get(context));
    }
    return { strides, dropping: new Set(dropping.slots.filter((slot) => timeScaleOf(state, state.at(slot)) > 0)) };
  },

  finish(context, cache) {
    const { state, tick } = context;
    const { all, dropping } = characterCache.of(cache);
    const [strides, up] = [plans.get(context), ups.get(context)];
    const finish = (slot: number): void => {
      const plan = strides[slot]!;
      (plan.newGround === NOTHING ? fly : stand)(context, cache, slot, plan, up);
      if (plan.crushedBy === NOTHING) return;
      const [entity, by, against] = [cache.ids[slot]!, cache.ids[plan.crushedBy]!, cache.ids[plan.crushedAgainst]!];
      context.emit<Events>({ kind: 'crush', tick, entity, by, against });
    };
    const eventful: number[] = [];
    for (const slot of all.slots) {
      if (isEventful(state, slot, strides[slot]!)) eventful.push(slot);
      else finish(slot);
    }
    cache.sort(eventful).forEach(finish);
    for (const slot of dropping.slots) if (timeScaleOf(state, state.at(slot)) > 0) drops.set(state, slot, undefined);
    context.batch(['takeOff', 'land', 'ledge', 'crush']);
  },
};
