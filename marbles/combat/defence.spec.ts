import { expect, test } from 'vitest';
import { armour, chipDamage, clash, cmd, criticalHits, defineClip, guard, invulnerability, invulnerableAfterHit, parry, resistances } from 'rx-combat';
import { collect, hero, orc } from '../../test/fight';
import { dojo, during, shot, strike, ticks } from '../../test/combat/dojo';
import { spec } from '../../test/support/spec';

const s = shot();
const burn = (amount: number, damageType = 'fire') => cmd.damage({ target: 'orc', amount, damageType });
const stance = (tag: string) => defineClip({ name: 'stance', duration: ticks(5), windows: [{ tag, ...during(1, 3) }] });
const giant = (fields = {}) => orc({ health: 1e6, ...fields });

spec('a tagged window of a clip makes its player invulnerable', (marbles) => marbles(
  dojo([hero(), giant()], { clips: [stance('roll')], resolve: { hit: { dodge: invulnerability({ tags: ['roll'] }) } } }), {
  // A dispatched shot lands before the tick's move, so it meets the clip as the last tick left it.
  input:       ['pssss', { p: cmd.play('orc', 'stance'), s }],
  hit$:         '-h--h',
  hitBlocked$: ['--ii-', { i: { reason: 'invulnerable' } }],
}));

spec('a blow gives a moment of invulnerability, which poison neither gives nor heeds', (marbles) => marbles(
  dojo([hero(), giant()], { rules: { mercy: invulnerableAfterHit(ticks(3)) }, resolve: { hit: { mercy: invulnerability() } } }), {
  input:       ['bsbss', { s, b: burn(1) }],
  damage$:      'ddd-d',
  hitBlocked$:  '---i-',
}));

spec('as a damage stage it stops everything but the blow that gave it', (marbles) => marbles(
  dojo([hero(), giant()], {
    rules: { mercy: invulnerableAfterHit(({ id }) => (id === 'orc' ? ticks(2) : 0)) },
    resolve: { damage: { mercy: invulnerability() } },
  }), {
  input:          ['sbbhh', { s, b: burn(1), h: cmd.damage({ target: 'hero', amount: 1, direction: [1, 0] }) }],
  damage$:         'd-ddd',
  damageBlocked$: ['-i---', { i: { reason: 'invulnerable' } }],
}));

spec('a guard covers its arc, edge included, unless it is stunned or the attack unblockable', (marbles) => marbles(
  dojo([hero(), giant({ tags: ['guard'] })], { resolve: { hit: { guard: guard({ arcDegrees: 90 }) } } }), {
  input: ['seobu(ts)', {
    s, e: shot({}, [20, -30], [1, 1]), o: shot({}, [21, -30], [29, 30]), b: shot({}, [100, 0], [-1, 0]),
    u: shot({ tags: ['unblockable'] }), t: cmd.modify('orc', 'stun', { tags: ['stunned'] }),
  }],
  hitBlocked$: ['gg----', { g: { reason: 'guard' } }],
  hit$:         '--hhhh',
}));

spec('a guard lets a share through, which an attack can change, and gives no invulnerability', (marbles) => marbles(
  dojo([hero(), giant({ tags: ['guard'] })], {
    rules: { chip: chipDamage(), mercy: invulnerableAfterHit(1) },
    resolve: { hit: { mercy: invulnerability(), guard: guard() } },
  }), {
  input:   ['shn', { s, h: shot({ damageType: 'fire', data: { chip: 0.5 } }), n: shot({ data: { chip: 0 } }) }],
  damage$: ['15-', { 1: { source: 'hero', amount: 1, data: { chip: true } }, 5: { amount: 5, damageType: 'fire' } }],
}));

spec('chip damage that is not lethal leaves one point, however many blows share a round', (marbles) => marbles(
  dojo([hero(), orc({ health: 9, tags: ['guard'] })], { rules: { chip: chipDamage({ share: 0.5, lethal: false }) }, resolve: { hit: { guard: guard() } } }), {
  input:   ['(sss)s', { s }],
  damage$: ['(53) -', { 5: { amount: 5 }, 3: { amount: 3, health: { current: 1 } } }],
}));

spec('a parry works only within its window, and costs no chip', (marbles) => marbles(
  dojo([hero(), giant({ tags: ['guard'] })], {
    clips: [stance('parry')], rules: { chip: chipDamage() }, resolve: { hit: { parry: parry(), guard: guard() } },
  }), {
  input:       ['pssss', { p: cmd.play('orc', 'stance'), s }],
  hitBlocked$: ['-gppg', { g: { reason: 'guard' }, p: { reason: 'parry' } }],
  damage$:      '-c--c',
}));

