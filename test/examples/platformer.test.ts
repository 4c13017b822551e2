import { expect, test } from 'vitest';
import { createWorld } from 'rx-combat';
import { syncTest } from 'rx-combat/testing';
import { scene } from '../../examples/platformer/scene';
import { playScript } from '../../examples/scene';
import { sameOnEveryEngine } from '../support/engines';

const classOf = (snapshot, id) => snapshot.get(id)?.data.tiled.class;

test('the recorded player uses the slope, the ledge, a bounce off the spikes and the ferry, and gets out', () => {
  const world = createWorld({ ...scene.options, strict: true });
  const [grounds, normals, hits] = [new Set(), new Set(), []];
  world.snapshot$.subscribe((snapshot) => {
    grounds.add(classOf(snapshot, snapshot.ground('hero')?.entity));
    normals.add(snapshot.ground('hero')?.normal[0].toFixed(2));
  });
  world.hit$.subscribe(({ snapshot, source, target }) =>
    hits.push(`${classOf(snapshot, source)} hit ${classOf(snapshot, target)}`),
  );
  playScript(scene, world);
  expect([...grounds]).toEqual(expect.arrayContaining(['Solid', 'Ledge', 'Ferry']));
  expect([...normals]).toEqual(expect.arrayContaining(['-0.71', '0.71']));
  expect(hits).toContain('Hero hit Spikes');
  expect(hits).not.toContain('Spikes hit Hero');
  expect(scene.status(world.snapshot)).toBe('The hero has reached the exit.');
});

test('one who only runs right is hurt by the spikes', () => {
  const world = createWorld(scene.options);
  const sources = [];
  world.damage$.subscribe(({ snapshot, source }) => sources.push(classOf(snapshot, source)));
  for (let tick = 0; tick < 180; tick++) {
    world.dispatch(scene.keyboard.play(world.snapshot, { held: new Set(['KeyD']), pressed: new Set() }));
    world.step();
  }
  expect(sources).toEqual(['Spikes']);
});

test('the crawler turns at both edges of its island, and never falls', () => {
  const world = createWorld(scene.options);
  const places = Array.from({ length: 600 }, () => (world.step(), world.snapshot.get('crawler').position));
  const across = places.map(([x]) => x);
  expect([Math.min(...across), Math.max(...across)].map((x) => Math.round(x / 2) * 2)).toEqual([416, 528]);
  expect(new Set(places.map(([, y]) => y))).toEqual(new Set([154]));
});

test('it survives a save and a rollback on every tick', { timeout: 300_000 }, () => {
  syncTest(scene.options, { ticks: scene.ticks, script: scene.script, rollbackTicks: 2 });
});

const program = `
  import { createWorld } from 'rx-combat';
  import { scene } from './platformer/scene';
  import { playScript } from './scene';
  const world = createWorld(scene.options);
  const hashes = [];
  world.snapshot$.subscribe((snapshot) => hashes.push(snapshot.hash()));
  playScript(scene, world);
  report(hashes);`;

sameOnEveryEngine('it has the same hashes', program, `${import.meta.dirname}/../../examples`, (hashes) => {
  expect(new Set(hashes).size).toBe(scene.ticks);
});
