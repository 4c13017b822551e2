import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { options } from '../../examples/aggro/game';
import { scene } from '../../examples/aggro/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

const states = { p: { state: 'patrol' }, c: { state: 'chase' } };

spec('the wolf chases a hero who touches its 15 m radius, and patrols again when they leave it', (marbles) =>
  marbles(createWorld(options), {
    input:     ['ni-o-', { n: cmd.teleport('hero', [0, 15.51]), i: cmd.teleport('hero', [0.05, 15.5]), o: cmd.teleport('hero', [0, 30]) }],
    aggro$:    ['-h-n-', { h: { target: 'hero' }, n: { target: null } }],
    behavior$: ['pc-p-', states],
  }));

spec('a hero who has attacked is chased from any distance', (marbles) =>
  marbles(createWorld(options), {
    input:     ['-d---', { d: cmd.damage({ source: 'hero', target: 'wolf', amount: 1 }) }],
    behavior$: ['pc---', states],
  }));

test('in the scene, the wolf gives up and reaches its patrol point', () => {
  expect(recorded(scene, 'behavior').map(({ state }) => state)).toEqual(['patrol', 'chase', 'patrol']);
  expect(recorded(scene, 'moveEnd').at(-1).snapshot.get('wolf').position).toEqual([10, expect.closeTo(0, 9)]);
});
