/** A room that reports who comes and goes, and how many are in it. */
import { map, merge } from 'rxjs';
import { cmd, defineEvent, polygon, sphere, type Rule, type WorldOptions } from 'rx-combat';

export const report = defineEvent<{ entity: string; did: 'entered' | 'left'; occupants: number }>('report');

const doorman: Rule<2> = (rule) =>
  merge(rule.entity('hall').triggerEnter$, rule.entity('hall').triggerExit$).pipe(
    map(({ kind, entity, snapshot }) =>
      cmd.emit(report, {
        entity,
        did: kind === 'triggerEnter' ? 'entered' : 'left',
        occupants: snapshot.inside('hall').length,
      }),
    ),
  );

/** An L, 10 m each way. */
const floorPlan = polygon([
  [0, 0],
  [10, 0],
  [10, 4],
  [4, 4],
  [4, 10],
  [0, 10],
]);

export const options: WorldOptions<2> = {
  dimensions: 2,
  entities: [
    { id: 'hall', shape: floorPlan, trigger: true },
    { id: 'ada', position: [-2, 2], shape: sphere(0.5), speed: 6 },
    { id: 'bo', position: [-4, 8], shape: sphere(0.5), speed: 6 },
  ],
  rules: { doorman },
};
