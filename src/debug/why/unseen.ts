/** Why one entity does not sense another. It lets the sensor look again, with one more of its checks each time. */
import { Pose } from '../../geometry/pose';
import { Contact, separation } from '../../geometry/queries/contact';
import { colliderOf, sphere } from '../../geometry/shapes';
import { readVec } from '../../geometry/vector';
import { vec } from '../../geometry';
import type { Snapshot } from '../../world';
import { solidBetween } from '../../world/features/hitboxes';
import { aim, scan, senses, sensorCache, type ReadySensor } from '../../world/features/sensors';
import type { QueryCache } from '../../world/kernel';
import { named, written } from '../causes/describe';
import { roughly, type Unseen } from './answers';
import { stateOf, type Memory } from './memory';

/** In order. Of several sensors, the one that got furthest gives the answer. */
const CHECKS = ['tags', 'mask', 'outOfRange', 'outOfView', 'covered', 'notLookedYet'];

function judge(cache: QueryCache, owner: number, target: number, ready: ReadySensor): Unseen {
  const { state, space, dimensions, ids } = cache;
  const { name: sensor, definition, collider } = ready;
  const [whom, eyes] = [named(ids[target]!), `${named(ids[owner]!)}'s sensor ${named(sensor)}`];
  const eye = aim(cache.poseOf(owner, new Pose()), definition, cache.facing.values, owner * dimensions, space);
  const [from, position] = [readVec(eye.position, 0, dimensions), state.position.get(target)];
  const finds = (changes: Partial<ReadySensor>): boolean => {
    const blind = { ...definition, lineOfSight: false };
    const count = scan(cache, state, owner, { ...ready, loseCollider: undefined, definition: blind, ...changes });
    return cache.actors.found.subarray(0, count).includes(target);
  };
  const anywhere = colliderOf(sphere(2 * vec.distance(from, position) + cache.colliders[target]!.reach + 1), space);
  const allRound = definition.shape.type === 'plane' ? anywhere : colliderOf(sphere(collider.reach), space);

  if (!finds({ collider: anywhere, mask: undefined })) {
    const filter = written({ include: definition.include, exclude: definition.exclude });
    return { reason: 'tags', sensor, text: `the tags of ${whom} do not pass ${eyes}, which has ${filter}` };
  }
  if (!finds({ collider: anywhere })) {
    const layer = named(state.at(target).traits.layer);
    return { reason: 'mask', sensor, text: `${whom} is on the layer ${layer}, which is not in the mask of ${eyes}` };
  }
  if (!finds({ collider: allRound })) {
    const gap = separation(allRound, eye, cache.colliders[target]!, cache.poseOf(target, new Pose()), new Contact());
    return { reason: 'outOfRange', sensor, gap, text: `${whom} is ${roughly(gap)} beyond the range of ${eyes}` };
  }
  if (!finds({}))
    return {
      reason: 'outOfView',
      sensor,
      text: `${whom} is near enough, but outside the ${definition.shape.type} of ${eyes}`,
    };
  if (!finds({ definition })) {
    const offset = typeof definition.lineOfSight === 'object' && definition.lineOfSight.targetOffset;
    const end = offset ? vec.add(position, offset) : position;
    const by = solidBetween(cache, [from, end], 1, true, ({ slot }) => slot !== owner);
    return {
      reason: 'covered',
      sensor,
      by,
      text: `${by === undefined ? 'a solid' : named(by)} hides ${whom} from ${eyes}`,
    };
  }
  const pace = ready.everyTicks > 1 ? `. It looks once in ${ready.everyTicks} ticks` : '';
  return { reason: 'notLookedYet', sensor, text: `${whom} is in view, but ${eyes} has not looked since${pace}` };
}

export function whyUnseen(memory: Memory, snapshot: Snapshot, id: string, other: string): Unseen | undefined {
  const state = stateOf(snapshot);
  const [owner, target] = [state.find(id), state.find(other)];
  if (!owner || !target) return { reason: 'gone', text: `there is no entity called ${named(owner ? other : id)}` };
  if (senses(state, owner.slot, target.slot)) return undefined;
  const [who, whom] = [named(id), named(other)];
  const cache = memory.cacheOf(state);
  const enabled = sensorCache.of(cache).sensors[owner.slot]!;
  if (Object.keys(snapshot.get(id)!.sensors).length === 0) return { reason: 'noSensor', text: `${who} has no sensors` };
  if (enabled.length === 0) return { reason: 'disabled', text: `the sensors of ${who} are disabled` };
  if (!owner.alive || !target.alive) return { reason: 'dead', text: `${owner.alive ? whom : who} is dead` };
  if (owner === target || cache.visible[target.slot] === 0) {
    const kind = owner === target ? 'its own owner' : target.traits.trigger ? 'a trigger' : 'a static body';
    return { reason: 'mask', text: `no sensor detects ${kind}, such as ${whom}` };
  }
  return enabled
    .map((ready) => judge(cache, owner.slot, target.slot, ready))
    .reduce((best, one) =>
      (CHECKS.indexOf(one.reason) - CHECKS.indexOf(best.reason) || (best.gap ?? 0) - (one.gap ?? 0)) > 0 ? one : best,
    );
}
