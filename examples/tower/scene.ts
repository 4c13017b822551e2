import { cmd, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { options } from './game';

const moves: Record<number, Commands<3>> = {
  1: [
    cmd.moveTo('goblin', [2, 0.5, 0]),
    cmd.moveTo('wolf', [-2, 0.5, 0], { speed: 12 }),
    cmd.moveTo('bat', [2, 11, 0]),
  ],
};

export const scene: Scene<3> = {
  title: 'Tower',
  summary: 'A tower shoots the nearest enemy in its cylinder, spares the farmer, and cannot reach the bat above.',
  options,
  ticks: 150,
  script: ({ tick }) => moves[tick + 1] ?? [],
};
