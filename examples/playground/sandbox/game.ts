/** A place to try a dropped file: a hero, and a dummy that gets up again. */
import { map } from 'rxjs';
import { cmd, cone, defineClip, sphere } from 'rx-combat';
import type { Clip, EntityDefinition, Vec, WorldOptions } from 'rx-combat';

/** For a map, which brings no clips. */
export const slash = (radius: number): Clip<2> =>
  defineClip({
    name: 'slash',
    duration: 0.4,
    hitboxes: [{ name: 'blade', from: 0.1, to: 0.2, shape: cone({ range: 4 * radius, fovDegrees: 120 }), damage: 20 }],
    markers: [{ name: 'whoosh', at: 0.1 }],
    cancels: [{ from: 0.25, to: 0.4 }],
  });

export const fighters = (radius: number, hero: Vec<2>, dummy: Vec<2>): EntityDefinition<2>[] => [
  { id: 'hero', position: hero, shape: sphere(radius), faction: 'players', health: 100, speed: 12 * radius },
  { id: 'dummy', position: dummy, facing: [-1, 0], shape: sphere(radius), faction: 'dummies', health: 100 },
];

export const rules: WorldOptions['rules'] = {
  getUp: (rule) => rule.death$.pipe(map((e) => cmd.after(1, cmd.revive(e.entity)))),
};
