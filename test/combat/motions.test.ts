import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cmd, createWorld, defineClip, moves, press, stick } from 'rx-combat';
import type { Commands, EntityDefinition, Move, MovesOptions } from 'rx-combat';
import { collect } from '../fight';
import { ticks } from './dojo';
import { eitherWay } from './ring';

const NAMES = ['jab', 'fireball', 'dragon', 'boom', 'sweep', 'elbow', 'super'];
const clips = NAMES.map((name) => defineClip({ name, duration: ticks(3) }));
const PUNCH: (Move<2> | string)[] = [
  { clip: 'dragon', motion: '623' },
  { clip: 'fireball', motion: '236' },
  { clip: 'boom', motion: '[4]6' },
  'jab',
];

eitherWay(({ ring, red, side, tilt }) => {
  const punch = press(red, 'punch');

  function played(
    script: Record<number, Commands<2>>,
    list = PUNCH,
    options: Partial<MovesOptions> = {},
    fields: EntityDefinition<2> = {},
  ): string[] {
    const bout = ring({ clips, rules: { moves: moves({ ...options, buttons: { punch: list } }) } }, { red: fields });
    const events = collect(bout.world.animationEvent$);
    bout.play(Math.max(...Object.keys(script).map(Number)) + 10, script);
    return events.filter(({ type }) => type === 'start').map(({ tick, clip }) => `${tick} ${clip}`);
  }
  const quarter = { 1: tilt(red, 2), 3: tilt(red, 3), 5: tilt(red, 6) };

  test('a quarter circle and a punch play the fireball once, and no jab', () => {
    expect(played({ ...quarter, 6: punch })).toEqual(['6 fireball']);
  });

  test('the end of a motion alone gives the jab', () => {
    expect(played({ 3: tilt(red, 3), 5: tilt(red, 6), 6: punch })).toEqual(['6 jab']);
  });

  test('the last direction and the button may come on one tick, in either order', () => {
    expect(played({ ...quarter, 5: [punch, tilt(red, 6)].flat() })).toEqual(['5 fireball']);
    expect(played({ ...quarter, 5: [tilt(red, 6), punch].flat() })).toEqual(['5 fireball']);
  });

  test('a motion is good for one move, even if both presses wait in the buffer', () => {
    expect(played({ ...quarter, 6: punch, 10: punch })).toEqual(['6 fireball', '10 jab']);
    expect(played({ ...quarter, 6: [punch, punch] })).toEqual(['6 fireball', '9 jab']);
  });

  test('a motion may pause for its leniency and no longer, but its first direction may be held for any time', () => {
    expect(played({ ...quarter, 14: punch })).toEqual(['14 fireball']);
    expect(played({ ...quarter, 15: punch })).toEqual(['15 jab']);
    expect(played({ 1: tilt(red, 2), 3: tilt(red, 3), 13: tilt(red, 6), 14: punch })).toEqual(['14 jab']);
    expect(played({ 1: tilt(red, 2), 50: tilt(red, 3), 51: tilt(red, 6), 52: punch })).toEqual(['52 fireball']);
  });

  test('a motion made in a long freeze comes out at the thaw', () => {
    const freeze = cmd.modify(red, 'freeze', { timeScale: 0, duration: ticks(20) });
    expect(played({ ...quarter, 2: freeze, 6: punch, 20: [] })).toEqual(['22 fireball']);
  });

  test('of two motions that were both made, the first in the list wins', () => {
    expect(played({ 1: tilt(red, 6), 2: tilt(red, 2), 3: tilt(red, 3), 4: tilt(red, 6), 5: punch })).toEqual([
      '5 dragon',
    ]);
  });

  test('a charge counts back and down-back together, and needs every tick of its time', () => {
    const rest = { 16: tilt(red, 1), 31: [tilt(red, 6), punch].flat() };
    expect(played({ 1: tilt(red, 4), ...rest })).toEqual(['31 boom']);
    expect(played({ 2: tilt(red, 4), ...rest })).toEqual(['31 jab']);
    expect(played({ 1: tilt(red, 4), 15: tilt(red, 5), ...rest })).toEqual(['31 jab']);
  });

  test('a fighter who has turned round reads its stick the other way', () => {
    const turn = cmd.face(red, [-side, 0]);
    expect(played({ ...quarter, 6: [turn, punch] })).toEqual(['6 jab']);
    expect(played({ 1: tilt(red, 2), 3: tilt(red, 1), 4: turn, 5: tilt(red, 4), 6: punch })).toEqual(['6 fireball']);
  });

  test('a motion of one digit is a direction that is held, for however long', () => {
    const list = [{ clip: 'elbow', motion: '6' }, 'jab'];
    const script = { 1: tilt(red, 6), 30: punch, 35: punch, 39: tilt(red, 5), 40: punch };
    expect(played(script, list)).toEqual(['30 elbow', '35 elbow', '40 jab']);
  });

  test('a stance gives its tag from the tick of the stick, and a move can require it', () => {
    const list = [{ clip: 'sweep', requires: ['crouching'] }, 'jab'];
    const script = { 1: [punch, tilt(red, 1)].flat(), 6: [punch, tilt(red, 4)].flat() };
    expect(played(script, list, { stances: { crouching: '123' } })).toEqual(['1 sweep', '6 jab']);
  });

  test('a held stance follows a turn, and writes nothing while it lasts', () => {
    const bout = ring({ rules: { moves: moves({ buttons: {}, stances: { guard: '14' } }) } });
    const held = bout.play(1, { 1: tilt(red, 4) }).world.snapshot;
    expect(held.hasTag(red, 'guard')).toBe(true);
    const later = bout.play(3, { 2: tilt(red, 4), 3: tilt(red, 4) }).world;
    const idle = ring({ rules: { moves: moves({ buttons: {}, stances: { guard: '14' } }) } });
    expect(later.snapshot.hash()).toBe(idle.play(3, { 1: tilt(red, 4) }).world.snapshot.hash());
    expect(bout.play(4, { 4: cmd.face(red, [-side, 0]) }).world.snapshot.hasTag(red, 'guard')).toBe(false);
  });

  test('the dead hold no stance', () => {
    const bout = ring({ rules: { moves: moves({ buttons: {}, stances: { guard: '14' } }) } });
    bout.play(2, { 1: tilt(red, 4), 2: cmd.damage({ target: red, amount: 100 }) });
    expect(bout.world.snapshot.get(red)?.tags).toEqual([]);
  });

  test.each<[string, EntityDefinition<2>]>([
    ['a pool', { pools: { meter: { max: 50 } } }],
    ['a number in its data', { data: { meter: 50 } }],
  ])('a move is paid for from %s, until there is too little', (_, fields) => {
    const script = { 1: punch, 5: punch, 10: punch };
    const list = [{ clip: 'super', cost: { meter: 20 } }, 'jab'];
    expect(played(script, list, {}, fields)).toEqual(['1 super', '5 super', '10 jab']);
  });

  test('a move whose condition fails gives way to the next', () => {
    const desperate: Move<2> = { clip: 'super', unless: ['tired'], when: ({ health }) => health!.current < 50 };
    const script = {
      1: punch,
      4: cmd.damage({ target: red, amount: 60 }),
      5: punch,
      10: [cmd.modify(red, 'tired', { tags: ['tired'] }), punch],
    };
    expect(played(script, [desperate, 'jab'])).toEqual(['1 jab', '5 super', '10 jab']);
  });
});

