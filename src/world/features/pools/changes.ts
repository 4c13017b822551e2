import { getOwn } from '../../../check';
import { CachePart, ListPerEntity, sortedEntries, traitsOf, type State, type TickContext } from '../../kernel';
import { evaluate, ticksFor } from '../../model';
import { amountOf, statOf } from '../stats';
import { dueOf, heldAt, NEVER, type Level } from './level';
import type { Pool, PoolDefinition, PoolTypes } from './types';

/** Within this share of its maximum from either end, a pool is at that end. So ten costs of 0.1 empty a pool of 1. */
const DUST = 1e-9;

/** Sorted by name. */
export const levels = new ListPerEntity<Level>();

/** When each entity's next pool comes to rest. `soonest` may be too early, which costs only an extra search. */
export const deadlines = new CachePart((cache) => {
  const part = { bySlot: new Map<number, number>(), soonest: NEVER };
  cache.watch(levels, (slot, all = []) => {
    const due = all.reduce((first, level) => Math.min(first, dueOf(level, cache.state.constants.tickRate)), NEVER);
    if (due === NEVER) part.bySlot.delete(slot);
    else part.bySlot.set(slot, due);
    part.soonest = Math.min(part.soonest, due);
  });
  return part;
});

export function definitionsOf(state: State, slot: number): Readonly<Record<string, PoolDefinition>> {
  return traitsOf<PoolTypes['traits']>(state.at(slot)).pools ?? {};
}

export function poolOf(state: State, slot: number | undefined, name: string): Pool | undefined {
  const level = slot === undefined ? undefined : levels.get(state, slot).find((one) => one.name === name);
  return level && { current: heldAt(level, state.head.tick, state.constants.tickRate), max: level.max };
}

/** Reports a pool that has come to an end at which it was not, and gives it its one stored form. */
function arrive(context: TickContext, slot: number, previous: Pool | undefined, level: Level): Level {
  const { state, tick } = context;
  const { name: pool, held: current, max } = level;
  const tell = (type: 'empty' | 'full'): void =>
    void context.emit<PoolTypes['events']>({ kind: 'pool', tick, entity: state.at(slot).id, pool, type, current, max });
  if (previous && current === 0 && previous.current > 0) tell('empty');
  else if (previous && current === max && previous.current < previous.max) tell('full');
  return dueOf(level, state.constants.tickRate) === NEVER ? { ...level, since: 0 } : level;
}

/** Brings an entity's pools into line with their definitions and its stats. Each keeps what it holds, up to its `max`. */
export function fit(context: TickContext, slot: number): void {
  const { state, tick } = context;
  const before = levels.get(state, slot);
  const after = sortedEntries(definitionsOf(state, slot)).map(([name, definition]) => {
    const max = amountOf(state, slot, definition.max);
    const perSecond = evaluate(definition.perSecond ?? 0, (stat) => statOf(state, slot, stat));
    const old = before.find((level) => level.name === name);
    if (old?.max === max && old.perSecond === perSecond) return old;
    const previous = poolOf(state, slot, name);
    const held = Math.min(previous?.current ?? definition.start ?? max, max);
    return arrive(context, slot, previous, { name, held, since: Math.max(tick, old?.since ?? 0), max, perSecond });
  });
  if (after.length !== before.length || after.some((level, i) => level !== before[i])) levels.set(state, slot, after);
}

export function changePool(
  context: TickContext,
  slot: number,
  { pool, by }: PoolTypes['commands']['changePool'],
): string | void {
  const { state, tick } = context;
  const definition = getOwn(definitionsOf(state, slot), pool);
  if (!definition) return 'no pool';
  fit(context, slot); // A modifier of this round may have moved its max.
  const previous = poolOf(state, slot, pool)!;
  const { current, max } = previous;
  const sum = current + by;
  const held = by < 0 && sum <= max * DUST ? 0 : by > 0 && sum >= max * (1 - DUST) ? max : sum;
  if (held === current) return;
  const change = (level: Level): Level => {
    const isSetBack = level.perSecond < 0 ? by > 0 : by < 0;
    const wait = isSetBack ? ticksFor(definition.delay ?? 0, state.constants.tickRate) : 0;
    return arrive(context, slot, previous, { ...level, held, since: Math.max(level.since, tick + wait) });
  };
  levels.set(
    state,
    slot,
    levels.get(state, slot).map((level) => (level.name === pool ? change(level) : level)),
  );
}

/** Ends the refills and drains that are complete on this tick. */
export function finish(context: TickContext): void {
  const { state, tick } = context;
  const { tickRate } = state.constants;
  const part = deadlines.of(context.cache());
  if (part.soonest > tick) return;
  const slots: number[] = [];
  part.soonest = NEVER;
  for (const [slot, due] of part.bySlot) {
    if (due <= tick) slots.push(slot);
    part.soonest = Math.min(part.soonest, due);
  }
  for (const slot of state.inIdOrder(slots)) {
    const end = (level: Level): Level =>
      arrive(context, slot, { current: level.held, max: level.max }, { ...level, held: heldAt(level, tick, tickRate) });
    levels.set(
      state,
      slot,
      levels.get(state, slot).map((level) => (dueOf(level, tickRate) <= tick ? end(level) : level)),
    );
  }
}
