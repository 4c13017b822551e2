import { merge } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, sphere, toThreat } from 'rx-combat';
import { arena } from '../../test/fight';
import { blow, boss, party, tableOf, TARGETS } from '../../test/combat/raid';
import { spec } from '../../test/support/spec';

const heal = (amount: number, source: string | null = 'mage') => cmd.heal({ source, target: 'tank', amount });

spec('a sensed enemy joins at 0, and leaves when it is lost unless it has attacked', (marbles) => {
  const world = arena([boss({ sensors: { eyes: { shape: sphere(100) } } }), ...party()]);
  marbles(world, {
    input: ['-df', { d: blow('rogue', 7), f: [cmd.teleport('tank', [500, 0]), cmd.teleport('rogue', [0, 500])] }],
    table: [tableOf(world), 'abc', { a: 'rogue 0, tank 0', b: 'rogue 7, tank 0', c: 'rogue 7' }],
  });
});

spec('a target that is only lost from sight is dropped', (marbles) => marbles(arena([boss({ sensors: { eyes: { shape: sphere(20) } } }), ...party()]), {
  input:  ['-f', { f: cmd.teleport('tank', [500, 0]) }],
  aggro$: ['t0', { ...TARGETS, 0: { target: null, reason: 'lost' } }],
}));

spec('damage adds what it took, after the stages', (marbles) => {
  const world = arena([boss(), ...party()], { resolve: { damage: { half: (damage) => ({ ...damage, amount: damage.amount / 2 }) } } });
  marbles(world, { input: ['dd', { d: blow('tank', 10) }], table: [tableOf(world), 'ab', { a: 'tank 5', b: 'tank 10' }] });
});

spec('healing adds half of what it restored, split between the enemies engaged with the healed', (marbles) => {
  const world = arena([boss(), boss({ id: 'add', position: [99, 0] }), boss({ id: 'idle', position: [0, 99] }), ...party()]);
  marbles(world, {
    input: ['(ab)hoon', { a: blow('tank', 20), b: blow('tank', 20, 'add'), h: heal(40), o: heal(1000), n: heal(5, null) }],
    boss: [tableOf(world),         'abccc', { a: 'tank 20', b: 'tank 20, mage 10', c: 'tank 20, mage 12.5' }],
    add:  [tableOf(world, 'add'),  'abccc', { a: 'tank 20', b: 'tank 20, mage 10', c: 'tank 20, mage 12.5' }],
    idle: [tableOf(world, 'idle'), 'eeeee', { e: '' }],
  });
});

spec('a game can set what healing is worth', (marbles) => {
  const world = arena([boss(), ...party()], { rules: { threat: (rule) => merge(rule.damage$, rule.heal$).pipe(toThreat({ healing: 2 })) } });
  marbles(world, { input: ['ah', { a: blow('tank', 1), h: heal(10) }], table: [tableOf(world), 'ab', { a: 'tank 1', b: 'mage 20, tank 1' }] });
});

spec('healing that is worth 0 does not even bring the healer into the table', (marbles) => {
  const world = arena([boss(), ...party()], { rules: { threat: (rule) => merge(rule.damage$, rule.heal$).pipe(toThreat({ healing: 0 })) } });
  marbles(world, { input: ['ah', { a: blow('tank', 1), h: heal(10) }], table: [tableOf(world), 'aa', { a: 'tank 1' }] });
});

spec('threat can be lowered to 0, and cleared for one or for all', (marbles) => {
  const world = arena([boss(), ...party()]);
  marbles(world, {
    input: ['(ab)loc', { a: blow('tank', 9), b: blow('mage', 5), l: cmd.addThreat('boss', 'tank', -99), o: cmd.clearThreat('boss', 'mage'), c: cmd.clearThreat('boss') }],
    table: [tableOf(world), 'abcd', { a: 'tank 9, mage 5', b: 'mage 5, tank 0', c: 'tank 0', d: '' }],
    aggro$: ['tmt0', TARGETS],
  });
});

spec('a threat command that cannot apply says why', (marbles) => marbles(arena([boss(), ...party()]), {
  input: ['abcde(kf)', {
    a: cmd.addThreat('tank', 'boss', 1), b: cmd.clearThreat('tank'), c: cmd.addThreat('boss', 'ghost', 1), d: cmd.setTarget('boss', 'boss'),
    e: cmd.clearThreat('boss', 'ghost'), k: blow(null, 1e6), f: cmd.after(1 / 60, cmd.setTarget('boss', 'tank')),
  }],
  rejected$: ['nngf--d', { n: { reason: 'no threat table' }, g: { reason: 'gone' }, f: { reason: 'not an enemy' }, d: { reason: 'dead' } }],
}));

spec('healing that restores nothing, or that is no enemy’s doing, draws nobody', (marbles) => {
  const world = arena([boss(), boss({ id: 'add', position: [99, 0] }), ...party()]);
  marbles(world, {
    input:     ['ahox', { a: blow('tank', 20), h: heal(0), o: heal(5, 'add'), x: heal(5, null) }],
    table:     [tableOf(world), 'aaaa', { a: 'tank 20' }],
    rejected$: '-',
  });
});

test('its options are checked', () => {
  expect(() => toThreat({ healing: -1 })).toThrow('toThreat: healing is -1 but must be a number, 0 or more.');
});
