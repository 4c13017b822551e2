import { map } from 'rxjs';
import { expect, test } from 'vitest';
import { areaDamage, box, cmd, createWorld, defineProjectile, guard, invulnerability, launch, projectileEnd, projectiles, sphere, vec } from 'rx-combat';
import type { AreaDamageOptions, Projectile, WorldOptions } from 'rx-combat';
import { collect, crate, hero, orc } from '../../test/fight';
import { dojo, ticks } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

type Entities = Parameters<typeof dojo>[0];

/** An arrow that covers 10 a tick. */
function range(entities: Entities, fields: Partial<Projectile<2>> = {}, options: Partial<WorldOptions<2, Record<string, unknown>>> = {}) {
  const arrow = defineProjectile<2>({ name: 'arrow', shape: sphere(2), speed: 600, damage: 10, ...fields });
  const world = dojo([hero(), ...entities], {
    resolve: { hit: { dodge: invulnerability(), guard: guard() } },
    ...options,
    rules: { ...options.rules, projectiles: projectiles([arrow]) },
  });
  return [world, world.on(projectileEnd)] as const;
}
const l = launch('arrow', { source: 'hero' });
const row = (fields = {}) => [orc({ id: 'c', ...fields }), orc({ id: 'b', position: [80, 0] }), orc({ id: 'a', position: [110, 0] })];
const on = { a: { target: 'a' }, b: { target: 'b' }, c: { target: 'c' } };
const wall = (x: number, fields = {}) => crate({ position: [x, 0], shape: box([2, 400]), ...fields });

spec('an arrow passes allies, hits the first enemy and is gone; nobody senses or bumps it', (marbles) => {
  const [world, ends] = range([orc(), hero({ id: 'friend', position: [25, 0] })]);
  marbles(world, {
    input:         ['l----', { l }],
    hit$:          ['---h-', { h: { source: 'hero', owner: 'arrow#1', target: 'orc', direction: [1, 0] } }],
    ends: [ends,    '---e-', { e: { entity: 'arrow#1', projectile: 'arrow', source: 'hero', reason: 'hit', position: [38, 0] } }],
    despawn$:       '---x-',
    sensorDetect$:  '(hf)-',
    collision$:     '-',
    rejected$:      '-',
  });
});

spec('however fast, it strikes only as many as it can pierce, nearest first', (marbles) => {
  for (const [pierce, hits] of [[0, 'c-'], [1, '(cb)-'], [2, '(cba)-']] as const) {
    marbles(range(row(), { speed: 60_000, pierce })[0], { input: ['l-', { l }], hit$: [hits, on], despawn$: 'x-' });
  }
});

spec('a slow one pierces over several ticks, and runs its hook for each hit', (marbles) =>
  marbles(range(row(), { pierce: 1, onHit: ({ target }) => cmd.heal({ target, amount: 0 }) })[0], {
    input:    ['l---------', { l }],
    hit$:     ['---c--b---', on],
    heal$:    ['---c--b---', on],
    despawn$:  '------x---',
  }));

spec('a guard stops it, but it flies through the invulnerable', (marbles) => {
  marbles(range(row({ tags: ['guard'] }))[0],        { input: ['l------', { l }], hitBlocked$: '---g---', hit$: '-------',        despawn$: '---x---' });
  marbles(range(row({ tags: ['invulnerable'] }))[0], { input: ['l------', { l }], hitBlocked$: '---i---', hit$: ['------b', on], despawn$: '------x' });
});

spec('a thin wall stops it at any speed, after it has hit those in front', (marbles) => {
  const [world, ends] = range([...row(), wall(65)], { speed: 60_000, pierce: 9 });
  marbles(world, {
    input:      ['l-', { l }],
    hit$:       ['c-', on],
    ends: [ends, 'w-', { w: { reason: 'wall', position: [expect.closeTo(62), 0] } }],
  });
});

