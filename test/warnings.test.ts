import { map, NEVER } from 'rxjs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as rx from 'rx-combat';
import {
  abilities,
  armour,
  behavior,
  box,
  cmd,
  createWorld,
  defineAbility,
  defineClip,
  defineEffect,
  effectDamage,
  effects,
  sphere,
} from 'rx-combat';
import { createRollbackSession } from 'rx-combat/netcode';
import { collect } from './fight';

const jab = defineClip({ name: 'jab', duration: 1 });
const zap = defineAbility({ name: 'zap' });
const flat = (options = {}) =>
  createWorld({ dimensions: 2, clips: [jab], entities: [{ id: 'u', health: 9 }], ...options });
const having = (effect, more = {}) => ({
  ...more,
  rules: { effects: effects([defineEffect({ name: 'e', ...effect })]), ...more['rules'] },
});
const doing = (build, more = {}) => ({
  behaviors: { ai: behavior(build) },
  entities: [{ id: 'u', behavior: 'ai' }],
  ...more,
});

afterEach(() => void vi.restoreAllMocks());

// prettier-ignore
describe.each<[string, 'createWorld' | 'dispatch' | 'step', RegExp, object, rx.Commands?]>([
  ['missingRule', 'dispatch', /launch, add projectiles\(/, {}, rx.launch('arrow', { source: 'u' })],
  ['missingRule', 'dispatch', /useAbility.*add abilities\(/, {}, rx.useAbility('u', 'zap')],
  ['missingRule', 'dispatch', /applyEffect.*add effects\(/, {}, cmd.after(9, rx.applyEffect('u', 'burn'))],
  ['missingRule', 'dispatch', /press.*Add moves\(/, {}, rx.press('u', 'a')],
  ['missingRule', 'step', /press.*Add moves\(/, { rules: { own: (rule) => rule.tick$.pipe(map(() => rx.press('u', 'a'))) } }],
  ['missingRule', 'createWorld', /b.use in the behaviour "ai".*Add abilities/, doing((b) => b.once(false, b.use(zap)))],
  ['missingRule', 'createWorld', /threat of the effect "e".*Add modifiedThreat/, having({ threat: 2 })],
  ['missingRule', 'createWorld', /comboScaling.*Add combos/, { resolve: { hit: { s: rx.comboScaling() } } }],
  ['missingStage', 'createWorld', /absorb of the effect "e".*Add effectDamage\(\) to resolve.damage/, having({ absorb: 5 })],
  ['missingStage', 'createWorld', /damageDealt/, having({ damageDealt: 2 }, { resolve: { damage: { armour: armour() } } })],
  ['missingStage', 'step', /damageTaken/, having({ damageTaken: 2 }, { resolve: { damage: { own: (d) => d } } }), cmd.damage({ target: 'u', amount: 1 })],
  ['misplacedStage', 'createWorld', /resolve.hit.a is armour\(\).*Move it to resolve.damage/, { resolve: { hit: { a: armour() } } }],
  ['misplacedStage', 'createWorld', /guard\(\).*Move it to resolve.hit/, { resolve: { damage: { g: rx.guard() } } }],
  ['unknownRule', 'createWorld', /rules.damge is false.*"damage"/, { rules: { damge: false } }],
  ['unknownClip', 'createWorld', /button "a" of moves names the clip "jba".*"jab"/, { rules: { moves: rx.moves({ buttons: { a: ['jba'] } }) } }],
  ['unknownClip', 'createWorld', /cancels.into of the clip "jab" names the clip "hook"/, { clips: [{ ...jab, cancels: [{ from: 0, to: 1, into: ['hook'] }] }] }],
  ['unknownClip', 'createWorld', /b.play in the behaviour "ai" names the clip "jig"/, doing((b) => b.once(false, b.play('jig')))],
  ['unknownClip', 'createWorld', /ability "zap" names the clip "wave"/, { rules: { abilities: abilities([{ ...zap, clip: 'wave' }]) } }],
  ['differentClip', 'dispatch', /cmd.play was given a clip that differs.*registerClip/, {}, cmd.play('u', { ...jab, duration: 2 })],
  ['differentClip', 'createWorld', /b.play .* differs/, doing((b) => b.play({ ...jab, duration: 2 }))],
  ['noSpeed', 'step', /"ai" moves "u", which has no speed/, doing((b) => b.patrol([[9, 0], [0, 9]]))],
  ['facingIgnored', 'createWorld', /static box has the facing \[1, 1\]/, { entities: [{ body: 'static', shape: box([9, 1]), facing: [1, 1] }] }],
  ['facingIgnored', 'dispatch', /static box/, {}, cmd.spawn({ body: 'static', shape: box([9, 1]), facing: [0, 1] })],
])('%s, known by %s: %s', (code, when, message, options, commands = []) => {
  test('is emitted once', () => {
    const world = flat(options);
    const warnings = collect(world.warning$);
    for (let i = 0; i < 3; i++) {
      world.dispatch(commands as never);
      world.step();
      world.restore(world.snapshot);
    }
    expect(warnings).toEqual([{ code, message: expect.stringMatching(message) }]);
  });

  test('is thrown by a strict world', () => {
    let reached = 'createWorld';
    expect(() => {
      const world = flat({ ...options, strict: true });
      reached = 'dispatch';
      world.dispatch(commands as never);
      reached = 'step';
      world.step();
    }).toThrow(message);
    expect(reached).toBe(when);
  });
});

test("a sound game gets none, even if it wraps the library's rules and stages", () => {
  const [shield, kit] = [effectDamage(), effects([defineEffect({ name: 'e', absorb: 5, threat: 2 })])];
  const turret = { body: 'static', shape: box([2, 2]), facing: [0, 1], sensors: { eye: { shape: sphere(9) } } };
  const world = flat({
    strict: true,
    entities: [{ id: 'u', health: 9 }, turret],
    rules: { effects: (rule) => kit(rule), threat: rx.modifiedThreat(), targets: false },
    resolve: { damage: { own: (damage, context) => shield(damage, context), dodge: rx.invulnerability() } },
  });
  world.dispatch(
    rx.applyEffect('u', 'e'),
    cmd.play('u', { duration: 1, name: 'jab' }),
    cmd.after(0.02, cmd.damage({ target: 'u', amount: 6 })),
  );
  world.step(3);
  expect(world.snapshot.get('u')!.health!.current).toBe(8);
});

test('with no subscriber a warning goes to the console once, and a late subscriber still gets it', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const world = flat({ rules: { damge: false } });
  expect(warn).not.toHaveBeenCalled();
  world.step();
  world.step();
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^rx-combat: rules.damge is false/)]]);
  expect(collect(world.warning$)).toMatchObject([{ code: 'unknownRule' }]);
});

