import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { options, report } from '../../examples/room/game';
import { scene } from '../../examples/room/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

spec('the hall reports each entry and exit with its count, and its notch is outside', (marbles) => {
  const world = createWorld(options);
  marbles(world, {
    input:   ['a-b-n-x', { a: cmd.teleport('ada', [2, 2]), b: cmd.teleport('bo', [2, 8]), n: cmd.teleport('ada', [7, 7]), x: cmd.despawn('bo') }],
    reports: [world.on(report), 'a-b-n-x', {
      a: { entity: 'ada', did: 'entered', occupants: 1 },
      b: { entity: 'bo', did: 'entered', occupants: 2 },
      n: { entity: 'ada', did: 'left', occupants: 1 },
      x: { entity: 'bo', did: 'left', occupants: 0 },
    }],
  });
});

test('in the scene, both visitors come and go', () => {
  const reports = recorded(scene, 'report').map(({ tick, entity, did }) => `${tick} ${entity} ${did}`);
  expect(reports).toEqual(['15 ada entered', '35 bo entered', '86 bo left', '126 ada left']);
});
