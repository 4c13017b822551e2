/** An entity's tags: its own, and those that its modifiers and its clip's open windows give it. */
import { names, optional } from '../../../check';
import { State, traitsOf, type EntityRecord, type Feature, type FeatureTypes } from '../../kernel';
import { NO_TAGS } from '../../model';
import { clipTime, isOpen, plays } from '../clips';
import { activeModifiers } from '../modifiers';

export interface TagTypes extends FeatureTypes {
  definition: { readonly tags?: readonly string[] };
  traits: { readonly tags: readonly string[] };
  view: {
    /** Its own, then those of its modifiers and of its clip's open windows. */
    readonly tags: readonly string[];
  };
}

export function tagsOf(state: State, record: EntityRecord): readonly string[] {
  const own = traitsOf<TagTypes['traits']>(record).tags;
  const active = activeModifiers.get(state, record.slot);
  const play = plays.get(state, record.slot);
  if (active.length === 0 && !play?.clip.windows) return own;
  const all = new Set(own);
  for (const { modifier } of active) modifier.tags?.forEach((tag) => all.add(tag));
  for (const window of play?.clip.windows ?? []) if (isOpen(window, clipTime(state, play!))) all.add(window.tag);
  return [...all];
}

export function hasAnyTag(state: State, record: EntityRecord, wanted: readonly string[]): boolean {
  const all = tagsOf(state, record);
  for (let i = 0; i < all.length; i++) if (wanted.includes(all[i]!)) return true;
  return false;
}

export const tags = {
  fields: { tags: optional(names) },
  traits: { tags: (definition) => definition.tags ?? NO_TAGS },
  view: { tags: tagsOf },
} satisfies Feature<TagTypes>;
