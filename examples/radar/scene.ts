import { cmd, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { blipsIn, options } from './game';

const moves: Record<number, Commands<2>> = {
  75: cmd.damage({ source: 'hero', target: 'sniper', amount: 10 }),
};

export const scene: Scene<2> = {
  title: 'Radar',
  summary: 'A radar lists every enemy within 20 m: a sniper behind a wall, and a drone that flies in.',
  options,
  ticks: 90,
  script: ({ tick }) => moves[tick + 1] ?? [],
  status(snapshot) {
    const blips = blipsIn(snapshot).map(({ id, distance }) => `${id} at ${Math.round(distance)} m`);
    return `On the radar: ${blips.join(', ') || 'nobody'}.`;
  },
};
