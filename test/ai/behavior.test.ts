import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { abilities, behavior, behaviorState, cmd, createWorld, defineAbility } from 'rx-combat';
import { collect } from '../fight';
import { flag, is, stage, type Build } from './stage';

/** Runs `old` for some ticks, and its state for one more under `current`. */
function upgrade(old: Build, current: Build, ticks = 2, setting = {}) {
  const [before, after] = [stage(old, setting), stage(current, setting)];
  before.step(ticks);
  after.restore(before.snapshot);
  const events = collect(after.events$);
  after.step();
  return { events, me: after.snapshot.get('me'), state: behaviorState(after.snapshot, 'me') };
}

describe('a state that another version saved', () => {
  test('is stopped if its branch has gone, and a branch is chosen afresh', () => {
    const { events, me } = upgrade(
      (b) => b.select({ dance: b.parallel(b.moveTo([90, 0]), b.play('swing')) }),
      (b) => b.select({ rest: b.idle() }),
    );
    expect(me).toMatchObject({ destination: undefined, clip: undefined });
    expect(events).toContainEqual(expect.objectContaining({ kind: 'behavior', state: 'rest', previous: 'dance' }));
  });

  test('carries on if its branch has only moved', () => {
    const { events, state } = upgrade(
      (b) => b.select({ walk: b.moveTo([90, 0]) }),
      (b) => b.select({ flee: b.while(is('x'), b.idle()), walk: b.moveTo([90, 0]) }),
    );
    expect([events, state]).toEqual([[], 'walk']);
  });

  test.each<[string, Build, Build]>([
    [
      'a shorter sequence',
      (b) => b.sequence(b.wait(0), b.wait(0), b.moveTo([90, 0])),
      (b) => b.sequence(b.play('bow'), b.idle()),
    ],
    ['a wider parallel', (b) => b.parallel(b.moveTo([90, 0])), (b) => b.parallel(b.idle(), b.play('bow'))],
    ['another kind of node', (b) => b.moveTo([90, 0]), (b) => b.play('bow')],
  ])('starts again in %s', (_, old, current) => {
    expect(upgrade(old, current).me).toMatchObject({ destination: undefined, clip: { name: 'bow', time: 0 } });
  });

  test('gives up the cast of an ability that the step no longer uses', () => {
    const [pray, sing] = [defineAbility({ name: 'pray', castTime: 1 }), defineAbility({ name: 'sing', castTime: 1 })];
    const { events } = upgrade(
      (b) => b.use(pray),
      (b) => b.use(sing),
      2,
      { rules: { abilities: abilities([pray, sing]) } },
    );
    expect(events.filter(({ kind }) => kind === 'ability')).toMatchObject([
      { ability: 'pray', type: 'interrupt' },
      { ability: 'sing', type: 'start' },
    ]);
  });
});

describe('an entity for which nothing changes', () => {
  test('is not asked again until it changes or a deadline comes', () => {
    const asked: number[] = [];
    const world = stage((b) => b.while((c) => asked.push(world.tick) && !c.data['x'], b.wait(5)));
    world.step(70);
    world.dispatch(flag('y'));
    world.step(10);
    expect(asked).toEqual([1, 2, 51, 52, 71]);
  });

  test('has no state written, even while it polls', () => {
    const world = stage((b) =>
      b.select({ far: b.while((c) => c.distanceTo([0, 0]) > 900, b.idle()), walk: b.moveTo([800, 0]) }),
    );
    const row = () => world.snapshot.row({ name: 'behaviors', perEntity: true }, 'me');
    world.step();
    const first = row();
    world.step(9);
    expect(first).toBeDefined();
    expect(row()).toBe(first);
  });
});

test('names of branches are ordinary text', () => {
  const world = stage((b) =>
    b.select({
      'a/b': b.once(true, b.wait(0.1)),
      a: b.select({ b: b.once(true, b.wait(0.1)) }),
      ['__proto__']: b.idle(),
    }),
  );
  const states = collect(world.behavior$.pipe(map(({ state }) => state)));
  world.step(4);
  expect(states).toEqual(['a/b', 'a.b', '__proto__']);
});

