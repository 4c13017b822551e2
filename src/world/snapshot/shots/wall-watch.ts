/** Picks out, from thousands of moving entities, the few that are about to reach a wall. */
import { MAX_MAGNITUDE, name, names, object, optional, parseArgument } from '../../../check';
import { colliderOf, shape, sphere } from '../../../geometry/shapes';
import type { Dimensions } from '../../../geometry/vector';
import { movementCache } from '../../features/movement';
import { Snapshot } from '../snapshot';
import { aim, max, meets, min, pose, sweepTo, way } from './move';
import { checked, type ShotCasterOptions } from './options';

/** It allows for this much more size and speed, and some room besides, so that no rounding can hide a wall. */
const ALLOWANCE = 1.01;
const ROOM = 1e-5;
/** So far out, rounding can be larger than that room. */
const FAR = MAX_MAGNITUDE / 1e7;

/** A list of moving entities, which hands back those that come near a static solid. It is no part of any snapshot. */
export interface WallWatch<D extends Dimensions = Dimensions> {
  add(id: string): void;
  /**
   * Removes and returns, in no set order, those that may touch a static solid on their next move. One stays only if it
   * is certain not to, so any that has gone, or that more than its velocity moves, is taken too.
   */
  takeNear(snapshot: Snapshot<D>): string[];
  takeAll(): string[];
}

/**
 * Watches thousands of entities that carry one shape, for far less than a cast for each.
 *
 * @example
 * const watch = wallWatch({ shape: sphere(2) });
 * watch.add('arrow');
 * for (const id of watch.takeNear(world.snapshot)) console.log(id, 'needs a cast');
 */
export function wallWatch<D extends Dimensions = Dimensions>(
  options: Omit<ShotCasterOptions<NoInfer<D>>, 'faction'>,
): WallWatch<D>;
export function wallWatch(options: ShotCasterOptions): WallWatch {
  const parser = object<ShotCasterOptions>({ shape, mask: optional(names) } as never);
  const watched = parseArgument('wallWatch', 'options', parser, options);
  const ids: string[] = [];
  // Finding each by its slot and birth, and not by its id, saves a sixth of a tick of 5,000 projectiles.
  const slots: number[] = [];
  const births: number[] = [];

  function takeNear(snapshot: Snapshot): string[] {
    if (ids.length === 0) return [];
    const isClear = clearanceTest(snapshot, checked('wallWatch', snapshot, watched), ids.length);
    const cache = Snapshot.cacheOf(snapshot);
    const taken: string[] = [];
    for (let place = ids.length - 1; place >= 0; place--) {
      if (cache.births[slots[place]!] !== births[place]) {
        const record = cache.state.find(ids[place]!);
        slots[place] = record?.slot ?? 0;
        births[place] = record?.birth ?? -1;
      }
      if (births[place] !== -1 && isClear(slots[place]!)) continue;
      taken.push(ids[place]!);
      for (const column of [ids, slots, births] as unknown[][]) {
        column[place] = column.at(-1);
        column.pop();
      }
    }
    return taken;
  }

  return {
    takeNear,
    add(id) {
      ids.push(parseArgument('wallWatch.add', 'id', name, id));
      slots.push(0);
      births.push(-1);
    },
    takeAll() {
      slots.length = births.length = 0;
      return ids.splice(0);
    },
  };
}

/** Whether the body in a slot is certain to touch no static solid on its next move. */
function clearanceTest(snapshot: Snapshot, options: ShotCasterOptions, count: number): (slot: number) => boolean {
  const cache = Snapshot.cacheOf(snapshot);
  const { dimensions, space, statics } = cache;
  const { isPlain, ordered } = movementCache.of(cache);
  const radius = Math.min(colliderOf(options.shape, space).reach * ALLOWANCE + ROOM, MAX_MAGNITUDE);
  const ball = colliderOf(sphere(radius), space);
  const seconds = ALLOWANCE / snapshot.tickRate;
  const [positions, velocities] = [cache.position.values, cache.velocity.values];
  statics.expect(count);

  return (slot) => {
    if (isPlain[slot] === 0 || ordered.has(slot)) return false;
    for (let axis = 0; axis < dimensions; axis++) {
      pose.position[axis] = positions[slot * dimensions + axis]!;
      way[axis] = velocities[slot * dimensions + axis]! * seconds;
      if (Math.abs(pose.position[axis]!) + Math.abs(way[axis]!) > FAR) return false;
    }
    aim(ball);
    for (let i = statics.near(min, max) - 1; i >= 0; i--) {
      const other = statics.found[i]!;
      if (meets(cache.records[other]!, options.mask) && sweepTo(cache, ball, other) !== Infinity) return false;
    }
    return true;
  };
}
