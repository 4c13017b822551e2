/** Changes to an entity that can be taken back, and its time scale. */
import {
  dictionary,
  json,
  name,
  names,
  nonNegative,
  object,
  optional,
  positive,
  setOwn,
  type Fields,
} from '../../../check';
import { vector } from '../../../geometry/vector';
import { byName, deadline, onEntity, sortedEntries, toEntity, type ByName, type Feature } from '../../kernel';
import { statChanges, timeScale } from '../../model';
import { activeModifiers, expire, modify, removeModifiers, withModifiers } from './active';
import type { Modifier, ModifierTypes } from './types';

export { activeModifiers, gravityFactorOf, maskOf, modified, paceOf, timeScaleOf } from './active';
export type { Modifier, ModifierTypes } from './types';

const modifierFields: Fields<Modifier> = {
  speed: optional(nonNegative),
  timeScale: optional(timeScale),
  push: optional(vector),
  tags: optional(names),
  data: optional(json),
  gravityScale: optional(nonNegative),
  mask: optional(names),
  stats: optional(statChanges),
};

const NO_MODIFIERS = Object.freeze({});

const state = { modifiers: activeModifiers };

export const modifiers = {
  fields: { timeScale: optional(timeScale) },
  traits: { timeScale: (definition) => definition.timeScale ?? 1 },
  view: {
    modifiers(state, { slot }) {
      const all = activeModifiers.get(state, slot);
      if (all.length === 0) return NO_MODIFIERS;
      const byKey: Record<string, Modifier> = {};
      for (const { key, modifier } of all) setOwn(byKey, key, modifier);
      return byKey;
    },
  },
  state,
  saved: {
    modifiers: onEntity<ByName<Modifier & { readonly until?: number }> | undefined>({
      parser: optional(dictionary(object({ ...modifierFields, until: optional(deadline) }))),
      write(state, slot) {
        const all = activeModifiers.get(state, slot);
        return all.length === 0
          ? undefined
          : byName(
              all,
              ({ key }) => key,
              ({ modifier, until }) => ({ ...modifier, until }),
            );
      },
      // A modifier still counts if its key names a hidden entity, but under another key.
      inView: (saved, sight) =>
        Object.fromEntries(
          sortedEntries(saved).map(([key, one], i) => [
            sight.hides(key) ? `unseen ${i}` : key,
            { ...one, data: sight.blank(one.data) },
          ]),
        ),
      read(state, slot, saved) {
        const all = sortedEntries(saved).map(([key, { until, ...rest }]) => ({
          key,
          modifier: Object.freeze(rest),
          until,
        }));
        activeModifiers.set(state, slot, all);
      },
    }),
  },
  commands: {
    modify: {
      fields: { id: name, key: name, ...modifierFields, duration: optional(positive) },
      apply: toEntity(modify),
    },
    unmodify: {
      fields: { id: name, key: name },
      apply: toEntity((context, slot, { key }) => removeModifiers(context, slot, (active) => active.key === key)),
    },
  },
  cmd: (make) => ({
    modify: (id, key, modifier) => make('modify', { id, key }, modifier),
    unmodify: (id, key) => make('unmodify', { id, key }),
  }),
  caches: [withModifiers],
  systems: { expire },
} satisfies Feature<ModifierTypes, typeof state>;
