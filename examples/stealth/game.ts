/** A thief, two guards and a jewel. Guards patrol, go to look at what they hear, chase what they see, and give up. */
import { filter, map } from 'rxjs';
import { behavior, cmd, cone, defineClip, defineState, ray, sphere, throttleTicks, vec } from 'rx-combat';
import type { Command, EntityDefinition, Snapshot, Vec, WorldOptions } from 'rx-combat';
import { border, walls } from '../top-down';

export const SNEAK = 70;
export const RUN = 150;

export const stolen = defineState('stolen', false);

const club = defineClip({
  name: 'club',
  duration: 0.5,
  hitboxes: [{ name: 'club', from: 0.2, to: 0.3, shape: sphere(18), offset: [20, 0], damage: 10 }],
});

/** Turns on the spot, a third of a circle at a time. */
const lookAround = behavior<2>((b) => {
  const turn = b.do((c) => cmd.face(c.id, vec.fromAngle(vec.toAngle(c.self.facing) + (2 * Math.PI) / 3)));
  return b.sequence(b.wait(0.6), turn, b.wait(0.6), turn, b.wait(0.6));
});

const sentry = (route: readonly Vec<2>[]) =>
  behavior<2>((b) =>
    b.select({
      chase: b.while(
        (c) => c.target,
        b.try(b.moveTo((c) => c.target, { within: 32, speed: 110 })),
        b.play(club),
        b.wait(0.4),
      ),
      search: b.on(
        (me) => me.sensorLose$.pipe(filter((e) => e.reason === 'left')),
        b.try(b.moveTo((c) => c.event.lastPosition, { speed: 110 })),
        lookAround,
      ),
      investigate: b.on(
        (me) => me.noise$,
        b.face((c) => c.event.position),
        b.wait(0.5),
        b.try(b.moveTo((c) => c.event.position, { within: 25 })),
        lookAround,
      ),
      patrol: b.patrol(route, { pause: 1 }),
    }),
  );

const guard = (id: string, position: Vec<2>): EntityDefinition<2> => ({
  id,
  position,
  shape: sphere(12),
  faction: 'guards',
  speed: 60,
  behavior: id,
  threat: {},
  sensors: { eyes: { shape: cone({ range: 150, fovDegrees: 80 }), lineOfSight: true, include: ['thief'] } },
});

/** A pebble flies 220, or until it meets a wall, and is heard where it lands. */
export function throwPebble(snapshot: Snapshot<2>, direction: Vec<2>): Command<2> | [] {
  const thief = snapshot.get('thief');
  if (!thief?.alive) return [];
  const flight = ray(thief.position, direction);
  const reach = snapshot.raycast(flight, { maxDistance: 220, exclude: ['thief'] })?.distance ?? 220;
  const position = vec.add(thief.position, vec.scale(flight.direction, reach));
  return cmd.after(0.4, cmd.noise({ position, radius: 200, source: 'thief' }));
}

export const options: WorldOptions<2> = {
  dimensions: 2,
  clips: [club],
  behaviors: {
    porter: sentry([
      [330, 90],
      [330, 400],
    ]),
    warden: sentry([
      [620, 400],
      [620, 120],
      [730, 120],
    ]),
  },
  entities: [
    ...walls([...border, [200, 10, 20, 330], [480, 150, 20, 340], [80, 200, 60, 60], [710, 270, 50, 50]]),
    { id: 'thief', position: [60, 440], shape: sphere(10), tags: ['thief'], health: 30, speed: SNEAK },
    { id: 'jewel', position: [750, 450], shape: sphere(12), trigger: true },
    guard('porter', [330, 90]),
    guard('warden', [620, 400]),
  ],
  rules: {
    footsteps: (rule) =>
      rule.tick$.pipe(
        map(({ snapshot }) => snapshot.get('thief')),
        filter((thief) => thief !== undefined),
        filter(({ alive, velocity }) => alive && vec.length(velocity) > SNEAK + 1),
        throttleTicks(30, rule, { key: 'step' }),
        map(({ id, position }) => cmd.noise({ position, radius: 90, source: id })),
      ),
    theft: (rule) =>
      rule.entity('jewel').triggerEnter$.pipe(
        filter(({ entity }) => entity === 'thief'),
        map(() => [cmd.despawn('jewel'), cmd.setState(stolen, true)]),
      ),
  },
};
