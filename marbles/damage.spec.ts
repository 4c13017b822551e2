import { expect } from 'vitest';
import { block, cmd } from 'rx-combat';
import { arena, crate, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

const hurt = (amount: number, source?: string) => cmd.damage({ target: 'orc', amount, source });
const heal = (amount: number) => cmd.heal({ target: 'orc', amount });

spec('damage from a hit carries its attack, point and direction', (marbles) => {
  marbles(arena([hero(), orc()]), {
    input:   ['p---', { p: cmd.play('hero', 'slash') }],
    damage$: ['---d', { d: {
      source: 'hero', target: 'orc', amount: 10, requested: 10, damageType: 'physical', health: { current: 20, max: 30 },
      attack: { damage: 10 }, point: [expect.any(Number), 0], direction: [1, 0],
    } }],
  });
});

spec('one round of damage lands largest first, with ties by source', (marbles) => {
  marbles(arena([orc({ health: 10 })]), {
    input:     ['x    y', { x: [hurt(4, 'c'), hurt(7, 'b'), hurt(7, 'a')], y: hurt(1) }],
    damage$:   ['(abc)-', { a: { source: 'a', amount: 7 }, b: { source: 'b', amount: 3 }, c: { source: 'c', amount: 0 } }],
    death$:    ['k    -', { k: { killer: 'a', damage: { kind: 'damage', source: 'a', amount: 7 } } }],
    rejected$: ['-    r', { r: { reason: 'dead' } }],
  });
});

for (const round of [[hurt(10), heal(8)], [heal(8), hurt(10)]]) {
  spec(`healing applies before damage, with the ${round[0].type} dispatched first`, (marbles) => {
    marbles(arena([orc({ health: { current: 5, max: 30 } })]), {
      input:   ['x', { x: round }],
      events$: ['(hd)', { h: { kind: 'heal', health: { current: 13 } }, d: { kind: 'damage', health: { current: 3 } } }],
    });
  });
}

spec('healing stops at the maximum', (marbles) => {
  marbles(arena([orc({ health: { current: 25, max: 30 } })]), {
    input: ['x', { x: heal(50) }],
    heal$: ['h', { h: { amount: 5, requested: 50, source: null, health: { current: 30 } } }],
  });
});

spec('stages run in order on damage from any source', (marbles) => {
  const world = arena([orc()], {
    resolve: {
      damage: {
        armour: (damage) => ({ ...damage, amount: damage.amount - 2 }),
        fury: (damage) => ({ ...damage, amount: damage.amount * 2 }),
        ward: (damage) => (damage.amount < 4 ? block('ward') : damage),
      },
    },
  });
  marbles(world, {
    input:          ['ab', { a: hurt(5), b: hurt(3) }],
    damage$:        ['d-', { d: { amount: 6, requested: 5 } }],
    damageBlocked$: ['-b', { b: { amount: 0, requested: 3, reason: 'ward', health: { current: 24 } } }],
  });
});

spec('a stage sees the other attempts of its round', (marbles) => {
  const world = arena([orc()], {
    resolve: { damage: { strongest: (d, { batch }) => (batch.some((other) => other.amount > d.amount) ? block('weaker') : d) } },
  });
  marbles(world, {
    input:          ['x', { x: [hurt(2), hurt(9)] }],
    damage$:        ['d', { d: { amount: 9 } }],
    damageBlocked$: ['b', { b: { requested: 2 } }],
  });
});

spec('what has no health, or is not there, cannot be hurt or healed', (marbles) => {
  marbles(arena([crate()]), {
    input:     ['co', { c: cmd.damage({ target: 'crate', amount: 1 }), o: heal(1) }],
    rejected$: ['ng', { n: { reason: 'no health' }, g: { reason: 'gone', command: { type: 'heal' } } }],
  });
});
