/** The battle and the sensor scenes beside the first release's, which must count the very same events. */
import { figure } from './measure';
import { firstRelease, sceneOn } from './peers/first-release';
import { costRow, type Row } from './row';
import type * as Battle from './scenes/battle';
import { race } from './scenes/race';
import type * as Sensors from './scenes/sensor-scene';

const TARGET = 1.15;

async function onBoth<Module>(scene: string): Promise<[ours: Module, first: Module]> {
  return [await sceneOn<Module>('dist', scene), await sceneOn<Module>(firstRelease(), scene)];
}

function compare<Module>(
  work: string,
  [ours, first]: [Module, Module],
  start: (on: Module) => Sensors.Running,
  rehearsal = 0,
): Row {
  if (rehearsal > 0) race({ ours: start(ours), first: start(first) }, 1, rehearsal);
  const sides = { ours: start(ours), first: start(first) };
  const times = race(sides, 40);
  if (sides.ours.events !== sides.first.events) throw new Error(`${work}: the first release counts other events.`);
  return costRow(work, times.ours, 'first release', times.first, TARGET);
}

export default async function (): Promise<Row[]> {
  const sensors = await onBoth<typeof Sensors>('sensor-scene');
  const sensorRow = (dimensions: 2 | 3, count: number): Row =>
    compare(
      `sensor scene, ${dimensions}D, ${figure(count)} bodies`,
      sensors,
      (on) => on.runOurs(on.layOut(dimensions, count)),
      250_000 / count,
    );
  const rows = [sensorRow(2, 10_000), sensorRow(2, 1000), sensorRow(3, 10_000), sensorRow(3, 1000)];
  return [...rows, compare('battle of 5,000', await onBoth<typeof Battle>('battle'), (on) => on.runBattle(5000))];
}
