import { expect, test } from 'vitest';
import { cmd, chooseTarget, sphere } from 'rx-combat';
import { arena } from '../../test/fight';
import { ticks } from '../../test/combat/dojo';
import { blow, boss, party, player, TARGETS } from '../../test/combat/raid';
import { spec } from '../../test/support/spec';

const eyes = { sensors: { eyes: { shape: sphere(100) } } };

spec('edge case 29: a rival must pass 110% of the target, exactly', (marbles) => marbles(arena([boss(), ...party()]), {
  input:  ['abcde', { a: blow('tank', 100), b: blow('mage', 110), c: blow('mage', 1), d: blow('tank', 22), e: blow('tank', 1) }],
  aggro$: ['a-m-t', { ...TARGETS, a: { target: 'tank', previous: null, reason: 'acquired' }, m: { target: 'mage', previous: 'tank', reason: 'overtaken' } }],
}));

spec('beyond melee range a rival must pass 130%, exactly', (marbles) => marbles(arena([boss({ threat: { meleeRange: 30 } }), ...party()]), {
  input:  ['abc', { a: blow('tank', 100), b: blow('mage', 130), c: blow('mage', 1) }],
  aggro$: ['t-m', TARGETS],
}));

spec('the edge of melee range is inside it, so 111 there beats 130 from afar', (marbles) => marbles(arena([boss({ threat: { meleeRange: 30 } }), ...party()]), {
  input:  ['a(bc)d', { a: blow('tank', 100), b: blow('mage', 130), c: blow('rogue', 110), d: blow('rogue', 1) }],
  aggro$: ['t-   r', TARGETS],
}));

spec('a rival at 120% pulls by walking into melee range', (marbles) => marbles(arena([boss({ threat: { meleeRange: 30 } }), ...party()]), {
  input:  ['ab--w', { a: blow('tank', 100), b: blow('mage', 120), w: cmd.teleport('mage', [-25, 0]) }],
  aggro$: ['t---m', TARGETS],
}));

spec('a game can set its own percentages', (marbles) => marbles(
  arena([boss(), ...party()], { rules: { targets: (rule) => rule.think$.pipe(chooseTarget({ meleePercent: 100 })) } }), {
  input:  ['abc', { a: blow('tank', 100), b: blow('mage', 100), c: blow('mage', 1) }],
  aggro$: ['t-m', TARGETS],
}));

spec('edge case 30: of two sensed at once the nearer is the target, and stays so', (marbles) => marbles(
  arena([boss({ sensors: { ...eyes.sensors, nose: { shape: sphere(22) } } }), ...party()]), {
  input:       ['-cf-', { c: cmd.teleport('rogue', [0, 18]), f: cmd.teleport('tank', [90, 0]) }],
  sensorLose$: ['--l-', { l: { sensor: 'nose', entity: 'tank' } }],
  aggro$:      ['t---', TARGETS],
}));

spec('edge case 30: at one distance the lower id is the target, in either listing order', (marbles) => {
  const pair = [player('tank', [30, 0]), player('rogue', [0, 30])];
  for (const players of [pair, [...pair].reverse()]) marbles(arena([boss(eyes), ...players]), { aggro$: ['r-', TARGETS] });
});

spec('edge case 31: when the target dies or despawns, one aggro$ names its successor or nobody', (marbles) => {
  for (const [x, reason] of [[blow(null, 50, 'tank'), 'died'], [cmd.despawn('tank'), 'despawned']] as const) {
    const input = { a: blow('tank', 500), b: blow('mage', 1), x };
    marbles(arena([boss(), ...party()]), { input: ['ab------x-', input], aggro$: ['t-------m-', { ...TARGETS, m: { target: 'mage', previous: 'tank', reason } }] });
    marbles(arena([boss(), ...party()]), { input: ['a-------x-', input], aggro$: ['t-------0-', { ...TARGETS, 0: { target: null, reason } }] });
  }
});

spec('edge case 31: damage from oneself, an ally or no source never makes a target', (marbles) => marbles(arena([boss(), boss({ id: 'add', position: [50, 0] })]), {
  input:     ['sang', { s: blow('boss', 5), a: blow('add', 5), n: blow(null, 5), g: blow('ghost', 5) }],
  aggro$:     '----',
  rejected$:  '----',
}));

spec('a pinned target holds for its duration, whatever the table says', (marbles) => marbles(arena([boss(), ...party()]), {
  input:  ['ap---', { a: blow('tank', 100), p: cmd.setTarget('boss', 'mage', { duration: ticks(3) }) }],
  aggro$: ['tm--t', TARGETS],
}));

spec('one who dies drops its target at once', (marbles) => marbles(arena([boss({ health: 9 }), ...party()]), {
  input:  ['aa-', { a: blow('tank', 5) }],
  aggro$: ['t0-', { ...TARGETS, 0: { target: null, reason: 'died' } }],
}));

spec('with no target the highest threat wins, however near the others are', (marbles) => marbles(arena([boss(), ...party()]), {
  input:  ['(ab)', { a: blow('tank', 5), b: blow('mage', 6) }],
  aggro$: ['m', TARGETS],
}));

test('its options are checked', () => {
  expect(() => chooseTarget({ meleePercent: 1.1 })).toThrow('chooseTarget: meleePercent is 1.1 but must be a percentage, 100 or more.');
});
