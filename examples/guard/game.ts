/** A guard with a 12 m, 90° view that walls block. It searches where it last saw an intruder, then goes home. */
import { behavior, box, cone, sphere, type WorldOptions } from 'rx-combat';

const watch = behavior<2>((b) =>
  b.select({
    chase: b.while(
      (c) => c.target,
      b.moveTo((c) => c.target, { within: 1.5 }),
    ),
    search: b.on(
      (me) => me.sensorLose$,
      b.moveTo((c) => c.event.lastPosition),
      b.wait(1),
    ),
    post: b.sequence(
      b.moveTo((c) => c.home),
      b.face([10, 0]),
      b.idle(),
    ),
  }),
);

export const options: WorldOptions<2> = {
  dimensions: 2,
  behaviors: { watch },
  entities: [
    { id: 'thief', position: [10, 5], shape: sphere(0.4), faction: 'thieves', health: 10, speed: 6 },
    {
      id: 'guard',
      shape: sphere(0.4),
      faction: 'guards',
      speed: 2,
      sensors: { eyes: { shape: cone({ range: 12, fovDegrees: 90 }), lineOfSight: true } },
      threat: {},
      behavior: 'watch',
    },
    { id: 'wall', position: [8, 11], shape: box([1, 20]), body: 'static' },
  ],
};
