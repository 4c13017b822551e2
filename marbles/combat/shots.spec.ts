/** What holds for every projectile, whether it is an entity or one of a swarm. */
import { map } from 'rxjs';
import { describe, expect, test } from 'vitest';
import { box, capsule, cmd, effects, guard, invulnerability, launch, parry, projectileEnd, projectiles, sphere, standardRules, swarm } from 'rx-combat';
import type { ProjectileDefinition, WorldOptions } from 'rx-combat';
import { dojo, ticks } from '../../test/combat/dojo';
import { collect, crate, hero, orc } from '../../test/fight';
import { spec } from '../../test/support/spec';

type Entities = Parameters<typeof dojo>[0];
type Options = Partial<WorldOptions<2, Record<string, unknown>>>;

const l = launch('shot', { source: 'hero' });
const row = (fields = {}) => [orc({ id: 'c', ...fields }), orc({ id: 'b', position: [80, 0] }), orc({ id: 'a', position: [110, 0] })];
const on = { a: { target: 'a' }, b: { target: 'b' }, c: { target: 'c' } };
const why = { h: { reason: 'hit' }, w: { reason: 'wall' }, e: { reason: 'expired' } };
const wall = (x: number, fields = {}) => crate({ position: [x, 0], shape: box([2, 400]), ...fields });
const burn = { name: 'burn', duration: 1, period: ticks(2), onPeriod: [{ damage: 1 }] };