spec('a wall raised in mid-flight stops it, and is hurt if it has health', (marbles) => {
  const [world, ends] = range([], { pierce: 1 });
  marbles(world, {
    input:      ['lw---', { l, w: cmd.spawn(wall(38, { health: 50 })) }],
    damage$:    ['---d-', { d: { target: 'crate' } }],
    ends: [ends, '---w-', { w: { reason: 'wall' } }],
  });
});

spec('one that is turned back just short of a wall flies on', (marbles) => {
  const [world, ends] = range([wall(18)], { lifetime: ticks(4) });
  marbles(world, {
    input:      ['lr---', { l, r: cmd.setVelocity('arrow#1', [-600, 0]) }],
    ends: [ends, '----e', { e: { reason: 'expired', position: [-20, 0] } }],
  });
});

spec('one that is frozen and then hurried still stops at a wall', (marbles) => {
  const [world, ends] = range([orc({ position: [75, 0] }), wall(50)]);
  marbles(world, {
    input:      ['lf-h-', { l, f: cmd.modify('arrow#1', 'time', { timeScale: 0 }), h: cmd.modify('arrow#1', 'time', { timeScale: 3 }) }],
    ends: [ends, '----w', { w: { reason: 'wall', position: [expect.closeTo(47), 0] } }],
    hit$:        '-',
  });
});

spec('it ignores walls outside its mask, and expires after its lifetime', (marbles) => {
  const [world, ends] = range([wall(15, { layer: 'glass' })], { lifetime: ticks(3), mask: ['default'] });
  marbles(world, { input: ['l---', { l }], ends: [ends, '---e', { e: { reason: 'expired', position: [30, 0] } }], despawn$: '---x' });
});

spec('the kill goes to a shooter who has since died or gone, and allies are still spared', (marbles) => {
  for (const x of [cmd.damage({ target: 'hero', amount: 100 }), cmd.despawn('hero')]) {
    const [world] = range([orc({ health: 10 }), hero({ id: 'friend', position: [25, 0] })]);
    marbles(world, { input: ['lx--', { l, x }], kill: [world.entity('orc').death$, '---k', { k: { killer: 'hero' } }], hit$: '---h' });
  }
});

spec('a shooter who has gone launches only from a given place, and no id is used twice', (marbles) => marbles(range([crate({ id: 'arrow#1' })])[0], {
  input:  ['gp', { g: launch('arrow', { source: 'ghost' }), p: launch('arrow', { source: 'ghost', position: [0, 50], direction: [0, 1] }) }],
  spawn$: ['-s', { s: { entity: 'arrow#2', state: { velocity: [0, 600], tags: ['projectile', 'arrow'] } } }],
}));

spec('a homing arrow turns no faster than its rate, whenever in the tick it is launched', (marbles) => {
  const aside = launch('arrow', { source: 'hero', direction: [1, 0], target: 'orc' });
  const [world] = range([orc({ position: [0, 5000] })], { homing: 600 }, { rules: { late: (rule) => rule.think$.pipe(map(({ tick }) => (tick === 1 ? aside : []))) } });
  const degrees = (id: string) => world.tick$.pipe(map(({ snapshot }) => {
    const arrow = snapshot.get(id);
    return arrow ? Math.round((vec.toAngle(arrow.velocity) * 180) / Math.PI) : 0;
  }));
  const tens = { 0: 0, 1: 10, 2: 20, 3: 30, 4: 40 };
  marbles(world, { input: ['l---', { l: aside }], early: [degrees('arrow#1'), '1234', tens], late: [degrees('arrow#2'), '0123', tens] });
});

