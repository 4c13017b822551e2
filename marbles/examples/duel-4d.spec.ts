import { filter } from 'rxjs';
import { expect, test } from 'vitest';
import { cmd, createWorld } from 'rx-combat';
import { fire, options } from '../../examples/duel-4d/game';
import { scene } from '../../examples/duel-4d/scene';
import { recorded } from '../../test/world/snapshot/recorded';
import { spec } from '../../test/support/spec';

const shoot = cmd.emit(fire, { source: 'red', target: 'blue' });

spec('the screen stops shots both ways, until red steps along w', (marbles) =>
  marbles(createWorld(options), {
    input: ['f- s   ', { f: shoot, s: [cmd.teleport('red', [-6, 0, 0, 3]), shoot] }],
    hit$:  ['-- (br)', { b: { target: 'blue' }, r: { target: 'red' } }],
  }, { ticksPerChar: 30 }));

spec('a gun takes half a second to reload', (marbles) => {
  const world = createWorld(options);
  world.dispatch(cmd.teleport('red', [3, 0, 0, 0]));
  marbles(world, {
    input: ['fff f', { f: shoot }],
    shots: [world.entity('blue').damage$.pipe(filter((e) => e.source === 'red')), 'd-- d'],
  }, { ticksPerChar: 10 });
});

spec('the medkit heals once, and only whoever reaches it in all four dimensions', (marbles) =>
  marbles(createWorld(options), {
    input:    ['dn-m-', { d: cmd.damage({ target: 'red', amount: 50 }), n: cmd.teleport('red', [-6, 3, 0, 1.01]), m: cmd.teleport('red', [-6, 3, 0, 1]) }],
    heal$:    ['---h-', { h: { target: 'red', amount: 40 } }],
    despawn$: ['---m-', { m: { entity: 'medkit' } }],
  }));

test('in the scene, red wins', () => {
  expect(recorded(scene, 'death')).toMatchObject([{ entity: 'blue', killer: 'red' }]);
});

test('on the keyboard, E steps past the screen and Space fires', () => {
  const world = createWorld(options);
  const hold = (ticks: number, ...codes: string[]) => {
    for (let i = 0; i < ticks; i++) {
      world.dispatch(scene.keyboard!.play(world.snapshot, { held: new Set(codes), pressed: new Set() }));
      world.step();
    }
  };
  hold(25, 'KeyE');
  expect(world.snapshot.get('red')!.position).toEqual([-6, 0, 0, expect.closeTo(2.5)]);
  hold(200, 'Space');
  expect(['red', 'blue'].map((id) => world.snapshot.get(id)!.health!.current)).toEqual([20, 0]);
});
