import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { options, sweep } from '../../examples/radar/game';
import { scene } from '../../examples/radar/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

spec('the radar lists the living enemies within 20 m, through walls, and no ally', (marbles) => {
  const world = createWorld(options);
  const sniper = { id: 'sniper', distance: 12 };
  marbles(world, {
    input:  ['--k-x', { k: cmd.damage({ target: 'drone', amount: 10 }), x: cmd.despawn('hero') }],
    sweeps: [world.on(sweep), 'sbss-', { s: { blips: [sniper] }, b: { blips: [{ id: 'drone', distance: 15 }, sniper] } }],
  }, { ticksPerChar: 30 });
});

test('in the scene, the drone appears and the sniper vanishes', () => {
  const sweeps = recorded(scene, 'sweep').map(({ blips }) => blips.map(({ id }) => id));
  expect(sweeps).toEqual([['sniper'], ['drone', 'sniper'], ['drone']]);
});