spec('equal priorities trade, the higher wins a clash, and a bystander or a shot has no part in one', (marbles) => marbles(
  dojo([hero(), giant(), giant({ id: 'pawn', position: [20, 30] })], {
    clips: [strike('jab'), strike('smash', { priority: 1 }), strike('sweep', { priority: -1 })],
    resolve: { hit: { clash: clash() } },
  }), {
  input: ['t-    c-    w-    s', {
    t: [cmd.play('hero', 'jab'), cmd.play('orc', 'jab')],
    c: [cmd.play('hero', 'jab'), cmd.play('orc', 'smash')],
    w: [cmd.play('hero', 'jab'), cmd.play('orc', 'sweep')],
    s: [s, cmd.hitscan({ source: 'orc', origin: [50, 0], direction: [-1, 0], priority: 5 })],
  }],
  hit$:        ['-(oph)-(ph) -(op) (oh)', { o: { target: 'orc' }, p: { target: 'pawn' }, h: { target: 'hero' } }],
  hitBlocked$: ['--    -o    -h    -', { o: { target: 'orc', reason: 'clash' }, h: { target: 'hero', reason: 'clash' } }],
}));

spec('armour takes a flat amount off physical blows, down to its minimum', (marbles) => marbles(
  dojo([hero(), giant({ data: { armour: 4 } })], { resolve: { damage: { armour: armour({ minimum: 1 }) } } }), {
  input:   ['swtfh', { s, w: burn(3, 'physical'), t: burn(0.5, 'physical'), f: burn(10), h: cmd.damage({ target: 'hero', amount: 10 }) }],
  damage$: ['61tff', { 6: { amount: 6, requested: 10 }, 1: { amount: 1 }, t: { amount: 0.5 }, f: { amount: 10 } }],
}));

spec('resistances scale damage by its type, and immunity blocks it', (marbles) => marbles(
  dojo([hero(), giant({ data: { resistances: { fire: 0.25, ice: -0.5, poison: 1 } } })], { resolve: { damage: { resist: resistances() } } }), {
  input:          ['fipch', { f: burn(8), i: burn(8, 'ice'), p: burn(8, 'poison'), c: burn(8, 'constructor'), h: cmd.damage({ target: 'hero', amount: 8 }) }],
  damage$:        ['6w-88', { 6: { amount: 6 }, w: { amount: 12 }, 8: { amount: 8 } }],
  damageBlocked$: ['--i--', { i: { reason: 'immune' } }],
}));

spec('armour and resistances can come from functions of the target', (marbles) => marbles(
  dojo([hero(), giant()], { resolve: { damage: {
    armour: armour({ amount: ({ faction }) => (faction === 'orcs' ? 2 : 0), damageTypes: ['fire'] }),
    resist: resistances(({ id }) => ({ fire: id === 'orc' ? 0.5 : 0 })),
  } } }), {
  input:   ['fs', { f: burn(10), s }],
  damage$: ['4s', { 4: { amount: 4 }, s: { amount: 10 } }],
}));

spec('a critical hit multiplies the damage and is tagged, by the attacker\'s own chance', (marbles) => marbles(
  dojo([hero({ data: { luck: 1 } }), giant()], {
    resolve: { hit: { crit: criticalHits<2, { luck: number }>({ chance: ({ data }) => data.luck, multiplier: 3 }) } },
  }), {
  input:   ['s(us)(xs)', { s, u: cmd.set('hero', { data: { luck: 0 } }), x: cmd.despawn('hero') }],
  damage$: ['cn   n', { c: { amount: 30, attack: { tags: ['critical'] } }, n: { amount: 10, attack: { tags: [] } } }],
}));

test('critical hits come at their rate, pellet by pellet, and only the seed changes which', () => {
  const volleys = (seed: number) => {
    const world = dojo([giant()], { seed, resolve: { hit: { crit: criticalHits({ chance: 0.25 }) } } });
    const hits = collect(world.hit$);
    for (let i = 0; i < 100; i++) {
      world.dispatch(Array.from({ length: 10 }, () => s));
      world.step();
    }
    return hits.map(({ attack }) => (attack.damage === 20 ? 'C' : '.')).join('');
  };
  const rolls = volleys(1);
  expect(rolls.replaceAll('.', '').length).toBeGreaterThan(200);
  expect(rolls.replaceAll('.', '').length).toBeLessThan(300);
  expect(rolls).toContain('.C.');
  expect(volleys(1)).toBe(rolls);
  expect(volleys(2)).not.toBe(rolls);
});