test('homing finds a runner and a target dead astern, where a straight shot misses both', () => {
  for (const [homing, expected] of [[720, 1], [0, 0]] as const) {
    for (const [quarry, direction] of [[orc({ position: [300, 0], velocity: [0, 200] }), undefined], [orc({ position: [-300, 0] }), [1, 0]]] as const) {
      const [world] = range([quarry], { homing });
      const hits = collect(world.hit$);
      world.dispatch(launch('arrow', { source: 'hero', target: 'orc', direction }));
      world.step(90);
      expect(hits).toHaveLength(expected);
    }
  }
});

test('a grenade arcs to the floor in 3D and bursts there, sparing the allies of a thrower who has gone', () => {
  const grenade = defineProjectile<3>({
    name: 'grenade', shape: sphere(0.1), speed: 10, gravityScale: 1,
    onEnd: ({ snapshot, entity, source, position }) => areaDamage(snapshot, { source, owner: entity, position, radius: 3, damage: 5 }),
  });
  const soldier = (id: string, faction: string, x: number, z: number) => ({ id, faction, position: [x, 1, z], shape: sphere(0.5), health: 9, gravityScale: 0 }) as const;
  const world = createWorld({
    dimensions: 3, gravity: [0, -10, 0], rules: { projectiles: projectiles([grenade]) },
    entities: [soldier('me', 'us', 0, 0), soldier('pal', 'us', 11, 2), soldier('foe', 'them', 11, -2), { shape: box([99, 2, 99]), position: [0, -1, 0], body: 'static' }],
  });
  const [ends, blows] = [collect(world.on(projectileEnd)), collect(world.damage$)];
  world.dispatch(launch(grenade, { source: 'me', direction: [1, 1, 0] }), cmd.after(0.1, cmd.despawn('me')));
  world.step(120);
  expect(ends).toMatchObject([{ reason: 'wall', position: [expect.closeTo(10.7, 0), expect.closeTo(0.1), 0] }]);
  expect(blows).toMatchObject([{ source: 'me', target: 'foe', amount: 5 }]);
});

spec('one thrown straight up stops for a moment and falls back', (marbles) => {
  const [world, ends] = range([], { speed: 120, gravityScale: 1, lifetime: ticks(4) }, { gravity: [-3600, 0] });
  marbles(world, { input: ['l----', { l }], ends: [ends, '----e', { e: { position: [-2, 0] } }] });
});

function blast(entities: Entities, options: Partial<AreaDamageOptions<2>> = {}, friendlyFire = false) {
  const world = dojo([hero(), ...entities], { friendlyFire });
  return [world, ['b', { b: areaDamage(world.snapshot, { source: 'hero', position: [0, 0], radius: 100, damage: 20, ...options }) }]] as const;
}

spec('a blast falls off evenly to the nearest point of each shape, and pushes outwards', (marbles) => {
  const [world, input] = blast([orc({ id: 'a', position: [0, 0], shape: undefined }), orc({ id: 'b', position: [0, 62] }), orc({ id: 'c', position: [-112, 0] }), orc({ position: [113, 0] })], { falloff: 0.5 });
  marbles(world, { input, damage$: ['(abc)', {
    a: { target: 'a', amount: 20, direction: [1, 0] },
    b: { target: 'b', amount: 15, direction: [0, 1], point: [0, 50] },
    c: { target: 'c', amount: 10, direction: [-1, 0] },
  }] });
});

spec('a wall is cover, unless the blast ignores it', (marbles) => {
  for (const [cover, hits] of [[undefined, 'c'], [false, '(abc)']] as const) {
    const [world, input] = blast([...row(), wall(65)], { cover });
    marbles(world, { input, hit$: [hits, on] });
  }
});

spec('a blast hurts allies with friendly fire, and its source only if it hurts all', (marbles) => {
  const friend = [hero({ id: 'a', position: [30, 0] })];
  for (const [[world, input], hits] of [[blast(friend), '-'], [blast(friend, {}, true), 'a'], [blast(friend, { hurtsAll: true }), '(ah)']] as const) {
    marbles(world, { input, hit$: [hits, { ...on, h: { target: 'hero' } }] });
  }
});
