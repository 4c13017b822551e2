/** One stray write makes V8 box every number of an array from then on, which no result would show. */
import { setFlagsFromString } from 'node:v8';
import { expect, test, vi } from 'vitest';
import { createWorld, sphere } from 'rx-combat';
import { playScript, type Scene } from '../../examples/scene';
import { doubles } from '../../src/geometry/buffers';

const made = vi.hoisted(() => new Map<number[], number>());

vi.mock('../../src/geometry/buffers', async (importOriginal) => {
  const buffers = await importOriginal<object>();
  const noting =
    (make) =>
    (...given) => {
      const array = make(...given);
      if (Array.isArray(array) && array.length > 0 && !made.has(array)) made.set(array, array.length);
      return array;
    };
  return Object.fromEntries(Object.entries(buffers).map(([name, make]) => [name, noting(make)]));
});

setFlagsFromString('--allow-natives-syntax');
const isUnboxed = new Function('array', 'return %HasDoubleElements(array) && !%HasHoleyElements(array)');
const spoiled = () =>
  [...made].filter(([array, length]) => array.length !== length || !isUnboxed(array) || array.includes(NaN));

// This comes first, since V8 gives up on a line that has seen many kinds of array.
test('vectors that a game has boxed do not spoil the arrays that are read beside them', () => {
  const boxed = (...parts) => ['', ...parts].slice(1) as [number, number];
  const { snapshot } = createWorld({ dimensions: 2, entities: [{ position: [5.5, 0.25], shape: sphere(1) }] });
  let hits = 0;
  for (let i = 0; i < 30_000; i++) {
    const ray = { origin: boxed(0.5, 0.5), direction: boxed(1, 0) };
    if (snapshot.raycast(ray) && snapshot.shapeCast(sphere(0.5), ray)) hits++;
  }
  expect(hits).toBe(30_000);
  expect(spoiled()).toEqual([]);
});

test('the examples leave every array of doubles as it was made', () => {
  const scenes = import.meta.glob<Scene>('../../examples/*/scene.ts', { eager: true, import: 'scene' });
  for (const scene of Object.values(scenes)) playScript(scene, createWorld(scene.options));
  expect(made.size).toBeGreaterThan(500);
  expect(spoiled()).toEqual([]);
});

test('a stray write is noticed', () => {
  const [long, mixed, undone] = [doubles(2), doubles(2), doubles(2)];
  long[2] = 1;
  mixed[0] = undefined as never;
  undone[0] = NaN;
  expect(spoiled()).toHaveLength(3);
  made.clear();
});
