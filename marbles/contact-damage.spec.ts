import { expect, test } from 'vitest';
import { cmd, contactDamage, type HazardOptions } from 'rx-combat';
import { arena, crate, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const running = hero({ velocity: [600, 0] });
const bump = (entities, options?: HazardOptions<2>) =>
  arena(entities, { rules: { bump: (rule) => rule.collision$.pipe(contactDamage(options)) } });

spec('a solid deals its own data.damage once for each touch', (marbles) => {
  marbles(bump([running, crate({ data: { damage: 7 } })]), {
    input:   ['-----b-f---', { b: cmd.setVelocity('hero', [-600, 0]), f: cmd.setVelocity('hero', [600, 0]) }],
    damage$: ['--d-----d--', { d: { source: 'crate', target: 'hero', amount: 7, point: [40, 0], direction: [-1, 0] } }],
  });
});

spec('each side may hurt the other', (marbles) => {
  marbles(bump([running, orc()], { amount: (hazard, victim) => hazard.id.length * 10 + victim.id.length / 4, damageType: 'crush' }), {
    damage$: ['--(ho)', {
      h: { target: 'hero', amount: 31, direction: [-1, 0], damageType: 'crush' },
      o: { target: 'orc', requested: 40.75, direction: [1, 0] },
    }],
  });
});

spec('with a tag, only those who have it hurt', (marbles) => {
  marbles(bump([running, orc({ tags: ['spiky'] })], { tag: 'spiky', amount: 5 }), {
    damage$: ['--d-', { d: { source: 'orc', amount: 5 } }],
  });
});

spec('allies, and solids with no damage, do nothing', (marbles) => {
  marbles(bump([running, orc({ faction: 'players' })], { amount: 5 }), { collision$: '--c', damage$: '---' });
  marbles(bump([running, orc({ data: null })]), { collision$: '--c', damage$: '---' });
});

test('its options are checked', () => {
  expect(() => contactDamage({ amount: -1 })).toThrow('contactDamage: amount is -1 but must be a number, 0 or more.');
});
