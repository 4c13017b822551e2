/** One suite for every physics: the built-in, Rapier in a private world, and Rapier in the game's own. */
import RAPIER2 from '@dimforge/rapier2d-compat';
import RAPIER3 from '@dimforge/rapier3d-simd-compat';
import { describe, expect } from 'vitest';
import { behavior, box, capsule, cmd, cone, contactDamage, createWorld, defineClip, plane, sphere } from 'rx-combat';
import { rapierPhysics } from 'rx-combat/rapier';
import { spec } from '../test/support/spec';

await Promise.all([RAPIER2.init(), RAPIER3.init()]);

const lengthUnit = 32;
const gravity = { x: 0, y: -500, z: 0 };

describe.each([
  ['the built-in physics', 2, 1e-9, () => undefined],
  ['the built-in physics', 3, 1e-9, () => undefined],
  ['Rapier',               2, 0.1,  () => rapierPhysics(RAPIER2, { lengthUnit })],
  ['Rapier',               3, 0.1,  () => rapierPhysics(RAPIER3, { lengthUnit })],
  ["the game's Rapier",    2, 3,    () => rapierPhysics(RAPIER2, { lengthUnit, world: new RAPIER2.World(gravity) })],
  ["the game's Rapier",    3, 3,    () => rapierPhysics(RAPIER3, { lengthUnit, world: new RAPIER3.World(gravity) })],
])('on %s in %iD', (_, dimensions, slack, physics) => {
  const v = (x, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const slash = defineClip({
    name: 'slash',
    duration: 0.3,
    hitboxes: [{ name: 'blade', from: 0.05, to: 0.15, shape: sphere(12), offset: v(10), damage: 10 }],
  });
  const arena = (entities, options?) =>
    createWorld({ dimensions, physics: physics(), clips: [slash], entities, ...options });
  const ball = (fields?) => ({ id: 'ball', shape: sphere(5), velocity: v(280), ...fields });
  const crate = (fields?) => ({ id: 'crate', position: v(50), shape: box(v(20, 20, 20)), body: 'static', ...fields });
  const along = (...axis) => v(...axis).map((part) => expect.closeTo(part, 2));

  function expectAt(world, id, position): void {
    world.snapshot.get(id).position.forEach((x, i) => expect(Math.abs(x - position[i])).toBeLessThan(slack));
  }

  spec('a free body moves in 64 bits', (marbles) => {
    const world = arena([ball({ position: v(0.1), velocity: v(6, -6) })]);
    marbles(world, { collision$: '---' });
    expect(world.snapshot.get('ball').position).toEqual(v(0.1 + 0.1 + 0.1 + 0.1, -0.1 - 0.1 - 0.1));
  });

  spec('a body collides once with what stops it, until it leaves', (marbles) => {
    const world = arena([ball(), crate()]);
    marbles(world, {
      collision$:    ['-------c----', { c: { a: 'ball', b: 'crate', normal: along(1) } }],
      collisionEnd$:  '------------',
    });
    expectAt(world, 'ball', v(35));
    marbles(world, {
      input:         ['b--', { b: cmd.setVelocity('ball', v(-280)) }],
      collisionEnd$: ['e--', { e: { a: 'ball', b: 'crate', reason: 'left' } }],
    });
  });

  spec('a body slides along a wall', (marbles) => {
    const world = arena([ball({ velocity: v(280, 60) }), crate({ shape: box(v(20, 200, 20)) })]);
    marbles(world, { collision$: '-------c----', collisionEnd$: '------------' });
    expectAt(world, 'ball', v(35, 12));
  });

  spec('a fast body stops at a thin wall, short of the trigger behind it', (marbles) => {
    const wall = crate({ position: v(20), shape: box(v(2, 100, 100)) });
    const world = arena([ball({ velocity: v(0) }), wall, crate({ id: 'zone', trigger: true })]);
    marbles(world, { input: ['--d', { d: cmd.setVelocity('ball', v(6000)) }], collision$: '--c', triggerEnter$: '---' });
    expectAt(world, 'ball', v(14));
  });

  spec('two bodies stop each other', (marbles) => {
    const world = arena([ball({ position: v(-20) }), ball({ id: 'rival', position: v(20), velocity: v(-280) })]);
    marbles(world, { collision$: ['---c--', { c: { a: 'ball', b: 'rival', normal: along(1) } }] });
    expectAt(world, 'ball', v(-5));
    expectAt(world, 'rival', v(5));
  });

  spec('a kinematic body pushes, and is never pushed', (marbles) => {
    const world = arena([ball({ body: 'kinematic' }), ball({ id: 'pin', position: v(20), velocity: v(0) })]);
    marbles(world, { collision$: '--c---' });
    expect(world.snapshot.get('ball').position[0]).toBeCloseTo(28, 9);
    expectAt(world, 'pin', v(38));
  });

  spec('an external body goes where the game puts it, and reports what it passes through', (marbles) => {
    const world = arena([ball({ body: 'external', velocity: v(0) }), crate()]);
    marbles(world, {
      input:         ['-i-o-', { i: cmd.sync('ball', v(45)), o: cmd.sync('ball', v(-10)) }],
      collision$:     '-c---',
      collisionEnd$:  '---e-',
    });
    expect(world.snapshot.get('ball').position).toEqual(v(-10));
  });

  spec('gravity lands a body on a plane, where it rests', (marbles) => {
    const faller = ball({ shape: capsule({ radius: 2, height: 10 }), position: v(0, 9), velocity: v(0) });
    const world = arena([faller, { id: 'ground', shape: plane({ normal: v(0, 1), distance: 2 }) }], { gravity: v(0, -600) });
    marbles(world, {
      collision$:    ['----c---------------', { c: { b: 'ground', normal: along(0, -1) } }],
      collisionEnd$:  '--------------------',
    });
    expectAt(world, 'ball', v(0, 7));
  });

  spec('solids pass through each other unless both masks agree', (marbles) => {
    const world = arena([ball({ layer: 'ghosts' }), crate({ mask: ['default'] }), crate({ id: 'ward', position: v(80) })]);
    marbles(world, { collision$: ['-------------c-', { c: { b: 'ward' } }] });
  });

  spec('the dead and the despawned stop blocking', (marbles) => {
    const orc = ball({ id: 'orc', body: 'kinematic', position: v(20), velocity: v(0), health: 1 });
    const world = arena([ball(), orc, crate({ position: v(37) })]);
    marbles(world, {
      input:         ['----k---d--', { k: cmd.damage({ target: 'orc', amount: 1 }), d: cmd.despawn('crate') }],
      collision$:    ['--o---c----', { o: { b: 'orc' }, c: { b: 'crate' } }],
      collisionEnd$: ['----o---c--', { o: { b: 'orc', reason: 'died' }, c: { b: 'crate', reason: 'despawned' } }],
    });
    expectAt(world, 'ball', v(36));
  });

  spec('teleports and spawns take effect at once', (marbles) => {
    const world = arena([ball(), crate({ position: v(500) })]);
    marbles(world, {
      input:         ['-c--bs---', {
        c: cmd.teleport('crate', v(26)),
        b: cmd.teleport('ball', v(100)),
        s: cmd.spawn(crate({ id: 'gate', position: v(130) })),
      }],
      collision$:    ['--c----g-', { c: { b: 'crate' }, g: { b: 'gate' } }],
      collisionEnd$:  '----e----',
    });
  });

  spec('a trigger reports a body that passes through', (marbles) => {
    marbles(arena([ball({ velocity: v(300) }), crate({ trigger: true })]), {
      triggerEnter$: '------e--------',
      triggerStay$:  '-------ssssss--',
      triggerExit$:  '-------------x-',
    });
  });

  spec('a sensor sees a body until a wall comes between', (marbles) => {
    const eyes = { shape: cone({ range: 200, fovDegrees: 90 }), lineOfSight: true };
    const runner = ball({ position: v(100, -50), velocity: v(0, 420) });
    marbles(arena([{ id: 'guard', sensors: { eyes } }, runner, crate()]), {
      sensorDetect$: ['d---------d-', { d: { owner: 'guard', entity: 'ball' } }],
      sensorLose$:    '---l--------',
    });
  });

  spec('a swing hits a body that it reaches', (marbles) => {
    const world = arena([ball({ id: 'hero', velocity: v(0) }), ball({ position: v(48), velocity: v(-280), health: 10 })]);
    marbles(world, {
      input:  ['p-----', { p: cmd.play('hero', 'slash') }],
      hit$:   ['----h-', { h: { source: 'hero', target: 'ball' } }],
      death$: ['----d-', { d: { killer: 'hero' } }],
    });
  });

  spec('contact damage follows a collision', (marbles) => {
    const rules = { spikes: (rule) => rule.collision$.pipe(contactDamage({ amount: 3 })) };
    marbles(arena([ball({ health: 10 }), crate()], { rules }), {
      damage$: ['-------d--', { d: { source: 'crate', target: 'ball', amount: 3 } }],
    });
  });

  spec('a behaviour chases round a pillar and strikes', (marbles) => {
    const brute = behavior((b) => b.while((c) => c.target, b.moveTo((c) => c.target, { within: 20 }), b.play('slash')));
    const orc = ball({ id: 'orc', velocity: v(0), speed: 120, faction: 'orcs', behavior: 'brute', threat: {} });
    const world = arena([
      { ...orc, sensors: { ears: { shape: sphere(200) } } },
      ball({ id: 'hero', position: v(90), velocity: v(0), health: 10 }),
      crate({ id: 'pillar', shape: sphere(10), position: v(35, 9) }),
    ], { behaviors: { brute } });
    marbles(world, {
      aggro$:        ['a-a', { a: { entity: 'orc' } }],
      collision$:    ['c--', { c: { a: 'orc', b: 'pillar' } }],
      collisionEnd$:  '-e-',
      death$:        ['--d', { d: { entity: 'hero', killer: 'orc' } }],
    }, { ticksPerChar: 16 });
  });
});
