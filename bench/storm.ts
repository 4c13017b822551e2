/** Projectiles among 200 pillars and 100 targets, beside a Rapier shape cast for each. All must count the same hits. */
import { bytesInUse, figure, median, ms, time } from './measure';
import { castStorm } from './peers/rapier-storm';
import { costRow, speedRow, type Row } from './row';
import { assertAgreement } from './scenes/race';
import type { Running } from './scenes/sensor-scene';
import { layOutStorm, runStorm } from './scenes/storm';

/** By then as many shots end as start. */
const FILLING = 150;

function fill<Side extends Running>(start: () => Side) {
  const before = bytesInUse();
  const side = start();
  for (let tick = 0; tick < FILLING; tick++) side.step();
  return Object.assign(side, { bytes: bytesInUse() - before, times: [] as number[] });
}

export default async function (): Promise<Row[]> {
  const rapier = fill(() => castStorm(layOutStorm(5000)));
  const exact = fill(() => runStorm(layOutStorm(5000)));
  const swarm = fill(() => runStorm(layOutStorm(5000), { swarm: true }));
  const huge = fill(() => runStorm(layOutStorm(50_000), { swarm: true }));
  for (let turn = 0; turn < 15; turn++)
    for (const side of [rapier, exact, swarm, huge]) for (let i = 0; i < 10; i++) side.times.push(time(side.step));
  assertAgreement({ rapier, exact, swarm });

  const detailed = ({ times, bytes }: typeof exact, row: Row): Row => ({
    ...row,
    ours: `${row.ours}, worst ${ms(Math.max(...times))}, ${figure(bytes / 1e6)} MB`,
  });
  const beside = (work: string, side: typeof exact, target: number): Row => {
    const row = speedRow(
      `${figure(rapier.live)} ${work}`,
      median(side.times),
      'Rapier 2D SIMD casts',
      median(rapier.times),
      target,
    );
    return detailed(side, { ...row, peer: `${row.peer}, worst ${ms(Math.max(...rapier.times))}` });
  };
  return [
    beside('projectiles', exact, 1),
    beside('shots in a swarm', swarm, 5),
    detailed(huge, costRow('ten times as many in a swarm', median(huge.times), 'the above', median(swarm.times), 12)),
  ];
}
