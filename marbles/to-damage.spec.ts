import { expect, test } from 'vitest';
import { cmd, toDamage } from 'rx-combat';
import { arena, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

spec('it turns each hit into damage on the same tick', (marbles) => {
  const world = arena([hero(), orc()]);
  marbles(world, {
    input:  ['p----', { p: cmd.play('hero', 'slash') }],
    plain:  [world.hit$.pipe(toDamage()),             '---d-', { d: { type: 'damage', source: 'hero', target: 'orc', amount: 10 } }],
    double: [world.hit$.pipe(toDamage({ scale: 2 })), '---d-', { d: { amount: 20, damageType: 'physical' } }],
  });
});

test('its options are checked', () => {
  expect(() => toDamage({ scale: -1 })).toThrow('toDamage: scale is -1');
});
