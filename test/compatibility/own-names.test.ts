/** Names that the first release left to games stay theirs. These tests pass on that release too. */
import { abilities, applyEffect, armour, box, clash, cmd, createWorld, defineClip, defineEffect } from 'rx-combat';
import { defineEvent, defineState, defineTable, effects, guard, hitReactions, moves, press } from 'rx-combat';
import { resistances, sphere, type Rule, type WorldOptions } from 'rx-combat';
import { map } from 'rxjs';
import { expect, test } from 'vitest';

const KINDS = `land takeOff ledge crush externalMove lockEnd stat pool hitboxClash healBlocked view throw poiseBreak
  shotEnd warning`.split(/\s+/);

test.each(KINDS)("a game's own event may be called %s", (kind) => {
  const own = defineEvent<{ entity: string; size: number }>(kind);
  const options: WorldOptions<2> = {
    dimensions: 2,
    entities: [{ id: 'hero', health: 10 }],
    rules: {
      hurt: (rule) => rule.on(own).pipe(map(({ entity, size }) => cmd.damage({ target: entity, amount: size }))),
      reactions: hitReactions({ hitstop: 0.1 }),
    },
  };
  const before = createWorld(options);
  before.dispatch(cmd.after(0.05, cmd.emit(own, { entity: 'hero', size: 3 })));
  before.step();

  const world = createWorld(options);
  world.restore(before.save());
  const heard: string[] = [];
  world.on(own).subscribe(({ size }) => heard.push(`on ${size}`));
  world.entity('hero').events$.subscribe((event) => heard.push(`hero ${event.kind}`));
  for (let tick = 0; tick < 5; tick++) world.step();
  expect(heard.sort()).toEqual(['hero damage', `hero ${kind}`, 'on 3'].sort());
});

test('its states, tables, rules and modifiers may have the names of later features', () => {
  const names = ['stats', 'pools', 'meshes', 'grounds', 'juggles', 'throws', 'poise', 'holdStunned', 'move', 'touch'];
  const count =
    (name: string): Rule<2> =>
    (rule) => {
      const table = rule.table(defineTable<number>(name));
      return rule.tick$.pipe(
        map(({ tick }) => {
          table.set('hero', tick);
          return [cmd.setState(defineState(name, 0), tick), cmd.modify('hero', name, { tags: [name] })];
        }),
      );
    };
  const options: WorldOptions<2> = {
    dimensions: 2,
    entities: [{ id: 'hero' }],
    rules: Object.fromEntries(names.map((name) => [name, count(name)])),
  };
  const [before, world] = [createWorld(options), createWorld(options)];
  before.step();
  world.restore(before.save());
  world.step();
  const { snapshot } = world;
  for (const name of names) {
    const kept = [snapshot.row(defineTable(name), 'hero'), snapshot.state(defineState(name, 0))];
    expect([...kept, snapshot.hasTag('hero', name)]).toEqual([2, 2, true]);
  }
});

/** What happens when two fighters with these tags and this data trade blows, one of them from behind a guard. */
function fight(tags: readonly string[], data: Readonly<Record<string, string | number>>): string[] {
  const blade = { name: 'blade', shape: box([2, 1]), offset: [1, 0], damage: 10, from: 0.05, to: 0.1 } as const;
  const swing = defineClip({ name: 'swing', duration: 0.2, hitboxes: [{ ...blade, tags, data }] });
  const burn = defineEffect({ name: 'burn', duration: 0.3, tags, speed: 0.5 });
  const fighter = { shape: sphere(0.5), health: 100, data };
  const world = createWorld({
    dimensions: 2,
    gravity: [0, -10],
    clips: [swing],
    entities: [
      { id: 'floor', body: 'static', shape: box([40, 1]), position: [0, -1] },
      { ...fighter, id: 'a', faction: 'a', tags },
      { ...fighter, id: 'b', faction: 'b', tags: [...tags, 'guard'], position: [1.2, 0], facing: [-1, 0] },
    ],
    rules: {
      moves: moves({ buttons: { swing: [swing] } }),
      reactions: hitReactions({ hitstun: 0.1, knockback: 0.2, blockstun: 0.1, pushback: 0.1 }),
      effects: effects([burn]),
      abilities: abilities([]),
    },
    resolve: { hit: { clash: clash(), guard: guard() }, damage: { resistances: resistances(), armour: armour() } },
  });
  const log: string[] = [];
  world.changes$.subscribe((event) => log.push(`${event.tick} ${event.kind} ${'reason' in event ? event.reason : ''}`));
  world.dispatch([press('a', 'swing'), applyEffect('a', burn)]);
  for (let tick = 0; tick < 60; tick++) {
    if (tick === 20) world.dispatch(press('b', 'swing'));
    world.step();
  }
  return [
    ...log,
    ...['a', 'b'].map((id) => `${world.snapshot.get(id)!.position} ${world.snapshot.get(id)!.health!.current}`),
  ];
}

test('its tags and data mean nothing to the rules that it had', () => {
  const plain = fight([], {});
  expect(plain.filter((line) => / (hit|hitBlocked) /.test(line))).toHaveLength(2);
  const tags = ['low', 'high', 'overhead', 'crouching', 'throw', 'launched', 'held', 'heldByStun', 'resist:physical'];
  const fields = [
    'launch',
    'bounce',
    'clashStun',
    'poise',
    'poiseDamage',
    'critChance',
    'knockdown',
    'stats',
    'blocks',
  ];
  for (const value of [5, 'text'])
    expect(fight(tags, Object.fromEntries(fields.map((field) => [field, value])))).toEqual(plain);
});
