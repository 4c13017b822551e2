/** The tick on which 2,000 bodies all catch an effect, beside the first release. */
import { figure, median, ms, time } from './measure';
import { firstRelease, sceneOn } from './peers/first-release';
import type { Row } from './row';
import type * as Plague from './scenes/plague';

async function start(dist: string) {
  return { ...(await sceneOn<typeof Plague>(dist, 'plague')).createPlague(2000), times: [] as number[] };
}

export default async function (): Promise<Row[]> {
  const [ours, first] = [await start('dist'), await start(firstRelease())];
  for (let round = -3; round < 15; round++) {
    for (const { infect, cure, times } of [ours, first]) {
      const taken = time(infect);
      if (round >= 0) times.push(taken);
      cure();
    }
  }
  const spread = ({ times }: typeof ours): string => `${ms(median(times))}, worst ${ms(Math.max(...times))}`;
  const result = `${figure(median(first.times) / median(ours.times))}× as fast`;
  const work = '2,000 effects applied on one tick';
  return [{ work, ours: spread(ours), peer: `first release ${spread(first)}`, result, target: '', met: true }];
}
