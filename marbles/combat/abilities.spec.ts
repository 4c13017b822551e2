import { expect, test } from 'vitest';
import { abilities, abilityStatus, applyEffect, cmd, defineAbility, defineEffect, effects, interruptAbility, useAbility, type Ability } from 'rx-combat';
import { crate, hero, orc, slash } from '../../test/fight';
import { dojo, ticks } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const bolt = defineAbility({
  name: 'bolt', target: 'enemy', range: 100, lineOfSight: true, castTime: ticks(3), cooldown: ticks(4), cost: { mana: 10 },
  onFinish: ({ entity, target }) => cmd.damage({ source: entity, target, amount: 5 }),
});
const dash = defineAbility({ name: 'dash', charges: 2, cooldown: ticks(4), blockedBy: ['rooted'] });
const spark = defineAbility({ name: 'spark', cost: { mana: 10 } });
const mend = defineAbility({ name: 'mend', target: 'ally', castTime: ticks(3), interruptOn: ['damage', 'move'], clip: slash });
const blink = defineAbility<2>({ name: 'blink', range: 50, onFinish: ({ entity, point }) => (point ? cmd.teleport(entity, point) : []) });

const world = (more: Ability[] = []) =>
  dojo([hero({ data: { mana: 25 } }), orc({ position: [100, 0], data: { mana: 10 } })], {
    rules: { abilities: abilities([bolt, dash, spark, mend, blink, ...more]) },
  });
const b = useAbility('hero', bolt, { target: 'orc' });
const m = useAbility('hero', mend, { target: 'hero' });
const s = { type: 'start' };
const f = { type: 'finish' };
const refused = (reason: string) => ({ type: 'refuse', reason });
const cut = (reason: string) => ({ type: 'interrupt', reason });

spec('a cast takes its time, and its cooldown and its cost count from the finish', (marbles) => {
  const w = world();
  marbles(w, {
    input:    ['bb----bb------b', { b }],
    ability$: ['sc-f--ws--f---m', { s: { ...s, entity: 'hero', ability: 'bolt', target: 'orc' }, f, c: refused('casting'), w: refused('cooldown'), m: refused('cost') }],
    damage$:   '---d------d----',
  });
  expect(w.snapshot.get('hero')?.data).toEqual({ mana: 5 });
});

spec('charges come back one at a time', (marbles) => marbles(world(), {
  input:    ['(ddd)  --d(dd) ---d   ', { d: useAbility('hero', dash) }],
  ability$: ['(sfsfw)--w(sfw)---(sf)', { s, f, w: refused('cooldown') }],
}));

spec('the uses of one round cannot spend the same mana twice', (marbles) => {
  const w = world();
  marbles(w, {
    input:    ['(uuu)  u', { u: useAbility('hero', spark) }],
    ability$: ['(sfsfm)m', { s, f, m: refused('cost') }],
  });
  expect(w.snapshot.get('hero')?.data).toEqual({ mana: 5 });
});

spec('a refusal says why', (marbles) => marbles(world(), {
  input: ['nafw(tb)(sb)(kb)(xb)', {
    b, n: useAbility('hero', bolt), a: useAbility('hero', bolt, { target: 'hero' }), f: useAbility('hero', mend, { target: 'orc' }),
    w: [cmd.spawn(crate()), b], t: cmd.teleport('orc', [101, 0]), s: cmd.modify('hero', 'hush', { tags: ['silenced'] }),
    k: cmd.damage({ target: 'hero', amount: 100 }), x: cmd.despawn('hero'),
  }],
  ability$: ['tttwr   s   d   g', { t: refused('target'), w: refused('sight'), r: refused('range'), s: refused('silenced'), d: refused('dead'), g: refused('gone') }],
}));

spec('an ability for an enemy falls back on its user\'s target', (marbles) => marbles(world(), {
  input:   ['-u---', { u: useAbility('orc', 'bolt') }],
  damage$: ['----d', { d: { source: 'orc', target: 'hero' } }],
}));

test('one with no health is an ally only if its faction is', () => {
  const { snapshot } = dojo([hero(), crate(), { id: 'ours', faction: 'players' }, { id: 'theirs', faction: 'orcs' }]);
  const refusals = ['ours', 'theirs', 'crate'].map((target) => abilityStatus(snapshot, 'hero', mend, { target }).refusal);
  expect(refusals).toEqual([undefined, 'target', 'target']);
  expect(abilityStatus(snapshot, 'ours', mend, { target: 'theirs' }).refusal).toBe('target');
  expect(['hero', 'ours', 'theirs', 'gone', null].map((other) => snapshot.isAlly('ours', other))).toEqual([true, true, false, false, false]);
});

