/**
 * A stat changes at once, but `stat$` and `health.max` follow at the end of the round. So swapping one ring for another
 * is one change, and costs no health on the way.
 */
import { Hook, Local, type RawCause, type State, type TickContext } from '../../kernel';
import { compareText } from '../../store';
import { healths } from '../health';
import type { StatTypes } from './types';
import { givenMaxHealth, givenMaxOf, MAX_HEALTH, statOf, values, valuesOf, type Values } from './values';

/** Some of an entity's stats have changed in this round. */
export const restated = new Hook<[context: TickContext, slot: number]>();

class Before {
  constructor(
    readonly birth: number,
    readonly values: Values,
    readonly cause: RawCause | undefined,
  ) {}
}

/** By id, the entities whose stats may have changed in this round. */
const touched = new Local('tick', () => new Map<string, Before>());

/** Works out an entity's stats again, and remembers what they were. */
export function refresh(context: TickContext, slot: number): void {
  const { state } = context;
  const [previous, current] = [values.get(state, slot), valuesOf(state, slot)];
  if (!previous && !current) return;
  const { id, birth } = state.at(slot);
  const all = touched.get(context);
  if (all.get(id)?.birth !== birth)
    all.set(id, new Before(birth, previous ?? new Map([[MAX_HEALTH, givenMaxOf(state, slot)]]), context.cause));
  values.set(state, slot, current);
}

/** Makes `health.max` follow the stat. At 0 or below, which would kill, it keeps one point. */
export function fitHealth(state: State, slot: number, fills = false): void {
  const health = healths.get(state, slot);
  if (!health) return;
  const [given, stat] = [givenMaxOf(state, slot), statOf(state, slot, MAX_HEALTH)];
  const max = stat > 0 ? stat : Math.min(1, given);
  if (max === health.max) return;
  givenMaxHealth.set(state, slot, max === given ? undefined : given);
  healths.set(state, slot, Object.freeze({ current: fills ? max : Math.min(health.current, max), max }));
}

/** Reports the round's changes, by id and then by stat. */
export function report(context: TickContext): void {
  const all = touched.get(context);
  if (all.size === 0) return;
  const { state, tick } = context;
  for (const [entity, before] of [...all].sort(([a], [b]) => compareText(a, b))) {
    const record = state.find(entity);
    if (record?.birth !== before.birth) continue;
    const { slot } = record;
    context.cause = before.cause;
    for (const stat of [...new Set([...before.values.keys(), ...(values.get(state, slot)?.keys() ?? [])])].sort()) {
      const [previous, value] = [before.values.get(stat) ?? 0, statOf(state, slot, stat)];
      if (value !== previous) context.emit<StatTypes['events']>({ kind: 'stat', tick, entity, stat, value, previous });
    }
    fitHealth(state, slot);
    context.raise(restated, context, slot);
  }
  all.clear();
  context.cause = undefined;
}
