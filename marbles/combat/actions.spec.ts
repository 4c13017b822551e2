import { applyEffect, cmd, defineEvent, interruptAbility, poiseBreak, useAbility, type Action } from 'rx-combat';
import { map } from 'rxjs';
import { ON, ticks } from '../../test/combat/dojo';
import { foe, kitWorld, mage } from '../../test/combat/mage';
import { spec } from '../../test/support/spec';

const use = (options = {}) => useAbility('mage', 'spell', { target: 'orc', ...options });
const spell = (...onFinish: Action[]) => ({ name: 'spell', onFinish });
const power = (add: number) => cmd.modify('mage', 'ring', { stats: { power: { add } } });
const hurt = (source: string, target: string, amount: number) => cmd.damage({ source, target, amount });
const blow = (damage: number) => cmd.hitscan({ source: 'mage', origin: [0, 0], direction: [1, 0], damage });

spec('an action goes to the target, or with on to the source', (marbles) => marbles(
  kitWorld({ abilities: [spell({ damage: { stat: 'power', plus: 1 } }, { damage: 2, on: 'source' })] }), {
  input:   ['u   v   ', { u: use(), v: use({ damage: 7 }) }],
  damage$: ['(mo)(vv)', { m: { target: 'mage', amount: 2 }, o: { source: 'mage', target: 'orc', amount: 11 }, v: { amount: 7 } }],
}));

spec('a burn keeps the power that it was applied with, and counts each stack', (marbles) => marbles(
  kitWorld({ effects: [{ name: 'burn', period: ticks(2), stacking: 'add', onPeriod: [{ damage: { stat: 'power', times: 0.1 } }] }] }), {
  input:   ['ap-b-d-', { a: applyEffect('orc', 'burn', { source: 'mage' }), p: power(10), b: applyEffect('orc', 'burn', { source: 'mage', stacks: 2 }), d: cmd.despawn('mage') }],
  damage$: ['--1-6-6', { 1: { amount: 1, source: 'mage' }, 6: { amount: 6, source: 'mage' } }],
}));

spec("an effect's stats count once for each stack, and go with it", (marbles) => marbles(
  kitWorld({ effects: [{ name: 'might', duration: ticks(3), stacking: 'add', stats: { power: { add: 5, multiply: 2 } } }] }), {
  input: ['aa---', { a: applyEffect('mage', 'might') }],
  stat$: ['12--0', { 1: { value: 30 }, 2: { value: 80 }, 0: { value: 10 } }],
}));

spec('an aura is an effect that applies another to those around, each period', (marbles) => {
  const bless: Action[] = [{ apply: 'blessed', around: { radius: 30, who: 'ally' } }];
  const world = kitWorld({ effects: [
    { name: 'aura', givenTo: ['paladin'], period: ticks(2), onStart: bless, onPeriod: bless },
    { name: 'blessed', duration: ticks(3), tags: ['blessed'] },
  ] }, [mage({ tags: ['paladin'] }), mage({ id: 'page', position: [20, 0] }), foe('orc', -20)]);
  const isBlessed = (id: string) => world.snapshot$.pipe(map((now) => now.hasTag(id, 'blessed')));
  marbles(world, {
    input: ['-----t----', { t: cmd.teleport('page', [99, 0]) }],
    mage:  [isBlessed('mage'), '==========', ON],
    page:  [isBlessed('page'), '=======...', ON],
    orc:   [isBlessed('orc'),  '..........', ON],
  });
});

spec('a chain jumps to the nearest enemy that it has not reached, and weakens', (marbles) => marbles(
  kitWorld({ abilities: [spell({ damage: 40, chain: { jumps: 3, range: 30, falloff: 0.5 } })] },
    [mage({ position: [85, 0] }), foe('orc', 100), foe('near', 120), foe('next', 150), foe('far', 200)]), {
  input:   ['u    ', { u: use() }],
  damage$: ['(abc)', { a: { target: 'near', amount: 20 }, b: { target: 'next', amount: 10 }, c: { target: 'orc', amount: 40 } }],
}));

spec('lifesteal heals a share of the damage, by the gear that is worn at the time', (marbles) => marbles(
  kitWorld({ effects: [{ name: 'thirst', givenTo: ['vampire'], liveStats: true, onDamageDealt: [{ heal: { stat: 'power', times: 0.01 }, of: 'damage', on: 'source' }] }] },
    [mage({ tags: ['vampire'], health: { current: 1, max: 100 } }), foe('orc', 100)]), {
  input: ['-hph', { h: hurt('mage', 'orc', 20), p: power(40) }],
  heal$: ['-a-b', { a: { target: 'mage', amount: 2 }, b: { amount: 10 } }],
}));

spec('two coats of thorns answer a blow once, and not each other', (marbles) => marbles(
  kitWorld({ effects: [{ name: 'thorns', onDamageTaken: [{ damage: 0.5, of: 'damage', on: 'source' }] }] }), {
  input:   ['ah   ', { a: [applyEffect('mage', 'thorns'), applyEffect('orc', 'thorns')], h: hurt('mage', 'orc', 20) }],
  damage$: ['-(ht)', { h: { target: 'orc' }, t: { source: 'orc', target: 'mage', amount: 10 } }],
}));

