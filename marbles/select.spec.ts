import { expect, test } from 'vitest';
import { abilityStatus, activeEffects, applyEffect, cmd, combatKit, createWorld, defineAbility, select } from 'rx-combat';

const bolt = defineAbility({ name: 'bolt', cooldown: 1 });
const duel = () =>
  createWorld({
    dimensions: 2,
    entities: [{ id: 'hero', health: 100 }, { id: 'orc', health: 100, threat: {} }],
    ...combatKit({ abilities: [bolt], effects: [{ name: 'chill', duration: 9 }] }),
  });

test('select gives the present value at once, and then each change of its contents, restores included', () => {
  const world = duel();
  const start = world.snapshot;
  const seen = [];
  let isOver = false;
  select(world, (snapshot) => ({ left: [snapshot.get('hero').health.current], living: new Set(snapshot.ids()) })).subscribe({
    next: ({ left, living }) => seen.push(`${world.tick}: ${left} ${living.size}`),
    complete: () => (isOver = true),
  });
  world.step(2);
  world.dispatch(cmd.damage({ target: 'hero', amount: 10 }));
  world.step(2);
  world.dispatch(cmd.despawn('orc'));
  world.step();
  world.restore(start);
  world.restore(start);
  world.dispose();
  expect([seen, isOver]).toEqual([['0: 100 2', '3: 90 2', '5: 90 1', '0: 100 2'], true]);
});

test('select refuses what is not a world or a function', () => {
  expect(() => select(duel().snapshot, () => 1)).toThrow('select: world is');
  expect(() => select(duel(), 'hero')).toThrow('select: read is "hero"');
});

test.each([
  ['get', (snapshot) => snapshot.get('orc')],
  ['threat', (snapshot) => snapshot.threat('orc')],
  ['threat of nobody', (snapshot) => snapshot.threat('nobody')],
  ['activeEffects', (snapshot) => activeEffects(snapshot, 'orc')],
  ['abilityStatus', (snapshot) => abilityStatus(snapshot, 'hero', bolt)],
])('one snapshot gives the same object each time for %s, unless a reader has changed it', (_, ask) => {
  const world = duel();
  world.dispatch(cmd.damage({ source: 'hero', target: 'orc', amount: 1 }), applyEffect('orc', 'chill'));
  world.step();
  const first = ask(world.snapshot);
  expect(ask(world.snapshot)).toBe(first);
  const untouched = structuredClone(first);
  first[Object.keys(first)[0] ?? 0] = 'changed';
  expect(ask(world.snapshot)).toEqual(untouched);
});
