import type { Snapshot } from 'rx-combat';
import type { Scene } from '../scene';
import { control, options, type Pad } from './game';

/** A player who knows the level, and goes by where the hero is. */
function expert(snapshot: Snapshot<2>): Pad {
  const {
    position: [x, y],
    velocity: [, fall],
  } = snapshot.get('hero')!;
  const [crawler, ferry] = [snapshot.get('crawler')!, snapshot.get('ferry')!];
  const ground = snapshot.get(snapshot.ground('hero')?.entity);
  const run = { x: 1, holdsJump: true };
  // From the hilltop up through the ledge, and down through it again.
  if (ground && x > 205 && x < 225 && y > 100 && snapshot.tick < 100) return { ...run, x: 0, button: 'jump' };
  if (ground?.oneWay) return { x: 0, isDown: true, button: snapshot.tick > 130 ? 'jump' : undefined };
  if (!ground && x < 240) return { ...run, x: 0 };
  // The spikes are too wide to jump, but a down-slash bounces off them.
  if (ground && x > 282 && x < 300) return { ...run, button: 'jump' };
  if (!ground && x < 410 && fall > 0 && y > 135) return { ...run, isDown: true, button: 'slash' };
  if (crawler.alive && x > 420) {
    const gap = crawler.position[0] - x;
    return {
      x: Math.abs(gap) > 36 ? Math.sign(gap) : 0,
      holdsJump: true,
      button: Math.abs(gap) <= 36 ? 'slash' : undefined,
    };
  }
  const isFerryAway = x > 515 && x < 530 && ferry.position[0] > 548 && ground?.id !== 'ferry';
  const isRiding = ground?.id === 'ferry' && x > ferry.position[0] && ferry.position[0] < 652;
  return { ...run, x: isFerryAway || isRiding || x > 730 ? 0 : 1 };
}

export const scene: Scene<2> = {
  title: 'Platformer',
  summary:
    'Reach the exit. A slash downwards bounces off the spikes, and the crawler turns at the edges of its island.',
  options,
  ticks: 620,
  script: (snapshot) => control(expert(snapshot)),
  status(snapshot) {
    if (!snapshot.get('hero')!.alive) return 'The hero has fallen.';
    return snapshot.inside('exit').includes('hero') ? 'The hero has reached the exit.' : 'The exit is to the right.';
  },
  keyboard: {
    legend: { 'A D': 'run', W: 'jump', S: 'down: W drops, J bounces', J: 'slash' },
    play: (_, { held, pressed }) =>
      control({
        x: Number(held.has('KeyD')) - Number(held.has('KeyA')),
        isDown: held.has('KeyS'),
        holdsJump: held.has('KeyW'),
        button: pressed.has('KeyW') ? 'jump' : pressed.has('KeyJ') ? 'slash' : undefined,
      }),
  },
};
