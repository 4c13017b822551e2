/** Behaviours of characters, in a side view with y up. */
import { behavior, behaviorState, box, capsule, cmd, createWorld, polygon } from 'rx-combat';
import type { BehaviorBuilder, BehaviorNode, EntityDefinition, World, WorldOptions } from 'rx-combat';
import { syncTest } from 'rx-combat/testing';
import { describe, expect, it } from 'vitest';

type Build = (b: BehaviorBuilder<2>) => BehaviorNode<2>;

const slab = (from: number, to: number, top = 0): EntityDefinition<2> => ({
  body: 'static',
  position: [(from + to) / 2, top - 0.5],
  shape: box([to - from, 1]),
});
const body = { shape: capsule({ radius: 0.4, height: 1.8 }), character: { stepHeight: 0.3 } };

function game(build: Build, me: EntityDefinition<2> = {}, others = [slab(-50, 50)]): WorldOptions<2> {
  const entities = [...others, { ...body, id: 'me', position: [0, 0.9] as const, speed: 4, behavior: 'it', ...me }];
  return { dimensions: 2, gravity: [0, -20], behaviors: { it: behavior<2>(build) }, entities };
}

/** Runs a node once, and then stays in the state `succeeded` or `failed`. */
const once =
  (build: Build): Build =>
  (b) =>
    b.sequence(b.select({ running: b.once(true, build(b)), failed: b.idle() }), b.select({ succeeded: b.idle() }));

function run(world: World<2>, ticks: number) {
  return Array.from({ length: ticks }, () => {
    world.step();
    return { ...world.snapshot.get('me')!, state: behaviorState(world.snapshot, 'me') };
  });
}

function takeOffsOf(world: World<2>): string[] {
  const reasons: string[] = [];
  world.takeOff$.subscribe(({ reason }) => reasons.push(reason));
  return reasons;
}

describe('a character with a behaviour', { timeout: 60_000 }, () => {
  it('walks over a hill and a step at its level speed, without leaving the ground', () => {
    const hill = {
      body: 'static',
      shape: polygon([
        [1, 0],
        [3, 1.5],
        [5, 0],
      ]),
    } as const;
    const world = createWorld(
      game(
        once((b) => b.moveTo([8, 0])),
        {},
        [slab(-50, 50), hill, slab(6, 9, 0.25)],
      ),
    );
    const takeOffs = takeOffsOf(world);
    const trail = run(world, 130);
    expect(trail.findIndex(({ state }) => state === 'succeeded')).toBe(120);
    expect(trail.at(-1)!.position[1]).toBeCloseTo(1.15);
    expect(takeOffs).toEqual([]);
  });

  it('turns round at each edge of its platform, and pauses there', () => {
    const options = game(
      (b) =>
        b.patrol(
          [
            [99, 0],
            [-99, 0],
          ],
          { pause: 0.5 },
        ),
      { character: { stopAtLedges: true } },
      [slab(-2, 2)],
    );
    const world = createWorld(options);
    const takeOffs = takeOffsOf(world);
    const xs = run(world, 300).map(({ position }) => position[0]);
    expect([xs[45], xs[135], xs[225]].map((x) => Math.round(x!))).toEqual([2, -2, 2]);
    expect(xs[55]).toBe(xs[35]);
    expect(takeOffs).toEqual([]);
    syncTest(options, { ticks: 80, rollbackTicks: 3 });
  });

  it('walks off the edge without stopAtLedges', () => {
    const world = createWorld(
      game(
        (b) =>
          b.patrol([
            [99, 0],
            [-99, 0],
          ]),
        {},
        [slab(-2, 2)],
      ),
    );
    expect(run(world, 90).at(-1)!.position[1]).toBeLessThan(-1);
  });

  it('fails to reach what lies beyond an edge', () => {
    const world = createWorld(
      game(
        once((b) => b.moveTo([9, 0])),
        { character: { stopAtLedges: true } },
        [slab(-2, 2)],
      ),
    );
    expect(run(world, 130).at(-1)!.state).toBe('failed');
  });

  it('runs at full speed from what is almost overhead', () => {
    const world = createWorld(game((b) => b.moveAway([-0.1, 30])));
    expect(run(world, 61).at(-1)!.position[0]).toBeCloseTo(4);
  });

  it('is within reach of a giant beside it, and not of one on a ledge above', () => {
    const giant = { id: 'giant', shape: box([1, 10]), character: {} } as const;
    const reach = once((b) => b.moveTo('giant', { within: 1.5, speed: 0 }));
    const beside = createWorld(game(reach, {}, [slab(-50, 50), { ...giant, position: [1.2, 5] }]));
    const above = createWorld(game(reach, {}, [slab(-50, 50), slab(-3, 3, 4), { ...giant, position: [1.2, 9] }]));
    expect([beside, above].map((world) => run(world, 3).at(-1)!.state)).toEqual(['succeeded', 'failed']);
  });

  it('is blocked by a wall even as it jumps', () => {
    const hop = once((b) => b.race(b.moveTo([9, 0]), b.loop(b.jump({ height: 2.2 }))));
    const world = createWorld(
      game(hop, {}, [slab(-50, 50), { body: 'static', position: [1, 0], shape: box([1, 20]) }]),
    );
    expect(run(world, 125).at(-1)!.state).toBe('failed');
  });
});

