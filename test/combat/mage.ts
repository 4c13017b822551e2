/** A mage with stats, mana and a little content, for the tests of all three. */
import { cmd, combatKit, createWorld, sphere } from 'rx-combat';
import type { CombatKitOptions, EntityDefinition } from 'rx-combat';

export const mage = (fields?: EntityDefinition<2>): EntityDefinition<2> => ({
  id: 'mage',
  faction: 'party',
  shape: sphere(5),
  health: 100,
  stats: { power: 10 },
  pools: { mana: { max: 100, perSecond: 5, delay: 1 } },
  ...fields,
});

export const foe = (id: string, x: number, fields?: EntityDefinition<2>): EntityDefinition<2> => ({
  id,
  position: [x, 0],
  facing: [-1, 0],
  faction: 'foes',
  shape: sphere(5),
  health: 100,
  ...fields,
});

export const ring = cmd.modify('mage', 'ring', { stats: { power: { add: 5, percent: 20, multiply: 1.5 } } });

export const spells = {
  effects: [{ name: 'burn', duration: 2, period: 0.5, onPeriod: [{ damage: 3 }] }],
  projectiles: [
    { name: 'fireball', shape: sphere(4), speed: 300, damage: { stat: 'power', times: 2 }, onHit: [{ apply: 'burn' }] },
  ],
  abilities: [{ name: 'cast', target: 'enemy', cost: { mana: 20 }, onFinish: [{ launch: 'fireball' }] }],
} as const satisfies CombatKitOptions;

/** A strict 2D world made by the kit. */
export function kitWorld(options: CombatKitOptions<2> = {}, entities = [mage(), foe('orc', 100)]) {
  return createWorld({ dimensions: 2, strict: true, entities, ...combatKit<2>(options) });
}
