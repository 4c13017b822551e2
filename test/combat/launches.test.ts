import { describe, expect, test } from 'vitest';
import {
  box,
  capsule,
  cmd,
  createWorld,
  defineClip,
  grabs,
  guard,
  hitReactions,
  juggleLimit,
  juggles,
} from 'rx-combat';
import { moves, parry, press, sphere, throws, vec } from 'rx-combat';
import type { AttackDefinition, Commands, EntityDefinition, HitReactionOptions, Vec } from 'rx-combat';
import { collect } from '../fight';
import { during, ticks } from './dojo';
import { eitherWay } from './ring';

/** It hits whoever is anywhere near, on the tick on which it is played. */
const blow = <D extends 2 | 3 | 4 = 2>(name: string, attack: AttackDefinition = {}) =>
  defineClip<D>({
    name,
    duration: ticks(2),
    hitboxes: [{ name, ...during(0, 1), shape: sphere(500), damage: 1, ...attack }],
  });
const LAUNCH = [120, -600];
const clips = [
  blow('poke'),
  blow('kick'),
  blow('throw', { tags: ['throw'] }),
  blow('launcher', { data: { launch: LAUNCH } }),
  blow('frozen launcher', { data: { launch: LAUNCH, hitstop: ticks(12) } }),
  blow('lasting launcher', { data: { launch: LAUNCH, stunUntilLanding: true } }),
  blow('lasting poke', { data: { stunUntilLanding: true } }),
  blow('spike', { data: { launch: [0, 900] } }),
  blow('pogo', { data: { bounce: 80 } }),
  blow('bad', { data: { launch: [1, 2, 3] } }),
];
const floor: EntityDefinition<2> = { id: 'floor', position: [0, 10], shape: box([2000, 20]), body: 'static' };

