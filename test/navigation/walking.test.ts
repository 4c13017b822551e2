import { behavior, behaviorState, box, cmd, createWorld, sphere, vec } from 'rx-combat';
import type { EntityDefinition, MoveToOptions, Vec, World, WorldOptions } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { syncTest } from 'rx-combat/testing';
import { describe, expect, it } from 'vitest';

const paths = navigation({ radius: 0.4 });
const wall = (id: string, position: Vec<2>, size: Vec<2>): EntityDefinition<2> => ({
  id,
  position,
  shape: box(size),
  body: 'static',
});
const walker = (id: string, position: Vec<2>): EntityDefinition<2> => ({
  id,
  position,
  shape: sphere(0.4),
  speed: 4,
  behavior: 'go',
});

/** A wall along x = 0 with a doorway 1.2 wide at y = 0, and with open ends at y = ±10. */
const walls = [wall('north', [0, 5.3], [0.2, 9.4]), wall('south', [0, -5.3], [0.2, 9.4])];
const door = wall('door', [0, 0], [0.2, 1.2]);

function game(to: Vec<2> | string, entities: EntityDefinition<2>[], options: MoveToOptions<2> = {}): WorldOptions<2> {
  const go = behavior<2>((b) =>
    b.sequence(
      b.select({ going: b.moveTo(to, { path: paths, ...options }), failed: b.idle() }),
      b.select({ arrived: b.idle() }),
    ),
  );
  return { dimensions: 2, behaviors: { go }, entities };
}

/** Steps until the walker's move has ended, and returns everywhere that it stood. */
function walk(world: World<2>, id = 'orc', ticks = 1200): Vec<2>[] {
  const trail: Vec<2>[] = [];
  do {
    world.step();
    trail.push(world.snapshot.get(id)!.position);
  } while (behaviorState(world.snapshot, id) === 'going' && trail.length < ticks);
  return trail;
}

