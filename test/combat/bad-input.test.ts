import { expect, test } from 'vitest';
import * as lib from 'rx-combat';
import { collect, hero, orc } from '../fight';
import { dojo, shot } from './dojo';

const bad = (value: unknown) => value as never;
const { snapshot } = dojo([]);
const arrow = { name: 'arrow', shape: lib.sphere(1), speed: 1 };
const slow = lib.defineEffect({ name: 'slow' });

// prettier-ignore
const MISTAKES: [() => unknown, string][] = [
  [() => lib.defineEffect({ name: 'x', duration: -1 }), 'defineEffect: duration is -1 but must be a number above 0.'],
  [() => lib.defineEffect({ name: 'x', period: 0 }), 'defineEffect: period is 0 but must be a number of seconds'],
  [() => lib.defineEffect({ name: 'x', onPeriod: () => [] }), 'defineEffect: period is missing but must be a number of seconds, as there is an onPeriod.'],
  [() => lib.defineEffect({ name: 'x', maxStacks: 3 }), 'defineEffect: stacking is missing but must be "add" or "independent"'],
  [() => lib.defineEffect(bad({ name: 'x', onTick: 1 })), 'defineEffect: onTick is 1 but is not a known field.'],
  [() => lib.effects([slow, slow]), 'effects: definitions[1].name is "slow", as another\'s is. Rename one.'],
  [() => lib.applyEffect('hero', bad(undefined)), 'applyEffect: effect is missing'],
  [() => lib.applyEffect('hero', slow, { duration: NaN }), 'applyEffect: options.duration is NaN'],
  [() => lib.defineAbility({ name: 'x', cost: { mana: -1 } }), 'defineAbility: cost.mana is -1'],
  [() => lib.useAbility('hero', 'x', { point: bad([1]) }), 'useAbility: aim.point is [1] but must be an array of 2, 3 or 4 numbers'],
  [() => lib.defineProjectile({ ...arrow, shape: bad(undefined) }), 'defineProjectile: shape is missing but must be a shape'],
  [() => lib.defineProjectile({ ...arrow, shape: bad(5) }), 'defineProjectile: shape is 5 but must be'],
  [() => lib.defineProjectile({ ...arrow, shape: { type: 'sphere', radius: 0 } }), 'defineProjectile: shape.radius is 0 but must be'],
  [() => lib.launch('arrow', { source: 'hero', direction: [0, 0] }), 'launch: options.direction is [0, 0] but must be a direction'],
  [() => lib.areaDamage(snapshot, { position: [0, 0], radius: 1, falloff: 50 }), 'areaDamage: falloff is 50 but must be a share from 0 to 1.'],
  [() => lib.guard({ arcDegrees: 400 }), 'guard: arcDegrees is 400 but must be an angle above 0, up to 360.'],
  [() => lib.resistances({ fire: 25 }), 'resistances: table.fire is 25 but must be a share, no more than 1.'],
  [() => lib.criticalHits({ chance: 10 }), 'criticalHits: chance is 10 but must be a share from 0 to 1.'],
  [() => lib.hitReactions({ hitstop: -1 }), 'hitReactions: hitstop is -1'],
  [() => lib.moves({ buttons: { punch: [] } }), 'moves: buttons.punch is [] but must be a list of at least one clip.'],
  [() => lib.leash(bad({})), 'leash: range is missing'],
  [() => lib.threatDecay({ every: 0 }), 'threatDecay: every is 0'],
  [() => lib.fixate(bad({ entity: 'boss', target: 'hero' })), 'fixate: duration is missing'],
  [() => lib.chooseTarget({ rangedPercent: 1.3 }), 'chooseTarget: rangedPercent is 1.3 but must be a percentage'],
];

test.each(MISTAKES.map(([make, message]) => [message, make] as const))('%s', (message, make) => {
  expect(make).toThrow(message);
});

// prettier-ignore
const LATER: [string, lib.Command<2, never>][] = [
  ['effects: the name in a command is "slwo" but must be one of "slow". Add its definition to effects([…]).', lib.applyEffect('hero', 'slwo')],
  ['abilities: the name in a command is "bolt" but must be one of none.', lib.useAbility('hero', 'bolt')],
  ['press: button is "constructor" but must be one of the buttons of moves, "swing".', lib.press('hero', 'constructor')],
  ['hitReactions: data.hitstun is "long" but must be a number, 0 or more.', shot({ data: { hitstun: 'long' } })],
  ['armour: amount() is NaN but must be a number, 0 or more.', lib.cmd.damage({ target: 'orc', amount: 1, damageType: 'odd' })],
];

test.each(LATER)('error$ reports %s', (message, command) => {
  const world = dojo([hero(), orc()], {
    rules: {
      effects: lib.effects([slow]),
      abilities: lib.abilities([]),
      moves: lib.moves({ buttons: { swing: ['slash'] } }),
      reactions: lib.hitReactions(),
    },
    resolve: { damage: { armour: lib.armour({ amount: () => NaN, damageTypes: ['odd'] }) } },
  });
  const errors = collect(world.error$);
  world.dispatch(command);
  world.step(3);
  expect(errors.map(({ error }) => String(error))).toEqual([expect.stringContaining(message)]);
});

test('names such as __proto__ are ordinary text, and a typed array is a vector', () => {
  const odd = lib.defineAbility({ name: '__proto__', cooldown: 1, range: 5 });
  const world = dojo([hero({ id: '__proto__' })], { rules: { abilities: lib.abilities([odd]) } });
  const events = collect(world.ability$);
  const use = lib.useAbility('__proto__', odd, { point: bad(new Float32Array([3, 4])) });
  world.dispatch(use, use);
  world.step();
  expect(events).toMatchObject([{ type: 'start', point: [3, 4] }, { type: 'finish' }, { reason: 'cooldown' }]);
});
