/** What a recording costs in a large, still level: 60 ticks and a hash, beside the first release, whose hash it must give. */
import { bytesInUse, figure, median, ms, time } from './measure';
import { firstRelease, sceneOn } from './peers/first-release';
import type { Row } from './row';
import type * as Tiles from './scenes/tiles';

const TARGET = 10;

async function start(dist: string) {
  const world = (await sceneOn<typeof Tiles>(dist, 'tiles')).createLevel(20_000);
  world.step();
  const before = bytesInUse();
  const firstHash = time(() => world.snapshot.hash());
  return { world, firstHash, bytes: bytesInUse() - before, times: [] as number[], hash: '' };
}

export default async function (): Promise<Row[]> {
  const [ours, first] = [await start('dist'), await start(firstRelease())];
  for (let round = -5; round < 20; round++) {
    for (const side of [ours, first]) {
      const taken = time(() => {
        side.world.step(60);
        side.hash = side.world.snapshot.hash();
      });
      if (round >= 0) side.times.push(taken);
    }
    if (ours.hash !== first.hash) throw new Error('hash: the first release gives another hash.');
  }
  const gain = median(first.times) / median(ours.times);
  const spread = ({ times }: typeof ours): string => `${ms(median(times))}, worst ${ms(Math.max(...times))}`;
  return [
    {
      work: '60 ticks and a hash, 20,000 tiles and one mover',
      ours: spread(ours),
      peer: `first release ${spread(first)}`,
      result: `${figure(gain)}× as fast`,
      target: `${TARGET}×`,
      met: gain >= TARGET,
    },
    {
      work: "that world's first hash, and what it keeps",
      ours: `${ms(ours.firstHash)}, ${figure(ours.bytes / 1e6)} MB`,
      peer: `first release ${ms(first.firstHash)}`,
      result: '',
      target: '',
      met: true,
    },
  ];
}
