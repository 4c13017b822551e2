import { describe, expect, test } from 'vitest';
import { behaviorState, cmd, createWorld } from 'rx-combat';
import { playScript } from '../../examples/scene';
import { stolen } from '../../examples/stealth/game';
import { scene } from '../../examples/stealth/scene';
import { collect } from '../fight';

describe('the scripted theft', () => {
  const world = createWorld(scene.options);
  const changes = collect(world.behavior$);
  const noises = collect(world.noise$);
  playScript(scene, world);
  const statesOf = (id: string) => changes.filter(({ entity }) => entity === id);

  test('the porter chases the thief, searches where it lost it, and gives up', () => {
    expect(statesOf('porter').map(({ state }) => state)).toEqual(['patrol', 'chase', 'search', 'patrol']);
    const [, , lost, givenUp] = statesOf('porter');
    expect(givenUp!.snapshot.distance('porter', lost!.snapshot.get('thief')!.position)).toBeLessThan(5);
  });

  test('the warden hears the pebble, goes to look, and returns to its patrol', () => {
    expect(statesOf('warden').map(({ state }) => state)).toEqual(['patrol', 'investigate', 'patrol']);
    const [, heard, done] = statesOf('warden');
    const pebble = noises.find(({ entity }) => entity === 'warden')!;
    expect(heard!.tick).toBe(pebble.tick);
    expect(done!.snapshot.distance('warden', pebble.position)).toBeCloseTo(25);
  });

  test('the thief gets the jewel unhurt', () => {
    expect(world.snapshot.state(stolen)).toBe(true);
    expect(world.snapshot.get('thief')?.health?.current).toBe(30);
  });
});

/** Holds some keys, starting just behind the porter, and returns what the porter then does. */
function creep(...held: string[]) {
  const world = createWorld(scene.options);
  world.dispatch(cmd.teleport('thief', [290, 60]));
  const changes = collect(world.entity('porter').behavior$);
  for (let tick = 0; tick < 20; tick++) {
    world.dispatch(scene.keyboard!.play(world.snapshot, { held: new Set(held), pressed: new Set() }));
    world.step();
  }
  return changes.map(({ state }) => state);
}

test('a guard hears running, and turns to see who it is, but does not hear sneaking', () => {
  expect(creep('KeyW')).toEqual(['patrol']);
  expect(creep('KeyW', 'ShiftLeft')).toEqual(['investigate', 'chase']);
});

test('a thief who stands in plain sight is clubbed down, and the guard goes back to its patrol', () => {
  const world = createWorld(scene.options);
  world.dispatch(cmd.teleport('thief', [420, 90]));
  world.step(300);
  expect(world.snapshot.get('thief')?.alive).toBe(false);
  expect(behaviorState(world.snapshot, 'porter')).toBe('patrol');
});
