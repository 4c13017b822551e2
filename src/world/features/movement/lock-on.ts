/** Standing `lockOn` orders. Everybody turns once they have all moved, and so faces where its target now is. */
import { cosDegrees, sinDegrees } from '../../../geometry/trig';
import { axesOf } from '../../../geometry/unit';
import * as vec from '../../../geometry/vec';
import { readVec, type Vec } from '../../../geometry/vector';
import { CachePart, PerEntity, type QueryCache, type TickContext } from '../../kernel';
import { characterOf, levelDirection, levelPart, upOf } from '../../model';
import { timeScaleOf } from '../modifiers';
import type { LockOnOptions, Made, MovementTypes } from './types';

export interface Lock extends LockOnOptions {
  readonly target: string;
}

type Reason = MovementTypes['events']['lockEnd']['reason'];

export const locks = new PerEntity<Lock>(Object.is);
export const lockers = new CachePart((cache) => cache.entitiesWith(locks));

export function endLock(context: TickContext, slot: number, reason: Reason): void {
  const { state, tick } = context;
  const target = locks.get(state, slot)?.target;
  if (target === undefined) return;
  locks.set(state, slot, undefined);
  context.emit<MovementTypes['events']>({ kind: 'lockEnd', tick, entity: state.at(slot).id, target, reason });
}

export function lockOn(context: TickContext, slot: number, { id, target, turnRate }: Made<'lockOn'>): string | void {
  const { state } = context;
  if (target === null) return endLock(context, slot, 'released');
  const other = state.find(target);
  if (!other) return 'gone';
  if (target === id) return 'self';
  if (!other.alive || !state.at(slot).alive) return 'dead';
  const previous = locks.get(state, slot);
  if (previous?.target !== target) endLock(context, slot, 'replaced');
  else if (previous.turnRate === turnRate) return;
  locks.set(state, slot, { target, turnRate });
}

export function loseLocks(context: TickContext, cache: QueryCache): void {
  const { state, departures } = context;
  const { slots } = lockers.of(cache);
  if (slots.length === 0) return;
  const gone = new Set([...departures.keys()].map((slot) => state.at(slot).id));
  const losers = slots.filter((slot) => gone.has(locks.get(state, slot)!.target));
  for (const slot of cache.sort(losers)) endLock(context, slot, 'lost');
}

/** A unit vector square to a facing, on the side of `wanted`. For an about-turn any side will do, if it is level. */
function sideOf(facing: Vec, wanted: Vec, up: Vec | undefined): Vec | undefined {
  for (const direction of [wanted, ...axesOf(facing.length)]) {
    const side = levelPart(up ? levelPart(direction, up) : direction, facing);
    if (vec.length(side) > 1e-9) return vec.normalize(side);
  }
  return undefined;
}

export function turnLocked({ state }: TickContext, cache: QueryCache): void {
  const { dimensions, position } = cache;
  const at = (slot: number): Vec => readVec(position.values, slot * dimensions, dimensions);
  for (const slot of lockers.of(cache).slots) {
    const { target, turnRate = Infinity } = locks.get(state, slot)!;
    const record = state.at(slot);
    const other = state.slotOf(target);
    const up = characterOf(record.traits) && upOf(state.constants);
    const way = vec.subtract(at(other ?? slot), at(slot));
    const degrees = (turnRate * timeScaleOf(state, record)) / state.constants.tickRate || 0;
    // The state still has the facing from before this move, whatever `moveTo` has made of it since.
    let facing = state.facing.get(slot) as Vec;
    const wanted = degrees > 0 && vec.length(way) > 0 && (up ? levelDirection(way, up) : vec.normalize(way));
    if (wanted) {
      const side = degrees < 180 && vec.dot(facing, wanted) < cosDegrees(degrees) && sideOf(facing, wanted, up);
      const turned = side && vec.add(vec.scale(facing, cosDegrees(degrees)), vec.scale(side, sinDegrees(degrees)));
      facing = turned ? vec.normalize(turned) : wanted;
    }
    facing.forEach((part, axis) => cache.facing.write(slot, axis, part));
  }
}
