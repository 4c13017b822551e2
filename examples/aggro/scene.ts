import { cmd, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { options } from './game';

const moves: Record<number, Commands<2>> = {
  1: cmd.moveTo('hero', [0, 12]),
  120: cmd.moveTo('hero', [0, 40]),
};

export const scene: Scene<2> = {
  title: 'Aggro radius',
  summary: 'A wolf chases the hero who comes within 15 m, and returns to its patrol when outrun.',
  options,
  ticks: 600,
  script: ({ tick }) => moves[tick + 1] ?? [],
};
