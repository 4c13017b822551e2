/** A place to try a dropped file: a hero, and a dummy that gets up again. */
import { map } from 'rxjs';
import { cmd, sphere } from 'rx-combat';
import type { EntityDefinition, Vec, WorldOptions } from 'rx-combat';

export const fighters = (radius: number, hero: Vec<2>, dummy: Vec<2>): EntityDefinition<2>[] => [
  { id: 'hero', position: hero, shape: sphere(radius), faction: 'players', health: 100, speed: 12 * radius },
  { id: 'dummy', position: dummy, facing: [-1, 0], shape: sphere(radius), faction: 'dummies', health: 100 },
];

export const rules: WorldOptions['rules'] = {
  getUp: (rule) => rule.death$.pipe(map((e) => cmd.after(1, cmd.revive(e.entity)))),
};
