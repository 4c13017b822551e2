import { cmd, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { options } from './game';

const moves: Record<number, Commands<2>> = {
  1: [cmd.moveTo('ada', [12, 2]), cmd.moveTo('bo', [8, 8])],
};

export const scene: Scene<2> = {
  title: 'Room',
  summary: 'Two visitors cross an L-shaped hall, which reports each entry and exit.',
  options,
  ticks: 140,
  script: ({ tick }) => moves[tick + 1] ?? [],
  status: (snapshot) => `In the hall: ${snapshot.inside('hall').join(' and ') || 'nobody'}.`,
};