test('one behaviour serves worlds of any dimensions, each with its own state', () => {
  const homing = behavior((b) =>
    b.once(
      true,
      b.moveTo((c) => c.home),
    ),
  );
  const deep = createWorld({
    dimensions: 4,
    behaviors: { homing },
    entities: [{ id: 'a', behavior: 'homing', speed: 60, home: [0, 0, 0, 3] }],
  });
  const flat = createWorld({
    dimensions: 2,
    behaviors: { homing },
    entities: [{ id: 'a', behavior: 'homing', speed: 60, home: [0, 3] }],
  });
  deep.step(4);
  flat.step(4);
  expect([deep, flat].map(({ snapshot }) => snapshot.get('a')?.position)).toEqual([
    [0, 0, 0, 3],
    [0, 3],
  ]);
});

describe('a mistake', () => {
  const wrong = (value: unknown) => value as never;

  test.each<[Build, string]>([
    [() => wrong(undefined), 'behavior: what build returns is missing but must be a node'],
    [wrong(3), 'behavior: build is 3 but must be a function'],
    [(b) => b.sequence(), 'b.sequence: steps is [] but must be at least one node'],
    [
      (b) =>
        b.loop(
          b.idle(),
          wrong(() => cmd.stop('me')),
        ),
      'b.loop: steps[1] is a function but must be a node, such as b.wait(1), or a behaviour. To issue commands, wrap the function in b.do.',
    ],
    [(b) => b.once(wrong(b.idle()), b.idle()), 'b.once: condition is a function but must be a condition'],
    [(b) => b.select({}), 'b.select: branches is an object but must be an object with at least one named branch'],
    [
      (b) => b.select({ a: b.idle(), 2: b.idle() }),
      'b.select: branches.2 is "2" but must be a name that is not a whole number. Write phase2.',
    ],
    [(b) => b.random({ a: wrong(b.idle()) }), 'b.random: branches.a is a function but must be a pair: [weight, node]'],
    [(b) => b.random({ a: [-1, b.idle()] }), 'b.random: the weight of a is -1 but must be a number, 0 or more'],
    [(b) => b.wait(NaN), 'b.wait: seconds is NaN but must be a number, 0 or more'],
    [(b) => b.moveTo(wrong({ x: 1 })), "b.moveTo: to is an object but must be a point or an entity's id"],
    [(b) => b.moveTo([0, 0], wrong({ range: 3 })), 'b.moveTo: options.range is 3 but is not a known field'],
    [(b) => b.patrol([]), 'b.patrol: points is [] but must be at least one point'],
    [(b) => b.patrol(wrong([0, 0])), 'b.patrol: points[0] is 0 but must be a point'],
    [(b) => b.play('bow', { speed: -1 }), 'b.play: speed is -1 but must be'],
    [(b) => b.use(wrong('jab')), 'b.use: ability is "jab" but must be made by defineAbility'],
    [(b) => b.do(wrong([null])), 'b.do: commands[0] is null but must be made by cmd'],
    [(b) => b.waitFor(wrong(() => true)), 'b.waitFor: what stream returns is true but must be an Observable'],
    [(b) => b.waitFor((me) => wrong(Reflect.get(me, 'dammage$'))), 'b.waitFor: what stream returns is missing'],
    [
      (b) => b.waitFor((me, rule) => rule.entity(me.id).damage$),
      "me.id: no event of one of me's streams is in the pipe",
    ],
  ])('throws before the first tick: %#', (build, message) => {
    expect(() => stage(build)).toThrow(message);
  });

  test.each<[Build, string]>([
    [(b) => b.wait(() => -1), 'b.wait: seconds is -1 but must be a number, 0 or more'],
    [(b) => b.utility({ a: [() => NaN, b.idle()] }), 'b.utility: the score of a is NaN but must be a number'],
    [(b) => b.do(() => wrong(undefined)), 'b.do: commands is missing but must be made by cmd'],
    [(b) => b.moveTo(wrong([1, 2, 3])), 'b.moveTo: to is [1, 2, 3] but must be a point of 2 numbers'],
    [
      (b) => b.moveTo([9, 9], { path: () => wrong([{ x: 1 }]) }),
      'b.moveTo: the path[0] is an object but must be a point',
    ],
    [(b) => b.play('swnig'), '"swnig" but must be the name of one of the world\'s clips'],
    [
      (b) => b.on((_, rule) => rule.tick$.pipe(map(() => new Map())), b.idle()),
      'b.on: event is a Map object but must be plain JSON',
    ],
  ])('in what a function returns is an error of its tick: %#', (build, message) => {
    expect(() => stage(build).step()).toThrow(message);
  });
});
