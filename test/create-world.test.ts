import { config, map, Observable } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import { cmd, createWorld, cylinder, defineClip, eventsInRange, sphere, ticksFor } from 'rx-combat';
import { arena, ball, collect, crate, hero, orc, slash } from './fight';

describe('advance', () => {
  test('144 frames at 144 Hz make exactly 60 ticks', () => {
    const world = arena([]);
    for (let frame = 0; frame < 144; frame++) world.advance(1 / 144);
    expect(world.tick).toBe(60);
  });

  test('alpha is how far the remainder is into the next tick', () => {
    expect(arena([], { tickRate: 4 }).advance(0.3125)).toEqual({ ticks: 1, alpha: 0.25 });
  });

  test('a long pause runs the cap and drops the rest', () => {
    const world = arena([]);
    expect(world.advance(30)).toEqual({ ticks: 15, alpha: 0 });
    expect(world.advance(1 / 60).ticks).toBe(1);
    expect(arena([], { maxCatchUp: 1 }).advance(30).ticks).toBe(60);
  });
});

describe('time', () => {
  test('something is due on the first tick that is not more than 1e-9 s early', () => {
    expect([0, 0.05, 0.05 + 1e-10, 0.05 + 1e-8, 0.1 + 0.2].map((seconds) => ticksFor(seconds, 60))).toEqual([
      0, 3, 3, 4, 18,
    ]);
  });

  test('a snapshot knows its time and its space', () => {
    const world = createWorld({ dimensions: 3, tickRate: 20, gravity: [0, 0, -9], up: [0, 0, 2] });
    world.step(5);
    expect(world.snapshot).toMatchObject({ tick: 5, time: 0.25, dimensions: 3, gravity: [0, 0, -9], up: [0, 0, 1] });
  });
});

describe('eventsInRange', () => {
  const names = (...args: Parameters<typeof eventsInRange>) =>
    eventsInRange(...args)
      .map(({ name }) => name)
      .join(' ');
  const markers = [
    { name: 'left', at: 0, data: 1 },
    { name: 'right', at: 0.5 },
  ];
  const walk = defineClip({ name: 'walk', duration: 1, loop: true, markers });

  test('consecutive ranges give each event once', () => {
    expect([names(slash, 0, 0.05), names(slash, 0.05, 0.15), names(slash, 0.15, 9)]).toEqual([
      '',
      'blade whoosh',
      'blade',
    ]);
    expect(eventsInRange(walk, 0, 0.1)).toEqual([{ type: 'marker', name: 'left', at: 0, data: 1 }]);
  });

  test('it wraps around a loop', () => {
    expect(names(walk, 0.9, 0.6)).toBe('left right');
    expect(names(walk, 5.4, 7.1)).toBe('right left right left');
  });

  test('a range must make sense for the clip', () => {
    expect(() => names(slash, 0.2, 0.1)).toThrow('to is 0.1 but must be at least from, 0.2, as the clip does not loop');
    expect(() => names(walk, 0, 1e9)).toThrow('within 100000 cycles');
  });
});

describe('observers', () => {
  test('one that throws stops nobody else, and RxJS reports it', async () => {
    const report = (config.onUnhandledError = vi.fn());
    const world = arena([]);
    world.tick$.subscribe(() => {
      throw new Error('careless');
    });
    const ticks = collect(world.tick$);
    world.step();
    await vi.waitFor(() => expect(report).toHaveBeenCalledWith(new Error('careless')));
    config.onUnhandledError = null;
    expect(ticks).toHaveLength(1);
  });

  test.each(['step', 'advance', 'restore', 'registerClip'])('%s from a subscriber throws', (method) => {
    const world = arena([]);
    const errors: string[] = [];
    world.tick$.pipe(map(() => world[method](1))).subscribe({ error: (error) => errors.push(error.message) });
    world.step();
    expect(errors).toEqual([`${method}: the world is in the middle of tick 1. Call it after step returns.`]);
  });
});