describe.each([['an entity', false], ['one of a swarm', true]])('a shot that is %s', (_, isSwarm) => {
  /** It covers 10 a tick. The hero has power 10. */
  function range(entities: Entities, fields: Partial<ProjectileDefinition<2>> = {}, more: Partial<ProjectileDefinition<2>> = {}, options: Options = {}) {
    const shot = { name: 'shot', shape: sphere(2), speed: 600, damage: 10, swarm: isSwarm };
    const world = dojo([hero({ stats: { power: 10 } }), ...entities], {
      resolve: { hit: { dodge: invulnerability(), parry: parry(), guard: guard() } },
      rules: { ...standardRules, effects: effects([burn]), shots: projectiles([{ ...shot, ...fields }, { ...shot, name: 'shard', ...more }]) },
      ...options,
    });
    return [world, world.on(projectileEnd)] as const;
  }

  spec('passes allies, hits the first enemy and ends', (marbles) => {
    const [world, ends] = range([orc(), hero({ id: 'friend', position: [25, 0] })]);
    marbles(world, {
      input:       ['l----', { l }],
      hit$:        ['---h-', { h: { source: 'hero', target: 'orc', direction: [1, 0], point: [38, 0] } }],
      ends: [ends,  '---e-', { e: { projectile: 'shot', source: 'hero', reason: 'hit', position: [38, 0] } }],
      rejected$:    '-',
    });
  });

  spec('strikes as many as it can pierce, nearest first, and each once', (marbles) => {
    marbles(range(row(), { speed: 60_000, pierce: 1 })[0], { input: ['l-', { l }], hit$: ['(cb)-', on] });
    marbles(range(row(), { pierce: 1 })[0], { input: ['l-----------', { l }], hit$: ['---c--b-----', on] });
  });

  spec('is stopped by a guard, and flies through the invulnerable even within one move', (marbles) => {
    marbles(range(row({ tags: ['guard'] }))[0], { input: ['l-------', { l }], hitBlocked$: '---g----', hit$: '--------' });
    marbles(range(row({ tags: ['invulnerable'] }), { speed: 60_000 })[0], { input: ['l-', { l }], hitBlocked$: 'i-', hit$: ['b-', on] });
  });

  spec('ends at a thin wall at any speed, after it has hit those in front', (marbles) => {
    const [world, ends] = range([...row(), wall(65)], { speed: 60_000, pierce: 9 });
    marbles(world, { input: ['l-', { l }], hit$: ['c-', on], ends: [ends, 'w-', why] });
  });

  spec('hits a wall that has health, and ignores one outside its mask', (marbles) => {
    marbles(range([wall(25, { health: 5 })])[0], { input: ['l---', { l }], hit$: ['--h-', { h: { target: 'crate' } }] });
    marbles(range([orc(), wall(25, { layer: 'glass' })], { mask: ['default'] })[0], { input: ['l----', { l }], hit$: '---h-' });
  });

  spec('slides along a floor that it starts on, but does not reach through a wall at its muzzle', (marbles) => {
    const floor = [0, 1, 2, 3].map((i) => crate({ id: `tile ${i}`, position: [20 + 10 * i, -27], shape: box([10, 10]) }));
    const along = launch('shot', { source: 'hero', position: [20, -20] });
    marbles(range([orc({ position: [90, -20] }), ...floor])[0], { input: ['l------', { l: along }], hit$: '-----h-' });
    const [world, ends] = range([orc(), wall(36)], { shape: sphere(6) });
    marbles(world, { input: ['l--', { l: launch('shot', { source: 'hero', position: [33, 0] }) }], hit$: '---', ends: [ends, 'w--', why] });
  });

  spec('expires after its lifetime, where its last move left it', (marbles) => {
    const [world, ends] = range([], { lifetime: ticks(3) });
    marbles(world, { input: ['l----', { l }], ends: [ends, '---e-', { e: { reason: 'expired', position: [30, 0] } }] });
  });

  spec('turns its shape to face its way', (marbles) => {
    const rod = { shape: capsule({ radius: 1, from: [0, 0], to: [30, 0] }) };
    marbles(range([orc({ position: [0, 50] })], rod)[0], { input: ['l-', { l: launch('shot', { source: 'hero', target: 'orc' }) }], hit$: 'h-' });
  });

  test('homes on a target astern, and forgets one that respawns', () => {
    for (const respawns of [false, true]) {
      const target = orc({ position: [-200, 0] });
      const [world] = range([target], { homing: 720, lifetime: 2 });
      const hits = collect(world.hit$);
      world.dispatch(launch('shot', { source: 'hero', target: 'orc', direction: [1, 0] }));
      world.step(2);
      if (respawns) world.dispatch(cmd.despawn('orc'), cmd.spawn(target));
      world.step(120);
      expect(hits).toHaveLength(respawns ? 0 : 1);
    }
  });

  test('falls in an arc', () => {
    const floor = crate({ position: [0, -51], shape: box([2000, 2]) });
    const [world, ends] = range([floor], { gravityScale: 1 }, {}, { gravity: [0, -400] });
    const seen = collect(ends);
    world.dispatch(l);
    world.step(40);
    expect(seen).toMatchObject([{ reason: 'wall', tick: 29, position: [expect.closeTo(289, 0), expect.closeTo(-48, 3)] }]);
  });

  const fireball = { damage: { stat: 'power', times: 2 }, onHit: [{ damage: { stat: 'power', plus: 1 } }] };
  const amounts = { h: { amount: 20 }, k: { amount: 11 } };

  spec('keeps the stats of its launch, whatever becomes of its shooter', (marbles) => {
    const ring = cmd.modify('hero', 'ring', { stats: { power: { add: 5, percent: 20, multiply: 1.5 } } });
    for (const x of [ring, cmd.despawn('hero')])
      marbles(range([orc({ health: 99 })], fireball)[0], { input: ['lx---', { l, x }], damage$: ['---(hk)-', amounts] });
  });

  spec('deals 0 when the stat is negative, and heals nobody', (marbles) => {
    const c = ['a', 'b'].map((key) => cmd.modify('hero', key, { stats: { power: { percent: -60 } } }));
    const [world] = range([orc()], { damage: fireball.damage });
    const health = world.snapshot$.pipe(map((now) => now.get('orc')!.health!.current));
    marbles(world, { input: ['cl----', { c, l }], hit$: ['----h-', { h: { attack: { damage: 0 } } }], heal$: '-', error$: '-', health: [health, 'ffffff', { f: 30 }] });
  });

  spec('is not launched when a stat leaves it no speed', (marbles) => {
    const [world, ends] = range([], { speed: { stat: 'none' }, lifetime: ticks(1) });
    marbles(world, { input: ['l--', { l }], ends: [ends, '---'], error$: '---' });
  });

  spec('takes values for one launch', (marbles) => {
    const s = launch('shot', { source: 'hero', damage: { stat: 'power', plus: 2 }, speed: 60_000, pierce: 1, data: { charged: true } });
    const attack = { damage: 12, data: { charged: true } };
    marbles(range(row())[0], {
      input: ['s-l---', { s, l }],
      hit$:  ['(cb)----p', { c: { target: 'c', attack }, b: { target: 'b', attack }, p: { attack: { damage: 10 } } }],
    });
  });

  spec("bursts at its end on its gone shooter's side, and passes the stats on to what it launches", (marbles) => {
    const onEnd = [{ blast: { radius: 60, damage: { stat: 'power' } } }, { damage: 1, around: { radius: 60 } }, { launch: 'shard', count: 4 }];
    const cast = [orc({ position: [30, 47], health: 99 }), hero({ id: 'friend', position: [30, -40] })];
    marbles(range(cast, { lifetime: ticks(3), onEnd }, { damage: { stat: 'power', times: 3 }, speed: 6000, lifetime: ticks(2) })[0], {
      input:   ['lx----', { l, x: cmd.despawn('hero') }],
      damage$: ['---(abs)--', { a: { target: 'orc', amount: 1 }, b: { target: 'orc', amount: 10 }, s: { target: 'orc', amount: 30, source: 'hero' } }],
    });
  });

  test('fans out evenly, or makes a ring', () => {
    const endsOf = (options: object) => {
      const [world, ends] = range([], { lifetime: ticks(1) });
      const seen = collect(ends);
      world.dispatch(launch('shot', { source: 'hero', direction: [0, 2], ...options }));
      world.step(2);
      return seen.map(({ position }) => position.map((part) => Math.round(part) + 0));
    };
    expect(endsOf({ count: 3, spreadDegrees: 180 })).toEqual([[10, 0], [0, 10], [-10, 0]]);
    expect(endsOf({ count: 4 })).toEqual([[0, 10], [-10, 0], [0, -10], [10, 0]]);
    expect(endsOf({ count: 100 })).toHaveLength(100);
  });

  spec('is sent back by a block that reflects it, and homes on its shooter as the shot of the one who blocked', (marbles) => {
    const homer = { ...fireball, homing: 720, reflectedBy: ['parry'], onHit: [{ apply: 'burn' }], lifetime: ticks(8) };
    const [world, ends] = range([orc({ position: [70, 0], tags: ['parry'] })], homer);
    marbles(world, {
      input:       ['l----m-------', { l: launch('shot', { source: 'hero', target: 'orc' }), m: cmd.teleport('hero', [0, 20]) }],
      hitBlocked$: ['-----p-------', { p: { target: 'orc', reason: 'parry' } }],
      damage$:     ['----------d-b', { d: { source: 'orc', target: 'hero', amount: 20 }, b: { source: 'orc', target: 'hero', amount: 1 } }],
      ends: [ends,  '----------e--', { e: { source: 'orc', reason: 'hit' } }],
      rejected$:    '-',
    });
  });

  spec('is only stopped by a block that its definition does not list', (marbles) => {
    const [world, ends] = range([orc({ tags: ['guard'] })], { reflectedBy: ['parry'] });
    marbles(world, { input: ['l--------', { l }], hit$: '-', ends: [ends, '---h-----', why] });
  });

  test('still ends at its wall when its hook throws', () => {
    const onHit = () => { throw new Error('oops'); };
    const [world, ends] = range([...row(), wall(65)], { speed: 60_000, pierce: 9, onHit });
    const [errors, hits, seen] = [collect(world.error$), collect(world.hit$), collect(ends)];
    world.dispatch(l);
    world.step(3);
    expect([errors.length, hits.length, seen.map(({ reason }) => reason)]).toEqual([1, 1, ['wall']]);
    expect(swarm(world.snapshot, 'shot').count).toBe(0);
  });
});

