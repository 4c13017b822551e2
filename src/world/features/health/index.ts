/** Health, and the damage, healing, deaths and revivals that change it. */
import { json, mustBe, name, nonNegative, nullable, object, optional, positive, refine } from '../../../check';
import type { Parser } from '../../../check';
import { ATTACK_ROUTES, changed, onEntity, renewed, spawned, TickContext, toEntity, type Feature } from '../../kernel';
import { damageFields } from '../../model';
import { applyChanges, dropChanges, healths, queueChange, revive, setHealth } from './changes';
import type { Health, HealthTypes } from './types';

export { healths, isHurtable, whyUnhurtable } from './changes';
export type { DamageOptions, HealOptions, Health, HealthFields, HealthTypes } from './types';

const healthPair: Parser<Health> = refine(
  object<Health>({ current: nonNegative, max: positive }),
  ({ current, max }) => {
    if (current > max) throw mustBe(current, `no more than max, ${max}`).within('current');
  },
);

const given = optional<number | Health>((value, reading) =>
  (typeof value === 'object' ? healthPair : positive)(value, reading),
);

/** An amount of damage or healing. A negative one is a mix-up of the two. */
function amount(opposite: string): Parser<number> {
  return (value, reading) => {
    if (typeof value === 'number' && value < 0) throw mustBe(value, '0 or more', `${opposite} with amount: ${-value}.`);
    return nonNegative(value, reading);
  };
}

const source = optional(nullable(name));
const damageType = optional(name);

const takeGiven = ({ state }: TickContext, slot: number, { health }: HealthTypes['definition']): void =>
  setHealth(state, slot, health);

const state = { health: healths };

export const health = {
  fields: { health: given },
  changes: {
    health: refine(given, (health) => {
      if (typeof health !== 'object' || health.current > 0) return;
      throw mustBe(0, 'above 0', 'To kill, use cmd.damage.').within('current');
    }),
  },
  whyNotSet: ({ alive }, { health }) => (health !== undefined && !alive ? 'dead' : undefined),
  view: { health: (state, { slot }) => healths.get(state, slot) },
  state,
  saved: {
    health: onEntity({
      parser: optional(healthPair),
      write: (state, slot) => healths.get(state, slot),
      read: setHealth,
    }),
  },
  commands: {
    damage: {
      fields: { ...damageFields, source, amount: amount('To restore health, use cmd.heal'), damageType },
      apply: queueChange,
    },
    heal: {
      fields: {
        source,
        target: name,
        amount: amount('To take health away, use cmd.damage'),
        damageType,
        data: optional(json),
      },
      apply: queueChange,
    },
    revive: { fields: { id: name, health: optional(positive) }, apply: toEntity(revive) },
  },
  cmd: (make) => ({
    damage: (options) => make('damage', {}, options),
    heal: (options) => make('heal', {}, options),
    revive: (id, options) => make('revive', { id }, options),
  }),
  events: {
    damage: ATTACK_ROUTES,
    damageBlocked: ATTACK_ROUTES,
    heal: ATTACK_ROUTES,
    healBlocked: ATTACK_ROUTES,
    death: ['entity', 'killer'],
    revive: ['entity'],
  },
  systems: { applyChanges },
  listens: [renewed.on(dropChanges), spawned.on(takeGiven), changed.on(takeGiven)],
} satisfies Feature<HealthTypes, typeof state>;