describe('b.moveTo with navigation', { timeout: 120_000 }, () => {
  it('passes every waypoint, touches no wall and ends on its goal', () => {
    const world = createWorld(game([3, 4], [...walls, walker('orc', [-3, 4])]));
    const waypoints = paths.find(world.snapshot, [-3, 4], [3, 4])!;
    const collisions: unknown[] = [];
    world.collision$.subscribe((event) => collisions.push(event));
    const trail = walk(world);
    expect(waypoints.length).toBeGreaterThan(2);
    for (const point of waypoints) expect(Math.min(...trail.map((at) => vec.distance(at, point)))).toBeLessThan(1e-5);
    expect(collisions).toEqual([]);
    expect(behaviorState(world.snapshot, 'orc')).toBe('arrived');
  });

  it('does not arrive through a wall, however near its goal is', () => {
    const hero = { id: 'hero', position: [0.6, 4], shape: sphere(0.4) } as const;
    const world = createWorld(game('hero', [...walls, hero, walker('orc', [-0.6, 4])], { within: 2 }));
    expect(walk(world).at(-1)![0]).toBeGreaterThan(0);
    expect(behaviorState(world.snapshot, 'orc')).toBe('arrived');
    expect(world.snapshot.distance('orc', 'hero')).toBeLessThanOrEqual(2.001);
  });

  it('turns on the tick that a door shuts, and goes the long way round', () => {
    const world = createWorld(game([3, 1], [...walls, walker('orc', [-8, 2])]));
    walk(world, 'orc', 20);
    world.dispatch(cmd.spawn(door));
    world.step();
    expect(world.snapshot.get('orc')!.destination![1]).toBeGreaterThan(10);
    expect(vec.distance(walk(world).at(-1)!, [3, 1])).toBeLessThan(1e-5);
  });

  it('takes the short way as soon as a door opens', () => {
    const world = createWorld(game([3, 1], [...walls, door, walker('orc', [-8, 2])]));
    walk(world, 'orc', 20);
    world.dispatch(cmd.despawn('door'));
    expect(Math.max(...walk(world).map(([, y]) => y))).toBeLessThan(3.5);
    expect(behaviorState(world.snapshot, 'orc')).toBe('arrived');
  });

  it('fails and stands still when the only way shuts', () => {
    const cell = [wall('back', [4, 0], [1, 20]), wall('top', [2, 6], [4, 1]), wall('bottom', [2, -6], [4, 1])];
    const world = createWorld(game([2, 3], [...walls, ...cell, walker('orc', [-8, 2])]));
    walk(world, 'orc', 20);
    world.dispatch(cmd.spawn(door));
    world.step();
    expect(behaviorState(world.snapshot, 'orc')).toBe('failed');
    expect(world.snapshot.get('orc')!.velocity).toEqual([0, 0]);
  });

  it('stops at the nearest standing place to a goal that is too near a wall', () => {
    const world = createWorld(game([0.2, 4], [...walls, walker('orc', [-3, 4])]));
    expect(vec.distance(walk(world).at(-1)!, [0.5, 4])).toBeLessThan(0.001);
    expect(behaviorState(world.snapshot, 'orc')).toBe('arrived');
  });

  it('walks up to a goal that is itself a static solid', () => {
    const world = createWorld(game('tower', [...walls, wall('tower', [6, 5], [4, 4]), walker('orc', [-3, 4])]));
    walk(world);
    expect(behaviorState(world.snapshot, 'orc')).toBe('arrived');
    expect(world.snapshot.overlap(sphere(0.41), world.snapshot.get('orc')!.position)).toContain('tower');
  });

  it('finds its way again after it is thrown behind a wall', () => {
    const world = createWorld(game([6, 4], [...walls, walker('orc', [2, 4])]));
    walk(world, 'orc', 10);
    world.dispatch(cmd.teleport('orc', [-1, 6]));
    expect(vec.distance(walk(world).at(-1)!, [6, 4])).toBeLessThan(1e-5);
  });

  it('fails if something that is not static blocks its way', () => {
    const cart = { ...door, body: 'kinematic' } as const;
    const world = createWorld(game([3, 0], [...walls, cart, walker('orc', [-3, 0])]));
    expect(walk(world).length).toBeLessThan(200);
    expect(behaviorState(world.snapshot, 'orc')).toBe('failed');
  });

  it('brings a group through one doorway', () => {
    const orcs = Array.from({ length: 24 }, (_, i) => walker(`orc ${i}`, [-2 - (i % 4), Math.floor(i / 4) - 2.5]));
    const world = createWorld(game([9, 8], [...walls, ...orcs], { within: 4 }));
    for (let tick = 0; tick < 1200; tick++) world.step();
    expect(orcs.map(({ id }) => behaviorState(world.snapshot, id!))).toEqual(orcs.map(() => 'arrived'));
  });

  it('keeps a group on patrol round a wall', () => {
    const points: Vec<2>[] = [
      [-3, 4],
      [3, 4],
      [3, -12],
    ];
    const go = behavior<2>((b) => b.patrol(points, { path: paths }));
    const orcs = Array.from({ length: 5 }, (_, i) => walker(`orc ${i}`, [-6, i]));
    const world = createWorld({ dimensions: 2, behaviors: { go }, entities: [...walls, ...orcs] });
    const visits = orcs.map(() => 0);
    for (let tick = 0; tick < 2400; tick++) {
      world.step();
      orcs.forEach(({ id }, i) => world.snapshot.distance(id!, points[visits[i]! % 3]!) < 1.5 && visits[i]!++);
    }
    expect(Math.min(...visits)).toBeGreaterThanOrEqual(7);
  });

  it('follows a runner round corners, the same through any rollback', () => {
    const hero = { id: 'hero', position: [3, 4], shape: sphere(0.4), speed: 3 } as const;
    const options = game('hero', [...walls, hero, walker('orc', [-8, 4]), walker('imp', [-8, -4])], { within: 1 });
    const commands = new Map([
      [1, cmd.moveTo('hero', [3, 12])],
      [50, cmd.spawn(door)],
      [90, cmd.despawn('door')],
      [170, cmd.moveTo('hero', [-3, 12])],
    ] as const);
    const script = ({ tick }: { tick: number }) => commands.get(tick as 1) ?? [];
    syncTest(options, { ticks: 200, script, rollbackTicks: 4 });
    const world = createWorld(options);
    while (world.snapshot.tick < 600) {
      world.dispatch(script(world.snapshot));
      world.step();
    }
    expect(behaviorState(world.snapshot, 'orc')).toBe('arrived');
  });
});
