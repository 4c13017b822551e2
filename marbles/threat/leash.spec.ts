import { expect } from 'vitest';
import { box, callForHelp, cmd, leash, sphere, taunt, type LeashOptions } from 'rx-combat';
import { arena, crate } from '../../test/fight';
import { DIGITS, ON, tagOf, ticks, xOf } from '../../test/combat/dojo';
import { blow, boss, player, tableOf, TARGETS } from '../../test/combat/raid';
import { spec } from '../../test/support/spec';

const mage = player('mage', [-200, 0]);
const pen = (fields = {}, options: Partial<LeashOptions> = {}) =>
  arena([boss({ speed: 60, ...fields }), mage], { rules: { leash: leash({ range: 3, ...options }) } });
const d = blow('mage', 10);
const f = cmd.teleport('boss', [4, 0]);
const aggro = { ...TARGETS, 0: { target: null, previous: 'mage', reason: 'leash' } };

spec('past its range an entity forgets its enemies, walks home and heals', (marbles) => {
  const world = pen({}, { heal: true });
  marbles(world, {
    input:                                    ['(dv)--------', { d, v: cmd.setVelocity('boss', [60, 0]) }],
    x:       [xOf(world, 'boss'),              '1   23432100', DIGITS],
    aggro$:                                   ['m   --0-----', aggro],
    table:   [tableOf(world),                  'm   mmeeeeee', { m: 'mage 10', e: '' }],
    evading: [tagOf(world, 'boss', 'evading'), '.   ..====..', ON],
    heal$:                                    ['-   ------h-', { h: { amount: 10 } }],
  });
});

spec('on the way it heeds no blow, taunt or order, and does not hold them against anyone', (marbles) => {
  const world = pen();
  marbles(world, {
    input:  ['dfds   ---d', { d, f, s: cmd.setTarget('boss', 'mage') }],
    aggro$: ['m0-(m0)---m', aggro],
  });
  world.dispatch(f);
  world.step();
  expect(taunt(world.snapshot, { source: 'mage', target: 'boss' })).toEqual([]);
});

spec('at home it notices afresh an enemy that never left its sight', (marbles) => marbles(pen({ sensors: { eyes: { shape: sphere(300) } } }), {
  input:  ['-f-----', { f }],
  aggro$: ['m0----m', aggro],
}));

spec('it sets off again if it is halted', (marbles) => {
  const world = pen();
  marbles(world, { input: ['df-h---', { d, f, h: cmd.halt('boss') }], x: [xOf(world, 'boss'), '0433210', DIGITS] });
});

spec('one that cannot get home gives up after the timeout, and one that dies at once', (marbles) => {
  for (const [script, evading] of [['df----', '.===..'], ['dfk---', '.=....']]) {
    const world = pen({ speed: undefined }, { timeout: ticks(3) });
    marbles(world, { input: [script!, { d, f, k: blow(null, 1e6) }], evading: [tagOf(world, 'boss', 'evading'), evading!, ON], rejected$: '-' });
  }
});

spec('under gravity, home is a place along the ground', (marbles) => {
  const floor = crate({ position: [0, 22], shape: box([999, 20]) });
  const world = arena([boss({ speed: 120, home: [0, -2] }), mage, floor], { gravity: [0, 100], rules: { leash: leash({ range: 3 }) } });
  marbles(world, { input: ['df---', { d, f }], evading: [tagOf(world, 'boss', 'evading'), '.==..', ON] });
});

spec('no leash holds one that is not fighting, or whose range is endless', (marbles) => {
  marbles(pen(), { input: ['dcf', { d, f, c: cmd.clearThreat('boss') }], aggro$: ['ml-', { ...TARGETS, l: { reason: 'lost' } }], moveEnd$: '--------' });
  marbles(pen({}, { range: ({ tags }) => (tags.includes('guard') ? 3 : Infinity) }), { input: ['df-', { d, f }], aggro$: ['m--', TARGETS] });
});

const camp = (options: Parameters<typeof callForHelp>[0], more: ReturnType<typeof boss>[] = []) =>
  arena([boss(), boss({ id: 'near', position: [62, 0] }), boss({ id: 'far', position: [120, 0] }), mage, ...more], { rules: { help: callForHelp(options) } });
const who = { b: { entity: 'boss' }, n: { entity: 'near', target: 'mage', reason: 'help' }, f: { entity: 'far', target: 'mage', reason: 'help' } };

spec('allies in reach join on the same tick and stay, and those beyond only by a chain', (marbles) => {
  marbles(camp({ radius: 50 }),              { input: ['d--', { d }], aggro$: ['(bn)--', who] });
  marbles(camp({ radius: 50, chain: true }), { input: ['d--', { d }], aggro$: ['(bnf)--', who] });
});

spec('a stranger does not come, nor an ally that is busy, walled off or never called', (marbles) => {
  const others = [boss({ id: 'wolf', faction: 'wolves', position: [0, 40] }), player('tank', [0, 300])];
  marbles(camp({ radius: 50 }, others), { input: ['pd', { d, p: cmd.setTarget('near', null, { duration: 1 }) }], aggro$: ['-b', who] });
  marbles(camp({ radius: ({ id }) => (id === 'boss' ? 50 : 0) }, others), { input: ['td', { d, t: blow('tank', 1, 'near') }], aggro$: ['tb', { ...who, ...TARGETS }] });
  marbles(camp({ radius: 50, lineOfSight: true }, [crate({ position: [30, 0], shape: box([2, 99]) })]), { input: ['d', { d }], aggro$: ['b', who] });
});

spec('a caller with no health brings its own side and no other', (marbles) => {
  const entities = [boss({ health: undefined }), boss({ id: 'near', position: [40, 0] }), boss({ id: 'wolf', faction: 'wolves', position: [0, 40] }), mage];
  marbles(arena(entities, { rules: { help: callForHelp({ radius: 50 }) } }), { input: ['a', { a: cmd.addThreat('boss', 'mage', 1) }], aggro$: ['(bn)-', who] });
});

spec('a chain runs to its end on one tick', (marbles) => {
  const line = Array.from({ length: 40 }, (_, i) => boss({ id: `link ${i}`, position: [0, 50 * (i + 1)] }));
  marbles(arena([boss(), mage, ...line], { rules: { help: callForHelp({ radius: 50, chain: true }) } }), {
    input: ['d-', { d }], aggro$: `(${'a'.repeat(41)})-`, error$: '--',
  });
});
