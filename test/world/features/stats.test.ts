import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cmd, createWorld, launch, useAbility, type Command, type EntityDefinition, type StatChange } from 'rx-combat';
import { foe, kitWorld, mage, ring, spells } from '../../combat/mage';
import { collect } from '../../fight';

const worldOf = (...entities: EntityDefinition<2>[]) => createWorld({ dimensions: 2, strict: true, entities });
const change = (key: string, stat: string, by: StatChange, duration?: number) =>
  cmd.modify('mage', key, { stats: { [stat]: by }, duration });

/** Runs one tick of commands, and returns its snapshot. */
function after(world: ReturnType<typeof worldOf>, ...commands: Command<2>[]) {
  world.dispatch(commands);
  world.step();
  return world.snapshot;
}

describe('a stat', () => {
  test('adds, then takes its percents, then multiplies, and an old snapshot keeps its value', () => {
    const world = worldOf(mage());
    const before = world.snapshot;
    expect(after(world, ring).stat('mage', 'power')).toBe(27);
    expect(before.stat('mage', 'power')).toBe(10);
    expect([before.stat('mage', 'luck'), before.stat('ghost', 'power')]).toEqual([0, 0]);
  });

  test('has the same bits whatever the order or the keys of its modifiers', () => {
    const orders = ['123', '132', '213', '231', '312', '321'];
    const values = orders.map((order) => {
      const modifiers = [...order].map((tenths, i) => change(`m${i}`, 'power', { add: Number(tenths) / 10 }));
      return after(worldOf(mage({ stats: {} })), ...modifiers).stat('mage', 'power');
    });
    expect(new Set(values).size).toBe(1);
  });

  test('is exactly its base again after modifiers have gone on and off a thousand times', () => {
    const world = worldOf(mage());
    const all = [{ add: 0.1 }, { add: 0.2 }, { add: 0.3 }, { multiply: 0 }].map((by, i) =>
      change(`m${i}`, 'power', by),
    );
    for (let i = 0; i < 1000; i++) {
      after(world, ...all);
      after(world, ...all.map(({ key }) => cmd.unmodify('mage', key)));
    }
    expect(world.snapshot.stat('mage', 'power')).toBe(10);
  }, 60_000);

  test('may be a sum of others, and is clamped before anything derives from it', () => {
    const stats = {
      attack: { base: [1, { stat: 'might', times: 2 }, { stat: 'maxHealth', times: 0.1 }] },
      might: { base: 5, min: 1, max: 8 },
    };
    const world = worldOf(mage({ stats }));
    expect(world.snapshot.stat('mage', 'attack')).toBe(21);
    expect(after(world, change('a', 'might', { add: 99 })).stat('mage', 'attack')).toBe(27);
    expect(after(world, change('a', 'might', { add: -99 })).stat('mage', 'attack')).toBe(13);
  });

  test('cannot be derived from itself', () => {
    const stats = { a: { stat: 'b' }, b: { base: [1, { stat: 'a' }] } };
    expect(() => worldOf(mage({ stats }))).toThrow('stats.a is derived from itself: "a" from "b" from "a".');
    expect(() => cmd.set('mage', { stats: { a: { stat: 'a' } } })).toThrow('derived from itself');
  });

  test.each([
    [() => change('a', 'power', 5 as never), 'Write { add: 5 }'],
    [() => worldOf(mage({ stats: { a: { base: 1, min: 2, max: 1 } } })), 'stats.a.min is 2'],
    [() => worldOf(mage({ stats: { a: { stat: 'b', max: 1 } as never } })), 'Write { base: { stat, … }, max }'],
    [() => worldOf(mage({ pools: { mana: {} as never } })), 'pools.mana.max is missing'],
    [() => worldOf({ id: 'a', stats: { maxHealth: 5 } }), 'has the stat maxHealth but no health'],
  ])('that is written wrongly is refused, with the fix (%#)', (make, message) => {
    expect(make).toThrow(message);
  });
});

