import { expect, test } from 'vitest';
import { cmd } from 'rx-combat';
import { expectMarbles } from 'rx-combat/testing';
import { arena, burn, hero, lava, orc } from '../test/fight';

test('a swing, its hit, the damage and the armour share one tick', () => {
  const world = arena([hero(), orc(), lava()], {
    rules: { lava: burn },
    resolve: { damage: { armour: (damage) => ({ ...damage, amount: Math.max(0, damage.amount - 2) }) } },
  });
  // prettier-ignore
  expectMarbles(world, {
    input:          ['p---------', { p: cmd.play('hero', 'slash') }],
    aggro$:         ['a---------', { a: { entity: 'orc', target: 'hero' } }],
    hitboxSpawn$:   ['---s------', { s: { owner: 'hero' } }],
    damage$:        ['---d------', { d: { target: 'orc', amount: 8 } }],
    hitboxDespawn$: ['---------x', { x: { owner: 'hero' } }],
  });
  expect(world.snapshot.get('orc')?.health).toEqual({ current: 22, max: 30 });
});
