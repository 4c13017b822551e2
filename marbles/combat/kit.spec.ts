import { applyEffect, cmd, invulnerableAfterHit } from 'rx-combat';
import { map } from 'rxjs';
import { DIGITS, ON, strike, ticks } from '../../test/combat/dojo';
import { foe, kitWorld, mage } from '../../test/combat/mage';
import { spec } from '../../test/support/spec';

const blow = (damage: number, damageType?: string) => cmd.hitscan({ source: 'mage', origin: [0, 0], direction: [1, 0], damage, damageType });
const stun = { name: 'stun', duration: ticks(3), tags: ['stunned'] };

spec('the stunned do not walk, whatever gave them the tag', (marbles) => {
  const world = kitWorld({ effects: [stun] }, [mage({ velocity: [60, 0] })]);
  marbles(world, {
    input: ['-a----m---t-f', { a: applyEffect('mage', 'stun'), m: cmd.modify('mage', 'net', { tags: ['stunned'], duration: ticks(2) }), t: cmd.set('mage', { tags: ['stunned'] }), f: cmd.set('mage', { tags: [] }) }],
    x:     [world.snapshot$.pipe(map((now) => now.get('mage')!.position[0])), '1111233345556', DIGITS],
  });
});

spec('a stun stops a swing, and one that is begun in a stun never lands', (marbles) => marbles(
  kitWorld({ clips: [strike('jab')], effects: [stun] }, [mage(), foe('orc', 50)]), {
  input: ['ps-p-p--', { p: cmd.play('mage', 'jab'), s: applyEffect('mage', 'stun') }],
  hit$:  ['------h-'],
}));

spec('a shorter effect never cuts a longer one short, and a longer one extends it', (marbles) => {
  const world = kitWorld({ effects: [stun] });
  marbles(world, {
    input:   ['ls----sl-----', { l: applyEffect('orc', 'stun', { duration: ticks(5) }), s: applyEffect('orc', 'stun', { duration: ticks(2) }) }],
    stunned: [world.snapshot$.pipe(map((now) => now.hasTag('orc', 'stunned'))), '=====.======.', ON],
  });
});

for (const [how, options] of Object.entries({
  option: { invulnerableAfterHit: ticks(2) },
  rule: { rules: { mercy: invulnerableAfterHit(ticks(2)) } },
})) {
  spec(`with invulnerableAfterHit as its ${how}, only the largest of one tick's blows lands`, (marbles) => marbles(kitWorld(options), {
    input:       ['a    bc   ', { a: [blow(5), blow(9), blow(9)], b: blow(50), c: [4, 7].map((amount) => cmd.damage<2>({ target: 'orc', amount, direction: [1, 0] })) }],
    damage$:     ['9    -7   ', { 9: { amount: 9 }, 7: { amount: 7 } }],
    hitBlocked$: ['(ii) i-   ', { i: { reason: 'invulnerable' } }],
  }));
}

spec('criticals, armour and resistances come from stats', (marbles) => marbles(
  kitWorld({}, [mage(), foe('orc', 100, { health: 999, stats: { armour: 4, 'resist:fire': 0.25 } })]), {
  input:   ['pfcp', { p: blow(20), f: blow(20, 'fire'), c: cmd.modify('mage', 'luck', { stats: { critChance: { add: 1 }, critBonus: { add: 0.5 } } }) }],
  damage$: ['af-c', { a: { amount: 16 }, f: { amount: 15 }, c: { amount: 46, attack: { tags: ['critical'] } } }],
}));
