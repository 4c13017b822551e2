import { expect, test } from 'vitest';
import { block, box, cmd, defineClip, grabs, guard, hitReactions, moves, press, throwEvent, throws } from 'rx-combat';
import type { Commands, EntityDefinition, GuardOptions, HitReactionOptions, HitStage } from 'rx-combat';
import { collect } from '../fight';
import { during, ticks } from './dojo';
import { eitherWay } from './ring';

/** It hits on the tick on which it is played. */
const blow = (name: string, tags: string[] = [name], more = {}) =>
  defineClip<2>({
    name,
    duration: ticks(4),
    hitboxes: [{ name, ...during(0, 1), shape: box([50, 20]), offset: [25, 0], turn: 'mirror', damage: 10, tags }],
    ...more,
  });
const clips = [
  ...['mid', 'low', 'overhead', 'high', 'throw'].map((name) => blow(name)),
  blow('poke', [], { cancels: [{ ...during(0, 4), on: 'block' }] }),
  defineClip({ name: 'taunt', duration: 1 }),
  defineClip({ name: 'idle', duration: 1, loop: true }),
  defineClip({ name: 'brace', duration: 1, windows: [{ tag: 'guard', from: 0, to: 0.1 }] }),
];

eitherWay(({ ring, red, blue, side, tilt }) => {
  function outcomes(script: Record<number, Commands<2>>, options: GuardOptions = { heights: true }): string[] {
    const bout = ring({
      clips,
      rules: {
        moves: moves({ buttons: {}, stances: { guard: '14', crouching: '123' } }),
        reactions: hitReactions({ blockstun: 0.3 }),
      },
      resolve: { hit: { guard: guard(options) } },
    });
    const told: string[] = [];
    bout.world.hit$.subscribe(({ tick }) => told.push(`${tick} hit`));
    bout.world.hitBlocked$.subscribe(({ tick, reason }) => told.push(`${tick} ${reason}`));
    bout.play(22, script);
    return told;
  }

  test.each([
    ['low', 4, 'hit'],
    ['low', 1, 'guard'],
    ['overhead', 4, 'guard'],
    ['overhead', 1, 'hit'],
    ['mid', 1, 'guard'],
    ['high', 4, 'guard'],
    ['high', 2, 'ducked'],
  ])('in blockstun, a %s against a stick on %i is a %s', (height, digit, outcome) => {
    const script = {
      1: tilt(blue, 4),
      10: cmd.play(red, 'mid'),
      20: [cmd.play(red, height), tilt(blue, digit)].flat(),
    };
    expect(outcomes(script)).toEqual(['10 guard', `20 ${outcome}`]);
  });

  test('a guard reads no heights, and holds in a move, unless it is asked', () => {
    expect(outcomes({ 1: [tilt(blue, 4), cmd.play(blue, 'taunt')].flat(), 2: cmd.play(red, 'low') }, {})).toEqual([
      '2 guard',
    ]);
  });

  test.each([
    ['taunt', 2, 'hit'],
    ['idle', 2, 'guard'],
    ['brace', 2, 'guard'],
    ['brace', 10, 'hit'],
  ])('one who holds back while playing %s takes a blow on tick %i as a %s', (clip, tick, outcome) => {
    const script = { 1: [tilt(blue, 4), cmd.play(blue, clip)].flat(), [tick]: cmd.play(red, 'mid') };
    expect(outcomes(script, { duringMoves: false })).toEqual([`${tick} ${outcome}`]);
  });

  test('an animation in blockstun leaves the guard up', () => {
    const script = { 1: tilt(blue, 4), 2: cmd.play(red, 'mid'), 3: cmd.play(blue, 'taunt'), 9: cmd.play(red, 'mid') };
    expect(outcomes(script, { duringMoves: false })).toEqual(['2 guard', '9 guard']);
  });

  const shield: HitStage<2> = () => block('shield');
  const shielded = (options: HitReactionOptions) =>
    ring({
      clips,
      rules: {
        reactions: hitReactions({ hitstop: ticks(2), blockstun: ticks(5), pushback: 12, ...options }),
        moves: moves({ buttons: { punch: ['poke'] }, blockReasons: ['shield'] }),
      },
      resolve: { hit: { shield } },
    }).play(1, { 1: press(red, 'punch') });

  test('a block with the game’s own reason is felt as a guard is, if it is listed', () => {
    expect(shielded({}).play(2).world.snapshot.get(blue)?.tags).toEqual([]);
    const bout = shielded({ blocks: { shield: { blockstun: ticks(3) } } });
    expect(bout.play(2).world.snapshot.get(red)?.tags).toEqual(['hitstop']);
    expect(bout.play(6).world.snapshot.get(blue)?.tags).toEqual(['blockstun']);
    expect(bout.play(7).world.snapshot.get(blue)?.tags).toEqual([]);
    expect(bout.play(20).x(blue)).toBeCloseTo(52, 9);
  });

  test('such a block can open a cancel', () => {
    expect(
      shielded({})
        .play(2, { 2: press(red, 'punch') })
        .world.snapshot.get(red)?.clip?.play,
    ).toBe(2);
  });

  function wrestle(script: Record<number, Commands<2>>, others: EntityDefinition<2>[] = []) {
    const bout = ring({
      clips,
      entities: others,
      rules: {
        moves: moves({ buttons: { throw: ['throw'] }, stances: { guard: '14' } }),
        reactions: hitReactions({ hitstun: 0.2 }),
        throws: throws({ breakWindow: 0.1, pushback: 15 }),
      },
      resolve: { hit: { grabs: grabs(), guard: guard() } },
    });
    const events = collect(bout.world.on(throwEvent));
    const rejected = collect(bout.world.rejected$);
    bout.play(40, script);
    expect(rejected).toEqual([]);
    const held = bout.world.snapshot.entities().filter(({ modifiers }) => modifiers['throw']);
    expect(held).toEqual([]);
    const who = (id: string) => (id === red ? 'red' : id === blue ? 'blue' : id);
    return { bout, told: events.map(({ tick, type, entity }) => `${tick} ${who(entity)} ${type}`) };
  }
  const grab = press(red, 'throw');
  const tech = press(blue, 'throw');
  const green = (x: number): EntityDefinition<2> => {
    return { id: 'green', position: [x, -30], facing: [-1, 0], shape: box([20, 60]), health: 100 };
  };

  test('a throw passes a guard, holds its victim and then lands once', () => {
    const { bout, told } = wrestle({
      1: tilt(blue, 4),
      10: grab,
      11: cmd.setVelocity(blue, [0, 60]),
      16: cmd.halt(blue),
    });
    expect(told).toEqual(['10 red grab', '16 red land']);
    expect(bout.health(blue)).toBe(90);
    expect(bout.world.snapshot.get(blue)?.position[1]).toBe(-30);
  });

  test('a break works on the last tick of its window, pushes both apart and starts no throw of its own', () => {
    const { bout, told } = wrestle({ 10: grab, 15: tech });
    expect(told).toEqual(['10 red grab', '15 red break']);
    expect([bout.health(red), bout.health(blue)]).toEqual([100, 100]);
    expect(bout.x(red)).toBeCloseTo(-15, 9);
    expect(bout.x(blue)).toBeCloseTo(55, 9);
  });

  test('a break one tick later is too late', () => {
    const { bout, told } = wrestle({ 10: grab, 16: tech });
    expect(told).toEqual(['10 red grab', '16 red land']);
    expect(bout.health(blue)).toBe(90);
  });

  test('throws at each other on one tick both break', () => {
    const { bout, told } = wrestle({ 10: [grab, tech] });
    expect(told.sort()).toEqual(['10 blue break', '10 blue grab', '10 red break', '10 red grab']);
    expect([bout.health(red), bout.health(blue)]).toEqual([100, 100]);
    expect(bout.x(blue) - bout.x(red)).toBeCloseTo(70, 9);
  });

  test('of two throws on one victim the nearer holds, and a later one misses', () => {
    const together = wrestle({ 10: [grab, press('green', 'throw')] }, [green(85)]);
    expect(together.told).toEqual(['10 red grab', '16 red land']);
    expect(together.bout.health(blue)).toBe(90);
    expect(wrestle({ 10: [grab, press('green', 'throw')] }, [green(75)]).told[0]).toBe('10 green grab');
    expect(wrestle({ 10: grab, 12: press('green', 'throw') }, [green(75)]).told).toEqual(together.told);
  });

  test('one throw that reaches two holds the nearer', () => {
    const { bout } = wrestle({ 10: grab }, [{ ...green(20), shape: box([10, 60]) }]);
    expect([bout.health('green'), bout.health(blue)]).toEqual([90, 100]);
  });

  test('a blow beats a throw of the same tick, and the stunned cannot be thrown', () => {
    expect(wrestle({ 10: [grab, cmd.play(blue, 'mid')] }).told).toEqual([]);
    expect(wrestle({ 4: cmd.play(red, 'mid'), 10: grab }).told).toEqual([]);
  });

  test.each<[string, () => Commands<2>]>([
    ['a hit on the thrower', () => cmd.hitscan({ origin: [-50 * side, -30], direction: [side, 0], damage: 1 })],
    ['the thrower’s death', () => cmd.damage({ target: red, amount: 100 })],
    ['the thrower’s despawn', () => cmd.despawn(red)],
    ['the victim’s despawn', () => cmd.despawn(blue)],
  ])('%s ends the hold, and nothing lands', (_, command) => {
    const { bout, told } = wrestle({ 10: grab, 12: command() });
    expect(told).toEqual(['10 red grab', '12 red release']);
    expect(bout.world.snapshot.get(blue)?.health?.current ?? 100).toBe(100);
  });

  test('the stage and the rule each warn without the other', () => {
    expect(() => ring({ rules: { throws: throws() } })).toThrow(/Add grabs\(\) to resolve\.hit/);
    expect(() => ring({ resolve: { hit: { grabs: grabs() } } })).toThrow(/Add throws\(…\) to rules/);
  });

  const cornered = (cornerPush: boolean, fields: EntityDefinition<2> = {}) =>
    ring(
      {
        clips,
        entities: [
          { id: 'wall', position: [70, -30], shape: box([20, 200]), body: 'static' },
          { id: 'floor', position: [0, 10], shape: box([400, 20]), body: 'static' },
        ],
        rules: { reactions: hitReactions({ knockback: 30, pushback: 14, cornerPush }) },
        resolve: { hit: { guard: guard() } },
      },
      { blue: fields },
    );
  const places = (bout: ReturnType<typeof ring>) =>
    [bout.x(red), bout.x(blue)].map((x) => Math.round(x * 1000) / 1000 + 0);
  const mid = { 1: cmd.play(red, 'mid') };

  test('in the corner the attacker recoils by what the wall denies, on a hit or a guard', () => {
    expect(places(cornered(true).play(10, mid))).toEqual([-20, 50]);
    expect(places(cornered(true, { tags: ['guard'] }).play(10, mid))).toEqual([-4, 50]);
    expect(places(cornered(true, { position: [50, -30] }).play(10, mid))).toEqual([-30, 50]);
  });

  test('nobody recoils from a shot, from one who cannot be pushed, or unless the game asks', () => {
    const shot = cmd.hitscan({ source: red, origin: [0, -30], direction: [side, 0], damage: 1 });
    expect(places(cornered(true).play(10, { 1: shot }))).toEqual([0, 50]);
    expect(places(cornered(true, { tags: ['immune:knockback'] }).play(10, mid))).toEqual([0, 40]);
    expect(places(cornered(false).play(10, mid))).toEqual([0, 50]);
  });
});
