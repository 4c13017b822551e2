import { expect, test } from 'vitest';
import { activeEffects, applyEffect, cmd, defineEffect, dispel, effectDamage, effects, type Effect } from 'rx-combat';
import { hero, orc } from '../../test/fight';
import { dojo, ticks, xOf } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const poison = defineEffect({
  name: 'poison', duration: ticks(6), period: ticks(2), stacking: 'add', maxStacks: 2, tags: ['ailment'],
  onPeriod: ({ entity, source, stacks }) => cmd.damage({ target: entity, source, amount: stacks, damageType: 'poison' }),
});
const stun = defineEffect({ name: 'stun', duration: ticks(3), tags: ['stunned'], speed: 0, onStart: ({ entity }) => cmd.stop(entity) });
const slow = defineEffect({ name: 'slow', duration: ticks(3), speed: 0.5, tags: ['ailment'] });
const bleed = defineEffect({ name: 'bleed', duration: ticks(4), stacking: 'independent', maxStacks: 2, speed: 0.5 });
const shield = defineEffect({ name: 'shield', absorb: 10 });
const ward = defineEffect({ name: 'ward', duration: ticks(2), tags: ['immune:ailment'] });
const lifesteal = defineEffect({
  name: 'lifesteal',
  onDamageDealt: ({ source, amount }) => cmd.heal({ source, target: source, amount: amount / 2 }),
});

const world = (more: Effect[] = [], entities = [hero(), orc()]) =>
  dojo(entities, {
    rules: { effects: effects([poison, stun, slow, bleed, shield, ward, lifesteal, ...more]) },
    resolve: { damage: { effects: effectDamage() } },
  });
const hurt = (amount: number, source = 'orc', target = 'hero') => cmd.damage({ source, target, amount });
const types = { s: { type: 'start' }, r: { type: 'refresh' }, p: { type: 'period' }, e: { type: 'end', reason: 'expired' } };

spec('poison bites once a period, and the last bite comes with its end', (marbles) => marbles(world(), {
  input:   ['a--------', { a: applyEffect('orc', poison, { source: 'hero' }) }],
  effect$: ['s-p-p-(pe)--', { ...types, s: { type: 'start', entity: 'orc', effect: 'poison', source: 'hero', stacks: 1 } }],
  damage$: ['--d-d-d   --', { d: { source: 'hero', target: 'orc', amount: 1, damageType: 'poison' } }],
}));

spec('stacks add up to the cap, and each restarts the duration but keeps the beat', (marbles) => marbles(world(), {
  input:   ['aa-a-------', { a: applyEffect('orc', poison) }],
  effect$: ['srprp-p-pe-', { ...types, r: { type: 'refresh', stacks: 2 } }],
  damage$: ['--d-d-d-d--', { d: { amount: 2 } }],
}));

spec('a period that is not a whole number of ticks does not drift', (marbles) => marbles(
  world([defineEffect({ name: 'drip', period: ticks(1.5) }), defineEffect({ name: 'pour', period: ticks(0.5), duration: ticks(1) })]), {
  input:   ['a------x-b-', { a: applyEffect('orc', 'drip'), x: dispel('orc'), b: applyEffect('orc', 'pour') }],
  effect$: ['s-pp-ppx-s(ppe)', { ...types, x: { reason: 'dispelled' } }],
}));

spec('a refresh does not slow twice, and speed comes back when it ends', (marbles) => {
  const w = world([], [hero({ velocity: [120, 0] })]);
  marbles(w, {
    input:   ['a-a----', { a: applyEffect('hero', slow) }],
    effect$: ['s-r--e-', types],
    x: [xOf(w, 'hero'), '1234579', { 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 7: 7, 9: 9 }],
  });
});

spec('independent effects keep their own clocks and multiply, and at the cap the oldest goes', (marbles) => {
  const w = world([], [hero({ velocity: [240, 0] })]);
  marbles(w, {
    input:   ['aa-a   ----', { a: applyEffect('hero', bleed) }],
    effect$: ['ss-(xs)-e-e', { ...types, x: { type: 'end', reason: 'replaced' } }],
    x: [xOf(w, 'hero'), 'abcd   efgh', { a: 2, b: 3, c: 4, d: 5, e: 6, f: 8, g: 10, h: 14 }],
  });
});

spec('a stun cuts a swing short', (marbles) => marbles(world(), {
  input:   ['pa---', { p: cmd.play('hero', 'slash'), a: applyEffect('hero', stun) }],
  effect$: ['-s--e', types],
  hit$:     '-----',
}));

spec('immunity to a tag or a name refuses an effect, from the round in which it is gained', (marbles) =>
  marbles(world([], [hero(), orc({ tags: ['immune:stun'] })]), {
    input:   ['(wa)aa   -b', { w: applyEffect('hero', ward), a: applyEffect('hero', slow, { duration: 1 }), b: applyEffect('orc', stun) }],
    effect$: ['(si)i(es)-i', { ...types, i: { type: 'refuse', reason: 'immune' } }],
  }));

spec('a dispel ends effects by tag or by name, and leaves the others', (marbles) => marbles(world(), {
  input:   ['a    t   nn----', { a: [poison, slow, shield].map((e) => applyEffect('hero', e)), t: dispel('hero', 'ailment'), n: dispel('hero', shield) }],
  effect$: ['(sss)(pl)h-----', { s: types.s, p: { effect: 'poison', reason: 'dispelled' }, l: { effect: 'slow' }, h: { effect: 'shield' } }],
  damage$:  '-',
}));

