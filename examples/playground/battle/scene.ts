import type { Scene } from '../../scene';
import { options } from './game';

export const scene: Scene<2> = {
  title: 'Battle of 500',
  summary: 'Two armies that never run out, to see how a crowd behaves.',
  options,
  ticks: 36_000,
  script: () => [],
};
