import { cmd, sphere } from 'rx-combat';
import { arena, hero, lava, orc } from '../test/fight';
import { spec } from '../test/support/spec';

spec('a spawn reports the first state, with its defaults, and a despawn the last', (marbles) => {
  marbles(arena([]), {
    input:    ['shd', { s: cmd.spawn({ health: 9 }), h: cmd.damage({ target: '#1', amount: 2 }), d: cmd.despawn('#1') }],
    spawn$:   ['s--', { s: { entity: '#1', state: { position: [0, 0], facing: [1, 0], body: 'dynamic', tags: [] } } }],
    despawn$: ['--d', { d: { entity: '#1', state: { health: { current: 7 } } } }],
  });
});

spec('generated ids pass over those in use', (marbles) => {
  marbles(arena([{ shape: sphere(1) }, { id: '#1' }, { id: '#3' }]), {
    input:  ['s', { s: cmd.spawn({}) }],
    spawn$: ['s', { s: { entity: '#4' } }],
  });
});

spec('an id in use is rejected, and is free again once its entity has gone', (marbles) => {
  marbles(arena([hero()]), {
    input:     ['s(ds)', { s: cmd.spawn(hero()), d: cmd.despawn('hero') }],
    rejected$: ['r-', { r: { reason: 'id in use' } }],
    spawn$:    ['-s'],
  });
});

spec('everything that an entity began ends before its despawn', (marbles) => {
  const world = arena([hero(), orc(), lava({ position: [0, 0], shape: sphere(5) })]);
  world.dispatch(cmd.play('hero', 'slash'));
  world.step(5);
  const gone = (kind: string) => ({ kind, reason: 'despawned' });
  marbles(world, {
    input:   ['d', { d: cmd.despawn('hero') }],
    events$: ['(aXatsdg)', {
      a: gone('animationEvent'), X: gone('hitboxDespawn'), t: gone('triggerExit'), s: gone('sensorLose'),
      d: { kind: 'despawn' }, g: gone('aggro'),
    }],
  });
});
