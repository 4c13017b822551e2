import { describe, expect, test } from 'vitest';
import { box, cmd, defineProjectile, launch, projectiles, sphere } from 'rx-combat';
import { floor, hero, near, slab, stage } from './stage';

const settled = (...args) => {
  const made = stage(...args);
  made.world.step();
  return made;
};

describe('a jump', () => {
  const stack = [0, 1, 2, 3].map((i) =>
    slab(`box${i}`, 0.4, 2, 0.2 * (i + 1) + (i === 3 ? 3 : 0), {}, i === 3 ? 3.2 : 0.2),
  );

  test.each([
    [60, []],
    [30, []],
    [10, []],
    [60, stack],
  ])('peaks at its height at %i Hz, with one landing', (tickRate, walls) => {
    const { run, walk, jump, heard } = settled([hero(), floor, ...walls], { tickRate });
    walk();
    jump(0.3);
    expect(Math.max(...run(40))).toBeCloseTo(0.3, 6);
    expect(heard('takeOff')).toMatchObject([{ tick: 2, reason: 'jumped' }]);
    expect(heard('land')).toHaveLength(2);
    expect(heard('land')[1].speed).toBeCloseTo(Math.sqrt(12), 0);
  });

  test('ends its rise at a ceiling', () => {
    const { jump, until } = settled([hero(), floor, slab('roof', -9, 9, 3.3)]);
    jump(1.2);
    const bump = until('collision');
    expect(until('land') - bump).toBeLessThanOrEqual(15);
  });

  test('is cut short by cutJump, which leaves a bounce and a launch alone', () => {
    const { world, jump, run } = settled([hero(), floor]);
    jump(1.2);
    const [, , height] = run(3);
    world.dispatch(cmd.cutJump('hero'));
    expect(Math.max(...run(30))).toBeLessThan(height);
    world.dispatch(cmd.jump('hero', { height: 1, canCut: false }), cmd.cutJump('hero'));
    expect(Math.max(...run(50))).toBeCloseTo(1, 3);
    world.dispatch(cmd.setVelocity('hero', [0, 10, 0]), cmd.cutJump('hero'));
    expect(Math.max(...run(70))).toBeCloseTo(2.5, 3);
  });

  test.each([
    [5, true],
    [6, true],
    [7, false],
    [8, false],
  ])('%i ticks after a cliff works: %s', (ticks, works) => {
    const { world, walk, jump, until, heard } = settled([hero(), slab('cliff', -9, 1, 0)]);
    walk();
    until('takeOff');
    world.step(ticks - 1);
    jump(1);
    world.step();
    expect(world.snapshot.get('hero').velocity[1] > 0).toBe(works);
    world.step(10);
    expect(heard('rejected').map(({ reason }) => reason)).toEqual(works ? [] : ['airborne']);
  });

  test('two ticks after another is refused, unless it is inAir', () => {
    const { world, jump, heard, run, feet } = settled([hero(), floor]);
    jump(1);
    world.step(2);
    jump(1);
    world.step(10);
    expect(heard('rejected')).toMatchObject([{ tick: 10, reason: 'airborne', command: { type: 'jump', id: 'hero' } }]);
    const from = feet();
    jump(1, { inAir: true });
    expect(Math.max(...run(40)) - from).toBeCloseTo(1, 6);
  });

  test.each([
    [4, 1],
    [10, 0],
  ])('%i ticks before landing happens %i times', (early, times) => {
    const falling = () => stage([hero({ position: [0, 3, 0] }), floor]);
    const landing = falling().until('land');
    const { world, jump, heard } = falling();
    world.step(landing - early - 1);
    jump(0.3);
    world.step(90);
    expect(heard('takeOff').map(({ tick }) => tick)).toEqual(Array(times).fill(landing + 1));
    expect(heard('rejected')).toHaveLength(1 - times);
  });

  test('is delayed by exactly as long as a hitstop', () => {
    const landingWith = (stop) => {
      const { world, jump, until } = settled([hero(), floor]);
      jump(1);
      if (stop) world.dispatch(cmd.modify('hero', 'stop', { timeScale: 0, duration: 0.2 }));
      return until('land');
    };
    expect(landingWith(true) - landingWith(false)).toBe(12);
  });
});

