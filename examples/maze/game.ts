/** A minotaur that hunts a runner through a maze. */
import { behavior, defineClip, sphere, type PathFunction, type WorldOptions } from 'rx-combat';
import { navigation } from 'rx-combat/navigation';
import { walls } from '../top-down';
import { centreOf, hedges } from './level';

const gore = defineClip({
  name: 'gore',
  duration: 0.5,
  hitboxes: [{ name: 'horns', from: 0.1, to: 0.3, shape: sphere(16), offset: [20, 0], damage: 10 }],
});

const SIZE = 13;

export const minotaur = (path: PathFunction<2>) =>
  behavior<2>((b) =>
    b.select({
      hunt: b.while(
        (c) => c.target,
        b.moveTo((c) => c.target, { within: 30, path }),
        b.play(gore),
      ),
      prowl: b.patrol([centreOf(1, 11), centreOf(19, 1)], { path, speed: 70 }),
    }),
  );

export const options: WorldOptions<2> = {
  dimensions: 2,
  clips: [gore],
  behaviors: { minotaur: minotaur(navigation({ radius: SIZE })) },
  entities: [
    ...walls(hedges),
    { id: 'runner', position: centreOf(1, 1), shape: sphere(9), health: 30, speed: 130 },
    {
      id: 'minotaur',
      position: centreOf(19, 11),
      shape: sphere(SIZE),
      speed: 110,
      threat: {},
      // It smells through walls, so a straight line would not get it there.
      sensors: { nose: { shape: sphere(1000) } },
      behavior: 'minotaur',
    },
  ],
};
