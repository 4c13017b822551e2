import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { options } from '../../examples/guard/game';
import { scene } from '../../examples/guard/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

const thiefAt = (x: number, y: number) => cmd.teleport('thief', [x, y]);

spec('the guard sees nobody behind the wall, outside its 90° or past its 12 m', (marbles) =>
  marbles(createWorld(options), {
    input:         ['-sf-i', { s: thiefAt(4, -5), f: thiefAt(12.41, 0), i: thiefAt(12.4, 0) }],
    sensorDetect$: ['----d', { d: { entity: 'thief' } }],
  }));

spec('the guard walks to the last known position, waits there, and goes home', (marbles) =>
  marbles(createWorld(options), {
    input:       ['-sh---------', { s: thiefAt(3.5, 0), h: thiefAt(10, 15) }],
    sensorLose$: ['--l---------', { l: { lastPosition: [3.5, 0] } }],
    behavior$:   ['pcs---p-----', { p: { state: 'post' }, c: { state: 'chase' }, s: { state: 'search' } }],
    moveEnd$:    ['--i-a-----a-', { a: { reason: 'arrived' }, i: { reason: 'interrupted' } }],
  }, { ticksPerChar: 30 }));

test('in the scene, the guard searches the spot where the thief vanished, and ends at its post', () => {
  const [{ lastPosition }] = recorded(scene, 'sensorLose');
  const arrivals = recorded(scene, 'moveEnd').filter(({ entity, reason }) => entity === 'guard' && reason === 'arrived');
  expect(arrivals.map(({ snapshot }) => snapshot.get('guard').position)).toEqual([lastPosition, [0, 0]]);
});
