import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { options } from '../../examples/tower/game';
import { scene } from '../../examples/tower/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

const targets = { g: { target: 'goblin' }, w: { target: 'wolf' }, b: { target: 'bat' } };

spec('the tower shoots the nearest enemy in range twice a second, and never the farmer', (marbles) =>
  marbles(createWorld(options), {
    input:  ['-gw----', { g: cmd.teleport('goblin', [8.5, 0.5, 0]), w: cmd.teleport('wolf', [-5, 0.5, 0]) }],
    hit$:   ['-gwwg--', targets],
    death$: ['---wg--', { w: { entity: 'wolf' }, g: { entity: 'goblin' } }],
  }, { ticksPerChar: 30 }));

spec('the bat is safe until it dips to the top of the cylinder', (marbles) =>
  marbles(createWorld(options), {
    input: ['a-d', { a: cmd.teleport('bat', [3, 10.51, 0]), d: cmd.teleport('bat', [3, 10.5, 0]) }],
    hit$:  ['--b', targets],
  }));

test('in the scene, the wolf overtakes the goblin and dies first', () => {
  expect(recorded(scene, 'hit').map(({ target }) => target)).toEqual(['goblin', 'wolf', 'wolf', 'goblin']);
});
