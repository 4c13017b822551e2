/** Standing `moveTo` orders. Everybody steers by where the others are before anyone moves, so nobody goes first. */
import { endOrder, falls } from '../commands/movement';
import type { Draft } from '../draft';
import { paceOf, timeScaleOf, type EntityRecord } from '../record';
import type { Scene } from '../scene/scene';

/** Solids are kept apart to within rounding, and must still count as having arrived at each other. */
const ARRIVAL_TOLERANCE = 1e-6;

const way = new Float64Array(4);

/** Sets `way` to what remains of an order, across any fall, and returns its length; or −1 if its entity has gone. */
function remaining(scene: Scene, slot: number, record: EntityRecord, down: readonly number[] | undefined): number {
  const { dimensions } = scene;
  const { values } = scene.position;
  const { to } = record.order!;
  if (typeof to === 'string') {
    const other = scene.slots.get(to);
    if (other === undefined) return -1;
    for (let axis = 0; axis < dimensions; axis++)
      way[axis] = values[other * dimensions + axis]! - values[slot * dimensions + axis]!;
  } else {
    for (let axis = 0; axis < dimensions; axis++) way[axis] = to[axis]! - values[slot * dimensions + axis]!;
  }
  if (down && falls(record)) {
    let drop = 0;
    for (let axis = 0; axis < dimensions; axis++) drop += way[axis]! * down[axis]!;
    for (let axis = 0; axis < dimensions; axis++) way[axis]! -= drop * down[axis]!;
  }
  let squared = 0;
  for (let axis = 0; axis < dimensions; axis++) squared += way[axis]! * way[axis]!;
  return Math.sqrt(squared);
}

/** Sets the velocity and the facing of everyone under orders. Returns the slots that were already there. */
export function steer(scene: Scene, tickRate: number, down: readonly number[] | undefined): Set<number> {
  const { dimensions, velocity, facing } = scene;
  const there = new Set<number>();
  for (const slot of scene.ordered.slots) {
    const record = scene.records[slot]!;
    const order = record.order!;
    const distance = remaining(scene, slot, record, down);
    const rate = scene.coasts[slot] === 1 ? 1 : paceOf(record) * timeScaleOf(record);
    let speed = 0;
    if (distance > order.within + ARRIVAL_TOLERANCE) {
      // Stopping short of an entity by exactly `within` would leave a chaser for ever one step behind.
      const furthest = typeof order.to === 'string' ? distance : distance - order.within;
      speed = Math.min(order.speed ?? record.traits.speed ?? 0, (furthest * tickRate) / rate);
    } else if (distance >= 0) {
      there.add(slot);
    }
    let fall = 0;
    if (down && falls(record))
      for (let axis = 0; axis < dimensions; axis++) fall += velocity.values[slot * dimensions + axis]! * down[axis]!;
    for (let axis = 0; axis < dimensions; axis++) {
      const heading = distance > 0 ? way[axis]! / distance : 0;
      velocity.write(slot, axis, heading * speed + (fall === 0 ? 0 : fall * down![axis]!));
      if (order.face && rate > 0 && distance > ARRIVAL_TOLERANCE) facing.write(slot, axis, heading);
    }
  }
  return there;
}

/** Ends the orders of those who have arrived, or whose entity has gone. */
export function finishOrders(
  draft: Draft,
  scene: Scene,
  there: ReadonlySet<number>,
  down: readonly number[] | undefined,
): void {
  const finished = scene.ordered.slots.filter((slot) => {
    const record = scene.records[slot]!;
    return remaining(scene, slot, record, down) <= record.order!.within + ARRIVAL_TOLERANCE || there.has(slot);
  });
  for (const slot of scene.sort(finished)) {
    endOrder(draft, slot, remaining(scene, slot, scene.records[slot]!, down) < 0 ? 'lost' : 'arrived');
  }
}
