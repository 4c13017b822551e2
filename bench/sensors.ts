/** The sensor scene beside Box2D and Rapier. */
import { figure, ms } from './measure';
import { runBox2D } from './peers/box2d';
import { runRapier } from './peers/rapier';
import type { Row } from './row';
import { assertAgreement, race } from './scenes/race';
import { layOut, runOurs, type Running } from './scenes/sensor-scene';

function compare(dimensions: 2 | 3, count: number, target: number): Row {
  const layout = layOut(dimensions, count);
  const start = (): Record<string, Running> => ({
    ours: runOurs(layout),
    Rapier: runRapier(layout),
    ...(dimensions === 2 && { Box2D: runBox2D(layout) }),
  });
  // The bodies scatter, so a race cannot be long. A rehearsal gives every side's compiler time to finish.
  race(start(), 1, 250_000 / count);
  const sides = start();
  const { ours, ...peers } = race(sides);
  const difference = assertAgreement(sides);
  const ratio = Math.min(...Object.values(peers)) / ours!;
  return {
    work: `sensor scene, ${dimensions}D, ${figure(count)} bodies`,
    ours: ms(ours!),
    peer: Object.entries(peers)
      .map(([name, time]) => `${name} ${ms(time)}`)
      .join(', '),
    result: `${figure(ratio)}× as fast; events within ${(100 * difference).toFixed(2)}%`,
    target: `${target}×`,
    met: ratio >= target,
  };
}

export default async function (): Promise<Row[]> {
  return [compare(2, 10_000, 2.5), compare(2, 1000, 2.5), compare(3, 10_000, 3), compare(3, 1000, 3)];
}
