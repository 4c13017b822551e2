import type { Vec } from '../../../geometry/vector';
import type { EventIn, QueryCache, State, TickContext } from '../../kernel';
import type { RootMotion } from '../clips';
import { activeModifiers, timeScaleOf } from '../modifiers';
import { movementCache } from './cache';
import type { MovementTypes } from './types';

function movesOf(state: State, slots: readonly number[], rootMotion: RootMotion): EventIn<MovementTypes['events']>[] {
  const { tickRate, space } = state.constants;
  return state.inIdOrder(slots).flatMap((slot) => {
    const record = state.at(slot);
    const seconds = timeScaleOf(state, record) / tickRate;
    const by = space.up.map((_, axis) => {
      let sum = rootMotion.get(slot)?.[axis] ?? 0;
      for (const { modifier } of activeModifiers.get(state, slot)) sum += (modifier.push?.[axis] ?? 0) * seconds;
      return sum + 0;
    }) as unknown as Vec;
    const isMoved = by.some((part) => part !== 0);
    return isMoved ? { kind: 'externalMove' as const, tick: state.head.tick, entity: record.id, by } : [];
  });
}

/** Tells whoever listens how far the world would have moved each body that the game moves. */
export function reportExternalMoves(context: TickContext, cache: QueryCache, rootMotion: RootMotion): void {
  const { externals } = movementCache.of(cache);
  if (externals.size === 0) return;
  const slots = [...externals.slots];
  context.batchLazily(['externalMove'], (after) => movesOf(after, slots, rootMotion));
}
