/** What a world holds on to. Bytes are the heap and its array buffers, after a full collection. */
import { cmd, createWorld, type Dimensions, type Snapshot, type World } from 'rx-combat';
import { bytesInUse, figure } from './measure';
import type { Row } from './row';
import { createBattle } from './scenes/battle';
import { entitiesOf, layOut, runOurs } from './scenes/sensor-scene';

const kilobytes = (bytes: number): string => `${figure(bytes / 1000)} KB`;
const reported = (work: string, ours: string): Row => ({ work, ours, peer: '', result: '', target: '', met: true });

function bytesOf(create: () => World): number {
  const before = bytesInUse();
  const world = create();
  world.step(120);
  const bytes = bytesInUse() - before;
  world.dispose();
  return bytes;
}

function bytesForEachTick(world: World): number {
  const kept: Snapshot[] = [];
  world.step(120);
  const before = bytesInUse();
  while (kept.length < 300) {
    world.step();
    kept.push(world.snapshot);
  }
  return (bytesInUse() - before) / kept.length;
}

function millionTicks(): Row {
  const world = createBattle(16);
  let [hits, deaths] = [0, 0];
  world.hit$.subscribe(() => hits++);
  world.death$.subscribe(() => deaths++);
  // Left alone, so few would soon stop meeting.
  const fightUntil = (tick: number): number => {
    while (world.tick < tick) {
      const { snapshot } = world;
      const target = snapshot.nearest([16 * snapshot.random('x'), 16 * snapshot.random('y')])!;
      world.dispatch(cmd.damage({ target, amount: 100 }));
      world.step(20);
    }
    return bytesInUse();
  };
  const [early, late] = [fightUntil(100_000), fightUntil(1_000_000)];
  return {
    work: `a million ticks of a battle of 16, with ${figure(hits)} hits and ${figure(deaths)} deaths`,
    ours: `heap ${kilobytes(late)}`,
    peer: `at tick 100,000 ${kilobytes(early)}`,
    result: `${figure(late / early)}×`,
    target: 'flat, 1.02× at most',
    met: late <= 1.02 * early,
  };
}

export default async function (): Promise<Row[]> {
  const flat = millionTicks();
  const layout = layOut(2, 10_000);
  const atRest = entitiesOf(layout).map((entity) => ({ ...entity, velocity: undefined }));
  const quiet: World = createWorld<Dimensions>({ dimensions: 2, entities: atRest });
  quiet.dispatch(cmd.setVelocity('body 0', [1, 0]));
  return [
    flat,
    reported('bytes for each entity, sensor scene', figure(bytesOf(() => runOurs(layout).world) / 11_000)),
    reported('bytes for each fighter, battle', figure(bytesOf(() => createBattle(5000)) / 5000)),
    reported('a retained tick: 1 of 11,000 entities moves', kilobytes(bytesForEachTick(quiet))),
    reported('a retained tick: all 11,000 move', kilobytes(bytesForEachTick(runOurs(layout).world))),
    reported('a retained tick: battle of 5,000', kilobytes(bytesForEachTick(createBattle(5000)))),
  ];
}