describe('maxHealth', () => {
  test('clamps health as it falls and leaves it as it rises, with no damage or heal', () => {
    const world = worldOf(mage());
    const changes = [collect(world.damage$), collect(world.heal$)];
    expect(after(world, change('curse', 'maxHealth', { percent: -10 })).get('mage')?.health).toEqual({
      current: 90,
      max: 90,
    });
    expect(after(world, cmd.unmodify('mage', 'curse')).get('mage')?.health).toEqual({ current: 90, max: 100 });
    expect(changes).toEqual([[], []]);
  });

  test('makes room for a heal of the same tick, in either order, and does not raise the dead', () => {
    const both = [change('vigour', 'maxHealth', { add: 50 }, 1), cmd.heal({ target: 'mage', amount: 50 })];
    for (const commands of [both, [...both].reverse()]) {
      const world = worldOf(mage());
      expect(after(world, ...commands).get('mage')?.health).toEqual({ current: 150, max: 150 });
      after(world, cmd.damage({ target: 'mage', amount: 999 }));
      world.step(90);
      expect(world.snapshot.get('mage')).toMatchObject({ alive: false, health: { current: 0, max: 100 } });
    }
  });

  test('never kills', () => {
    const snapshot = after(worldOf(mage()), change('doom', 'maxHealth', { multiply: 0 }));
    expect(snapshot.get('mage')).toMatchObject({ alive: true, health: { current: 1, max: 1 } });
  });

  test('may be derived, and then a new entity starts full', () => {
    const world = worldOf(mage({ stats: { stamina: 30, maxHealth: { stat: 'stamina', times: 10 } } }));
    expect(world.snapshot.get('mage')?.health).toEqual({ current: 300, max: 300 });
  });

  test('takes a health that is set under a modifier as its new base', () => {
    const world = worldOf(mage());
    after(world, change('vigour', 'maxHealth', { percent: 50 }));
    expect(after(world, cmd.set('mage', { health: 200 })).get('mage')?.health).toEqual({ current: 300, max: 300 });
    expect(after(world, cmd.unmodify('mage', 'vigour')).get('mage')?.health).toEqual({ current: 200, max: 200 });
  });
});

