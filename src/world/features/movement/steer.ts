/** Standing `moveTo` orders. Everybody steers by where the others are before anyone moves, so nobody goes first. */
import { dot, flatten } from '../../../geometry/arithmetic';
import { doubles, type Doubles } from '../../../geometry/buffers';
import { QueryCache, TickContext } from '../../kernel';
import { aimAtShape, ARRIVAL_TOLERANCE, hasReached, levelWithin } from './approach';
import { Field, Flag, MovementCache, movementCache, ROW } from './cache';
import { endOrder } from './commands';

/** What remains of an order, across any fall, and in the last place its length: −1 if its entity has gone. */
const way = doubles(5);
const LENGTH = 4;

/** The part of a vector that lies along a direction. */
export function along(values: Doubles, slot: number, direction: readonly number[]): number {
  let sum = 0;
  for (let axis = 0; axis < direction.length; axis++) sum += values[slot * direction.length + axis]! * direction[axis]!;
  return sum;
}

function findWay(
  { dimensions, position }: QueryCache,
  own: MovementCache,
  slot: number,
  down: readonly number[] | undefined,
): void {
  const { values } = position;
  const flags = own.rows[slot * ROW + Field.flags]!;
  const goal = flags & Flag.chases ? values : own.rows;
  const at = flags & Flag.chases ? own.quarryOf(slot) * dimensions : slot * ROW + Field.point;
  if (at < 0) return void (way[LENGTH] = -1);
  const from = slot * dimensions;
  way[0] = goal[at]! - values[from]!;
  way[1] = goal[at + 1]! - values[from + 1]!;
  way[2] = dimensions > 2 ? goal[at + 2]! - values[from + 2]! : 0;
  way[3] = dimensions > 3 ? goal[at + 3]! - values[from + 3]! : 0;
  if (down && flags & Flag.falls) flatten(way, down, dimensions);
  way[LENGTH] = Math.sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2] + way[3] * way[3]);
}

/** For an order that ends on touching, once {@link findWay} has run: whether it has. If not, it may correct the way. */
function isTouching(cache: QueryCache, own: MovementCache, slot: number, down: readonly number[] | undefined): boolean {
  if (way[LENGTH]! < 0) return false;
  const quarry = own.quarryOf(slot);
  const fall = own.rows[slot * ROW + Field.flags]! & Flag.falls ? down : undefined;
  if (aimAtShape(cache, slot, quarry, way, fall)) way[LENGTH] = Math.sqrt(dot(way, way, cache.dimensions));
  return way[LENGTH]! <= ARRIVAL_TOLERANCE || hasReached(cache, slot, quarry, way, fall);
}

function withinOf(cache: QueryCache, own: MovementCache, slot: number, down: readonly number[] | undefined): number {
  const within = own.rows[slot * ROW + Field.within]!;
  const mindsHeight = own.rows[slot * ROW + Field.flags]! & Flag.mindsHeight;
  return mindsHeight ? levelWithin(cache, slot, own.quarryOf(slot), within, down) : within;
}

/** Sets the velocity and the facing of everyone under orders. Returns the slots that were already there. */
export function steer(cache: QueryCache, tickRate: number, down: readonly number[] | undefined): number[] {
  const { dimensions, velocity, facing } = cache;
  const own = movementCache.of(cache);
  const { rows, ordered } = own;
  const there: number[] = [];
  const { slots } = ordered;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i]!;
    const within = withinOf(cache, own, slot, down);
    const rate = rows[slot * ROW + Field.rate]!;
    const flags = rows[slot * ROW + Field.flags]!;
    findWay(cache, own, slot, down);
    const touches = flags & Flag.endsOnTouch && isTouching(cache, own, slot, down);
    const distance = way[LENGTH]!;
    let speed = 0;
    if (distance > within + ARRIVAL_TOLERANCE && !touches) {
      // Stopping short of an entity by exactly `within` would leave a chaser for ever one step behind.
      const furthest = flags & Flag.chases ? distance : distance - within;
      speed = Math.min(rows[slot * ROW + Field.speed]!, (furthest * tickRate) / rate);
    } else if (distance >= 0) {
      there.push(slot);
    }
    const fall = down && flags & Flag.falls ? along(velocity.values, slot, down) : 0;
    const turns = flags & Flag.faces && rate > 0 && distance > ARRIVAL_TOLERANCE;
    for (let axis = 0; axis < dimensions; axis++) {
      const heading = distance > 0 ? way[axis]! / distance : 0;
      velocity.write(slot, axis, heading * speed + (fall === 0 ? 0 : fall * down![axis]!));
      if (turns) facing.write(slot, axis, heading);
    }
  }
  return there;
}

/** Ends the orders of those already in `finished`, and of those who have now arrived or whose entity has gone. */
export function finishOrders(
  context: TickContext,
  cache: QueryCache,
  finished: number[],
  down: readonly number[] | undefined,
): void {
  const own = movementCache.of(cache);
  const { rows, ordered } = own;
  const { slots } = ordered;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i]!;
    findWay(cache, own, slot, down);
    const touches = rows[slot * ROW + Field.flags]! & Flag.endsOnTouch && isTouching(cache, own, slot, down);
    if (touches || way[LENGTH]! <= withinOf(cache, own, slot, down) + ARRIVAL_TOLERANCE) finished.push(slot);
  }
  // One who is listed twice has no order left to end the second time.
  for (const slot of cache.sort(finished)) {
    findWay(cache, own, slot, down);
    endOrder(context, slot, way[LENGTH]! < 0 ? 'lost' : 'arrived');
  }
}
