/** The survivors example as its script plays it: 2,000 enemies on paths, and 5,000 shots. */
import { createWorld, swarm } from 'rx-combat';
import { playScript } from '../examples/scene';
import { spark } from '../examples/survivors/game';
import { scene } from '../examples/survivors/scene';
import { bytesInUse, figure, median, ms, percentile, time } from './measure';
import type { Row } from './row';

/** By then the horde has arrived, and as many shots end as start. */
const FILLING = 420;
const BUDGET = 1000 / 60;

export default async function (): Promise<Row[]> {
  const full = scene.full!;
  const before = bytesInUse();
  const world = createWorld(full.options);
  playScript(full, world, FILLING);
  const bytes = bytesInUse() - before;
  const shots = swarm(world.snapshot, spark).count;
  const times = Array.from({ length: 900 }, () => time(() => playScript(full, world, world.tick + 1)));
  const mean = times.reduce((sum, taken) => sum + taken) / times.length;
  const slowest = `99th percentile ${ms(percentile(times, 0.99))}, worst ${ms(Math.max(...times))}`;
  return [
    {
      work: `survivors: 2,000 enemies and ${figure(shots)} shots`,
      ours: `${ms(median(times))}, ${slowest}, ${figure(bytes / 1e6)} MB`,
      peer: '',
      result: `${figure(1000 / mean)} ticks a second`,
      target: '60',
      met: mean <= BUDGET,
    },
  ];
}