spec('a point must be in range too, and a target that is not needed must still exist', (marbles) => {
  const w = world();
  marbles(w, {
    input:    ['fgn', { f: useAbility('hero', blink, { point: [0, 51] }), g: useAbility('hero', blink, { target: 'ghost' }), n: useAbility('hero', blink, { point: [0, 50] }) }],
    ability$: ['rt(sf)', { s, f: { ...f, point: [0, 50] }, r: refused('range'), t: refused('target') }],
  });
  expect(w.snapshot.get('hero')?.position).toEqual([0, 50]);
});

spec('an interrupted cast costs nothing and can be tried again at once', (marbles) => marbles(world(), {
  input:    ['bi(bd)---i', { b, i: interruptAbility('hero', 'kicked'), d: cmd.damage({ target: 'hero', amount: 1 }) }],
  ability$: ['sks   --f-', { s, f, k: cut('kicked') }],
}));

spec('a cast that starts as another falls due takes its own full time', (marbles) => marbles(world(), {
  input:    ['(ab)------', { b, a: [interruptAbility('hero'), b].map((command) => cmd.after(ticks(3), command)) }],
  ability$: ['s--(is)--f', { s, f, i: cut('interrupted') }],
}));

spec('a resource that its user lacks is 0', (marbles) => marbles(world([defineAbility({ name: 'roar', cost: { rage: 1 } })]), {
  input:    ['u', { u: useAbility('hero', 'roar') }],
  ability$: ['c', { c: refused('cost') }],
}));

spec('damage and movement interrupt a cast that minds them, and stop its clip', (marbles) => marbles(world(), {
  input:           ['m0dmv-', { m, 0: cmd.damage({ target: 'hero', amount: 0 }), d: cmd.damage({ target: 'hero', amount: 1 }), v: cmd.setVelocity('hero', [0, 60]) }],
  ability$:        ['s-dsv-', { s, d: cut('damage'), v: cut('move') }],
  animationEvent$: ['s-ese-', { s: { type: 'start', clip: 'slash' }, e: { type: 'end', reason: 'interrupted' } }],
}));

spec('a stun interrupts on its own tick, but not an ability that it does not block', (marbles) => marbles(world(), {
  input:    ['btd', { b, t: cmd.modify('hero', 'stun', { tags: ['stunned'] }), d: useAbility('hero', dash) }],
  ability$: ['si(sf)', { s, f, i: cut('stunned') }],
}));

spec('a stun of two ticks refuses for two ticks', (marbles) => marbles(
  dojo([hero({ data: { mana: 10 } })], { rules: { abilities: abilities([spark]), effects: effects([defineEffect({ name: 'stun', duration: ticks(2), tags: ['stunned'] })]) } }), {
  input:    ['tuu', { t: applyEffect('hero', 'stun'), u: useAbility('hero', spark) }],
  ability$: ['-r(sf)', { s, f, r: refused('stunned') }],
}));

spec('a target that dies ends the cast at once, and one that is out of range at the finish spoils it', (marbles) => marbles(world(), {
  input:    ['bf--(nb)k--', { b, f: cmd.teleport('orc', [200, 0]), n: cmd.teleport('orc', [50, 0]), k: cmd.damage({ target: 'orc', amount: 30 }) }],
  ability$: ['s--rs   t--', { s, r: cut('range'), t: cut('target') }],
}));

spec('every start has one end, at a death or a despawn too', (marbles) => marbles(world(), {
  input:     ['mk(rm)x--', { m, k: cmd.damage({ target: 'hero', amount: 100 }), r: cmd.revive('hero'), x: cmd.despawn('hero') }],
  ability$:  ['sds   x--', { s, d: cut('died'), x: cut('despawned') }],
  rejected$:  '-',
}));

test('a snapshot tells a button its charges and its cooldown, and a cast bar its progress', () => {
  const w = world();
  expect(abilityStatus(w.snapshot, 'hero', dash)).toEqual({ refusal: undefined, charges: 2, cooldown: 0, progress: undefined });
  w.dispatch(useAbility('hero', dash), useAbility('hero', dash), b);
  w.step();
  expect(abilityStatus(w.snapshot, 'hero', dash)).toEqual({ refusal: 'cooldown', charges: 0, cooldown: ticks(4), progress: undefined });
  w.step();
  expect(abilityStatus(w.snapshot, 'hero', bolt).progress).toBe(1 / 3);
  w.step(4);
  expect(abilityStatus(w.snapshot, 'hero', dash)).toMatchObject({ refusal: undefined, charges: 1, cooldown: ticks(3) });
  expect(abilityStatus(w.snapshot, 'hero', bolt, { target: 'orc' }).refusal).toBe('cooldown');
});
