/** A courtyard in metres, with +y up. Guards see over crates, but not through walls. */
import { map } from 'rxjs';
import { behavior, box, capsule, cmd, cone, defineClip, sphere } from 'rx-combat';
import type { EntityDefinition, Vec, WorldOptions } from 'rx-combat';

const COURT = { width: 22, depth: 13 };

/** A fighter's position is its middle, which is this far above the ground. */
const WAIST = 0.9;

const blade = { name: 'blade', shape: sphere(0.9), damage: 10 };

const slash = defineClip({
  name: 'slash',
  duration: 0.45,
  hitboxes: [{ ...blade, from: 0.1, to: 0.25, offset: [1, 0, 0] }],
});
const chop = defineClip({
  name: 'chop',
  duration: 0.8,
  hitboxes: [{ ...blade, from: 0.45, to: 0.6, offset: [1, 0, 0] }],
});

const sentry = (...route: Vec<3>[]) =>
  behavior<3>((b) =>
    b.select({
      fight: b.while(
        (c) => c.target,
        b.loop(
          b.moveTo((c) => c.target, { within: 1.4 }),
          b.face((c) => c.target),
          b.play('chop'),
        ),
      ),
      search: b.on(
        (me) => me.sensorLose$,
        b.sequence(
          b.moveTo((c) => c.event.lastPosition),
          b.wait(2),
        ),
      ),
      patrol: b.patrol(route),
    }),
  );

const fighter: EntityDefinition<3> = { shape: capsule({ radius: 0.4, height: 2 * WAIST }) };

const guard = (id: string, x: number, z: number): EntityDefinition<3> => ({
  ...fighter,
  id,
  position: [x, WAIST, z],
  faction: 'guards',
  health: 30,
  speed: 1.8,
  sensors: { eyes: { shape: cone({ range: 5.5, fovDegrees: 70 }), mask: ['hero'], lineOfSight: true } },
  threat: {},
  behavior: id,
});

const block = (
  tag: 'wall' | 'crate',
  x: number,
  z: number,
  width: number,
  depth: number,
  height: number,
): EntityDefinition<3> => ({
  tags: [tag],
  body: 'static',
  position: [x, height / 2, z],
  shape: box([width, height, depth]),
});

export const options: WorldOptions<3> = {
  dimensions: 3,
  tickRate: 20,
  clips: [slash, chop],
  behaviors: {
    west: sentry([-1, WAIST, 3], [-1, WAIST, -4.5]),
    east: sentry([3, WAIST, 4.5], [9, WAIST, 4.5], [9, WAIST, -1]),
    hover: behavior<3>((b) =>
      b.patrol([
        [7, 4, -3.5],
        [2, 4, -3.5],
      ]),
    ),
  },
  entities: [
    { ...fighter, id: 'hero', position: [-8.5, WAIST, 3], layer: 'hero', faction: 'players', health: 100, speed: 4 },
    guard('west', -1, 3),
    guard('east', 3, 4.5),
    {
      id: 'lantern',
      position: [2, 4, -3.5],
      speed: 1.2,
      behavior: 'hover',
      sensors: { beam: { shape: cone({ range: 4.35, fovDegrees: 48 }), direction: [0, -1, 0], mask: ['hero'] } },
    },
    block('wall', 0, -COURT.depth / 2, COURT.width + 0.6, 0.6, 1.1),
    block('wall', 0, COURT.depth / 2, COURT.width + 0.6, 0.6, 1.1),
    block('wall', -COURT.width / 2, 0, 0.6, COURT.depth - 0.6, 1.1),
    block('wall', COURT.width / 2, 0, 0.6, COURT.depth - 0.6, 1.1),
    block('wall', -3, -1, 1.2, 1.2, 2),
    block('wall', -7, -2.5, 3, 0.6, 2),
    block('wall', 5, 1, 3.5, 0.6, 1.6),
    block('crate', 1.5, 1, 1, 1, 0.7),
    block('crate', -5, 4.8, 1, 1, 0.7),
    block('crate', -4.5, -5, 1, 1, 0.7),
  ],
  rules: {
    fall: (rule) => rule.death$.pipe(map(({ entity }) => cmd.halt(entity))),
    alarm: (rule) =>
      rule
        .entity('lantern')
        .sensorDetect$.pipe(
          map(({ entity, snapshot }) => snapshot.ids({ enemyOf: entity }).map((id) => cmd.addThreat(id, entity, 1))),
        ),
  },
};