describe('a pool', () => {
  const instant = (name: string, mana: number) => ({ name, cost: { mana } });

  test('refills from its delay, which a free or a refused cast does not restart', () => {
    const world = kitWorld({ abilities: [instant('free', 0), instant('dear', 500)] });
    const [events, snapshots] = [collect(world.pool$), collect(world.snapshot$)];
    world.dispatch(cmd.changePool('mage', 'mana', -20));
    world.step(99);
    world.dispatch(useAbility('mage', 'free'), useAbility('mage', 'dear'));
    world.step(300);
    expect([1, 61, 121].map((tick) => snapshots[tick - 1]!.pool('mage', 'mana')?.current)).toEqual([80, 80, 85]);
    expect(events).toMatchObject([{ type: 'full', tick: 301 }]);
  });

  test('cannot pay twice on one tick with what it holds once, and is empty only once', () => {
    const world = kitWorld({ abilities: [instant('a', 20), instant('b', 20)] }, [
      mage({ pools: { mana: { max: 100, start: 30 } } }),
    ]);
    const [uses, events] = [collect(world.ability$), collect(world.pool$)];
    expect(after(world, useAbility('mage', 'a'), useAbility('mage', 'b')).pool('mage', 'mana')?.current).toBe(10);
    expect(uses.map(({ type, reason }) => reason ?? type)).toEqual(['start', 'finish', 'cost']);
    const drain = cmd.changePool('mage', 'mana', -50);
    expect(after(world, drain, drain).pool('mage', 'mana')?.current).toBe(0);
    expect(events).toMatchObject([{ type: 'empty' }]);
  });

  test('changes nothing in a save while it refills', () => {
    const world = worldOf(mage());
    const entitiesAfter = (ticks: number) => (world.step(ticks), JSON.parse(world.save()).entities);
    world.dispatch(cmd.changePool('mage', 'mana', -20));
    const first = entitiesAfter(1);
    expect(first.mage.poolLevels.mana.held).toBe(80);
    expect(entitiesAfter(200)).toEqual(first);
  });

  test('holds what one that is counted tick by tick would, and a restore on every tick changes no hash', () => {
    const changes = fc.array(fc.oneof(fc.constant(0), fc.constant(0), fc.integer({ min: -12, max: 12 })), {
      maxLength: 30,
      size: 'max',
    });
    const property = fc.property(fc.integer({ min: -3, max: 3 }), fc.nat(4), changes, (perTick, wait, steps) => {
      const pools = { mana: { max: 10, perSecond: perTick * 60, delay: wait / 60, start: 5 } };
      const [world, restored] = [worldOf(mage({ pools })), worldOf(mage({ pools }))];
      const events = collect(world.pool$);
      const expected: string[] = [];
      let [held, pause] = [5, 0];
      const become = (wanted: number): number => {
        const [previous, current] = [held, (held = Math.max(0, Math.min(wanted, 10)))];
        if (current !== previous && current % 10 === 0) expected.push(current ? 'full' : 'empty');
        return current - previous;
      };
      for (const by of steps) {
        if (pause-- <= 0) become(held + perTick);
        if (become(held + by) * perTick < 0) pause = wait;
        expect(after(world, cmd.changePool('mage', 'mana', by)).pool('mage', 'mana')?.current).toBe(held);
        expect(after(restored, cmd.changePool('mage', 'mana', by)).hash()).toBe(world.snapshot.hash());
        restored.restore(restored.save());
      }
      expect(events.map(({ type }) => type)).toEqual(expected);
    });
    fc.assert(property, { seed: 19, numRuns: 60 });
  }, 60_000);
});

describe('a fireball', () => {
  function firstDamage(before: Command<2>[], inFlight: Command<2>[]) {
    const world = kitWorld(spells, [mage(), foe('orc', 100, { health: { current: 80, max: 100 } })]);
    const [damage, heals] = [collect(world.damage$), collect(world.heal$)];
    after(world, ...before, launch('fireball', { source: 'mage', target: 'orc' }));
    after(world, ...inFlight);
    world.step(25);
    expect(heals).toEqual([]);
    return damage[0]?.amount;
  }

  test('deals what its mage had at the launch', () => {
    expect([firstDamage([], [ring]), firstDamage([], [cmd.despawn('mage')]), firstDamage([ring], [])]).toEqual([
      20, 20, 54,
    ]);
  });

  test('of negative power deals 0', () => {
    expect(
      firstDamage(
        ['a', 'b'].map((key) => change(key, 'power', { percent: -60 })),
        [],
      ),
    ).toBe(0);
  });
});

test('a save keeps stats and the health that they changed', () => {
  const [world, later] = [worldOf(mage()), worldOf()];
  after(world, ring, change('vigour', 'maxHealth', { add: 50 }, 0.5));
  later.restore(world.save());
  const stats = collect(later.stat$);
  expect(later.snapshot.stat('mage', 'power')).toBe(27);
  for (const one of [world, later]) one.step(60);
  expect(stats).toMatchObject([{ stat: 'maxHealth', previous: 150, value: 100 }]);
  expect(later.snapshot.hash()).toBe(world.snapshot.hash());
});

test('an entity that a restore keeps leaves its modifiers behind, and the health that they gave', () => {
  const world = worldOf(mage());
  after(world, change('vigour', 'maxHealth', { add: 50 }));
  world.restore(worldOf().save(), { keep: ['mage'] });
  expect(world.snapshot.get('mage')?.health).toEqual({ current: 100, max: 100 });
});
