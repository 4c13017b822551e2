/** A tower that shoots the nearest enemy within a cylinder of radius 8 and height 10, twice a second. */
import { filter, map } from 'rxjs';
import { box, cmd, cylinder, sphere, throttleTicks, vec } from 'rx-combat';
import type { EntityDefinition, Rule, Snapshot, Vec, WorldOptions } from 'rx-combat';

const TOWER: Vec<3> = [0, 5, 0];

/** `sensed` lists the nearest first. */
const nearestEnemy = (snapshot: Snapshot<3>) =>
  snapshot.get(snapshot.sensed('tower', 'range').find((id) => snapshot.isEnemy('tower', id)));

const shoot: Rule<3> = (rule) =>
  rule.act$.pipe(
    map(({ snapshot }) => nearestEnemy(snapshot)),
    filter((enemy) => enemy !== undefined),
    throttleTicks(30, rule, { key: 'reload' }),
    map(({ position }) =>
      cmd.hitscan({ source: 'tower', origin: TOWER, direction: vec.subtract(position, TOWER), damage: 10 }),
    ),
  );

const creep = (id: string, position: Vec<3>): EntityDefinition<3> => ({
  id,
  position,
  shape: sphere(0.5),
  faction: 'creeps',
  health: 20,
  speed: 3,
});

export const options: WorldOptions<3> = {
  dimensions: 3,
  entities: [
    {
      id: 'tower',
      position: TOWER,
      shape: box([2, 10, 2]),
      body: 'static',
      faction: 'town',
      sensors: { range: { shape: cylinder({ radius: 8, height: 10 }) } },
    },
    { id: 'farmer', position: [0, 0.5, 3], shape: sphere(0.5), faction: 'town', health: 10 },
    creep('goblin', [9, 0.5, 0]),
    creep('wolf', [-12, 0.5, 0]),
    creep('bat', [9, 11, 0]),
  ],
  rules: { shoot },
};
