/** A boss that has no eyes, so that only what a spec does reaches its table. */
import { cmd, sphere, type Snapshot, type Vec } from 'rx-combat';
import { map, type Observable } from 'rxjs';
import { hero, orc } from '../fight';

type Fields = Parameters<typeof orc>[0];

export const boss = (fields?: Fields) => orc({ id: 'boss', position: [0, 0], health: 1e6, sensors: {}, ...fields });

export const player = (id: string, position: Vec<2>, fields?: Fields) =>
  hero({ id, position, shape: sphere(5), health: { current: 50, max: 100 }, ...fields });

export const party = () => [player('tank', [20, 0]), player('rogue', [0, 30]), player('mage', [-200, 0])];

export const blow = (source: string | null, amount: number, target = 'boss') => cmd.damage({ source, target, amount });

/** Marbles for `aggro$`, by the first letter of the target. */
export const TARGETS = { t: { target: 'tank' }, r: { target: 'rogue' }, m: { target: 'mage' }, 0: { target: null } };

/** A table at the end of each tick, as text such as `'tank 10, mage 0'`. */
export const tableOf = (world: { snapshot$: Observable<Pick<Snapshot, 'threat'>> }, id = 'boss') =>
  world.snapshot$.pipe(
    map((now) =>
      now
        .threat(id)
        .map(({ entity, threat }) => `${entity} ${threat}`)
        .join(', '),
    ),
  );
