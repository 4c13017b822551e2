import { cmd, vec, type Vec } from 'rx-combat';
import type { Scene } from '../scene';
import { heading } from '../top-down';
import { bolt, options, spark, survivors } from './game';

/** By tick, where the hero runs next: to each piece of gear, and then at the boss. */
const route = new Map<number, Vec<2> | string>([
  [1, [800, 680]],
  [30, [985, 600]],
  [115, [615, 600]],
  [270, [440, 400]],
  [380, [350, 400]],
  [540, [600, 450]],
  [660, [1000, 450]],
  [840, [1240, 400]],
  [1020, [1000, 330]],
  [1140, 'lich'],
]);

const full: Scene<2> = {
  title: 'Survivors',
  summary:
    '2,000 ghouls find their way to you round the walls while a boss keeps 5,000 shots in the air. Grab the gear.',
  options,
  swarms: [spark, bolt],
  ticks: 1800,
  script(snapshot) {
    const to = route.get(snapshot.tick + 1);
    return to && snapshot.get('hero')?.alive ? cmd.moveTo('hero', to) : [];
  },
  keyboard: {
    legend: { 'W A S D': 'run' },
    play(snapshot, keys) {
      const hero = snapshot.get('hero');
      return hero?.alive ? cmd.setVelocity('hero', vec.scale(heading(keys), hero.speed ?? 0)) : [];
    },
  },
};

export const scene: Scene<2> = { ...full, options: survivors(12, 3), ticks: 360, full };
