import { cmd, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { options } from './game';

const moves: Record<number, Commands<2>> = {
  30: cmd.moveTo('thief', [10, 0]),
  100: cmd.moveTo('thief', [10, 20]),
};

export const scene: Scene<2> = {
  title: 'Guard',
  summary: 'A thief peeks round a wall and runs, and the guard goes to where it last saw them.',
  options,
  ticks: 800,
  script: ({ tick }) => moves[tick + 1] ?? [],
};
