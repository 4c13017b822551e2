import { expect, test } from 'vitest';
import { behavior, behaviorState, cmd, createWorld } from 'rx-combat';
import { centreOf } from '../../examples/maze/level';
import { scene } from '../../examples/maze/scene';
import { playScript } from '../../examples/scene';
import { collect } from '../fight';

test('the minotaur finds the runner through the maze, and then prowls', () => {
  const world = createWorld(scene.options);
  const states = collect(world.behavior$);
  const deaths = collect(world.death$);
  playScript(scene, world);
  expect(states.map(({ state }) => state)).toEqual(['hunt', 'prowl']);
  expect(deaths).toMatchObject([{ entity: 'runner', killer: 'minotaur' }]);
});

test('in a straight line it would never get there', () => {
  const minotaur = behavior<2>((b) => b.moveTo((c) => c.target, { within: 30 }));
  const world = createWorld({ ...scene.options, behaviors: { minotaur } });
  playScript(scene, world);
  expect(world.snapshot.lineOfSight('minotaur', 'runner')).toBe(false);
});

test('with no way to the runner, the hunt fails and the minotaur prowls', () => {
  const world = createWorld(scene.options);
  world.step(10);
  expect(behaviorState(world.snapshot, 'minotaur')).toBe('hunt');
  world.dispatch(cmd.teleport('runner', centreOf(11, 9)));
  world.step(120);
  expect(behaviorState(world.snapshot, 'minotaur')).toBe('prowl');
});