test('a clip that is registered before the first step is no mistake', () => {
  const world = flat({ rules: { moves: rx.moves({ buttons: { a: ['late'] } }) } });
  world.registerClip({ name: 'late', duration: 1 });
  expect(collect(world.warning$)).toEqual([]);
});

test('warnings stop at 100, are no part of the state, and rules cannot hear them', () => {
  let heard;
  const noisy = (rule) => {
    heard = rule.warning$;
    for (let i = 0; i < 500; i++) rule.warn('own', `number ${i}`);
    return NEVER;
  };
  const world = flat({ rules: { noisy } });
  const warnings = collect(world.warning$);
  expect([warnings.length, warnings.at(-1)!.code, heard]).toEqual([100, 'tooManyWarnings', undefined]);
  expect(world.snapshot.hash()).toBe(flat().snapshot.hash());
});

test('a strict dispatch queues nothing, and throws each time', () => {
  const world = flat({ strict: true });
  for (let i = 0; i < 2; i++)
    expect(() => world.dispatch(cmd.despawn('u'), rx.press('u', 'a'))).toThrow(
      expect.objectContaining({ code: 'missingRule' }),
    );
  world.step();
  expect(world.snapshot.has('u')).toBe(true);
});

test('a rollback session warns of physics that cannot restore exactly', () => {
  const physics = () => ({ restoresExactly: false, setBody() {}, step() {}, dispose() {} });
  const join = (options) =>
    createRollbackSession(flat(options), { players: ['a'], local: 'a', idle: 0, toCommands: () => [], send() {} });
  expect(collect(join({ physics }).warning$)).toMatchObject([{ code: 'inexactPhysics' }]);
  expect(collect(join({}).warning$)).toEqual([]);
  expect(() => join({ physics, strict: true })).toThrow(/cannot restore exactly/);
});

test('a vector of the wrong length in launch throws from dispatch', () => {
  const world = flat({ rules: { shots: rx.projectiles([]) } });
  expect(() => world.dispatch(rx.launch('a', { source: 'u', direction: [1, 0, 0] }))).toThrow(
    /direction is \[1, 0, 0\]/,
  );
});
