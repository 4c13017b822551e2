import { cmd, toHitboxes } from 'rx-combat';
import { arena, hero } from '../test/fight';
import { spec } from '../test/support/spec';

const commands = {
  '+': { type: 'spawnHitbox', owner: 'hero', name: 'blade', damage: 10 },
  x: { type: 'despawnHitbox', owner: 'hero' },
};

spec('it opens and closes a hitbox with its window', (marbles) => {
  const world = arena([hero()]);
  marbles(world, {
    input:    ['p-------------------', { p: cmd.play('hero', 'slash') }],
    commands: [world.animationEvent$.pipe(toHitboxes()), '---+-----x----------', commands],
  });
});

spec('it leaves a play that is cut short to the world', (marbles) => {
  const world = arena([hero()]);
  marbles(world, {
    input:     ['p----s----', { p: cmd.play('hero', 'slash'), s: cmd.stop('hero') }],
    commands:  [world.animationEvent$.pipe(toHitboxes()), '---+------', commands],
    rejected$: '-',
  });
});
