import { map } from 'rxjs';
import { abilities, applyEffect, cmd, defineAbility, defineEffect, effects, fixate, modifiedThreat, redirectThreat, sphere, taunt, threatDecay, useAbility } from 'rx-combat';
import { arena } from '../../test/fight';
import { ticks } from '../../test/combat/dojo';
import { blow, boss, party, tableOf, TARGETS } from '../../test/combat/raid';
import { spec } from '../../test/support/spec';

const shout = defineAbility({
  name: 'shout', target: 'any',
  onFinish: ({ snapshot, entity, target }) => taunt(snapshot, { source: entity, target, duration: ticks(3) }),
});
const stance = defineEffect({ name: 'stance', threat: 3 });
const raid = (fields = {}) =>
  arena([boss(fields), ...party()], { rules: { threat: modifiedThreat(), abilities: abilities([shout]), effects: effects([stance]) } });
const T = useAbility('tank', shout, { target: 'boss' });
const R = useAbility('rogue', shout, { target: 'boss' });
const m = blow('mage', 100);

spec('a taunt matches the top threat, so the target stays when it wears off', (marbles) => {
  const world = raid();
  marbles(world, {
    input:  ['mT-----', { m, T }],
    aggro$: ['mt-----', { ...TARGETS, t: { target: 'tank', reason: 'taunt' } }],
    table: [tableOf(world), 'abbbbbb', { a: 'mage 100', b: 'mage 100, tank 100' }],
  });
});

spec('a taunt holds against any threat until it wears off, and a later taunt takes over', (marbles) => marbles(raid(), {
  input:  ['TmR----', { m, T, R: [R, cmd.after(ticks(1), m)] }],
  aggro$: ['t-r--m-', TARGETS],
}));

spec('a taunt does nothing to the immune, to an ally or to one with no table', (marbles) => marbles(raid({ tags: ['immune:taunt'] }), {
  input:     ['mTa', { m, T, a: useAbility('tank', shout, { target: 'mage' }) }],
  aggro$:    ['m--', TARGETS],
  rejected$:  '---',
}));

spec('a fixate outranks the table and a taunt, and adds no threat', (marbles) => {
  const world = raid();
  marbles(world, {
    input:  ['mfT--', { m, T, f: fixate({ entity: 'boss', target: 'rogue', duration: ticks(3) }) }],
    aggro$: ['mr--t', { ...TARGETS, r: { target: 'rogue', reason: 'fixate' } }],
    table: [tableOf(world), 'abccc', { a: 'mage 100', b: 'mage 100, rogue 0', c: 'mage 100, tank 100, rogue 0' }],
  });
});

spec('a fixate ends with its victim, and taunts work again', (marbles) => marbles(raid(), {
  input:  ['fkTR', { T, R, f: fixate({ entity: 'boss', target: 'mage', duration: 9 }), k: blow(null, 50, 'mage') }],
  aggro$: ['m0tr', TARGETS],
}));

spec('effects and modifiers multiply the threat of damage and of healing', (marbles) => {
  const world = raid();
  marbles(world, {
    input: ['sd(fd)h', { s: applyEffect('tank', stance), d: blow('tank', 10), f: cmd.modify('tank', 'fade', { data: { threat: 0.5 } }), h: cmd.heal({ source: 'tank', target: 'tank', amount: 4 }) }],
    table: [tableOf(world), 'eabc', { e: '', a: 'tank 30', b: 'tank 45', c: 'tank 48' }],
  });
});

spec('it still takes in those who are only sensed', (marbles) =>
  marbles(raid({ sensors: { eyes: { shape: sphere(20) } } }), { aggro$: ['t-', TARGETS] }));

spec('a redirect passes a share of new threat on, while it lasts and its receiver lives', (marbles) => {
  const world = raid();
  marbles(world, {
    input: ['(rm)m(am)(km)', { m, r: redirectThreat({ from: 'mage', to: 'tank', share: 0.75, duration: ticks(1) }), a: redirectThreat({ from: 'mage', to: 'tank' }), k: blow(null, 50, 'tank') }],
    table: [tableOf(world), 'abcd', { a: 'tank 75, mage 25', b: 'mage 125, tank 75', c: 'tank 175, mage 125', d: 'mage 225' }],
  });
});

spec('threat decays by a share and an amount, down to 0, and only during a fight', (marbles) => {
  const world = arena([boss(), ...party()], { rules: { decay: threatDecay({ every: ticks(2), share: 0.5, amount: 10 }) } });
  marbles(world, {
    input: ['m--------c---', { m, c: cmd.clearThreat('boss') }],
    table: [tableOf(world), 'aabbccdddeeee', { a: 'mage 100', b: 'mage 40', c: 'mage 10', d: 'mage 0', e: '' }],
    events: [world.events$.pipe(map(({ kind }) => kind)), '(da)-w-w-w-waw--', { d: 'damage', a: 'aggro', w: 'combat/decayDue/decay' }],
  });
});
