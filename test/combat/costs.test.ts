import { expect, test, vi } from 'vitest';
import * as lib from 'rx-combat';
import { collect, hero, orc } from '../fight';
import { dojo, shot } from './dojo';

test('no rule looks at an entity that is idle, cooling down or between the periods of an effect', () => {
  const poison = lib.defineEffect({ name: 'poison', period: 10 });
  const dash = lib.defineAbility({ name: 'dash', cooldown: 10 });
  const world = dojo([hero(), orc({ threat: undefined }), orc({ id: 'sleeper', position: [0, 500] })], {
    rules: {
      threat: lib.modifiedThreat(),
      effects: lib.effects([poison]),
      abilities: lib.abilities([dash]),
      projectiles: lib.projectiles([]),
      moves: lib.moves({ buttons: { swing: ['slash'] } }),
      reactions: lib.hitReactions({ hitstop: 0.1, hitstun: 0.1, knockback: 1 }),
      combos: lib.combos(),
      chip: lib.chipDamage(),
      mercy: lib.invulnerableAfterHit(1),
      leash: lib.leash({ range: 100 }),
      help: lib.callForHelp({ radius: 10 }),
      decay: lib.threatDecay(),
    },
  });
  const get = vi.spyOn(Object.getPrototypeOf(world.snapshot), 'get');
  world.dispatch(lib.applyEffect('hero', poison), lib.useAbility('hero', dash), lib.press('hero', 'swing'), shot());
  world.step(60);
  expect(get).toHaveBeenCalled();

  get.mockClear();
  const events = collect(world.events$);
  world.step(60);
  expect(get).not.toHaveBeenCalled();
  expect(events.filter(({ kind }) => kind !== 'sensorStay')).toEqual([]);
  get.mockRestore();
});

test('a save in mid-flight, mid-cast and mid-poison plays on the same in another world', () => {
  const poison = lib.defineEffect({
    name: 'poison',
    duration: 0.3,
    period: 0.1,
    onPeriod: ({ entity }) => lib.cmd.damage({ target: entity, amount: 1 }),
  });
  const dart = lib.defineProjectile({
    name: 'dart',
    shape: lib.sphere(30),
    speed: 120,
    onHit: ({ target }) => lib.applyEffect(target, poison),
  });
  const blow = lib.defineAbility({
    name: 'blow',
    castTime: 0.05,
    onFinish: ({ entity }) => lib.launch(dart, { source: entity }),
  });
  const rules = { a: lib.effects([poison]), b: lib.projectiles([dart]), c: lib.abilities([blow]) };
  const create = () => dojo([hero(), orc({ position: [50, -12] }), orc({ id: 'twin', position: [50, 12] })], { rules });

  const straight = create();
  let relayed = create();
  for (const world of [straight, relayed]) world.dispatch(lib.useAbility('hero', blow));
  for (let tick = 0; tick < 30; tick++) {
    for (const world of [straight, relayed]) world.step();
    const saved = relayed.save();
    (relayed = create()).restore(saved);
  }
  expect(straight.snapshot.entities({ faction: 'orcs' }).map(({ health }) => health?.current)).toEqual([27, 30]);
  expect(relayed.save()).toBe(straight.save());
});
