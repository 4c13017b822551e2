import { ignoreElements, map, scan, take, tap } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { behavior, cmd, defineEvent, defineState, scanState, type Physics, type WorldOptions } from 'rx-combat';
import { syncTest } from 'rx-combat/testing';
import { burn, hero, lava, orc, slash } from '../fight';
import { battle } from '../world/save/battle';
import * as keep from '../world/save/keep';

type Options = Partial<WorldOptions<2>>;

type Tally = { hits?: number };

/** The hero hits on ticks 4, 24 and 44. */
const run = (options: Options) => () =>
  syncTest(
    { dimensions: 2, clips: [slash], entities: [hero(), orc({ health: 500 }), lava({ position: [0, 0] })], ...options },
    { ticks: 50, script: ({ tick }) => (tick % 20 === 0 ? cmd.play('hero', 'slash') : []) },
  );
const heal = (amount: number) => cmd.heal({ target: 'hero', amount });
const count = (n: number) => n + 1;

describe('syncTest', () => {
  test('passes games that keep their state in the snapshot', () => {
    const streak: Options['rules'] = {
      streak: (rule) => rule.hit$.pipe(scanState(count, 0, rule, { key: 'hits' }), map(heal)),
      tally: (rule) => rule.hit$.pipe(map(() => cmd.edit<Tally>('hero', (data) => (data.hits = (data.hits ?? 0) + 1)))),
    };
    expect(run({ rules: { burn, ...streak, threat: false } })).not.toThrow();
    expect(() => syncTest(keep.options, { ticks: 100, script: keep.script })).not.toThrow();
    expect(() => syncTest(battle(3), { ticks: 150 })).not.toThrow();
  });

  test('names a rule with a hidden scan, the tick and the field, and not the rules around it', () => {
    const rules: Options['rules'] = {
      burn,
      before: (rule) => rule.heal$.pipe(map((e) => cmd.addThreat('orc', 'hero', e.requested))),
      streak: (rule) => rule.hit$.pipe(scan(count, 0), map(heal)),
      after: (rule) => rule.hit$.pipe(map(() => cmd.halt('hero'))),
    };
    expect(run({ rules })).toThrow(/^syncTest: on tick 24, rule "streak" keeps state outside the snapshot/);
    expect(run({ rules })).toThrow(/undisturbed, it emitted .*"amount":2}\n {2}restored, it emitted .*"amount":1}/);
    expect(run({ rules })).toThrow('entities.hero.health.current is 98 undisturbed, but 97 restored');
  });

  const total = defineState('total', 0);
  test.each<[string, () => Options, string]>([
    [
      'a take',
      () => ({
        rules: {
          first: (rule) =>
            rule.hit$.pipe(
              take(1),
              map(() => heal(1)),
            ),
          next: (rule) => rule.hit$.pipe(map(() => heal(2))),
        },
      }),
      'tick 24, rule "first"',
    ],
    [
      'a scan that reaches only an edit',
      () => ({
        rules: {
          tally: (rule) =>
            rule.hit$.pipe(
              scan(count, 0),
              map((n) => cmd.edit<Tally>('hero', (data) => (data.hits = n))),
            ),
        },
      }),
      'tick 24, rule "tally"',
    ],
    [
      'a scan that reaches only rule.state',
      () => ({
        rules: { sum: (rule) => rule.hit$.pipe(scan(count, 0), tap(rule.state(total).set), ignoreElements()) },
      }),
      'tick 24, rule "sum"',
    ],
    [
      'a variable that a stage counts in',
      (hits = 0) => ({
        resolve: { damage: { ramp: (damage) => ({ ...damage, amount: ++hits }), half: (damage) => damage } },
      }),
      'tick 4, damage stage "ramp"',
    ],
    [
      'a variable that a behaviour counts in',
      (steps = 0) => ({
        entities: [hero({ behavior: 'pace' })],
        behaviors: { pace: behavior((b) => b.do(() => cmd.teleport('hero', [++steps, 0]))) },
      }),
      'tick 1, behaviour "pace"',
    ],
  ])('names %s', (_, options, culprit) => expect(run(options())).toThrow(culprit));

  test('names the field when no rule is to blame', () => {
    const physics: Physics = (_, drift = 0) => ({
      setBody() {},
      step: ({ end }) => void (end[1]! += ++drift),
      dispose() {},
    });
    expect(run({ physics, entities: [hero()] })).toThrow(
      'on tick 1, the state differs, though every rule did the same.\n  entities.hero.position is [0,1] undisturbed, but [0,2] restored',
    );
    expect(run({ physics, entities: [hero(), lava({ position: [0, 43.5], body: 'static' })] })).toThrow(
      'on tick 1, the events differ.',
    );
  });

  /** Input that one rule holds in a variable, and that another reads on every `readEvery`th tick. */
  const holding =
    (pressAt: (tick: number) => number | undefined, readEvery = 1, rollbackTicks?: number) =>
    () => {
      const pad = defineEvent<{ x: number }>('pad');
      let held = 0;
      const rules: Options['rules'] = {
        read: (rule) =>
          rule.on(pad).pipe(
            tap(({ x }) => (held = x)),
            ignoreElements(),
          ),
        walk: (rule) => rule.act$.pipe(map(({ tick }) => (tick % readEvery ? [] : cmd.setVelocity('u', [held, 0])))),
      };
      syncTest(
        { dimensions: 2, entities: [{ id: 'u' }], rules },
        {
          ticks: 40,
          rollbackTicks,
          script: ({ tick }) => (pressAt(tick + 1) === undefined ? [] : cmd.emit(pad, { x: pressAt(tick + 1)! })),
        },
      );
    };
  const pressOn = (when: number) => (tick: number) => (tick === when ? 60 : undefined);

  test('rolls back several ticks, and so finds input that is held in a variable', () => {
    const play = holding(pressOn(21));
    expect(play).toThrow(/^syncTest: on tick 14, rule "walk" keeps state outside the snapshot/);
    expect(play).toThrow('entities.u.velocity is [0,0] undisturbed, but [60,0] restored');
    expect(play).toThrow('This was in a rollback from tick 21 to tick 13.');
    expect(holding(pressOn(2))).toThrow('on tick 1, rule "walk"');
    expect(holding(pressOn(40))).toThrow('on tick 33, rule "walk"');
  });

  test.each([2, 3, 4, 6, 8])('finds a variable that flips every %i ticks', (period) => {
    const flip = (tick: number) => ((tick - 1) % period ? undefined : ((tick - 1) / period) % 2);
    expect(holding(flip)).toThrow('rule "walk"');
  });

  test('rolls back as far as rollbackTicks, which is 8 by default', () => {
    expect(holding(pressOn(27), 20)).toThrow('on tick 20');
    expect(holding(pressOn(28), 20)).not.toThrow();
    expect(holding(pressOn(28), 20, 9)).toThrow('on tick 20');
    expect(holding(pressOn(21), 1, 2)).toThrow('on tick 20');
    expect(holding(pressOn(21), 1, 1)).not.toThrow();
    expect(holding(pressOn(21), 1, 0)).toThrow('options.rollbackTicks is 0 but must be a whole number, 1 or more');
  });

  test('calls the script once a tick, and lets it keep variables and reuse its list', () => {
    let calls = 0;
    const commands: ReturnType<typeof cmd.edit<Tally>>[] = [];
    const script = () => {
      calls++;
      commands[0] = cmd.edit<Tally>('hero', (data) => (data.hits = calls));
      return commands;
    };
    syncTest<2, Tally>({ dimensions: 2, entities: [{ id: 'hero', data: {} }] }, { ticks: 20, script });
    expect(calls).toBe(20);
  });

  test('lets the errors of a broken game through', () => {
    expect(run({ rules: { broken: () => 3 as never } })).toThrow('rule "broken": it returned 3');
    expect(() => syncTest({ dimensions: 2 }, {} as never)).toThrow('syncTest: options.ticks is missing');
  });
});