const beam = { name: 'spell', target: 'enemy', range: 150, castTime: ticks(4), period: ticks(2), cost: { mana: 60 }, onPeriod: [{ damage: 5 }] } as const;

spec('a channel pays as it starts, and acts on each period up to its finish', (marbles) => marbles(kitWorld({ abilities: [beam] }), {
  input:    ['u----u', { u: use() }],
  damage$:  ['--d-d-', { d: { amount: 5 } }],
  ability$: ['s---fr', { s: { type: 'start' }, f: { type: 'finish' }, r: { reason: 'cost' } }],
}));

spec('an interrupted channel stops, and gives nothing back', (marbles) => marbles(kitWorld({ abilities: [beam] }), {
  input:    ['u--i-u', { u: use(), i: interruptAbility('mage') }],
  damage$:  ['--d---'],
  ability$: ['s--i-r', { s: { type: 'start' }, i: { type: 'interrupt' }, r: { reason: 'cost' } }],
}));

spec('a channel ends on the first period that finds its target out of range', (marbles) => marbles(kitWorld({ abilities: [beam] }), {
  input:    ['ut---', { u: use(), t: cmd.teleport('orc', [200, 0]) }],
  damage$:  ['-----'],
  ability$: ['s-i--', { s: { type: 'start' }, i: { type: 'interrupt', reason: 'range' } }],
}));

spec('haste shortens the next cast and the next cooldown, but not one under way', (marbles) => {
  const slowness = (n: number) => ({ stat: 'slowness', times: ticks(n) });
  const world = kitWorld({ abilities: [{ name: 'spell', castTime: slowness(2), cooldown: slowness(4) }] }, [mage({ stats: { slowness: 1 } }), foe('orc', 100)]);
  marbles(world, {
    input:    ['u--h-uu-uu-', { u: use(), h: cmd.modify('mage', 'haste', { stats: { slowness: { multiply: 0.5 } } }) }],
    ability$: ['s-f--rsfrsf', { s: { type: 'start' }, f: { type: 'finish' }, r: { reason: 'cooldown' } }],
  });
});

spec('poise wears down, breaks into a stagger, and is whole again after it', (marbles) => {
  const world = kitWorld({ poise: { stagger: ticks(3), onBreak: [{ damage: 1 }] } }, [mage(), foe('orc', 100, { pools: { poise: { max: 15 } } })]);
  marbles(world, {
    input:   ['hh   h-hh   ', { h: blow(10) }],
    breaks:  [world.on(poiseBreak), '-b   ---b   ', { b: { entity: 'orc', source: 'mage' } }],
    damage$: ['h(hb)h-h(hb)', { h: { amount: 10 }, b: { amount: 1, source: 'mage' } }],
    stunned: [world.snapshot$.pipe(map((now) => now.hasTag('orc', 'stunned'))), '.=   ==.=   ', ON],
  });
});

spec('healing passes through stages: an effect halves it, and a curse of the game blocks it', (marbles) => marbles(
  kitWorld({
    effects: [{ name: 'wound', healingTaken: 0.5 }],
    resolve: { heal: { curse: (heal, { snapshot }) => (snapshot.hasTag(heal.target, 'cursed') ? { blocked: 'cursed' } : heal) } },
  }, [mage({ health: { current: 1, max: 100 } })]), {
  input:        ['hwhch', { h: cmd.heal({ target: 'mage', amount: 10 }), w: applyEffect('mage', 'wound'), c: cmd.set('mage', { tags: ['cursed'] }) }],
  heal$:        ['a-b--', { a: { amount: 10 }, b: { amount: 5, requested: 10 } }],
  healBlocked$: ['----c', { c: { reason: 'cursed', amount: 0 } }],
}));

spec("emit tells the game, and an ability's data is on its events", (marbles) => {
  const world = kitWorld({ abilities: [spell({ emit: 'sparks', fields: { colour: 'red' } })] });
  marbles(world, {
    input:    ['u   ', { u: use({ data: { rank: 3 } }) }],
    sparks:   [world.on(defineEvent('sparks')), 's', { s: { entity: 'orc', source: 'mage', colour: 'red' } }],
    ability$: ['(aa)', { a: { data: { rank: 3 } } }],
  });
});

spec("a plague spreads among its victim's side, also once its caster has gone", (marbles) => marbles(
  kitWorld({ effects: [{ name: 'plague', period: ticks(1), onPeriod: [{ damage: 1, around: { radius: 50 } }] }] },
    [mage(), mage({ id: 'page', position: [80, 0] }), foe('orc', 100), foe('rat', 120)]), {
  input:   ['a-   d   ', { a: applyEffect('orc', 'plague', { source: 'mage' }), d: cmd.despawn('mage') }],
  damage$: ['-(or)(or)', { o: { target: 'orc' }, r: { target: 'rat' } }],
}));