describe('dispose', () => {
  test('it completes every stream, and snapshots go on working', () => {
    const world = arena([hero(), crate()]);
    const complete = vi.fn();
    for (const stream of [world.tick$, world.snapshot$, world.events$, world.entity('hero').hit$])
      stream.subscribe({ complete });
    world.dispose();
    world.dispose();
    world.death$.subscribe({ complete });
    expect(complete).toHaveBeenCalledTimes(5);
    expect(world.snapshot.lineOfSight('hero', [100, 0])).toBe(false);
    expect(() => world.step()).toThrow('step: the world has been disposed. Make another with createWorld.');
    expect(() => world.dispatch()).toThrow('dispatch: the world has been disposed');
  });

  test('from a subscriber it ends the stepping, and frees the physics once, after the tick', () => {
    const dispose = vi.fn();
    const world = arena([], { physics: () => ({ setBody() {}, step() {}, dispose }) });
    const during = collect(world.tick$.pipe(map(() => (world.dispose(), dispose.mock.calls.length))));
    world.step(5);
    world.dispose();
    expect([world.tick, during, dispose.mock.calls.length]).toEqual([1, [], 1]);
  });

  test('it unsubscribes the rules and frees the physics', () => {
    const [dispose, unsubscribed] = [vi.fn(), vi.fn()];
    const world = arena([], {
      physics: () => ({ setBody() {}, step() {}, dispose }),
      rules: { idle: () => new Observable(() => unsubscribed) },
    });
    world.step();
    world.dispose();
    expect([dispose, unsubscribed].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
  });
});

describe('what a caller passes in', () => {
  test('is neither frozen nor kept', () => {
    const [position, data, tags] = [[1, 2], { bag: ['rope'] }, ['a']];
    const world = arena([{ id: 'a', position, data, tags }]);
    world.dispatch(
      cmd.spawn({ id: 'b', position, data, tags }),
      cmd.edit('a', (draft) => (draft.spare = data.bag)),
    );
    world.step();
    position[0] = 9;
    data.bag.push('lamp');
    tags.push('b');
    expect(world.snapshot.entities()).toMatchObject([
      { position: [1, 2], data: { bag: ['rope'], spare: ['rope'] }, tags: ['a'] },
      { position: [1, 2], data: { bag: ['rope'] }, tags: ['a'] },
    ]);
  });

  test('commands survive JSON, with no −0', () => {
    const command = cmd.setVelocity('ball', [-0, 60]);
    expect(command).toEqual({ type: 'setVelocity', id: 'ball', velocity: [0, 60] });
    const world = arena([ball()]);
    world.dispatch(JSON.parse(JSON.stringify(command)));
    world.step();
    expect(world.snapshot.get('ball')?.position).toEqual([0, 1]);
  });
});

describe('cmd.edit', () => {
  test('it changes a copy, and its patches do the same to another world', () => {
    const [world, other] = [1, 2].map(() => arena([hero({ data: { bag: ['rope'], gold: 1 } })]));
    const before = world.snapshot;
    world.input$.subscribe(({ commands }) => other.dispatch(JSON.parse(JSON.stringify(commands))));
    world.dispatch(
      cmd.edit('hero', (data) => data.bag.push('lamp')),
      cmd.edit('hero', (data) => delete data.gold),
      cmd.edit('hero', () => {}),
    );
    world.step();
    other.step();
    expect(before.get('hero')?.data).toEqual({ bag: ['rope'], gold: 1 });
    for (const { snapshot } of [world, other]) expect(snapshot.get('hero')?.data).toEqual({ bag: ['rope', 'lamp'] });
  });

  test('a recipe that fails, or patches that do not fit, change nothing', () => {
    const world = arena([hero({ data: { gold: 1 } })]);
    const [errors, rejected] = [collect(world.error$), collect(world.rejected$)];
    world.dispatch(
      cmd.edit('hero', (data) => Object.assign(data, { gold: 2, luck: NaN })),
      {
        type: 'patch',
        id: 'hero',
        patches: [
          { op: 'replace', path: ['gold'], value: 3 },
          { op: 'add', path: ['a', 'b', 0], value: 1 },
        ],
      },
      cmd.edit('nobody', () => {}),
    );
    world.step();
    expect(errors).toMatchObject([
      { rule: 'cmd.edit', error: { message: expect.stringContaining('data.luck is NaN') } },
    ]);
    expect(rejected.map(({ reason }) => reason)).toEqual(['the patches do not fit its data', 'gone']);
    expect(world.snapshot.get('hero')?.data).toEqual({ gold: 1 });
  });
});

describe('cmd.set', () => {
  test('it replaces the fields given, and null removes one', () => {
    const world = arena([hero({ speed: 5, velocity: [60, 0] })]);
    world.dispatch(
      cmd.set('hero', {
        health: 7,
        faction: null,
        body: 'static',
        data: { a: 1 },
        sensors: { ear: { shape: sphere(1) } },
      }),
    );
    world.step();
    expect(world.snapshot.get('hero')).toMatchObject({
      health: { current: 7, max: 7 },
      faction: undefined,
      speed: 5,
      data: { a: 1 },
      position: [0, 0],
      velocity: [0, 0],
      hearing: true,
    });
  });

  test('a change that would make no sense is rejected whole', () => {
    const world = createWorld({ dimensions: 3, entities: [{ id: 'a' }] });
    const rejected = collect(world.rejected$);
    world.dispatch(cmd.set('a', { shape: cylinder({ radius: 1, height: 1 }), tags: ['x'] }));
    world.step();
    expect(rejected[0].reason).toMatch(/^shape is a cylinder, which cannot be solid/);
    expect(world.snapshot.get('a')?.tags).toEqual([]);
  });
});

describe('a snapshot', () => {
  const world = arena([
    orc({ position: [24, 0], velocity: [-60, 0] }),
    hero({ tags: ['player'] }),
    crate({ position: [0, 0], trigger: true }),
  ]);
  const start = world.snapshot;
  world.dispatch(cmd.play('hero', 'slash'));
  world.step(4);
  const { snapshot } = world;

  test('lists by id, and filters', () => {
    expect(snapshot.ids()).toEqual(['crate', 'hero', 'orc']);
    expect(snapshot.entities({ faction: 'orcs' }).map(({ id }) => id)).toEqual(['orc']);
    expect([snapshot.hasTag('hero', 'player'), snapshot.hasTag('orc', 'player'), snapshot.has(null)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('says who touches whom, and who is inside', () => {
    expect([snapshot.touching('hero'), snapshot.touching('orc'), snapshot.touching('nobody')]).toEqual([
      ['orc'],
      ['hero'],
      [],
    ]);
    expect([snapshot.inside('crate'), start.inside('crate')]).toEqual([['hero', 'orc'], []]);
  });

  test('shows clips and hitboxes as they were', () => {
    expect(snapshot.get('hero')?.clip).toMatchObject({ name: 'slash', time: 0.05, play: 1 });
    expect(snapshot.clip('slash')).toEqual(slash);
    expect([snapshot.hitboxes().length, snapshot.hitboxes('orc').length, start.hitboxes().length]).toEqual([1, 0, 0]);
  });

  test('names those who changed since another', () => {
    expect(snapshot.changedSince(start)).toEqual(['hero', 'orc']);
    expect(snapshot.changedSince(start, { faction: 'orcs' })).toEqual(['orc']);
    expect(snapshot.changedSince(snapshot)).toEqual([]);
    expect(() => snapshot.changedSince(3)).toThrow('snapshot.changedSince: earlier is 3 but must be a snapshot.');
  });

  test('gives chance that is pure, even, and different for each seed, tick and key', () => {
    const rolls = Array.from({ length: 10_000 }, (_, i) => snapshot.random('roll', i));
    const tenths = Array.from({ length: 10 }, (_, n) => rolls.filter((roll) => Math.floor(roll * 10) === n).length);
    expect(Math.min(...tenths)).toBeGreaterThan(900);
    expect(tenths.reduce((a, b) => a + b)).toBe(10_000);
    expect(snapshot.random('roll', 0)).toBe(rolls[0]);
    const others = [
      start.random('a'),
      snapshot.random('a'),
      snapshot.random('b'),
      arena([], { seed: 1 }).snapshot.random('a'),
    ];
    expect(new Set(others).size).toBe(4);
    expect(() => snapshot.random({})).toThrow(
      'snapshot.random: keys[0] is an object but must be a string or a finite number.',
    );
  });
});
