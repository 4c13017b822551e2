/** Named numbers that modifiers change and that amounts read. */
import { optional, positive, show } from '../../../check';
import { changed, expect, onEntity, spawned, within, type Feature, type TickContext } from '../../kernel';
import { statDefinitions } from '../../model';
import { healths, type HealthTypes } from '../health';
import { modified } from '../modifiers';
import { fitHealth, refresh, report } from './changes';
import type { StatTypes } from './types';
import { givenMaxHealth, MAX_HEALTH, values, valuesOf } from './values';

export { restated } from './changes';
export type { StatTypes } from './types';
export { amountOf, statOf } from './values';

type Given = StatTypes['definition'] & HealthTypes['definition'];

function begin(context: TickContext, slot: number, { stats, health }: Given): void {
  if (!stats) return;
  const { state } = context;
  values.set(state, slot, valuesOf(state, slot));
  fitHealth(state, slot, typeof health === 'number');
  if (health !== undefined || !Object.hasOwn(stats, MAX_HEALTH)) return;
  const complaint = `${show(state.at(slot).id)} has the stat maxHealth but no health, so nothing can hurt it.`;
  context.warn('statWithoutHealth', `${complaint} Give it health too; the stat then decides how much.`);
}

function change(context: TickContext, slot: number, { stats, health }: Given): void {
  if (health !== undefined) givenMaxHealth.set(context.state, slot, undefined);
  if (health !== undefined || stats !== undefined) refresh(context, slot);
  if (health !== undefined) fitHealth(context.state, slot, typeof health === 'number');
}

const state = { givenMaxHealth, statValues: values };

export const stats = {
  fields: { stats: optional(statDefinitions) },
  traits: { stats: (definition) => definition.stats },
  state,
  saved: {
    givenMaxHealth: onEntity({
      parser: optional(positive),
      write: (state, slot) => givenMaxHealth.get(state, slot),
      read(state, slot, saved) {
        expect(saved === undefined || healths.get(state, slot), saved, 'absent for an entity without health');
        givenMaxHealth.set(state, slot, saved);
        values.set(state, slot, valuesOf(state, slot));
      },
    }),
    statValues: within('givenMaxHealth'),
  },
  events: { stat: ['entity'] },
  systems: { report },
  listens: [spawned.on(begin), changed.on(change), modified.on(refresh)],
} satisfies Feature<StatTypes, typeof state>;
