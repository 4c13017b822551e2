/** Hordes beside Box2D, Rapier and the first release; extremes of pushing; and a world in which next to nothing moves. */
import { bytesInUse, figure, median, ms, time } from './measure';
import { firstRelease, sceneOn } from './peers/first-release';
import { runBox2DHorde, runRapierHorde } from './peers/hordes';
import { costRow, speedRow, type Row } from './row';
import * as scene from './scenes/horde';

const COUNT = 1500;
/** By then a horde has closed up round the player. */
const GATHERING = 200;
const MOST_OVERLAP = 0.2;

interface Side extends scene.RunningHorde {
  readonly bytes: number;
  readonly times: number[];
}

function start(run: () => scene.RunningHorde, ticks = GATHERING): Side {
  const before = bytesInUse();
  const side = run();
  for (let tick = 0; tick < ticks; tick++) side.step();
  return { ...side, bytes: bytesInUse() - before, times: [] };
}

/** They take turns of 10 ticks. */
function race(sides: readonly Side[], turns = 10): void {
  for (let turn = 0; turn < turns; turn++) {
    for (const side of sides) for (let tick = 0; tick < 10; tick++) side.times.push(time(side.step));
  }
}

const usual = ({ times }: Side): number => median(times);
const worst = ({ times }: Side): number => Math.max(...times);
const detailed = (side: Side, row: Row): Row => ({
  ...row,
  ours: `${ms(usual(side))}, worst ${ms(worst(side))}, ${figure(side.bytes / 1e6)} MB`,
});

function crowdRows(shape: scene.Horde['shape']): { rows: Row[]; box2d: number } {
  const horde = scene.layOutHorde(shape, COUNT);
  const ours = start(() => scene.runHorde(horde, { crowd: true }));
  const [box2d, rapier] = [start(() => runBox2DHorde(horde)), start(() => runRapierHorde(horde))];
  race([ours, box2d, rapier]);
  const [name, fastest] = usual(box2d) < usual(rapier) ? ['Box2D', box2d] : ['Rapier 2D SIMD', rapier];
  const [overlap, theirs] = [ours, fastest].map((side) => scene.meanOverlap(shape, side.positions()));
  for (const side of [ours, box2d, rapier]) side.dispose();
  const work = `a crowd of 1,500 ${shape === 'box' ? 'boxes' : 'circles'} pressing on a player`;
  const rows = [
    detailed(ours, speedRow(work, usual(ours), name, usual(fastest), 3)),
    {
      work: "each one's deepest overlap, in widths, on average",
      ours: figure(overlap!),
      peer: `${name} ${figure(theirs!)}`,
      result: '',
      target: `${MOST_OVERLAP} at most`,
      met: overlap! <= MOST_OVERLAP,
    },
  ];
  return { rows, box2d: usual(box2d) };
}

function largeCrowd(): Row {
  const crowdOf = (count: number): Side =>
    start(() => scene.runHorde(scene.layOutHorde('circle', count), { crowd: true }), 300);
  const [small, large] = [crowdOf(COUNT), crowdOf(10_000)];
  race([small, large]);
  const work = `a crowd of 10,000 circles, which overlap by ${figure(scene.meanOverlap('circle', large.positions()))}`;
  return detailed(large, costRow(work, usual(large), 'of 1,500', usual(small), 10));
}

async function exactBoxes(): Promise<Row> {
  const horde = scene.layOutHorde('box', COUNT);
  const old = await sceneOn<typeof scene>(firstRelease(), 'horde');
  const [ours, first] = [start(() => scene.runHorde(horde), 100), start(() => old.runHorde(horde), 100)];
  race([ours, first], 4);
  if (String(ours.positions()) !== String(first.positions()))
    throw new Error('crowds: the first release gives other bits.');
  return detailed(
    ours,
    speedRow('1,500 exact boxes pressing on a player', usual(ours), 'first release', usual(first), 2),
  );
}

/** Each tick counts as its median over five runs, after two to warm up, so that the worst is the scene's own. */
function extreme(work: string, run: () => scene.RunningHorde, ticks: number, box2d: number, most: number): Row {
  // All are kept, since the collection of one would spoil the weighing of the next.
  const runs = Array.from({ length: 7 }, () => {
    const { step } = run();
    return { step, times: Array.from({ length: ticks }, () => time(step)) };
  });
  const side = start(run, ticks);
  for (let tick = 0; tick < ticks; tick++) side.times.push(median(runs.slice(2).map(({ times }) => times[tick]!)));
  return detailed(side, costRow(`the worst tick of ${work}`, worst(side), "Box2D's box horde", box2d, most));
}

function idle(): Row {
  const [few, many] = [start(() => scene.runIdle(1000), 5000), start(() => scene.runIdle(10_000), 5000)];
  race([few, many], 200);
  return detailed(many, costRow('10,000 idle solids and one that walks', usual(many), 'of 1,000', usual(few), 2));
}

export default async function crowds(): Promise<Row[]> {
  const [circles, boxes] = [crowdRows('circle'), crowdRows('box')];
  const { ram, corner, pile } = scene.EXTREMES;
  return [
    ...circles.rows,
    ...boxes.rows,
    largeCrowd(),
    await exactBoxes(),
    extreme('a ram that crushes 30 bodies', ram, 170, boxes.box2d, 2),
    extreme('100 bodies driven into a corner at 20,000', corner, 20, boxes.box2d, 2),
    extreme('a pile of 2,000 on one spot', pile, 20, boxes.box2d, 10),
    idle(),
  ];
}
