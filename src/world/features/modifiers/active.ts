/** The modifiers that are on each entity, and what they add up to. */
import { CachePart, Hook, ListPerEntity, State, TickContext, traitsOf, type EntityRecord } from '../../kernel';
import { ticksFor, withinMagnitude } from '../../model';
import { compareText, SlotSet } from '../../store';
import type { Made, Modifier, ModifierTypes } from './types';

export interface ActiveModifier {
  readonly key: string;
  readonly modifier: Modifier;
  /** The tick on which it is removed. */
  readonly until: number | undefined;
}

/** Sorted by key. */
export const activeModifiers = new ListPerEntity<ActiveModifier>(Object.is);

/** An entity's modifiers have changed. */
export const modified = new Hook<[context: TickContext, slot: number]>();

/** Those with a modifier that will run out. Gear that lasts costs nothing on a tick. */
export const withModifiers = new CachePart((cache) => {
  const members = new SlotSet();
  cache.watch(activeModifiers, (slot, all) => members.toggle(slot, !!all?.some(({ until }) => until !== undefined)));
  return members;
});

/** The entity's own time scale times those of its modifiers. */
export function timeScaleOf(state: State, record: EntityRecord): number {
  let scale = traitsOf<ModifierTypes['traits']>(record).timeScale;
  for (const { modifier } of activeModifiers.get(state, record.slot)) scale *= modifier.timeScale ?? 1;
  return withinMagnitude(scale);
}

/** What its modifiers multiply its own movement by. */
export function paceOf(state: State, slot: number): number {
  let pace = 1;
  for (const { modifier } of activeModifiers.get(state, slot)) pace *= modifier.speed ?? 1;
  return withinMagnitude(pace);
}

/** What its modifiers multiply gravity by. */
export function gravityFactorOf(state: State, slot: number): number {
  let factor = 1;
  for (const { modifier } of activeModifiers.get(state, slot)) factor *= modifier.gravityScale ?? 1;
  return withinMagnitude(factor);
}

/** The layers of the solids that it meets, or undefined for all. */
export function maskOf(state: State, { slot, traits }: EntityRecord): readonly string[] | undefined {
  let common: readonly string[] | undefined;
  for (const { modifier } of activeModifiers.get(state, slot)) {
    const { mask } = modifier;
    if (mask) common = common?.filter((layer) => mask.includes(layer)) ?? mask;
  }
  return common ?? traits.mask;
}

function replace(context: TickContext, slot: number, all: readonly ActiveModifier[]): void {
  activeModifiers.set(context.state, slot, all);
  context.raise(modified, context, slot);
}

export function removeModifiers(context: TickContext, slot: number, chosen: (active: ActiveModifier) => boolean): void {
  const all = activeModifiers.get(context.state, slot);
  if (all.some(chosen))
    replace(
      context,
      slot,
      all.filter((active) => !chosen(active)),
    );
}

export function modify(context: TickContext, slot: number, command: Made<'modify'>): void {
  const { state, tick } = context;
  const { type: _type, id: _id, key, duration, ...modifier } = command;
  const until = duration === undefined ? undefined : tick + ticksFor(duration, state.constants.tickRate);
  const others = activeModifiers.get(state, slot).filter((other) => other.key !== key);
  const all = [...others, { key, modifier: Object.freeze(modifier), until }];
  replace(
    context,
    slot,
    all.sort((a, b) => compareText(a.key, b.key)),
  );
}

/** Takes off the modifiers whose duration is over. */
export function expire(context: TickContext): void {
  const isOver = ({ until }: ActiveModifier): boolean => until !== undefined && until <= context.tick;
  for (const slot of withModifiers.of(context.cache()).slots) removeModifiers(context, slot, isOver);
}
