import fc from 'fast-check';
import { ignoreElements, map, tap } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import { cmd, createWorld, defineTable, sphere, throttleTicks } from 'rx-combat';
import { collect } from './fight';

const flat = (options = {}) => createWorld({ dimensions: 2, ...options });
const man = (id, x, more?) => ({ id, position: [x, 0], shape: sphere(6), health: 100, ...more });
const engine = (step) => () => ({ setBody() {}, dispose() {}, step });

describe('worlds share nothing', () => {
  test('a rule can run a world of its own, but still may not use its own world as a clock', () => {
    let seen;
    const lookAhead = () => {
      const future = flat();
      seen = collect(
        future.tick$.pipe(
          throttleTicks(2, future),
          map(({ tick }) => tick),
        ),
      );
      future.step(4);
    };
    flat({ rules: { plan: (rule) => rule.think$.pipe(tap(lookAhead), ignoreElements()) } }).step();
    expect(seen).toEqual([1, 3]);

    let errors;
    const misuse = () =>
      world.tick$.pipe(throttleTicks(2, world)).subscribe({ error: (error) => (errors = error.message) });
    const world = flat({ rules: { plan: (rule) => rule.think$.pipe(tap(misuse), ignoreElements()) } });
    world.step();
    expect(errors).toMatch(/clock is a world, but this is inside a rule/);
  });

  test('a physics engine that steps another world keeps its contacts', () => {
    const other = flat({ entities: [man('p', 50), man('q', 90), man('r', 0), man('s', 1)] });
    const physics = engine(
      (motion) => (motion.touch(0, 1, { point: [0, 0], normal: [1, 0], distance: 0 }), other.step()),
    );
    const world = flat({ physics, entities: [man('a', 0), man('b', 12)] });
    world.step();
    expect(world.snapshot.touching('a')).toEqual(['b']);
  });

  test('a world from a second copy of the library is named as that', async () => {
    vi.resetModules();
    const { record } = await import('rx-combat/netcode');
    const second = await import('rx-combat');
    expect(() => record(flat())).toThrow(/two copies are loaded/);
    expect(() => second.createWorld({ dimensions: 2 }).restore(flat().snapshot)).toThrow(/two copies are loaded/);
  });
});

test('an edit goes through any key, and does what it does to a plain copy', () => {
  const key = fc.constantFrom('constructor', 'prototype', 'toString', 'length', '-', 'orc');
  const change = (data, [outer, inner, deed]) => {
    const part = data.tallies[outer];
    if (deed === 0) part.counts[inner] = 1;
    else if (deed === 1) Reflect.deleteProperty(part.counts, inner);
    else if (deed === 2) part.list.unshift(inner);
    else part.list.pop();
  };
  const check = (edits) => {
    const data = {
      tallies: Object.fromEntries(edits.map(([outer, inner]) => [outer, { counts: { [inner]: 0 }, list: [1, 2] }])),
    };
    const world = flat({ entities: [{ id: 'u', data }] });
    world.dispatch(cmd.edit('u', (draft) => edits.forEach((edit) => change(draft, edit))));
    world.step();
    for (const edit of edits) change(data, edit);
    expect(JSON.stringify(world.snapshot.get('u')!.data)).toBe(JSON.stringify(data));
  };
  fc.assert(fc.property(fc.array(fc.tuple(key, key, fc.nat(3)), { maxLength: 6 }), check), { seed: 15, numRuns: 200 });
});

describe('a restore', () => {
  test('undoes all of a step in which the physics threw', () => {
    let steps = 0;
    const physics = engine(() => {
      if (++steps === 3) throw new Error('once');
    });
    const options = { gravity: [0, -10], entities: [man('u', 0, { velocity: [60, 0] }), man('v', 90, { speed: 30 })] };
    const [world, twin] = [flat({ ...options, physics }), flat({ ...options, physics: engine(() => {}) })];
    world.step(2);
    const { snapshot } = world;
    world.dispatch(cmd.moveTo('v', [0, 0]), cmd.despawn('u'));
    expect(() => world.step()).toThrow('once');
    world.restore(snapshot);
    expect(world.snapshot.recall('u')!.position[0]).toBe(2);
    world.step(2);
    twin.step(4);
    expect(world.snapshot.hash()).toBe(twin.snapshot.hash());
  });

  test('lets no subscriber step or restore in the middle of it', () => {
    const world = flat();
    const messages: string[] = [];
    world.restore$.subscribe((snapshot) => {
      for (const call of [() => world.step(3), () => world.restore(snapshot)]) {
        try {
          call();
        } catch (error) {
          messages.push((error as Error).message);
        }
      }
    });
    world.restore(world.snapshot);
    expect(messages).toEqual([
      expect.stringMatching(/^step: the world is being restored/),
      expect.stringMatching(/^restore: /),
    ]);
    expect(world.tick).toBe(0);
  });

  test('reads whatever save writes, as one name cannot be two kinds of table', () => {
    const [plain, perEntity] = [defineTable('t'), defineTable('t', { perEntity: true })];
    const world = flat({ entities: [man('u', 0)] });
    const rejected = collect(world.rejected$);
    world.dispatch(
      cmd.setRow(perEntity, 'u', 1),
      cmd.setRow(perEntity, 'u', undefined),
      cmd.setRow(plain, 'any', 2),
      cmd.setRow(perEntity, 'u', 1),
    );
    world.step();
    expect(rejected).toMatchObject([{ reason: expect.stringMatching(/"t" has rows with perEntity false/) }]);
    const loaded = flat();
    loaded.restore(world.save());
    expect(loaded.snapshot.rows(plain)).toEqual([['any', 2]]);
  });

  const MOST = 1e15;
  test.each<[string, object[]]>([
    ['threat', Array(30).fill(cmd.addThreat('u', 'v', MOST))],
    ['a timer', [cmd.after(MOST, cmd.halt('u'))]],
    [
      'a modifier',
      [cmd.modify('u', 'k', { duration: MOST, speed: MOST, push: [MOST, MOST] }), cmd.setVelocity('u', [MOST, MOST])],
    ],
    [
      'a hitbox',
      [cmd.spawnHitbox({ owner: 'u', name: 'h', shape: sphere(MOST), duration: MOST, rehitEvery: MOST, damage: 1 })],
    ],
    ['a pin', [cmd.setTarget('u', 'v', { duration: MOST })]],
    ['an order', [cmd.moveTo('u', [MOST, MOST], { speed: MOST })]],
  ])('reads a save with %s at the limit of numbers', (_, commands) => {
    const world = flat({ tickRate: 10_000, entities: [man('u', 0, { threat: {} }), man('v', 50)] });
    world.dispatch(commands as never);
    world.step(3);
    const loaded = flat({ tickRate: 10_000 });
    loaded.restore(world.save());
    expect(loaded.snapshot.hash()).toBe(world.snapshot.hash());
  });
});
