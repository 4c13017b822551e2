import { filter, map } from 'rxjs';
import { expect, test } from 'vitest';
import { activeEffects, applyEffect, areaDamage, cmd, criticalHits, defineEffect, defineEvent, defineState } from 'rx-combat';
import { effects, hitReactions, ifPossible, sphere, type Rule } from 'rx-combat';
import { arena, collect, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const man = (id: string, x: number, more?: object) => ({ id, position: [x, 0] as const, shape: sphere(6), health: 100, ...more });
const poke = cmd.damage({ source: 'hero', target: 'orc', amount: 1 });
const giants = [hero({ health: 1e9 }), orc({ health: 1e9 })];
const thorns: Rule<2> = (rule) => rule.damage$.pipe(map((e) => cmd.damage({ source: e.target, target: e.source!, amount: 1 })));
const reap: Rule<2> = (rule) => rule.death$.pipe(map((e) => cmd.despawn(e.entity)));

test('a row of 1,000 barrels goes up on one tick', () => {
  const blast: Rule<2> = (rule) =>
    rule.death$.pipe(map((e) => areaDamage(e.snapshot, { position: e.snapshot.get(e.entity)!.position, radius: 25, damage: 5 })));
  const world = arena(Array.from({ length: 1000 }, (_, i) => man(`e${i}`, i * 30, { health: 1 })), { rules: { blast, reap } });
  world.dispatch(cmd.damage({ target: 'e0', amount: 1 }));
  world.step();
  expect(world.snapshot.ids()).toEqual([]);
});

test('two armies that all see each other all take targets', () => {
  const soldier = (_: unknown, i: number) => ({
    position: [(i % 2) * 200 + ((i >> 1) % 10) * 10, Math.floor(i / 20) * 10] as const,
    faction: `f${i % 2}`, health: 10, threat: {}, sensors: { eyes: { shape: sphere(600) } },
  });
  const world = arena(Array.from({ length: 500 }, soldier));
  world.step();
  expect(world.snapshot.entities().filter((e) => e.target && world.snapshot.threat(e.id).length === 250)).toHaveLength(500);
});

test('a long threat table that grows leaves older snapshots as they were', () => {
  const world = arena([orc({ sensors: {} }), ...Array.from({ length: 40 }, (_, i) => ({ id: `e${i}`, health: 1 }))]);
  const sizes = [[0, 20], [20, 30], [30, 40]].map(([from, to]) => {
    for (let i = from!; i < to!; i++) world.dispatch(cmd.addThreat('orc', `e${i}`, 1), cmd.addThreat('orc', 'e0', 1));
    world.step();
    return world.snapshot;
  });
  expect(sizes.map((snapshot) => [snapshot.threat('orc').length, snapshot.threat('orc')[0]!.threat])).toEqual([[20, 21], [30, 31], [40, 41]]);
});

spec('rules that never settle are named, and the next tick is quiet', (marbles) => {
  marbles(arena(giants, { rules: { thorns } }), {
    input:  ['x-', { x: poke }],
    error$: ['e-', { e: { rule: 'thorns', error: { message: expect.stringMatching(/tick 1: "thorns" still emitted after 10000 rounds/) } } }],
  });
});

test('a loop is cut at the game\'s own rule: every hit does its damage, and every bystander is heard', () => {
  const seen = defineState('seen', 0);
  const riposte: Rule<2> = (rule) =>
    rule.damage$.pipe(map((e) => areaDamage(e.snapshot, { position: [50, 0], radius: 1, damage: 1 })));
  const count: Rule<2> = (rule) => rule.damage$.pipe(map((e) => cmd.setState(seen, e.snapshot.state(seen) + 1)));
  const world = arena(giants, { rules: { riposte, count } });
  const [errors, hits, damages] = [collect(world.error$), collect(world.hit$), collect(world.damage$)];
  world.dispatch(poke);
  world.step();
  expect(errors).toMatchObject([{ rule: 'riposte' }]);
  expect([hits.length + 1, world.snapshot.state(seen)]).toEqual([damages.length, damages.length]);
});

test('a loop through an effect\'s hooks leaves no effect half applied', () => {
  const phoenix = defineEffect({ name: 'phoenix', duration: 0.1, stacking: 'independent', maxStacks: 1, tags: ['alight'], onStart: (e) => applyEffect(e.entity, 'phoenix') });
  const world = arena([hero()], { rules: { effects: effects([phoenix]) } });
  const [errors, told] = [collect(world.error$), collect(world.effect$)];
  world.dispatch(applyEffect('hero', phoenix));
  world.step(10);
  expect(errors).toMatchObject([{ rule: 'effects' }]);
  expect(told.filter((e) => e.type === 'end')).toHaveLength(told.filter((e) => e.type === 'start').length);
  expect([activeEffects(world.snapshot, 'hero'), world.snapshot.get('hero')!.tags]).toEqual([[], []]);
});

test.each([2, 400, 5000])('a loop that multiplies by %i is stopped before it fills the memory', (times) => {
  const ping = defineEvent('ping');
  const many = Array(times).fill(cmd.emit(ping, {}));
  const world = arena([], { rules: { flood: (rule) => rule.on(ping).pipe(map(() => many)) } });
  world.dispatch(cmd.emit(ping, {}));
  expect(() => world.step()).toThrow(/"flood" still emitted after 1\d{5} commands in one round/);
});

test('a blow and the blow that it sets off roll for a critical apart, and the first rolls as it always has', () => {
  const blast = (snapshot, tags: string[]) => areaDamage(snapshot, { source: 'hero', position: [50, 0], radius: 5, damage: 1, tags });
  const echo: Rule<2> = (rule) => rule.hit$.pipe(filter((e) => !e.attack.tags.includes('echo')), map((e) => blast(e.snapshot, ['echo'])));
  const world = arena(giants, { rules: { echo }, resolve: { hit: { critical: criticalHits({ chance: 0.5 }) } } });
  const hits = collect(world.hit$);
  for (let i = 0; i < 400; i++) {
    world.dispatch(blast(world.snapshot, []));
    world.step();
  }
  const [firsts, echoes] = [0, 1].map((odd) => hits.filter((_, i) => i % 2 === odd));
  const isCritical = (e) => e.attack.tags.includes('critical');
  expect(firsts!.map(isCritical)).toEqual(firsts!.map((e) => e.snapshot.random('critical', 'hero', 'orc', '', 0) < 0.5));
  expect(Math.abs(firsts!.filter((e, i) => isCritical(e) === isCritical(echoes![i])).length - 200)).toBeLessThan(40);
});

spec('the library\'s rules put nothing on rejected$, but a hook\'s commands do', (marbles) => {
  const slow = defineEffect({ name: 'slow', speed: 0.5, onEnd: (e) => cmd.halt(e.entity) });
  const shatter: Rule<2> = (rule) => rule.hit$.pipe(map((e) => cmd.despawn(e.target)));
  const rules = { reap, shatter, effects: effects([slow]), reactions: hitReactions({ hitstun: 1 }) };
  marbles(arena([hero(), orc(), man('pot', -50)], { rules }), {
    input:     ['ah-k', { a: applyEffect('orc', slow), h: cmd.hitscan({ source: 'hero', origin: [0, 0], direction: [-1, 0], damage: 1 }), k: cmd.damage({ target: 'orc', amount: 99 }) }],
    rejected$: ['---r', { r: { command: { type: 'halt' } } }],
  });
});

spec('a rule may emit lists of lists, and ifPossible keeps a command off rejected$', (marbles) => {
  const both = (rule) => rule.tick$.pipe(map(() => [[[cmd.halt('a')], ifPossible(cmd.halt('b'))], [cmd.halt('c')]]));
  marbles(arena([], { rules: { both } }), { rejected$: ['(ac)', { a: { command: { id: 'a' } }, c: { command: { id: 'c' } } }] });
});
