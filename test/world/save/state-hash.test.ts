/** The hash that is kept up to date must be that of the whole document, whatever was hashed before it. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { box, cmd, createWorld, defineTable, sphere } from 'rx-combat';
import { playScript } from '../../../examples/scene';
import { toDocument } from '../../../src/world/save/document';
import { hashJson } from '../../../src/world/save/hash';
import { Snapshot } from '../../../src/world/snapshot/snapshot';
import { fights as everyRule } from '../../compatibility/fights';
import { fights, playOn, worldOf } from '../random-fights';

const wholeHash = (snapshot) => hashJson(toDocument(Snapshot.stateOf(snapshot)));
const check = (snapshot) => expect(snapshot.hash(), `tick ${snapshot.tick}`).toBe(wholeHash(snapshot));

test.each([2, 3, 4] as const)('in %dD, after any history, with restores and in any order', (dimensions) => {
  const picks = fc.array(fc.nat(), { minLength: 12, maxLength: 12 });
  const property = fc.property(fights(dimensions), fights(dimensions), picks, (fight, other, order) => {
    const world = worldOf(fight);
    const ends = [world.snapshot];
    const seen = [world.snapshot];
    world.events$.subscribe(({ snapshot }) => seen.push(snapshot));
    const afterTick = () => {
      ends.push(world.snapshot);
      if (order[world.tick % 12] % 2) check(world.snapshot);
    };
    playOn(world, fight, afterTick);
    world.restore(ends[order[0] % ends.length]);
    playOn(world, other, afterTick);
    world.restore(world.save());
    check(world.snapshot);
    const all = [...seen, ...ends];
    for (const pick of order) check(all[pick % all.length]);
  });
  fc.assert(property, { seed: dimensions, numRuns: 25 });
});

const examples = import.meta.glob('../../../examples/*/scene.ts', { eager: true, import: 'scene' });
const scenes = [['every rule', everyRule['all-3d']()], ...Object.entries(examples)];

test.each(scenes)('in %s, forwards and then backwards', (_, scene) => {
  const world = createWorld(scene.options);
  const kept = [];
  for (const tick of [1, 2, 3, 20, 21, 45, 46, 47, 90]) {
    playScript(scene, world, tick);
    check(world.snapshot);
    kept.unshift(world.snapshot);
  }
  kept.forEach(check);
});

test('as the rows of a table come, change and go', () => {
  const notes = defineTable('notes');
  const write = fc.tuple(fc.nat(60), fc.option(fc.nat(2), { nil: undefined }));
  const property = fc.property(fc.array(fc.array(write, { maxLength: 40, size: 'max' })), (ticks) => {
    const world = createWorld({ dimensions: 2 });
    const kept = ticks.map((writes) => {
      world.dispatch(writes.map(([key, row]) => cmd.setRow(notes, `${key}`, row)));
      world.step();
      check(world.snapshot);
      return world.snapshot;
    });
    kept.reverse().forEach(check);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a tick and its hash read nothing of the entities that stood still', () => {
  const tiles = Array.from({ length: 300 }, (_, i) => ({ body: 'static', shape: box([1, 1]), position: [i, -5] }));
  const world = createWorld({ dimensions: 2, entities: [...tiles, { shape: sphere(1), velocity: [1, 0] }] });
  world.snapshot.hash();
  world.step();
  const { position } = Snapshot.stateOf(world.snapshot);
  const read = new Set();
  const { get } = position;
  position.get = (slot) => (read.add(slot), get.call(position, slot));
  world.snapshot.hash();
  expect(read.size).toBe(1);
});