eitherWay(({ ring, red, blue, side }) => {
  function stage(
    reactions: HitReactionOptions = {},
    victim: EntityDefinition<2> = {},
    attacker: EntityDefinition<2> = {},
  ) {
    const bout = ring(
      {
        gravity: [0, 1800],
        clips,
        entities: [floor],
        rules: {
          reactions: hitReactions({ launches: true, ...reactions }),
          moves: moves({ buttons: { go: [{ clip: 'kick', inAir: true }, 'poke'], throw: ['throw'] } }),
          juggles: juggles(),
          throws: throws(),
        },
        resolve: { hit: { grabs: grabs(), parry: parry(), guard: guard({ inAir: false }), limit: juggleLimit(3) } },
      },
      { red: { character: {}, ...attacker }, blue: { character: {}, ...victim } },
    ).play(1);
    const landings = collect(bout.world.entity(blue).land$);
    const told: string[] = [];
    bout.world.hit$.subscribe(({ tick }) => told.push(`${tick} hit`));
    bout.world.hitBlocked$.subscribe(({ tick, reason }) => told.push(`${tick} ${reason}`));
    const y = (id: string): number => bout.world.snapshot.get(id)!.position[1];
    return { bout, landings, told, y };
  }
  const play = (clip: string): Commands<2> => cmd.play(red, clip);

  test('a launch goes forward until the landing, whatever the stun or the player does', () => {
    const walks = Object.fromEntries([3, 4, 5].map((tick) => [tick, cmd.walk(blue, [0, 0])]));
    const { bout, landings } = stage({ hitstun: 0.3 });
    bout.play(60, { 2: play('launcher'), ...walks });
    expect(landings).toHaveLength(1);
    const flown = landings[0]!.tick - 2;
    // 600 up against 1,800 takes two thirds of a second.
    expect(Math.abs(flown - 40)).toBeLessThanOrEqual(1);
    expect(bout.x(blue)).toBeCloseTo(40 + 2 * flown, 6);
    expect(bout.world.snapshot.get(blue)?.modifiers).toEqual({});
  });

  test('twelve ticks of hitstop on the launcher delay the landing by exactly twelve', () => {
    const [plain, frozen] = [stage(), stage()];
    plain.bout.play(60, { 2: play('launcher') });
    frozen.bout.play(60, { 2: play('frozen launcher') });
    expect(frozen.landings.map(({ tick }) => tick - 12)).toEqual([plain.landings[0]!.tick]);
    expect(frozen.bout.x(blue)).toBe(plain.bout.x(blue));
  });

  test('hitstun can last until the landing, and no longer', () => {
    const { bout, landings } = stage({ hitstun: ticks(3) });
    bout.play(2, { 2: play('lasting launcher') });
    while (landings.length === 0) {
      expect(bout.world.snapshot.hasTag(blue, 'stunned')).toBe(true);
      bout.play(bout.world.tick + 1);
    }
    expect(bout.world.snapshot.hasTag(blue, 'stunned')).toBe(false);
  });

  test('such a stun needs no launch in the air, and does nothing on the ground', () => {
    const isStunned = (jumps: boolean): boolean =>
      stage()
        .bout.play(20, { 2: jumps ? cmd.jump(blue, { height: 100 }) : [], 5: play('lasting poke') })
        .world.snapshot.hasTag(blue, 'stunned');
    expect([isStunned(true), isStunned(false)]).toEqual([true, false]);
  });

  test('a later launch takes over, even downwards', () => {
    const { bout, landings } = stage();
    bout.play(40, { 2: play('launcher'), 12: play('spike') });
    expect(landings[0]!.tick).toBeLessThan(19);
    expect(bout.x(blue)).toBeCloseTo(60, 6);
  });

  test('a body that is no character flies and lands too', () => {
    const { bout, y } = stage({ hitstun: 1 }, { character: undefined });
    expect(bout.play(22, { 2: play('launcher') }).x(blue)).toBeCloseTo(80, 6);
    expect(y(blue)).toBeLessThan(-120);
    expect(Math.abs(bout.play(60).x(blue) - 120)).toBeLessThanOrEqual(2.001);
  });

  test('one that does not fall is pushed at that velocity for the knockback’s time', () => {
    const { bout, y } = stage({}, { character: undefined, gravityScale: 0 });
    expect(bout.play(30, { 2: play('launcher') }).x(blue)).toBeCloseTo(52, 6);
    expect(y(blue)).toBeCloseTo(-90, 6);
  });

  test('so is one that a modifier keeps from falling', () => {
    const { bout, y } = stage();
    expect(
      bout.play(30, { 2: [cmd.modify(blue, 'levitate', { gravityScale: 0 }), play('launcher')].flat() }).x(blue),
    ).toBeCloseTo(52, 6);
    expect(y(blue)).toBeCloseTo(-90, 2);
  });

  test('nobody is launched who is immune or guards, or unless the game asks', () => {
    for (const { bout, y } of [
      stage({}, { tags: ['immune:knockback'] }),
      stage({}, { tags: ['guard'] }),
      stage({ launches: false }),
    ]) {
      expect(bout.play(10, { 2: play('launcher') }).x(blue)).toBe(40);
      expect(y(blue)).toBeCloseTo(-30, 3);
    }
  });

  test('a fourth hit in the air misses, whichever move it is, and a landing restores all three', () => {
    const { bout, told } = stage();
    const juggle = (from: number) =>
      Object.fromEntries(['launcher', 'poke', 'kick', 'poke', 'launcher'].map((clip, i) => [from + 4 * i, play(clip)]));
    bout.play(80, { ...juggle(2), ...juggle(60) });
    const expected = (from: number) =>
      ['hit', 'hit', 'hit', 'hit', 'juggleLimit'].map((one, i) => `${from + 4 * i} ${one}`);
    expect(told).toEqual([...expected(2), ...expected(60)]);
  });

  test('hits of one tick count towards the limit in turn', () => {
    const { bout, told } = stage();
    const shot = cmd.hitscan({ origin: [40 * side, -400], direction: [0, 1], damage: 1 });
    bout.play(6, { 2: cmd.jump(blue, { height: 100 }), 6: [shot, shot, shot, shot] });
    expect(told).toEqual(['6 hit', '6 hit', '6 hit', '6 juggleLimit']);
  });

  test('a down-slash bounces its owner by its height, with no code for it', () => {
    const { bout, y } = stage({ hitstop: ticks(3) }, {}, { position: [0, -200] });
    bout.play(10, { 10: play('pogo') });
    const from = y(red);
    const heights = Array.from({ length: 30 }, (_, i) => bout.play(11 + i) && from - y(red));
    expect(Math.abs(Math.max(...heights) - 80)).toBeLessThan(1.6);
  });

  test('a tall attacker’s knockback is level and goes its whole distance', () => {
    const { bout, y } = stage({ knockback: 30 }, {}, { shape: box([20, 400]), position: [0, -200] });
    expect(bout.play(12, { 2: play('poke') }).x(blue)).toBeCloseTo(70, 6);
    expect(y(blue)).toBeCloseTo(-30, 3);
  });

  test('a character in the air does not guard, is not thrown from the ground, and has moves of its own', () => {
    const { bout, told } = stage({}, { tags: ['guard'] });
    bout.play(14, {
      2: play('poke'),
      3: cmd.jump(blue, { height: 100 }),
      6: play('poke'),
      10: play('throw'),
      14: press(blue, 'go'),
    });
    expect(told.slice(0, 3)).toEqual(['2 guard', '6 hit', '10 throwMissed']);
    expect(bout.world.snapshot.get(blue)?.clip?.name).toBe('kick');
  });

  test('a launch of the wrong length is reported with its field', () => {
    const { bout } = stage();
    const errors = collect(bout.world.error$);
    bout.play(2, { 2: play('bad') });
    expect(String(errors[0]?.error)).toMatch(/hitReactions.*data\.launch/);
  });
});

