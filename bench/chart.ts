/** Redraws docs/images/cost.svg: the cost of a tick against the size of the world, both on log scales. */
import { writeFileSync } from 'node:fs';
import { figure, ms } from './measure';
import { runBox2D } from './peers/box2d';
import { runRapier } from './peers/rapier';
import type { Row } from './row';
import { runBattle } from './scenes/battle';
import { race } from './scenes/race';
import { layOut, runOurs } from './scenes/sensor-scene';

const SIZES = [1000, 3000, 10_000, 30_000];
const LINES = {
  battle: { label: 'rx-combat, battle', color: '#d6336c', dashes: '7 4' },
  rapier: { label: 'Rapier, sensors', color: '#868e96', dashes: 'none' },
  box2d: { label: 'Box2D, sensors', color: '#1c7ed6', dashes: 'none' },
  ours: { label: 'rx-combat, sensors', color: '#d6336c', dashes: 'none' },
};

const [LEFT, RIGHT, TOP, BOTTOM] = [70, 540, 20, 330];
const x = (size: number): number => Math.round(LEFT + ((RIGHT - LEFT) * Math.log(size / 1000)) / Math.log(30));
const y = (cost: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * Math.log(cost / 0.1)) / Math.log(2000));

const text = (left: number, top: number, anchor: string, content: string, color = '#495057'): string =>
  `<text x="${left}" y="${top + 4}" text-anchor="${anchor}" fill="${color}">${content}</text>`;
const level = (cost: number, color: string): string => `<path d="M${LEFT} ${y(cost)}H${RIGHT}" stroke="${color}"/>`;

function draw(costs: readonly Record<keyof typeof LINES, number>[]): string {
  let lastLabel = -Infinity;
  const lines = (Object.keys(LINES) as (keyof typeof LINES)[])
    .sort((a, b) => costs.at(-1)![b] - costs.at(-1)![a])
    .flatMap((name) => {
      const { label, color, dashes } = LINES[name];
      const points = SIZES.map((size, i) => [x(size), y(costs[i]![name])] as const);
      lastLabel = Math.max(points.at(-1)![1], lastLabel + 16);
      return [
        `<path d="M${points.join('L')}" fill="none" stroke="${color}" stroke-width="2.5" stroke-dasharray="${dashes}"/>`,
        ...points.map(([left, top]) => `<circle cx="${left}" cy="${top}" r="3.5" fill="${color}"/>`),
        text(RIGHT + 10, lastLabel, 'start', label, color),
      ];
    });
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 690 385" font-family="sans-serif" font-size="13">',
    '<rect width="690" height="385" fill="#fff"/>',
    ...[0.1, 1, 10, 100].flatMap((cost) => [level(cost, '#e9ecef'), text(LEFT - 10, y(cost), 'end', ms(cost))]),
    level(1000 / 60, '#f59f00'),
    text(LEFT + 4, y(1000 / 60) - 10, 'start', 'a frame at 60 Hz', '#e67700'),
    ...SIZES.map((size) => text(x(size), BOTTOM + 16, 'middle', figure(size))),
    text((LEFT + RIGHT) / 2, BOTTOM + 38, 'middle', 'bodies or fighters, in 2D'),
    ...lines,
    '</svg>\n',
  ].join('\n');
}

export default async function (): Promise<Row[]> {
  // Largest first, so that the compilers have finished before the quickest ticks are timed.
  const costs = [...SIZES].reverse().map((size) => {
    const layout = layOut(2, size);
    return race(
      { ours: runOurs(layout), box2d: runBox2D(layout), rapier: runRapier(layout), battle: runBattle(size) },
      11,
      6,
    );
  });
  writeFileSync('docs/images/cost.svg', draw(costs.reverse()));
  return [];
}
