import { expect } from 'vitest';
import { cmd } from 'rx-combat';
import { arena, hero, orc } from '../test/fight';
import { spec } from '../test/support/spec';

for (const faction of [{}, { faction: undefined }]) {
  for (const order of ['slice', 'reverse'] as const) {
    spec(`two fighters can kill each other (${order === 'slice' ? 'hero' : 'orc'} first${'faction' in faction ? ', no factions' : ''})`, (marbles) => {
      marbles(arena([hero({ health: 10, ...faction }), orc({ health: 10, ...faction })][order]()), {
        input:  ['p---', { p: [cmd.play('hero', 'slash'), cmd.play('orc', 'slash')][order]() }],
        death$: ['---(ho)', { h: { entity: 'hero', killer: 'orc' }, o: { entity: 'orc', killer: 'hero' } }],
      });
    });
  }
}

spec('ten damages of 0.1 kill at 1 health, which ends at exactly 0', (marbles) => {
  const world = arena([orc({ health: 1 })]);
  marbles(world, {
    input:  ['xxxxxxxxxx', { x: cmd.damage({ target: 'orc', amount: 0.1 }) }],
    death$: ['---------k', { k: { killer: null } }],
  });
  expect(world.snapshot.get('orc')).toMatchObject({ alive: false, health: { current: 0 } });
});

spec('the dead cannot act, heal or be hit until they are revived', (marbles) => {
  marbles(arena([hero(), orc()]), {
    input: ['k-p---hsrR', {
      k: [cmd.damage({ target: 'orc', amount: 30 }), cmd.play('hero', 'slash')],
      p: cmd.play('orc', 'slash'),
      h: cmd.heal({ target: 'orc', amount: 5 }),
      s: cmd.set('orc', { health: 5 }),
      r: cmd.revive('orc', { health: 25 }),
      R: cmd.revive('orc'),
    }],
    rejected$: ['--d---dd-n', { d: { reason: 'dead' }, n: { reason: 'not dead' } }],
    revive$:   ['--------r-', { r: { entity: 'orc', health: { current: 25, max: 30 } } }],
    hit$:      ['--------h-'],
  });
});