describe('in three dimensions', () => {
  function world(facing: Vec<3>, victim: EntityDefinition<3> = {}) {
    const body = (height: number, position: Vec<3>) => ({
      shape: capsule({ radius: 0.4, height }),
      position,
      character: {},
      health: 100,
    });
    const [x, , z] = vec.scale(vec.normalize(facing), 2);
    return createWorld({
      dimensions: 3,
      gravity: [0, -20, 0],
      clips: [blow<3>('launcher', { data: { launch: [3, 6, 1] } })],
      entities: [
        { id: 'floor', position: [0, -0.5, 0], shape: box([100, 1, 100]), body: 'static' },
        { id: 'giant', ...body(8, [0, 4, 0]), facing },
        { id: 'hero', ...body(1.8, [x, 0.9, z]), facing: vec.scale(facing, -1), ...victim },
      ],
      rules: { reactions: hitReactions({ launches: true }) },
      resolve: { hit: { guard: guard({ arcDegrees: 60 }) } },
    });
  }

  test('a narrow guard stops a giant, since its arc is level', () => {
    const fight = world([1, 0, 0], { tags: ['guard'] });
    const blocked = collect(fight.hitBlocked$);
    fight.dispatch(cmd.play('giant', 'launcher'));
    fight.step();
    expect(blocked).toMatchObject([{ reason: 'guard' }]);
  });

  test.each<[Vec<3>, Vec<3>]>([
    [
      [1, 0, 0],
      [3, 0, 1],
    ],
    [
      [0, 0, 1],
      [-1, 0, 3],
    ],
    [
      [-1, 0, 0],
      [-3, 0, -1],
    ],
    [
      [-0.6, 0, -0.8],
      [-1, 0, -3],
    ],
  ])('a launch turns with an attacker who faces %j', (facing, level) => {
    const fight = world(facing);
    fight.dispatch(cmd.play('giant', 'launcher'));
    fight.step();
    const from = fight.snapshot.get('hero')!.position;
    fight.step(15);
    const [x, y, z] = vec.scale(vec.subtract(fight.snapshot.get('hero')!.position, from), 4);
    expect(vec.distance([x, 0, z], level)).toBeLessThan(1e-6);
    expect(y).toBeGreaterThan(3);
  });
});
