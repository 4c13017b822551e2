import { cmd, vec } from 'rx-combat';
import type { Scene } from '../scene';
import { heading } from '../top-down';
import { options } from './game';
import { centreOf } from './level';

/** By tick, where the runner goes next. It takes the wrong corridor. */
const dashes = new Map([
  [240, centreOf(1, 7)],
  [360, centreOf(7, 7)],
]);

export const scene: Scene<2> = {
  title: 'Maze',
  summary: 'A minotaur finds its way to you through a maze.',
  options,
  ticks: 900,
  script({ tick }) {
    const to = dashes.get(tick);
    return to ? cmd.moveTo('runner', to) : [];
  },
  keyboard: {
    legend: { 'W A S D': 'run' },
    play(snapshot, keys) {
      const runner = snapshot.get('runner');
      return runner ? cmd.setVelocity('runner', vec.scale(heading(keys), runner.alive ? (runner.speed ?? 0) : 0)) : [];
    },
  },
};
