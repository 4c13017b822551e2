import { cmd, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { options } from './game';

const moves: Record<number, Commands<3>> = {
  20: cmd.set('soldier', { tags: ['crouched'] }),
  40: cmd.moveTo('soldier', [20, 0, 3]),
};

export const scene: Scene<3> = {
  title: 'Cover',
  summary: 'Sandbags hide a soldier who crouches, until they crawl out past the end.',
  options,
  ticks: 120,
  script: ({ tick }) => moves[tick + 1] ?? [],
  status(snapshot) {
    const posture = snapshot.hasTag('soldier', 'crouched') ? 'crouches' : 'stands';
    return `The soldier ${posture}, and is ${snapshot.hasTag('soldier', 'covered') ? 'hidden from' : 'in sight of'} the sniper.`;
  },
};