describe('a shot that clashes', () => {
  function duel(fields: Partial<ProjectileDefinition<2>> = {}, gap = 200) {
    const shot = { name: 'shot', shape: sphere(2), speed: 6000, damage: 10, clashes: true, ...fields };
    const world = dojo([hero(), orc({ position: [gap, 0] })], { rules: { shots: projectiles([shot, { ...shot, name: 'strong', priority: 1 }, { ...shot, name: 'plain', clashes: false, reflectedBy: [] }]) } });
    return [world, world.on(projectileEnd)] as const;
  }
  const both = (theirs: string) => [l, launch(theirs, { source: 'orc' })];
  const blade = cmd.spawnHitbox({ owner: 'orc', name: 'blade', shape: sphere(20), offset: [20, 0], clashes: true });

  spec('ends with its equal on their first move, however fast they close', (marbles) => {
    const [world, ends] = duel({ reflectedBy: ['clash'] }, 150);
    marbles(world, {
      input:        ['l--', { l: both('shot') }],
      hitboxClash$:  'c--',
      ends: [ends,   '(ab)--', { a: { source: 'hero', reason: 'hit', clashedWith: 'shot#2', position: [75, 0] }, b: { source: 'orc', clashedWith: 'shot#1' } }],
      hit$:          '---',
    });
  });

  spec('gives way to one of higher priority, and passes one that does not clash', (marbles) => {
    marbles(duel()[0], { input: ['l--', { l: both('strong') }], hit$: ['-h-', { h: { target: 'hero' } }] });
    marbles(duel()[0], { input: ['l--', { l: both('plain') }], hit$: '-(hh)-' });
  });

  spec('is cut down by a blade, or sent back by it', (marbles) => {
    const [world, ends] = duel();
    marbles(world, { input: ['l----', { l: [l, blade] }], hit$: '-----', ends: [ends, '-e---', { e: { clashedWith: 'orc' } }] });
    marbles(duel({ reflectedBy: ['clash'] })[0], { input: ['l----', { l: [l, blade] }], hit$: ['---h-', { h: { source: 'orc', target: 'hero' } }], rejected$: '-' });
  });

  test('cannot be of a swarm, and only it can be reflected by a clash', () => {
    expect(() => duel({ swarm: true })).toThrow(/clashes is true but must be false in a swarm/);
    expect(() => duel({ clashes: undefined, reflectedBy: ['clash'] })).toThrow(/clashes.*must be true/);
  });
});
