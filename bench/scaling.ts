/** How the cost of a tick grows with the size of the world. */
import { box, createWorld, sphere, type EntityDefinition } from 'rx-combat';
import { figure, ms, seeded } from './measure';
import { runBox2D } from './peers/box2d';
import { costRow, type Row } from './row';
import { runBattle } from './scenes/battle';
import { assertAgreement, race } from './scenes/race';
import { layOut, runOurs, type Running } from './scenes/sensor-scene';

function tenfold(): Row[] {
  const [small, large] = [layOut(2, 10_000), layOut(2, 100_000)];
  const sides = {
    box2d: runBox2D(small),
    box2dLarge: runBox2D(large),
    sensors: runOurs(small),
    sensorsLarge: runOurs(large),
    battle: runBattle(5000),
    battleLarge: runBattle(50_000),
  };
  const times = race(sides, 11, 3);
  assertAgreement({ ours: sides.sensorsLarge, Box2D: sides.box2dLarge });
  const theirs = times.box2dLarge / times.box2d;
  const row = (work: string, from: number, to: number): Row => ({
    work,
    ours: `${ms(from)} to ${ms(to)}`,
    peer: `Box2D ${ms(times.box2d)} to ${ms(times.box2dLarge)}`,
    result: `grows ${figure(to / from)}×, Box2D ${figure(theirs)}×`,
    target: 'no steeper',
    met: to / from <= theirs,
  });
  return [
    row('sensor scene, 10,000 to 100,000', times.sensors, times.sensorsLarge),
    row('battle, 5,000 to 50,000', times.battle, times.battleLarge),
  ];
}

/** A square of pillars 4 apart, and 100 solid movers with sight among the middle thousand of them. */
function runPillars(count: number): Running {
  const random = seeded(1);
  const columns = 2 * Math.ceil(Math.sqrt(count) / 2);
  const pillar = box([1, 1]);
  const pillars = Array.from({ length: count }, (_, i): EntityDefinition<2> => ({
    body: 'static',
    shape: pillar,
    position: [4 * ((i % columns) - columns / 2), 4 * (Math.floor(i / columns) - columns / 2)],
  }));
  const around = (size: number): number => (random() - 0.5) * size;
  const movers = Array.from({ length: 100 }, (): EntityDefinition<2> => ({
    shape: sphere(0.5),
    position: [around(80), around(80)],
    velocity: [around(4), around(4)],
    sensors: { eyes: { shape: sphere(5), lineOfSight: true } },
  }));
  const world = createWorld({ dimensions: 2, entities: [...movers, ...pillars] });
  const running = { events: 0, step: () => world.step(), dispose: () => world.dispose() };
  world.collision$.subscribe(() => running.events++);
  return running;
}

function statics(): Row {
  const sides = { few: runPillars(1000), many: runPillars(100_000) };
  const { few, many } = race(sides, 40);
  assertAgreement(sides);
  return costRow('100,000 static bodies and 100 movers', many, '1,000 static bodies', few, 2);
}

export default async function (): Promise<Row[]> {
  return [statics(), ...tenfold()];
}
