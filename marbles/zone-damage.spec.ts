import { expect, test } from 'vitest';
import { throttleTicks, zoneDamage } from 'rx-combat';
import { arena, hero, lava, zone } from '../test/fight';
import { spec } from '../test/support/spec';

spec('a trap hurts whoever enters it', (marbles) => {
  const world = arena([hero({ velocity: [600, 0] }), zone({ tags: ['trap'] }), zone({ id: 'door' })], {
    rules: { trap: (rule) => rule.triggerEnter$.pipe(zoneDamage({ tag: 'trap', amount: 20 })) },
  });
  marbles(world, { damage$: ['--d---', { d: { source: 'zone', target: 'hero', amount: 20 } }] });
});

spec('throttled stays make damage over time, for those who can be hurt', (marbles) => {
  const world = arena([hero({ position: [0, 90] }), { id: 'ash', position: [0, 90] }, lava({ data: { damage: 5 } })], {
    rules: {
      lava: (rule) => rule.triggerStay$.pipe(
        throttleTicks(3, rule, { key: 'burn', by: (e) => e.entity }),
        zoneDamage({ damageType: 'fire' }),
      ),
    },
  });
  marbles(world, { damage$: ['-d--d--d', { d: { amount: 5, damageType: 'fire' } }], rejected$: '-' });
});

spec('an amount that throws is an error of its rule', (marbles) => {
  const world = arena([hero({ position: [0, 90] }), lava()], {
    rules: { lava: (rule) => rule.triggerEnter$.pipe(zoneDamage({ amount: () => NaN })) },
  });
  marbles(world, { error$: ['e-', { e: { rule: 'lava' } }] });
});

test('its options are checked', () => {
  expect(() => zoneDamage({ damage: 1 })).toThrow('zoneDamage: damage is 1 but is not a known field.');
});
