import { expect, test } from 'vitest';
import { activeEffects, applyEffect, cmd, combatKit, reload, useAbility, type CombatKitOptions } from 'rx-combat';
import { kitWorld } from './combat/mage';
import { collect } from './fight';

const content = (damage: number, name = 'burn', cooldown = 10): CombatKitOptions<2> => ({
  effects: [{ name, duration: 2, period: 0.5, tags: ['hot'], onPeriod: [{ damage }] }],
  abilities: [{ name: 'zap', cooldown, onFinish: [{ damage }] }],
});

function burning() {
  const world = kitWorld(content(3));
  const damage = collect(world.damage$);
  world.dispatch(applyEffect('orc', 'burn'));
  world.step(61);
  return { world, amounts: () => damage.map(({ amount }) => amount) };
}

test('a running burn takes its new numbers, and subscriptions and queued commands carry on', () => {
  const { world, amounts } = burning();
  const hash = world.snapshot.hash();
  world.dispatch(useAbility('mage', 'zap', { target: 'orc' }));
  reload(world, combatKit<2>(content(7)));
  expect(world.snapshot.hash()).toBe(hash);
  world.step(90);
  expect(amounts()).toEqual([3, 3, 7, 7, 7]);
});

test('content that lacks what is in use is refused, and the world goes on as it was', () => {
  const { world, amounts } = burning();
  expect(() => reload(world, combatKit<2>(content(7, 'scald')))).toThrow(/^reload: .*"burn", which this world lacks/);
  expect(() => reload(world, { entities: [] } as never)).toThrow('reload: options.entities');
  world.step(90);
  expect(amounts()).toEqual([3, 3, 3, 3]);
});

test('an effect may be renamed or dropped', () => {
  const { world } = burning();
  reload(world, combatKit<2>(content(7, 'scald')), { rename: { effects: { burn: 'scald' } } });
  expect(activeEffects(world.snapshot, 'orc')).toMatchObject([{ name: 'scald' }]);
  reload(world, combatKit<2>(content(7, 'chill')), { drop: true });
  expect([activeEffects(world.snapshot, 'orc'), world.snapshot.hasTag('orc', 'hot')]).toEqual([[], false]);
});

test('new clips, rules and stages work at once, and are in the next save', () => {
  const { world, amounts } = burning();
  const changed: CombatKitOptions<2> = {
    ...content(3),
    clips: [{ name: 'wave', duration: 1 }],
    moves: { buttons: { greet: ['wave'] } },
    resolve: { damage: { double: (damage) => ({ ...damage, amount: damage.amount * 2 }) } },
  };
  reload(world, combatKit<2>(changed));
  world.dispatch(cmd.play('mage', 'wave'));
  world.step(30);
  expect([world.snapshot.get('mage')?.clip?.name, amounts()]).toEqual(['wave', [3, 3, 6]]);
  expect(() => kitWorld(content(3)).restore(world.save())).toThrow('which this world lacks');
  expect(() => kitWorld(changed).restore(world.save())).not.toThrow();
});

test('a cooldown under way keeps its deadline when its ability loses the cooldown', () => {
  const world = kitWorld(content(1, 'burn', 1));
  const uses = collect(world.ability$);
  for (const ticks of [30, 30, 1]) {
    world.dispatch(useAbility('mage', 'zap'));
    world.step(ticks);
    reload(world, combatKit<2>(content(1, 'burn', 0)));
  }
  expect(uses.map(({ type, reason }) => reason ?? type)).toEqual(['start', 'finish', 'cooldown', 'start', 'finish']);
});

test('it cannot be done in the middle of a tick', () => {
  const { world } = burning();
  const errors: unknown[] = [];
  world.damage$.subscribe(() => {
    try {
      reload(world, {});
    } catch (error) {
      errors.push((error as Error).message);
    }
  });
  world.step(30);
  expect(errors).toEqual([expect.stringContaining('reload: the world is in the middle of tick')]);
});
