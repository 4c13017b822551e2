import { cmd, vec, type Commands } from 'rx-combat';
import type { Scene } from '../scene';
import { fire, options } from './game';

/** The walls end 6 from the middle along z and w, so the keys go no further than this. */
const EDGE = 5;

const shoot = cmd.emit(fire, { source: 'red', target: 'blue' });
const stepOut = cmd.moveTo('red', [-6, 0, 0, 3]);

const moves: Record<number, Commands<4>> = {
  1: shoot,
  2: stepOut,
  35: shoot,
  65: shoot,
  95: [shoot, cmd.moveTo('red', [-6, 3, 0, 0])],
  150: stepOut,
  185: shoot,
  215: shoot,
};

export const scene: Scene<4> = {
  title: '4D duel',
  summary: 'A screen stops every shot, until you step past it along the fourth axis.',
  options,
  ticks: 230,
  script: ({ tick }) => moves[tick + 1] ?? [],
  keyboard: {
    legend: { 'W A S D': 'move', 'Q E': 'move along w', 'R F': 'move along z', Space: 'fire' },
    play(snapshot, { held, pressed }) {
      const red = snapshot.get('red');
      if (!red?.alive) return red ? cmd.halt('red') : [];
      const axis = (less: string, more: string) => Number(held.has(`Key${more}`)) - Number(held.has(`Key${less}`));
      const inside = (way: number, at: number) => (way * at < EDGE ? way : 0);
      const [, , z, w] = red.position;
      const heading = vec.normalize([
        axis('A', 'D'),
        axis('W', 'S'),
        inside(axis('F', 'R'), z),
        inside(axis('Q', 'E'), w),
      ]);
      const walk = cmd.setVelocity('red', vec.scale(heading, red.speed ?? 0));
      return held.has('Space') || pressed.has('Space') ? [walk, shoot] : walk;
    },
  },
};
