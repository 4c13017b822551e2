import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createWorld } from 'rx-combat';
import { expect, onTestFinished, test } from 'vitest';
import { skirmish, slash } from '../../examples/demo/game';
import { stageFrom } from '../../examples/demo/map';
import { playHero } from '../../examples/demo/scene';
import { map, tileLayer } from '../importers/builders';

const ROOMS = ['###########', '#....#....#', '#....#....#', '#....#....#', '#.........#', '###########'];

test("in a map of small rooms, the demo's fighters go round its walls to meet", { timeout: 60_000 }, () => {
  const folder = mkdtempSync(join(tmpdir(), 'rx-combat-walls-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const rows = ROOMS.map((row) => [...row].map((tile) => Number(tile === '#')));
  writeFileSync(join(folder, 'rooms.json'), JSON.stringify(map([tileLayer(rows)])));
  const { stage } = stageFrom(join(folder, 'rooms.json'));
  const world = createWorld(skirmish(stage));
  expect(world.snapshot.lineOfSight('hero', 'guard')).toBe(false);

  const bumps: string[] = [];
  world.collision$.subscribe(({ a, b }) => bumps.push(...[a, b].filter((id) => id !== 'hero' && id !== 'guard')));
  while (world.snapshot.get('guard')!.alive && world.tick < 900) {
    world.dispatch(playHero(world.snapshot, slash, stage.paths));
    world.step();
  }
  expect(world.snapshot.get('guard')!.alive).toBe(false);
  expect(world.snapshot.has('potion')).toBe(false);
  expect(bumps).toEqual([]);
});
