/** Files that earlier releases wrote. They are never written again: a new format version adds its own. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { replay } from 'rx-combat/netcode';
import { keep, notes, play, score } from '../world/save/keep';

const read = (name: string) => readFileSync(new URL(`../fixtures/saves/${name}`, import.meta.url), 'utf8');
const empty = () => keep(0, { entities: [] });

const END = '94fcd36257c9b229';

describe('format version 1', () => {
  test('its save opens in mid-swing, mid-cooldown and mid-behaviour', () => {
    const world = empty();
    world.restore(read('save-1.json'));
    const { snapshot } = world;
    expect([snapshot.tick, snapshot.hash()]).toEqual([19, '318d2b1b565c6964']);
    expect(snapshot.get('hero')).toMatchObject({ clip: { name: 'chop' }, tags: ['chilled'], data: { gold: 4 } });
    expect(snapshot.get('orc')).toMatchObject({ target: 'hero', destination: 'hero', health: { current: 53.61 } });
    expect(snapshot.hitboxes().map(({ name }) => name)).toEqual(['spikes', 'axe']);
    expect([snapshot.inside('lava'), snapshot.touching('wall')]).toEqual([['hero', 'orc'], ['crab']]);
    expect(snapshot.lastKnownPosition('orc', 'dog')).toEqual([60, 76.66666666666666]);
    expect([snapshot.row(notes, 'orc'), snapshot.state(score)]).toEqual(['angry', 6.6899999999999995]);
  });

  test('its save runs on to the same end', () => {
    const world = empty();
    world.restore(read('save-1.json'));
    expect(play(world, 110).snapshot.hash()).toBe(END);
  });

  test('its replay plays without diverging', () => {
    const world = empty();
    const player = replay(world, read('replay-1.json'));
    expect([player.meta, player.verify(), world.snapshot.hash()]).toEqual([{ level: 'keep' }, undefined, END]);
  });
});
