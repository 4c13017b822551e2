import type { Snapshot } from 'rx-combat';
import type { Point } from 'rx-combat/debug';
import { extentOf } from '../play/vectors';
import type { Brush } from './brush';
import { LIFE_TICKS, type Moment } from './moments';
import { INK } from './palette';

const SPARK_TICKS = 14;
const BEAM_TICKS = 20;
const RAYS = 8;
/** Only the newest of each are drawn. */
const MOST = { sparks: 24, numbers: 24 };
const COLORS = { damage: INK.alarm, heal: INK.health, block: INK.block };

function spark(brush: Brush, [x, y]: Point, done: number, size: number, turn: number): void {
  const { context } = brush;
  const outer = size * (0.7 + Math.sqrt(done));
  context.beginPath();
  for (let i = 0; i < RAYS; i++) {
    const angle = turn + (2 * Math.PI * i) / RAYS;
    const length = outer * (i % 2 ? 0.65 : 1);
    const inner = length * (0.5 + 0.5 * done);
    context.moveTo(x + inner * Math.cos(angle), y + inner * Math.sin(angle));
    context.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
  }
  const width = Math.max(1, size / 14);
  brush.stroke(INK.halo, width + 2, (1 - done) / 2).stroke(INK.alarm, width, 1 - done);
}

/** Shots and spells, which go under the bodies at their ends. */
export function paintBeams(brush: Brush, { tick: now }: Snapshot, moments: readonly Moment[]): void {
  for (const { tick, from, at, heals } of moments.filter((moment) => moment.kind === 'beam').slice(-MOST.sparks)) {
    const left = 1 - (now - tick) / BEAM_TICKS;
    const color = heals ? INK.health : INK.alarm;
    if (left > 0)
      brush
        .path([brush.at(from), brush.at(at)])
        .stroke(color, 8 * left, left / 5)
        .stroke(color, 2.5 * left, left);
  }
}

/** Sparks, rings of noise and rising numbers. `scale` is the radius of a typical body, in pixels. */
export function paintMoments(brush: Brush, snapshot: Snapshot, moments: readonly Moment[], scale: number): void {
  const age = ({ tick }: Moment): number => snapshot.tick - tick;
  for (const noise of moments.filter((moment) => moment.kind === 'noise').slice(-MOST.sparks)) {
    const done = age(noise) / LIFE_TICKS;
    brush
      .circle(brush.at(noise.at), noise.radius * brush.view.zoom * Math.sqrt(done))
      .stroke(INK.text, 1.5, (1 - done) / 2);
  }
  for (const hit of moments.filter((moment) => moment.kind === 'spark').slice(-MOST.sparks)) {
    const done = age(hit) / SPARK_TICKS;
    if (done >= 1) continue;
    spark(brush, brush.at(hit.at), done, Math.min(0.6 * scale + 6, 64), hit.tick);
  }
  const size = Math.round(Math.min(10 + 0.25 * scale, 22));
  const taken: Point[] = [];
  for (const number of moments
    .filter((moment) => 'text' in moment)
    .slice(-MOST.numbers)
    .reverse()) {
    if (number.text === '0' || number.text === '+0') continue;
    const done = age(number) / LIFE_TICKS;
    const shape = snapshot.get(number.entity)?.shape;
    const [x, y] = brush.at(number.at);
    const above = (shape ? extentOf(shape) * brush.view.zoom : 0) + 14 + size / 2;
    let height = y - above - 1.6 * size * Math.sqrt(done);
    // An older number gives way upwards to any newer one that it would cover.
    for (const [across, down] of taken.sort((a, b) => b[1] - a[1])) {
      if (Math.abs(across - x) < 2 * size && Math.abs(down - height) < size) height = down - size;
    }
    taken.push([x, height]);
    brush.text(number.text, [x, height], COLORS[number.kind], `750 ${size}px`, Math.min(1, 3 * (1 - done)));
  }
}
