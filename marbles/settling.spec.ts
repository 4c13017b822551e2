import { map, merge, take } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { cmd, type Rule } from 'rx-combat';
import { arena, burn, collect, hero, lava, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const p = cmd.play('hero', 'slash');

spec('a swing, its hit, the damage and the armour share one tick', (marbles) => {
  const world = arena([hero(), orc(), lava()], {
    rules: { lava: burn },
    resolve: { damage: { armour: (damage) => ({ ...damage, amount: Math.max(0, damage.amount - 2) }) } },
  });
  marbles(world, {
    input:          ['p---------', { p }],
    aggro$:         ['a---------', { a: { entity: 'orc', target: 'hero' } }],
    hitboxSpawn$:   ['---s------', { s: { owner: 'hero' } }],
    damage$:        ['---d------', { d: { target: 'orc', amount: 8 } }],
    hitboxDespawn$: ['---------x', { x: { owner: 'hero' } }],
  });
  expect(world.snapshot.get('orc')?.health).toEqual({ current: 22, max: 30 });
});

spec('an event knows the rule and the event that caused it', (marbles) => {
  marbles(arena([hero(), orc({ health: 10 })]), {
    input:  ['p---', { p }],
    death$: ['---k', { k: {
      cause: { rule: 'damage', event: { kind: 'hit', cause: { rule: 'hitboxes', event: { type: 'hitboxEnable' } } } },
    } }],
  });
});

spec('a name replaces a standard rule, and false removes it', (marbles) => {
  const healer: Rule<2> = (rule) => rule.hit$.pipe(map((e) => cmd.heal({ target: e.target, amount: 1 })));
  marbles(arena([hero(), orc()], { rules: { damage: healer, targets: false } }), {
    input:   ['p---', { p }],
    heal$:   ['---h'],
    damage$: ['----'],
    aggro$:  ['----'],
  });
});

spec('commands apply in the order that the rules are written, whatever they listen to', (marbles) => {
  const answer = (id: string, to: string): Rule<2> => (rule) => rule.entity(to).damage$.pipe(map(() => cmd.spawn({ id })));
  marbles(arena([hero(), orc()], { rules: { first: answer('z', 'orc'), second: answer('a', 'hero') } }), {
    input:  ['x', { x: ['hero', 'orc'].map((target) => cmd.damage({ target, amount: 1 })) }],
    spawn$: ['(za)', { z: { entity: 'z' }, a: { entity: 'a' } }],
  });
});

test('the events of a round share its snapshot, which rules and observers also read directly', () => {
  const seen: unknown[] = [];
  const spy: Rule<2> = (rule) => rule.damage$.pipe(map(() => (seen.push(rule.snapshot, rule.name), [])));
  const world = arena([hero(), orc()], { rules: { spy } });
  const snapshots = collect(world.damage$.pipe(map((e) => [e.snapshot, world.snapshot])));
  world.dispatch(cmd.damage({ target: 'hero', amount: 1 }), cmd.damage({ target: 'orc', amount: 1 }));
  world.step();
  const [round] = snapshots[0];
  expect(round.get('orc')?.health?.current).toBe(29);
  expect(new Set([...snapshots.flat(), ...seen])).toEqual(new Set([round, 'spy']));
});

test('events are frozen, and serialise without their snapshot or cause', () => {
  const world = arena([hero(), orc()]);
  const events = collect(merge(world.hit$, world.aggro$));
  world.dispatch(p);
  world.step(4);
  expect(JSON.stringify(events[0])).toBe('{"kind":"aggro","tick":1,"entity":"orc","target":"hero","previous":null,"reason":"acquired"}');
  expect(() => Object.assign(events[1], { target: 'hero' })).toThrow(TypeError);
  expect(events[1].kind === 'hit' && Object.isFrozen(events[1].point)).toBe(true);
});

spec('a dispatch from a subscriber lands on the next tick', (marbles) => {
  const world = arena([hero(), orc()]);
  const earlier = collect(world.events$);
  world.damage$.pipe(take(1)).subscribe(() => world.dispatch(cmd.heal({ target: 'orc', amount: 3 })));
  const later = collect(world.events$);
  world.dispatch(p);
  world.step(4);
  marbles(world, { heal$: 'h-' });
  expect(later).toEqual(earlier);
});

test('rules hear an event in the order that they are written, even after one has been resubscribed', () => {
  const heard: string[] = [];
  const listener: Rule<2> = (rule) =>
    rule.tick$.pipe(map(({ tick }) => (heard.push(rule.name), rule.name === 'b' && tick === 1 ? cmd.despawn('') : [])));
  const world = arena([], { rules: { a: listener, b: listener, c: listener } });
  world.error$.subscribe();
  world.step(2);
  expect(heard.join('')).toBe('abcabc');
});

test('the events and changes of a rule leave out the ticks', () => {
  const kinds: string[] = [];
  const spy: Rule<2> = (rule) => merge(rule.events$, rule.changes$).pipe(map(({ kind }) => (kinds.push(kind), [])));
  const world = arena([], { rules: { spy } });
  world.dispatch(cmd.spawn({}));
  world.step();
  expect(kinds).toEqual(['spawn', 'spawn']);
});

test('stay events are built only for a listener', () => {
  const world = arena([hero({ position: [0, 90] }), lava()]);
  world.changes$.subscribe();
  world.triggerStay$.subscribe().unsubscribe();
  world.entity('hero').triggerStay$.subscribe().unsubscribe();
  const freeze = vi.spyOn(Object, 'freeze');
  const built = () => freeze.mock.calls.filter(([value]) => value?.kind === 'triggerStay').length;
  world.step(3);
  const unheard = built();
  world.entity('hero').triggerStay$.subscribe();
  world.step(3);
  expect([unheard, built()]).toEqual([0, 3]);
  freeze.mockRestore();
});
