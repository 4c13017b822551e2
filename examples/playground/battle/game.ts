/** Two armies of 250 that never run out: the fallen get up again at home. */
import { filter, map, merge } from 'rxjs';
import { cmd, defineClip, sphere } from 'rx-combat';
import type { Command, EntityDefinition, Rule, Snapshot, WorldOptions } from 'rx-combat';
import { walls } from '../../top-down';

const swing = defineClip({
  name: 'swing',
  duration: 0.8,
  hitboxes: [{ name: 'blade', from: 0.2, to: 0.3, shape: sphere(8), offset: [12, 0], damage: 14 }],
});

/** Swings at the nearest enemy, or else makes for it. */
function orders(snapshot: Snapshot<2>, id: string): Command<2>[] {
  const me = snapshot.get(id);
  if (!me?.alive || me.clip) return [];
  const foe = snapshot.get(snapshot.nearest(me.position, { enemyOf: id }));
  if (!foe) return [];
  if (snapshot.distance(id, foe.id) > 24) return [cmd.moveTo(id, foe.id, { within: 18 })];
  return [cmd.face(id, [foe.position[0] - me.position[0], foe.position[1] - me.position[1]]), cmd.play(id, swing)];
}

const army = (faction: string, side: number): EntityDefinition<2>[] =>
  Array.from({ length: 250 }, (_, i) => ({
    id: `${faction} ${i + 1}`,
    position: [side * (50 + 44 * Math.floor(i / 18) + 18 * (i % 2)), 32 * (i % 18) - 272],
    facing: [-side, 0],
    shape: sphere(7),
    faction,
    health: 60 + 10 * (i % 5),
    speed: 45 + 5 * (i % 7),
  }));

const soldiers = [...army('west', -1), ...army('east', 1)];

/** Each soldier thinks twice a second, and they take turns. */
const fight: Rule<2> = (rule) =>
  rule.act$.pipe(
    map(({ tick, snapshot }) =>
      soldiers.flatMap(({ id = '' }, i) => ((tick + i) % 30 === 0 ? orders(snapshot, id) : [])),
    ),
  );

const reinforce: Rule<2> = (rule) =>
  merge(
    rule.death$.pipe(map((e) => cmd.after(1.5, cmd.revive(e.entity)))),
    rule.revive$.pipe(
      map((e) => e.snapshot.get(e.entity)),
      filter((soldier) => soldier !== undefined),
      map(({ id, home }) => cmd.teleport(id, home)),
    ),
  );

export const options: WorldOptions<2> = {
  dimensions: 2,
  clips: [swing],
  entities: [
    ...soldiers,
    ...walls([
      [-688, -318, 1376, 16],
      [-688, 302, 1376, 16],
      [-688, -302, 16, 604],
      [672, -302, 16, 604],
    ]),
  ],
  rules: { fight, reinforce },
};