test('maxFallSpeed limits a fall, and the landing reports it', () => {
  const { until, heard } = stage([hero({ position: [0, 20, 0], character: { maxFallSpeed: 6 } }), floor]);
  until('land');
  expect(heard('land')[0].speed).toBe(6);
});

test('a dash: a modifier takes away gravity and lets it through enemies', () => {
  const foe = { id: 'foe', layer: 'foes', body: 'kinematic', shape: box([1, 9, 9]), position: [2, 0, 0] };
  const { world, at } = stage([hero({ position: [0, 3, 0] }), floor, foe]);
  world.dispatch(cmd.modify('hero', 'dash', { gravityScale: 0, mask: ['default'], push: [20, 0, 0], duration: 0.2 }));
  world.step(12);
  expect(at()).toEqual(near([4, 3, 0]));
  world.dispatch(cmd.walk('hero', [-4, 0, 0]));
  world.step(60);
  expect(at()).toEqual(near([2.9, 0.9, 0]));
});

describe('a oneWay ledge', () => {
  const ledge = (id, top, fields) => slab(id, -2, 2, top, { oneWay: true, ...fields }, 0.2);

  test('is walked through, jumped through, stood on and dropped through', () => {
    const { world, at, walk, jump, until, ground, heard } = settled([
      hero({ position: [-4, 0.9, 0] }),
      floor,
      ledge('high', 1),
    ]);
    walk();
    world.step(60);
    walk([0, 0, 0]);
    expect(at()).toEqual(near([0, 0.9, 0]));
    jump(0.9);
    until('land');
    expect(ground()).toBe('floor');
    expect(heard('collision').filter(({ b }) => b === 'high')).toEqual([]);
    jump(1.2);
    until('land');
    expect(ground()).toBe('high');
    world.dispatch(cmd.spawn(ledge('low', 0.5)), cmd.drop('hero'));
    until('land');
    expect([ground(), at()]).toEqual(['low', near([0, 1.4, 0])]);
  });

  test('drop on solid ground is refused', () => {
    const { world, heard } = settled([hero(), floor]);
    world.dispatch(cmd.drop('hero'));
    world.step();
    expect(heard('rejected')).toMatchObject([{ reason: 'not on a oneWay' }]);
  });

  test.each([
    [sphere(0.25), 'static'],
    [box([0.5, 0.5, 0.5]), 'static'],
    [box([0.5, 0.5, 0.5]), 'kinematic'],
  ])('holds any dynamic body, from above alone', (shape, body) => {
    const next = slab('next', 2, 6, 1, { oneWay: true, body }, 0.2);
    const { world, at } = stage([
      { id: 'crate', shape, position: [0, 0.25, 0], velocity: [0, 8, 0] },
      floor,
      ledge('ledge', 1, { body }),
      next,
    ]);
    world.step(90);
    expect(at('crate')).toEqual(near([0, 1.25, 0]));
    world.dispatch(cmd.setVelocity('crate', [4, 0, 0]));
    world.step(60);
    expect(at('crate')).toEqual(near([4, 1.25, 0]));
    world.dispatch(cmd.setVelocity('crate', [0, 0, 0]), cmd.drop('crate'));
    world.step(60);
    expect(at('crate')).toEqual(near([4, 0.25, 0]));
  });

  test.each([false, true])('blocks no sight and no shot (swarm: %s)', (swarm) => {
    const bolt = defineProjectile({ name: 'bolt', shape: sphere(0.1), speed: 30, damage: 1, lifetime: 1, swarm });
    const [gun, foe] = [
      { id: 'gun', position: [0, 4, 0], gravityScale: 0 },
      { id: 'foe', body: 'kinematic', shape: sphere(0.3), health: 9 },
    ];
    const { world, heard } = stage([gun, foe, ledge('ledge', 2)], { rules: { projectiles: projectiles([bolt]) } });
    expect(world.snapshot.lineOfSight('gun', 'foe')).toBe(true);
    world.dispatch(
      cmd.hitscan({ source: 'gun', origin: [0, 4, 0], direction: [0, -1, 0], damage: 1 }),
      launch(bolt, { source: 'gun', direction: [0, -1, 0] }),
    );
    world.step(20);
    expect(heard('damage')).toHaveLength(2);
  });
});
