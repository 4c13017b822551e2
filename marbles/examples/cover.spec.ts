import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { coverChanged, options } from '../../examples/cover/game';
import { scene } from '../../examples/cover/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

spec('sandbags cover a crouching soldier, but not a standing one, nor from a sniper on a roof', (marbles) => {
  const world = createWorld(options);
  marbles(world, {
    input: ['-c-s-c-r-', { c: cmd.set('soldier', { tags: ['crouched'] }), s: cmd.set('soldier', { tags: [] }), r: cmd.teleport('sniper', [0, 12, 0]) }],
    cover: [world.on(coverChanged), '-c-e-c-e-', { c: { inCover: true }, e: { inCover: false } }],
  });
});

test('in the scene, the soldier takes cover and then leaves it', () => {
  expect(recorded(scene, 'coverChanged').map(({ tick, inCover }) => [tick, inCover])).toEqual([[20, true], [82, false]]);
});
