/** A hitscan duel in 4D. The screen between the duellists is thin in w, so a step along w looks past it. */
import { filter, map } from 'rxjs';
import { box, cmd, defineEvent, sphere, throttleTicks, vec, withTag } from 'rx-combat';
import type { EntityDefinition, Rule, Vec, WorldOptions } from 'rx-combat';

/** A duellist pulls the trigger. */
export const fire = defineEvent<{ source: string; target: string }>('fire');

const gun: Rule<4> = (rule) =>
  rule.on(fire).pipe(
    throttleTicks(30, rule, { key: 'reload', by: (e) => e.source }),
    map(({ source, target, snapshot }) => {
      const [shooter, rival] = [snapshot.get(source), snapshot.get(target)];
      if (!shooter?.alive || !rival?.alive) return [];
      const direction = vec.subtract(rival.position, shooter.position);
      return [cmd.face(source, direction), cmd.hitscan({ source, origin: shooter.position, direction, damage: 20 })];
    }),
  );

/** Blue looks twice a second, and shoots if it sees red. */
const blueShoots: Rule<4> = (rule) =>
  rule.act$.pipe(
    filter(({ tick, snapshot }) => tick % 30 === 0 && snapshot.lineOfSight('blue', 'red')),
    map(() => cmd.emit(fire, { source: 'blue', target: 'red' })),
  );

const pickups: Rule<4> = (rule) =>
  rule.triggerEnter$.pipe(
    withTag('medkit', 'trigger'),
    map((e) => [cmd.heal({ target: e.entity, amount: 40 }), cmd.despawn(e.trigger)]),
  );

const wall = (id: string, position: Vec<4>, size: Vec<4>): EntityDefinition<4> => ({
  id,
  position,
  shape: box(size),
  body: 'static',
});

export const options: WorldOptions<4> = {
  dimensions: 4,
  entities: [
    { id: 'red', position: [-6, 0, 0, 0], shape: sphere(0.5), faction: 'red', health: 100, speed: 6 },
    { id: 'blue', position: [6, 0, 0, 0], facing: [-1, 0, 0, 0], shape: sphere(0.5), faction: 'blue', health: 100 },
    { id: 'medkit', position: [-6, 3, 0, 0], shape: sphere(0.5), trigger: true, tags: ['medkit'] },
    wall('screen', [0, 0, 0, 0], [1, 12, 12, 2]),
    wall('north', [0, -6.5, 0, 0], [22, 1, 12, 12]),
    wall('south', [0, 6.5, 0, 0], [22, 1, 12, 12]),
    wall('west', [-10.5, 0, 0, 0], [1, 12, 12, 12]),
    wall('east', [10.5, 0, 0, 0], [1, 12, 12, 12]),
  ],
  rules: { gun, blueShoots, pickups },
};