test('a rooted fighter stands still through a move and its cancel, and then walks on', () => {
  const jab = defineClip({ name: 'jab', duration: ticks(4), cancels: [{ from: 0, to: ticks(4) }] });
  const rules = { moves: moves({ buttons: { punch: [jab] }, rooted: true }) };
  const world = createWorld({ dimensions: 2, clips: [jab], entities: [{ id: 'red', velocity: [60, 0] }], rules });
  const places = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((tick) => {
    if (tick === 1 || tick === 3) world.dispatch(press('red', 'punch'));
    world.step();
    return world.snapshot.get('red')!.position[0];
  });
  expect(places).toEqual([1, 1, 1, 1, 1, 1, 1, 2, 3]);
});

test('in three dimensions forward is the way that the fighter faces', () => {
  const world = createWorld({
    dimensions: 3,
    clips,
    entities: [{ id: 'red', facing: [0, 0, -1] }],
    rules: { moves: moves({ buttons: { punch: [{ clip: 'fireball', motion: '236' }, 'jab'] } }) },
  });
  for (const command of [stick('red', [0, -1, 0]), stick('red', [0, -0.6, -0.7]), stick('red', [0.1, 0, -1])]) {
    world.dispatch(command);
    world.step();
  }
  world.dispatch(press('red', 'punch'));
  world.step();
  expect(world.snapshot.get('red')?.clip?.name).toBe('fireball');
});

test('a motion comes out exactly when some choice of ticks spells it in time', () => {
  const LENIENCY = 3;
  /** Tries every tick on which the stick changed, for every digit. `held[t]` is the digit on tick t. */
  function spells(held: number[], digits: number[], before: number, isLast = true): boolean {
    const digit = digits.at(-1)!;
    return held.some((own, tick) => {
      if (own !== digit || tick > before || (!isLast && tick === before)) return false;
      if (digits.length === 1) return before - (tick + 1) <= LENIENCY;
      return held[tick - 1] !== own && before - tick <= LENIENCY && spells(held, digits.slice(0, -1), tick, false);
    });
  }
  const digit = fc.constantFrom(2, 3, 6);
  let made = 0;
  const property = fc.property(
    fc.array(digit, { minLength: 2, maxLength: 3 }),
    fc.array(fc.tuple(digit, fc.constantFrom(1, 1, 2, 3, 4)), { minLength: 4, maxLength: 9 }),
    (digits, runs) => {
      const held = [5, ...runs.flatMap(([own, length]) => Array<number>(length).fill(own))];
      const punch = [{ clip: 'fireball', motion: digits.join('') }, 'jab'];
      const rules = { moves: moves({ buttons: { punch }, leniency: ticks(LENIENCY) }) };
      const world = createWorld({ dimensions: 2, up: [0, -1], clips, entities: [{ id: 'red' }], rules });
      held.slice(1).forEach((own, at) => {
        world.dispatch(stick('red', [own === 2 ? 0 : 1, own === 6 ? 0 : 1]));
        if (at === held.length - 2) world.dispatch(press('red', 'punch'));
        world.step();
      });
      const isMade = spells(held, digits, held.length - 1);
      made += Number(isMade);
      expect(world.snapshot.get('red')?.clip?.name).toBe(isMade ? 'fireball' : 'jab');
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(made).toBeGreaterThan(20);
}, 60_000);

test.each([
  [{ clip: 'jab', motion: 236 }, /buttons\.punch\[0\]\.motion.*236.*Write "236"/],
  [{ clip: 'jab', motion: 'qcf' }, /motion.*"qcf"/],
  [{ clip: 'jab', motion: '[4]' }, /"\[4\]6" for a charge/],
  [{ clip: 'jab', cost: { meter: -1 } }, /cost\.meter/],
  [{ clip: 'jab', montion: '2' }, /montion.*not a known field/],
  [{ motion: '236' }, /punch\[0\]\.clip/],
])('a bad move is refused with its field: %j', (entry, message) => {
  expect(() => moves({ buttons: { punch: [entry as Move] } })).toThrow(message);
});
