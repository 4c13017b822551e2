/** What one hitbox, on one tick, or one hitscan made of a target. It runs the simulation's own tests again. */
import { capsule, ray, vec, type Vec } from '../../geometry';
import { colliderOf } from '../../geometry/shapes';
import { candidateOn, HitboxSweep, solidBetween, whyExempt } from '../../world/features/hitboxes';
import { CarriedShape, traceShot } from '../../world/features/hits';
import type { EntityRecord } from '../../world/kernel';
import type { Try } from './attacks';
import type { Frame, Memory, Test } from './memory';
import { approachOf, type Approach } from './nearest';

/** `spent` is for an attack that reached the target, and so would have hit it had it still been able to. */
export type Verdict =
  | { readonly reason: 'gone' | 'dead' | 'noHealth' | 'ally' | 'mask' | 'noHurtbox' | 'spent' }
  | ({ readonly reason: 'outOfReach' } & Approach)
  | { readonly reason: 'covered'; readonly by: string | undefined };

function judge(memory: Memory, { test, slot, hitbox }: Try, target: string): Verdict | undefined {
  const world = { ...test, cache: memory.cacheOf(test.state, test.trails) };
  const sweep = new HitboxSweep();
  if (!sweep.follow(world, slot, hitbox)) return undefined;
  const other = test.state.slotOf(target);
  if (other === undefined) return { reason: 'gone' };
  const exempt = whyExempt(world, slot, hitbox.source, hitbox.definition.mask, other);
  if (exempt) return { reason: exempt };
  const result = candidateOn(world, sweep, other);
  if (result !== 'outOfReach') return 'cover' in result ? { reason: 'covered', by: result.cover } : { reason: 'spent' };
  const approach = approachOf(world, sweep, hitbox.definition, other);
  return approach ? { reason: 'outOfReach', ...approach } : { reason: 'noHurtbox' };
}

/** The inspector asks again on every tick, so each is judged once. */
const verdicts = new WeakMap<Test, Map<string, Verdict | undefined>>();

/** `undefined` if the hitbox was there for no part of that tick. */
export function verdictOf(memory: Memory, one: Try, target: string): Verdict | undefined {
  const known = verdicts.get(one.test) ?? new Map<string, Verdict | undefined>();
  const key = JSON.stringify([one.slot, one.hitbox.id, target]);
  if (!known.has(key)) verdicts.set(one.test, known.set(key, judge(memory, one, target)));
  return known.get(key);
}

export function verdictOfShot(memory: Memory, { state, shot }: Frame['shots'][number], target: string): Verdict {
  const source = shot.source!;
  const world = { state, cache: memory.cacheOf(state), playsAtMove: new Map() };
  const other = state.slotOf(target);
  if (other === undefined) return { reason: 'gone' };
  const exempt = whyExempt(world, state.slotOf(source) ?? -1, source, shot.mask, other);
  if (exempt) return { reason: exempt };
  const hits = traceShot(world.cache, state, { ...shot, pierce: Infinity });
  if (hits.some((hit) => hit.target === target)) return { reason: 'spent' };

  // The line of the shot is carried by the target, since the shooter may be gone. It need not run far past that.
  const { origin, direction } = ray(shot.origin, shot.direction);
  const from: Vec = vec.subtract(origin, state.position.get(other));
  const length = Math.min(shot.range ?? Infinity, 2 * vec.length(from) + 1);
  const shape = capsule({ radius: Number.MIN_VALUE, from, to: vec.add(from, vec.scale(direction, length)) });
  const line = new CarriedShape().set(world.cache, other, undefined);
  line.collider = colliderOf(shape, world.cache.space);
  const approach = approachOf(world, line, { name: 'shot', shape }, other);
  if (!approach) return { reason: 'noHurtbox' };
  const { gap, nearest } = approach;
  if (gap > 0)
    return { reason: 'outOfReach', gap, nearest: { ...nearest, hitbox: { ...nearest.hitbox, owner: source } } };
  const stops = ({ id, traits }: EntityRecord): boolean => id !== target && (shot.mask?.includes(traits.layer) ?? true);
  return { reason: 'covered', by: solidBetween(world.cache, [origin, nearest.from], 1, true, stops) };
}
