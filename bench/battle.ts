/** The battle beside Box2D's sensor tick, and the largest that fits a frame. */
import { figure, median, ms, percentile, time } from './measure';
import { runBox2D } from './peers/box2d';
import { costRow, type Row } from './row';
import { runBattle } from './scenes/battle';
import { layOut, type Running } from './scenes/sensor-scene';

const FRAME = 1000 / 60;

const timesOf = (side: Running, ticks: number): number[] =>
  Array.from({ length: ticks }, () => time(() => side.step()));

/** Box2D does about the same work on every tick, so its slow ticks show how unsteady the machine is. */
function unsteadiness(times: readonly number[]): Row {
  const [usual, slow] = [median(times), percentile(times, 0.99)];
  const work = "for scale, Box2D's 99th percentile";
  return { work, ours: '', peer: ms(slow), result: `${figure(slow / usual)}× its median`, target: '', met: true };
}

function besideBox2D(): Row[] {
  const [battle, box2d] = [runBattle(5000), runBox2D(layOut(2, 10_000))];
  timesOf(box2d, 30);
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < 20; round++) {
    ours.push(...timesOf(battle, 60));
    theirs.push(...timesOf(box2d, 15));
  }
  for (const side of [battle, box2d]) side.dispose();
  const [usual, slow] = [median(ours), percentile(ours, 0.99)];
  const perSecond = (count: number): string => figure((count * 60) / ours.length);
  if (battle.deaths === 0) throw new Error('Nobody died in the battle.');
  const work = `battle of 5,000: ${perSecond(battle.events)} hits and ${perSecond(battle.deaths)} deaths a second`;
  return [
    costRow(work, usual, "Box2D's sensor tick", median(theirs), 2),
    costRow('that battle, 99th percentile', slow, 'our median', usual, 2),
    unsteadiness(theirs),
  ];
}

/** Grows the battle by 1,000 at a time, until its median tick no longer fits. */
function largest(): Row {
  let fitted = { count: 0, cost: 0 };
  for (let count = 1000; ; count += 1000) {
    const battle = runBattle(count);
    const cost = median(timesOf(battle, 240));
    battle.dispose();
    if (cost > FRAME) break;
    fitted = { count, cost };
  }
  const result = fitted.count > 0 ? `${figure(fitted.count)} fighters` : 'under 1,000 fighters';
  return { work: 'largest battle within 16.7 ms', ours: ms(fitted.cost), peer: '', result, target: '', met: true };
}

export default async function (): Promise<Row[]> {
  return [...besideBox2D(), largest()];
}
