import { cmd, untilDespawn } from 'rx-combat';
import { arena, hero, lava } from '../test/fight';
import { spec } from '../test/support/spec';

spec('it ends a stream when the entity despawns, after its exits', (marbles) => {
  const world = arena([hero({ position: [0, 90] }), lava()]);
  marbles(world, {
    input: ['--d-s', { d: cmd.despawn('hero'), s: cmd.spawn(hero()) }],
    ticks: [world.tick$.pipe(untilDespawn(world, 'hero')),                       'tt|--'],
    exits: [world.entity('hero').triggerExit$.pipe(untilDespawn(world, 'hero')), '--(x|)'],
  });
});

spec('it ends at once for an entity that is not there', (marbles) => {
  const world = arena([]);
  marbles(world, { ticks: [world.tick$.pipe(untilDespawn(world, 'hero')), '|--'] });
});
