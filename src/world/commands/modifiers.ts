import type { Draft } from '../draft';
import { compareText } from '../order';
import type { ActiveModifier } from '../record';
import { ticksFor } from '../time';
import { retimeClip } from './clips';
import type { CommandOf } from './types';

function replace(draft: Draft, slot: number, modifiers: ActiveModifier[]): void {
  draft.state.edit(slot).modifiers = modifiers;
  retimeClip(draft, slot);
}

function remove(draft: Draft, slot: number, chosen: (modifier: ActiveModifier) => boolean): void {
  const { modifiers } = draft.state.at(slot);
  if (modifiers.some(chosen))
    replace(
      draft,
      slot,
      modifiers.filter((modifier) => !chosen(modifier)),
    );
}

export function modify(draft: Draft, slot: number, command: CommandOf<'modify'>): void {
  const { type: _type, id: _id, key, duration, ...modifier } = command;
  const until = duration === undefined ? undefined : draft.tick + ticksFor(duration, draft.state.constants.tickRate);
  const others = draft.state.at(slot).modifiers.filter((other) => other.key !== key);
  const modifiers = [...others, { key, modifier: Object.freeze(modifier), until }];
  replace(
    draft,
    slot,
    modifiers.sort((a, b) => compareText(a.key, b.key)),
  );
}

export function unmodify(draft: Draft, slot: number, { key }: CommandOf<'unmodify'>): void {
  remove(draft, slot, (modifier) => modifier.key === key);
}

/** Takes off the modifiers whose duration is over. */
export function expireModifiers(draft: Draft): void {
  const isOver = ({ until }: ActiveModifier): boolean => until !== undefined && until <= draft.tick;
  for (const slot of draft.scene().modified.slots) remove(draft, slot, isOver);
}
