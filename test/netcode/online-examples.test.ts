/** Every example, played on a host and watched by a client, so that each new kind of state meets the netcode. */
import { expect, test, vi } from 'vitest';
import { createWorld } from 'rx-combat';
import { createNetwork } from '../../bench/scenes/network';
import type { Scene } from '../../examples/scene';
import { collect } from '../fight';

vi.setConfig({ testTimeout: 300_000 });

const scenes = Object.entries(import.meta.glob<Scene>('../../examples/*/scene.ts', { eager: true, import: 'scene' }))
  .map(([path, scene]) => [path.split('/')[3]!, scene] as const)
  .filter(([, { options }]) => (options.entities?.length ?? 0) < 300);

const TICKS = 90;

test.each(scenes)('%s can be watched through a view that keeps changing', (_, scene) => {
  const sees = (id: string, tick: number) => (id.length + id.charCodeAt(0) + (tick >> 4)) % 3 > 0;
  const { world, join, run } = createNetwork(
    () => createWorld({ ...scene.options, seed: scene.options.seed || 1 }),
    { idle: 0, toCommands: () => [], visible: (now) => now.ids().filter((id) => sees(id, now.tick)) },
    {},
  );
  const { client } = join('watcher', { spectator: true });
  const [faults, statuses] = [collect(client.fault$), collect(client.status$)];
  const history = collect(world.snapshot$);
  run(Math.min(scene.ticks, TICKS), () => {
    world.dispatch(scene.script(world.snapshot));
    const { confirmedSnapshot: seen, confirmedTick } = client;
    if (confirmedTick % 12 !== 1) return;
    const real = history[confirmedTick - 1]!.entities().filter(
      ({ id, body }) => body === 'static' || sees(id, confirmedTick),
    );
    const gist = ({ id, position, health, clip }: (typeof real)[0]) => [id, position, health, clip?.time];
    expect(seen.entities().map(gist)).toEqual(real.map(gist));
  });
  expect(faults).toEqual([]);
  expect(statuses.map(({ status }) => status)).toEqual(['joining', 'playing']);
});