spec('every start has one end, at a death or a despawn too, and neither takes more', (marbles) => marbles(world(), {
  input:     ['(ab)kaxb---', { a: applyEffect('orc', poison), b: applyEffect('hero', slow, { duration: 1 }), k: hurt(30, 'hero', 'orc'), x: cmd.despawn('hero') }],
  effect$:   ['(ss)dDxG---', { s: types.s, d: { type: 'end', reason: 'died' }, D: { type: 'refuse', reason: 'dead' }, x: { type: 'end', reason: 'despawned' }, G: { reason: 'gone' } }],
  rejected$:  '-',
}));

spec('poison is credited to a source that has gone', (marbles) => marbles(world([], [hero(), orc({ health: 1 })]), {
  input:  ['ax-', { a: applyEffect('orc', poison, { source: 'hero' }), x: cmd.despawn('hero') }],
  death$: ['--k', { k: { killer: 'hero' } }],
}));

spec('a shield soaks up no more than it holds, even from blows of one round', (marbles) => marbles(world(), {
  input:   ['a3(543)3', { a: applyEffect('hero', shield), 3: hurt(3), 4: hurt(4), 5: hurt(5) }],
  damage$: ['-a(cdb)c', { a: { amount: 0, requested: 3, data: { absorbed: 3 } }, b: { amount: 0, data: { absorbed: 5 } }, c: { amount: 3 }, d: { amount: 2, data: { absorbed: 2 } } }],
  effect$: ['s-x    -', { s: types.s, x: { type: 'end', reason: 'depleted' } }],
}));

spec('a shield that stacks holds more, up to its cap, and the oldest shield pays first', (marbles) =>
  marbles(world([defineEffect({ name: 'bark', absorb: 4, stacking: 'add', maxStacks: 2 })]), {
    input:   ['(bbbs) d d', { b: applyEffect('hero', 'bark'), s: applyEffect('hero', shield), d: hurt(12) }],
    damage$: ['-      0 6', { 0: { amount: 0 }, 6: { amount: 6 } }],
    effect$: ['(srrs) b h', { ...types, b: { effect: 'bark', reason: 'depleted' }, h: { effect: 'shield', reason: 'depleted' } }],
  }));

spec('a shield soaks up nothing on the tick that it expires', (marbles) => marbles(world(), {
  input:   ['add', { a: applyEffect('hero', shield, { duration: ticks(2) }), d: hurt(3) }],
  damage$: ['-03', { 0: { amount: 0 }, 3: { amount: 3 } }],
}));

spec('multipliers of damage dealt and taken apply for each stack, before a shield', (marbles) => marbles(world([
  defineEffect({ name: 'rage', damageDealt: 2, stacking: 'add' }),
  defineEffect({ name: 'tough', damageTaken: 0.25, duration: ticks(3) }),
]), {
  input:   ['(rd)(rtd)(sd)d', { r: applyEffect('orc', 'rage'), t: applyEffect('hero', 'tough'), s: applyEffect('hero', shield), d: cmd.after(ticks(1), hurt(4)) }],
  damage$: ['-   a    b   cd', { a: { amount: 8 }, b: { amount: 4 }, c: { amount: 0, data: { absorbed: 4 } }, d: { amount: 10, data: { absorbed: 6 } } }],
}));

spec('lifesteal heals by what was really lost, but not one who died in the same blow', (marbles) =>
  marbles(world([], [hero({ health: { current: 10, max: 100 } }), orc()]), {
    input:     ['adk', { a: applyEffect('hero', lifesteal), d: hurt(8, 'hero', 'orc'), k: [hurt(99, 'hero', 'orc'), hurt(99)] }],
    heal$:     ['-h-', { h: { target: 'hero', amount: 4 } }],
    rejected$:  '---',
  }));

spec('hooks answer damage taken and the end', (marbles) => marbles(world([defineEffect({
  name: 'thorns', duration: ticks(2),
  onDamageTaken: ({ source, target }) => (source ? hurt(1, target, source) : []),
  onEnd: ({ entity }) => [[cmd.heal({ target: entity, amount: 1 })]],
})]), {
  input:   ['ad   -d', { a: applyEffect('hero', 'thorns'), d: hurt(5) }],
  damage$: ['-(dt)-d', { d: { target: 'hero' }, t: { target: 'orc', amount: 1 } }],
  heal$:    '--    h-',
}));

spec('a hook that throws is reported, and its effect still runs its course', (marbles) => marbles(
  world([defineEffect({ name: 'buggy', duration: ticks(2), onStart: () => { throw new Error('oops'); } })]), {
  input:   ['a--', { a: applyEffect('hero', 'buggy') }],
  error$:  ['x--', { x: { rule: 'effects' } }],
  effect$: ['s-e', types],
}));

test('a snapshot lists the effects on an entity, with what is left of each', () => {
  const w = world();
  w.dispatch(applyEffect('hero', shield), applyEffect('hero', slow, { source: 'orc', duration: 1 }));
  w.step();
  w.dispatch(cmd.damage({ target: 'hero', amount: 4, data: 'trap' }));
  w.damage$.subscribe(({ data }) => notes.push(data));
  const notes: unknown[] = [];
  w.step(30);
  expect(notes).toEqual([{ value: 'trap', absorbed: 4 }]);
  expect(activeEffects(w.snapshot, 'hero')).toEqual([
    { name: 'shield', source: null, stacks: 1, remaining: Infinity, absorb: 6 },
    { name: 'slow', source: 'orc', stacks: 1, remaining: 0.5, absorb: 0 },
  ]);
  expect(w.snapshot.hasTag('hero', 'ailment')).toBe(true);
  expect(activeEffects(w.snapshot, 'orc')).toEqual([]);
});