describe('b.jump', { timeout: 60_000 }, () => {
  it('rises by its height, and succeeds on the tick that it lands', () => {
    const options = game(once((b) => b.jump(() => ({ height: 1.2 }))));
    const world = createWorld(options);
    const landings: number[] = [];
    world.land$.subscribe(({ tick }) => landings.push(tick));
    const trail = run(world, 60);
    expect(Math.max(...trail.map(({ position }) => position[1]))).toBeCloseTo(2.1, 1);
    expect(trail.findIndex(({ state }) => state === 'succeeded') + 1).toBe(landings[1]);
    syncTest(options, { ticks: 50, rollbackTicks: 3 });
  });

  it('leaps a gap beside a move', () => {
    const leap = once((b) => b.parallel(b.moveTo([4, 0]), b.jump({ height: 1.5 })));
    const last = run(createWorld(game(leap, {}, [slab(-2, 0.5), slab(2.5, 9)])), 70).at(-1)!;
    expect([last.state, last.position[1]]).toEqual(['succeeded', expect.closeTo(0.9)]);
  });

  it('waits out a hitstop that holds it on the ground', () => {
    const world = createWorld(game(once((b) => b.jump({ height: 1.2 }))));
    run(world, 1);
    world.dispatch(cmd.modify('me', 'hitstop', { timeScale: 0, duration: 0.2 }));
    expect(run(world, 45).map(({ state }) => state)).not.toContain('succeeded');
  });

  it('fails in the air, unless it may jump there', () => {
    const stateOf = (inAir: boolean) =>
      run(
        createWorld(
          game(
            once((b) => b.jump({ height: 1, inAir })),
            { position: [0, 3] },
          ),
        ),
        1,
      )[0]!.state;
    expect([stateOf(false), stateOf(true)]).toEqual(['failed', 'running']);
  });

  it('fails, and is rejected, for one that is no character', () => {
    const world = createWorld(
      game(
        once((b) => b.jump({ height: 1 })),
        { character: undefined },
      ),
    );
    const reasons: string[] = [];
    world.rejected$.subscribe(({ reason }) => reasons.push(reason));
    expect(run(world, 3).at(-1)!.state).toBe('failed');
    expect(reasons).toEqual(['not a character']);
  });

  it('refuses bad options at once', () => {
    expect(() => behavior((b) => b.jump({ height: -1 }))).toThrow('b.jump: options.height is -1');
  });
});

describe('b.lockOn', { timeout: 60_000 }, () => {
  const foe = (id: string, x: number) => ({ ...body, id, position: [x, 0.9], health: 1 }) as const;
  const others = [slab(-50, 50), foe('west', -5), foe('east', 9)];

  it('faces its target while it backs away, and lets go when its branch ends', () => {
    const options = game(
      once((b) => b.race(b.lockOn('west'), b.moveTo([2, 0]))),
      {},
      others,
    );
    const trail = run(createWorld(options), 40);
    expect(trail[15]).toMatchObject({ facing: [-1, 0], velocity: [4, 0], lockedOn: 'west' });
    expect([trail.at(-1)!.state, trail.at(-1)!.lockedOn]).toEqual(['succeeded', undefined]);
    syncTest(options, { ticks: 40, rollbackTicks: 3 });
  });

  it('follows a change of target, and fails when that one dies', () => {
    const world = createWorld(
      game(
        once((b) => b.lockOn((c) => (c.hasTag('turned') ? 'east' : 'west'))),
        {},
        others,
      ),
    );
    expect(run(world, 3).at(-1)!.facing).toEqual([-1, 0]);
    world.dispatch(cmd.set('me', { tags: ['turned'] }));
    expect(run(world, 3).at(-1)!.facing).toEqual([1, 0]);
    world.dispatch(cmd.damage({ target: 'east', amount: 1 }));
    expect(run(world, 1).at(-1)!.state).toBe('failed');
  });

  it('fails, and leaves the lock alone, when the game takes it over', () => {
    const world = createWorld(
      game(
        once((b) => b.lockOn('west', { turnRate: 90 })),
        {},
        others,
      ),
    );
    run(world, 3);
    world.dispatch(cmd.lockOn('me', 'east'));
    expect(run(world, 2).at(-1)).toMatchObject({ state: 'failed', lockedOn: 'east' });
  });
});
