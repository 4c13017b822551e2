/** Resources that are spent and come back, such as mana, stamina and poise. */
import { dictionary, finite, listOf, name, nonNegative, object, optional } from '../../../check';
import { byName, changed, deadline, expect, onEntity, sortedEntries, spawned, toEntity } from '../../kernel';
import type { ByName, Feature, TickContext } from '../../kernel';
import { amountOr, anAmount } from '../../model';
import { restated } from '../stats';
import { changePool, deadlines, definitionsOf, finish, fit, levels } from './changes';
import type { Level } from './level';
import type { PoolDefinition, PoolTypes } from './types';

export { poolOf } from './changes';
export type { Pool, PoolDefinition, PoolTypes } from './types';

const pool = object<PoolDefinition>({
  max: anAmount,
  perSecond: optional(amountOr(finite)),
  delay: optional(nonNegative),
  start: optional(nonNegative),
});

type SavedLevel = Omit<Level, 'name'>;

const savedLevel = object<SavedLevel>({ held: nonNegative, since: deadline, max: nonNegative, perSecond: finite });

function takeGiven(context: TickContext, slot: number, { pools }: PoolTypes['definition']): void {
  if (pools !== undefined) fit(context, slot);
}

const state = { poolLevels: levels };

export const pools = {
  fields: { pools: optional(dictionary(pool)) },
  traits: { pools: (definition) => definition.pools },
  state,
  saved: {
    poolLevels: onEntity<ByName<SavedLevel> | undefined>({
      parser: optional(dictionary(savedLevel)),
      inView: (saved) => saved,
      write(state, slot) {
        const all = levels.get(state, slot);
        if (all.length === 0) return undefined;
        return byName(
          all,
          (level) => level.name,
          ({ name: _name, ...level }) => level,
        );
      },
      read(state, slot, saved) {
        const all = sortedEntries(saved).map(([name, level]) => ({ name, ...level }));
        const defined = Object.keys(definitionsOf(state, slot)).sort();
        const isComplete = all.length === defined.length && all.every((level, i) => level.name === defined[i]);
        expect(isComplete, saved, `one level for each of the entity's pools: ${listOf(defined)}`);
        for (const { name, held, max } of all) expect(held <= max, held, `no more than max, ${max}`, name, 'held');
        levels.set(state, slot, all);
      },
    }),
  },
  commands: {
    changePool: { fields: { id: name, pool: name, by: finite }, isLate: true, apply: toEntity(changePool) },
  },
  cmd: (make) => ({ changePool: (id, pool, by) => make('changePool', { id, pool, by }) }),
  events: { pool: ['entity'] },
  caches: [deadlines],
  systems: { finish },
  listens: [spawned.on(takeGiven), changed.on(takeGiven), restated.on(fit)],
} satisfies Feature<PoolTypes, typeof state>;
