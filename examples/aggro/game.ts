/** A wolf chases whoever comes within 15 m, and goes back to its patrol when they get away. */
import { behavior, sphere, type WorldOptions } from 'rx-combat';

// The standard rules make a sensed enemy the target, and drop one that leaves without having attacked.
const prowl = behavior<2>((b) =>
  b.select({
    chase: b.while(
      (c) => c.target,
      b.moveTo((c) => c.target, { within: 1.5 }),
    ),
    patrol: b.patrol([
      [10, 0],
      [0, 0],
    ]),
  }),
);

export const options: WorldOptions<2> = {
  dimensions: 2,
  behaviors: { prowl },
  entities: [
    { id: 'hero', position: [0, 20], shape: sphere(0.5), faction: 'players', health: 100, speed: 6 },
    {
      id: 'wolf',
      shape: sphere(0.5),
      faction: 'wolves',
      health: 30,
      speed: 3,
      sensors: { aggro: { shape: sphere(15) } },
      threat: {},
      behavior: 'prowl',
    },
  ],
};
